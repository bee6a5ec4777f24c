// Search within the cluster: documents that hold every word or "quoted phrase", whatever its case and accents.
import { bindKey } from "../../core/keys.js";
import { documents, reader, reveal, select, show, shown } from "./cluster.js";
import { counted } from "./words.js";

const field = document.getElementById("search");
const PAUSE_MS = 120;
const MOST_PAINTED = 2000;
// In these scripts a match must start a word. Others join words, or prefixes to them.
const SPACED_LETTER = String.raw`[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]`;

let matches = [];
let position = -1;
let timer;

// Each character stays one character, so that a match's place holds in the real text.
const fold = (text) => text.replace(/[\u00c0-\u024f\u0370-\u03ff\u1e00-\u1fff]/g, (letter) => letter.normalize("NFD")[0])
  .replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

function patternsOf(query) {
  const terms = [...fold(query.normalize()).matchAll(/"([^"]*)"?|\S+/g)].map(([word, phrase]) => (phrase ?? word).trim());
  return [...new Set(terms)].filter(Boolean).map(patternOf);
}

function patternOf(term) {
  const literal = term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
  const wordStart = new RegExp(`^${SPACED_LETTER}`, "u").test(term) ? `(?<!${SPACED_LETTER})` : "";
  return new RegExp(wordStart + literal, "giu");
}

function matchesIn(source, patterns) {
  source.searched ??= [source.headline, ...source.body.children].map((block) => [block.firstChild, fold(block.textContent)]);
  const found = source.searched.flatMap(([node, text]) => patterns
    .flatMap((pattern) => [...text.matchAll(pattern)].map(({ index, 0: { length } }) => ({ source, node, index, length, pattern })))
    .sort((a, b) => a.index - b.index));
  return patterns.every((pattern) => found.some((match) => match.pattern === pattern)) ? found : [];
}

function search() {
  clearTimeout(timer);
  timer = null;
  const patterns = patternsOf(field.value);
  const found = documents.map((each) => matchesIn(each, patterns));
  documents.forEach(({ button }, index) => {
    button.parentElement.hidden = patterns.length > 0 && !found[index].length;
    button.querySelector("b").textContent = patterns.length ? counted(found[index].length, "match", "matches") : "";
  });
  [matches, position] = [found.flat(), -1];
  const holding = found.filter((each) => each.length).length;
  document.getElementById("found").textContent = patterns.length ? `Found in ${counted(holding, "document")}` : "";
  paint();
}

function rangeOfMatch({ node, index, length }) {
  const range = new Range();
  range.setStart(node, index);
  range.setEnd(node, index + length);
  return range;
}

function paint() {
  const inView = matches.filter((match) => match.source === shown).slice(0, MOST_PAINTED);
  if (matches[position]?.source !== shown) position = -1;
  CSS.highlights.set("reference-match", new Highlight(...inView.map(rangeOfMatch)));
  CSS.highlights.set("reference-this-match", new Highlight(...(position < 0 ? [] : [rangeOfMatch(matches[position])])));
}

function goToMatch(direction) {
  if (timer) search();
  if (!matches.length) return;
  const firstHere = Math.max(matches.findIndex((match) => match.source === shown), 0);
  position = position < 0 ? firstHere : (position + direction + matches.length) % matches.length;
  show(matches[position].source);
  paint();
  reveal(rangeOfMatch(matches[position]));
}

field.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(search, PAUSE_MS);
});
field.addEventListener("focus", () => field.select());
reader.addEventListener("documentchange", () => {
  paint();
  const first = matches.find((match) => match.source === shown);
  if (first && !reader.scrollTop) reveal(rangeOfMatch(first));
});

const inField = { whileTyping: true, when: () => document.activeElement === field };
bindKey(["Enter", "Shift+Enter"], "Next or previous match", (event) => goToMatch(event.shiftKey ? -1 : 1), inField);
bindKey("Escape", "Back to the document", () => (position < 0 ? reader.focus() : select(rangeOfMatch(matches[position]))), inField);
bindKey(["m", "Shift+m"], "Next or previous match", (event) => {
  goToMatch(event.shiftKey ? -1 : 1);
  if (position >= 0) select(rangeOfMatch(matches[position]));
});
