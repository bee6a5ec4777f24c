import { bindKey } from "../../core/keys.js";
import { flush } from "../../core/outbox.js";
import { Board, bindUndo } from "./board.js";
import { byId, count, onActions, say, showRows } from "./dom.js";
import { startDrafting } from "./drafting.js";
import * as edits from "./edits.js";
import { Finder } from "./finder.js";
import { passageRows, scusOf } from "./scus.js";
import { startSelecting } from "./selecting.js";
import { Text, paint, reveal } from "./text.js";

const POLL_MS = 3000;
const data = JSON.parse(byId("data").textContent);
const texts = data.references.map(({ text }, index) => new Text(byId(`text-${index}`), text));
const board = new Board(data.pyramid, draw);
const finder = new Finder(describe, drawDetails, () => retrace("undo"));
const [label, tabs] = [byId("label"), [...byId("tabs").children]];
let pyramid;

const rangesOf = ({ text, parts }) => parts.map((part) => texts[text].range(part));
const isOpen = (comment) => !comment.settled;
const marksOn = (scu) => data.peerMarks.filter((mark) => pyramid.find(mark.scu) === scu);
const passageWith = (id) => finder.shown.passages.find((passage) => passage.id === id);
const markRows = (marks) => marks.filter(({ passage }) => passage).map((mark, id) => ["touched-row", mark, { id }]);

/** Peers are counted for each SCU as it was marked, and merged SCUs may share some. */
function tally(marks) {
  const isMerged = marks.some(({ scu }) => scu !== marks[0].scu);
  return `${count(marks.length, "mark")} in ${isMerged ? "at least " : ""}${count(Math.max(...marks.map(({ peers }) => peers)), "peer")}`;
}

function describe(scu) {
  const flag = scu.comments.some(isOpen) ? "Comment" : drafting.isDoubled(scu) ? "Duplicate?" : "";
  return { dots: texts.map((_, index) => (scu.texts.has(index) ? "●" : "○")).join(""), flag };
}

function draw() {
  pyramid = scusOf(board.items, data);
  const passages = pyramid.scus.flatMap((scu) => scu.passages);
  texts.forEach((text, index) => {
    text.cover(passages.flatMap((passage) => (passage.text === index ? passage.parts : [])));
    tabs[index].lastElementChild.textContent = `${Math.round((100 * text.covered.filter(Boolean).length) / (text.words.length || 1))}%`;
  });
  paint("covered", passages.flatMap(rangesOf));
  drafting.draw();
  // Until the drafts are through, what is left is not the builder's to look for.
  const begun = drafting.hasDrafts() ? [] : texts.filter((text) => text.covered.includes(true));
  paint("open", begun.flatMap((text) => text.openClauses().map((run) => text.range(text.spanOf(run)))));
  const bricks = [...byId("picture").children];
  const sizes = bricks.map((_, index) => pyramid.scus.filter(({ weight }) => weight === bricks.length - index).length);
  byId("picture").style.setProperty("--widest", Math.max(24, ...sizes));
  bricks.forEach((tier, index) => tier.style.setProperty("--size", (tier.dataset.size = sizes[index])));
  const open = [...pyramid.comments, ...pyramid.scus.flatMap((scu) => scu.comments)].filter(isOpen).length;
  byId("size").textContent = count(pyramid.scus.length, "SCU");
  Object.assign(byId("next-comment"), { hidden: !open }).firstChild.textContent = count(open, "open comment");
  finder.show(pyramid.scus);
}

function drawDetails() {
  const scu = finder.shown;
  byId("details").dataset.shows = !scu ? "pyramid" : finder.question ? "offer" : "scu";
  paint("lit", scu?.passages.flatMap(rangesOf) ?? []);
  tabs.forEach((tab, index) => tab.classList.toggle("has-lit", !!scu?.texts.has(index)));
  if (document.activeElement !== label) label.value = scu?.label ?? "";
  const marks = scu ? marksOn(scu) : [];
  byId("weight").textContent = `Weight ${scu?.weight}${marks.length ? `, ${tally(marks)}` : ""}`;
  showRows(byId("peer-marks"), markRows(marks));
  byId("peer-marks").parentElement.hidden = !markRows(marks).length;
  showRows(byId("passages"), passageRows("passage-row", scu));
  const commentRow = (each) => ["comment-row", { ...each, action: each.settled ? "Reopen" : "Settle" }, { id: each.id, settled: each.settled }];
  showRows(byId("comments"), (scu?.comments ?? pyramid.comments).map(commentRow));
}

