import "./search.js";
import "./sentences.js";
import "./highlights.js";
import "./submitting.js";
import "./revisions.js";
import "./place.js";
import "./choice.js";
