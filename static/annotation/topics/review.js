import { draw, showList } from "./browsing.js";
import { findTwins } from "./documents.js";

showList("cluster");
findTwins().then(draw);