function confirmed(id) {
  const dialog = Object.assign(byId(id), { returnValue: "" });
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/** Makes the edit, after showing any peer marks that it touches. */
async function change(scu, [says, after], next) {
  const marks = marksOn(scu);
  if (marks.length) {
    const heir = scusOf({ ...board.items, ...after }, data).find(scu.id);
    byId("touched").dataset.fate = !heir ? "lapse" : heir.id === scu.id ? "stay" : "follow";
    byId("touched-title").textContent = `This touches ${tally(marks)}`;
    showRows(byId("touched-marks"), markRows(marks));
    byId("touched-marks").hidden = !markRows(marks).length;
    if (!(await confirmed("touched"))) return;
  }
  finder.chosen = next?.id;
  apply(next, [says, after]);
}

/** Makes the edit at once. If it gives a marked SCU another label or weight, the page says so. */
function apply(scu, [says, after]) {
  board.edit(says, after);
  const now = pyramid.find(scu?.id);
  const marks = now ? marksOn(now) : [];
  if (!marks.length || (now.label === scu.label && now.weight === scu.weight)) return;
  say(`${tally(marks)} now ${now.weight === scu.weight ? "under the new label" : `with weight ${now.weight}`}. ${says}`);
}

function askForScu(question, commit) {
  const none = (typed) => edits.asLabel(typed || question.like);
  finder.ask({ ...question, none, onPick: (scu, typed) => commit(scu ?? edits.newScu(none(typed))) });
}

function add(scu, edit) {
  finder.chosen = scu.id;
  apply(scu, edit);
}

const merge = (scu, into) => change(scu, edits.merge(board.items, scu, into), into);
const selection = startSelecting({
  texts: () => texts,
  canSelect: () => data.canEdit,
  onSelect: (passage, askAgain) =>
    askForScu({ like: passage.wording, prefersNone: true, onClose: selection.clear, askAgain }, (scu) =>
      add(scu, edits.addPassage(scu, data.references[passage.text].place, passage))),
  onPoint(text, at) {
    const isUnder = (passage) => passage.text === text && passage.parts.some(([start, end]) => start <= at && at <= end);
    finder.point(pyramid.scus.filter((scu) => scu.passages.some(isUnder)).map(({ id }) => id));
  },
});
function retrace(step) {
  if (!(step === "undo" && drafting.undoParting())) board.retrace(step);
}

const drafting = startDrafting({ data, board, texts, pyramid: () => pyramid, draw, add, askForScu, merge, select: selection.beginWith });

onActions({
  async split(_, scu = finder.shown) {
    const form = byId("split").firstElementChild;
    showRows(byId("split-passages"), passageRows("split-row", scu));
    form.reset();
    byId("split-empty").hidden = true;
    form.label.value = scu.label;
    if (!(await confirmed("split"))) return;
    const going = (where) => scu.passages.filter((_, index) => form.querySelectorAll("select")[index].value === where);
    const [to, moved, shared] = [edits.newScu(edits.asLabel(form.label.value)), going("new"), going("both")];
    change(scu, edits.split(board.items, scu, to, moved, shared), to);
  },
  delete: () => change(finder.shown, edits.remove(finder.shown)),
  merge: (_, scu = finder.shown) => finder.ask({ verb: "Merge", like: scu.label, except: scu.id, onPick: (into) => merge(scu, into) }),
  move(id, from = finder.shown, passage = passageWith(id)) {
    askForScu({ verb: "Move", like: passage.wording, except: from.id }, (to) => change(from, edits.move(board.items, passage, to), to));
  },
  remove: (id, scu = finder.shown) => change(scu, edits.removePassage(scu, passageWith(id)), scu),
  settle: (id) => board.edit(...edits.settle(id, board.items[id])),
  passage: (id) => reveal(rangesOf(passageWith(id))[0]),
  reference: (index) => texts[index].element.parentElement.scrollIntoView(),
  "next-comment"() {
    const open = pyramid.scus.filter((scu) => scu.comments.some(isOpen)).map(({ id }) => id);
    finder.point(pyramid.comments.some(isOpen) ? [undefined, ...open] : open);
  },
});

/** A field is saved when it is left, by Enter or in any other way. */
function onLeave(field, commit) {
  let scu;
  field.addEventListener("focus", () => (scu = finder.shown));
  field.addEventListener("blur", () => commit(pyramid.find(scu?.id), field.value.trim()));
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && field === label) label.value = "";
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    byId("texts").focus({ preventScroll: true });
  });
  addEventListener("pagehide", () => field.blur());
}

if (data.canEdit) {
  onLeave(label, (scu, text) => (scu && text && text !== scu.label.trim() ? apply(scu, edits.rename(board.items, scu, edits.asLabel(text))) : drawDetails()));
  onLeave(byId("comment"), (scu, text) => {
    byId("comment").value = "";
    if (text) board.edit(...edits.comment(scu, text, data.author));
  });
  bindKey(["Enter", "r"], "Rename the SCU", () => (label.focus(), label.select()), { when: () => finder.shown && !finder.question });
  bindUndo(retrace);
}

byId("split").addEventListener("submit", (event) => {
  const allStay = [...event.target.querySelectorAll("select")].every(({ value }) => value === "old");
  if (event.submitter.value !== "yes" || !allStay) return;
  event.preventDefault();
  byId("split-empty").hidden = false;
});

byId("stage").addEventListener("submit", async (event) => {
  event.preventDefault();
  event.target.stage.value = event.submitter.value;
  await flush();
  event.target.submit();
});
// Nothing changes under someone who is typing or choosing.
setInterval(() => document.hidden || document.querySelector("input:focus, textarea:focus, :modal") || board.refresh(), POLL_MS);
draw();
