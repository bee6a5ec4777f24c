// Relevant or not, in the cluster or out. A mark shows at once and the outbox catches up.
import { notify } from "../../core/notices.js";
import { flush, save } from "../../core/outbox.js";
import { draw, open, view } from "./browsing.js";
import { candidates, known } from "./documents.js";
import { load } from "./loading.js";
import { grow } from "./searching.js";

const HITS_IN_HAND = 5;
const buttons = [...document.querySelectorAll("[data-gives]")];
const undoButton = document.getElementById("undo");
const undoable = [];
let changes = 0;

async function setMark(id, mark) {
  changes += 1;
  known.get(id).mark = mark;
  candidates.add(id);
  const { ok } = await save(`${location.pathname}mark/`, { document: id, mark }).answer;
  if (!ok) catchUp();
}

function give(pressed) {
  const id = view.current;
  const before = known.get(id).mark;
  const takesOut = before === "cluster" && pressed === "cluster";
  // A document in the cluster is relevant already.
  const mark = takesOut ? "relevant" : before === "cluster" && pressed === "relevant" ? before : pressed;
  if (mark !== before) {
    undoable.push({ id, before });
    setMark(id, mark);
  }
  if (takesOut) draw();
  else moveOn(!before);
  document.getElementById("reader").focus();
}

/** A first reading skips what is already marked; a second goes row by row. */
function moveOn(skipsMarked) {
  const following = view.ids.slice(view.ids.indexOf(view.current) + 1);
  const isUnread = (id) => !known.get(id).mark;
  const ahead = skipsMarked ? following.filter(isUnread) : following;
  const growing = view.list === "search" && ahead.length <= HITS_IN_HAND && grow();
  const from = view.current;
  const next = ahead[0] ?? (skipsMarked && !growing ? view.ids.find(isUnread) : undefined);
  if (next) return open(next);
  draw();
  if (growing) growing.then(() => view.current === from && moveOn(skipsMarked));
  else notify("That was the last document in this list.");
}

function undo() {
  const { id, before } = undoable.pop();
  setMark(id, before);
  open(id);
  document.getElementById("reader").focus();
}

/** Takes the server's marks, which another tab may have changed. */
async function catchUp() {
  await flush();
  const seen = ++changes;
  const isWanted = () => seen === changes;
  const answer = await load("candidates/", { isWanted });
  if (!answer || !isWanted()) return;
  for (const each of known.values()) each.mark = "";
  for (const each of JSON.parse(answer).documents) {
    known.set(each.id, each);
    candidates.add(each.id);
  }
  draw();
}

view.addEventListener("change", () => {
  const mark = known.get(view.current)?.mark;
  for (const button of buttons) {
    // Nobody judges a document that they cannot see.
    button.disabled = !view.isReady;
    button.ariaPressed = button.dataset.gives === mark || (button.dataset.gives === "relevant" && mark === "cluster");
  }
  undoButton.disabled = !undoable.length;
});
for (const button of buttons) button.addEventListener("click", () => give(button.dataset.gives));
undoButton.addEventListener("click", undo);
addEventListener("focus", catchUp);
// A key that is held down would mark a row of documents unread.
addEventListener("keydown", (event) => {
  const isMarkKey = buttons.some((button) => button.dataset.key === event.key.toLowerCase());
  if (event.repeat && isMarkKey) event.stopPropagation();
}, { capture: true });
