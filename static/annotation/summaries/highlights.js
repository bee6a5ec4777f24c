// Private highlights, and the notes that they collect into.
import { bindKey } from "../../core/keys.js";
import { notify } from "../../core/notices.js";
import { save } from "../../core/outbox.js";
import { rangeOf, selectedSpan, sliceSpan } from "../../core/spans.js";
import { documentById, documents, marks, reader, reveal, select, show, shown } from "./cluster.js";

const list = document.getElementById("notes");
const toolButton = document.getElementById("highlight");
const nearbyButton = document.getElementById("highlight-here");
const highlights = [];
const removed = [];

const spanOf = ({ start, end }) => [start, end];
const rangeOfHighlight = (highlight) => highlight.range ??= rangeOf(highlight.source.body, spanOf(highlight));
const inReadingOrder = (a, b) => documents.indexOf(a.source) - documents.indexOf(b.source) || a.start - b.start;

function noteOf(highlight) {
  const note = document.getElementById("note").content.firstElementChild.cloneNode(true);
  const [jump, cross] = note.children;
  jump.firstElementChild.textContent = sliceSpan(highlight.source.body.textContent, spanOf(highlight));
  jump.lastElementChild.textContent = highlight.source.headline.textContent;
  jump.addEventListener("click", () => jumpTo(highlight));
  cross.addEventListener("click", () => {
    (note.nextElementSibling?.firstElementChild ?? reader).focus({ preventScroll: true });
    remove(highlight);
  });
  return note;
}

function jumpTo(highlight) {
  show(highlight.source);
  select(rangeOfHighlight(highlight));
  reveal(rangeOfHighlight(highlight));
}

function insert(highlight) {
  highlights.push(highlight);
  highlights.sort(inReadingOrder);
  highlight.note ??= noteOf(highlight);
  list.insertBefore(highlight.note, highlights[highlights.indexOf(highlight) + 1]?.note ?? null);
}

function add(highlight) {
  insert(highlight);
  store(highlight, false);
  list.scrollTop = highlight.note.offsetTop;
}

function remove(highlight) {
  highlights.splice(highlights.indexOf(highlight), 1);
  highlight.note.remove();
  removed.push(highlight);
  store(highlight, true);
  notify("Highlight removed. Press u to bring it back.");
}

function store({ source, start, end }, isRemoved) {
  save(list.dataset.url, { document: source.id, start, end, is_removed: isRemoved });
  draw();
}

function undoRemoval() {
  const last = removed.pop();
  const isBack = highlights.some((each) => each.source === last.source && each.start === last.start && each.end === last.end);
  if (!isBack) add(last);
}

/** The selection without the spaces at its ends, or null. */
function selectedPassage() {
  const span = shown && selectedSpan(shown.body);
  const text = span ? sliceSpan(shown.body.textContent, span) : "";
  if (!text.trim()) return null;
  return { source: shown, start: span[0] + text.length - text.trimStart().length, end: span[1] - text.length + text.trimEnd().length };
}

/** The shortest highlight that holds the passage. */
function highlightAround({ source, start, end }) {
  const around = highlights.filter((each) => each.source === source && each.start <= start && end <= each.end);
  return around.sort((a, b) => a.end - a.start - (b.end - b.start))[0];
}

function toggle() {
  const passage = selectedPassage();
  if (!passage) return notify("Select a passage first, with the mouse or with j and k.");
  const existing = highlightAround(passage);
  if (existing) remove(existing);
  else add(passage);
  // The selection would hide the colour. Its end stays, so that j goes on from here.
  getSelection().collapseToEnd();
}

function draw() {
  const inView = highlights.filter((highlight) => highlight.source === shown);
  // Below the search's marks, which would otherwise be hidden inside a highlight.
  CSS.highlights.set("reference-highlight", Object.assign(new Highlight(...inView.map(rangeOfHighlight)), { priority: -1 }));
  document.getElementById("note-count").textContent = highlights.length || "";
  document.getElementById("no-notes").hidden = highlights.length > 0;
  drawButtons();
}

function drawButtons() {
  const passage = selectedPassage();
  toolButton.disabled = !passage;
  nearbyButton.textContent = passage && highlightAround(passage) ? "Remove highlight" : "Highlight";
  toolButton.firstElementChild.textContent = nearbyButton.textContent;
  if (!passage) nearbyButton.hidden = true;
}

function offerNearby(event) {
  if (event.target === nearbyButton || !selectedPassage()) return;
  const view = reader.getBoundingClientRect();
  nearbyButton.hidden = false;
  nearbyButton.style.left = `${Math.min(event.clientX - view.left, reader.clientWidth - nearbyButton.offsetWidth - 8)}px`;
  nearbyButton.style.top = `${Math.min(event.clientY + 24, view.bottom - 40) - view.top + reader.scrollTop}px`;
}

for (const { document: id, start, end } of marks.highlights) insert({ source: documentById(id), start, end });
for (const button of [toolButton, nearbyButton]) {
  button.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the selection
  button.addEventListener("click", toggle);
}
reader.addEventListener("documentchange", draw);
reader.addEventListener("mouseup", offerNearby);
reader.addEventListener("keydown", () => { nearbyButton.hidden = true; });
document.addEventListener("selectionchange", drawButtons);
bindKey("h", "Highlight the selection, or remove its highlight", toggle);
bindKey("u", "Bring back the last removed highlight", undoRemoval, { when: () => removed.length });
