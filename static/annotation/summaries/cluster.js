// The cluster's documents, which one is shown, and which have been read. All are in the page, so they work offline.
import { save } from "../../core/outbox.js";

const list = document.getElementById("documents");
const readButton = document.getElementById("mark-read");
const MARGIN = 48;

export const marks = JSON.parse(document.getElementById("marks").textContent);
export const reader = document.getElementById("reader");
export const documents = [...reader.querySelectorAll(".reference-document")].map((element, index) => {
  const button = list.children[index].firstElementChild;
  const body = element.querySelector(".reading");
  splitIntoParagraphs(body);
  const id = Number(button.value);
  return { id, element, button, body, headline: element.querySelector("h2"), scroll: 0, isRead: marks.read.includes(id) };
});
export let shown;

export const documentById = (id) => documents.find((each) => each.id === id);
export const scrolledShare = () => Math.max(reader.scrollTop, 0) / reader.scrollHeight;

/** The blank lines stay between them, so that a span means the same here as in the stored text. */
function splitIntoParagraphs(body) {
  const texts = body.textContent.split("\n\n");
  body.replaceChildren();
  texts.forEach((textContent, index) => {
    body.append(index ? "\n\n" : "", Object.assign(document.createElement("p"), { textContent, dir: "auto" }));
  });
}

export function show(next) {
  if (!next || next === shown) return;
  if (shown) {
    shown.scroll = scrolledShare();
    setShown(shown, false);
  }
  shown = next;
  setShown(shown, true);
  reader.scrollTop = Math.round(shown.scroll * reader.scrollHeight);
  shown.button.scrollIntoView({ block: "nearest" });
  drawReadMarks();
  reader.dispatchEvent(new Event("documentchange"));
}

function setShown({ element, button }, isShown) {
  element.hidden = !isShown;
  button.ariaCurrent = isShown ? "true" : null;
  button.tabIndex = isShown ? 0 : -1;
}

/** Scrolls a range into a pane's view, unless it is there. */
export function reveal(range, pane = reader) {
  const [box, view] = [range.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (box.top < view.top || box.bottom > view.bottom - MARGIN) pane.scrollBy(0, box.top - view.top - view.height / 3);
}

export function select(range) {
  reader.focus({ preventScroll: true });
  getSelection().setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
}

function read(next) {
  show(next);
  reader.focus({ preventScroll: true });
}

/** Skips the documents that a search has taken off the list. */
function step(direction) {
  const listed = documents.filter((each) => each === shown || !each.button.parentElement.hidden);
  read(listed[listed.indexOf(shown) + direction]);
}

function toggleRead() {
  shown.isRead = !shown.isRead;
  save(list.dataset.url, { document: shown.id, is_read: shown.isRead });
  drawReadMarks();
  if (shown.isRead) step(1);
}

function drawReadMarks() {
  for (const { button, isRead } of documents) button.classList.toggle("reference-is-read", isRead);
  readButton.firstElementChild.textContent = shown.isRead ? "Mark unread" : "Mark read";
  document.getElementById("read-count").textContent = `${documents.filter((each) => each.isRead).length} of ${documents.length} read`;
}

for (const each of documents) each.button.addEventListener("click", () => read(each));
readButton.addEventListener("click", toggleRead);
document.getElementById("previous").addEventListener("click", () => step(-1));
document.getElementById("next").addEventListener("click", () => step(1));
