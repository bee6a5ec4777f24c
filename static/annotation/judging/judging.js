// The judging page: one cell is current, a digit grades it and moves on.
import { bindKey } from "../../core/keys.js";
import { flush } from "../../core/outbox.js";
import { spendTimeOn } from "./clock.js";
import { onConflictSettled, showConflict } from "./conflicts.js";
import * as cursor from "./cursor.js";
import { keyedControl } from "./keyed.js";
import { gradesOf, piles, summaryList } from "./overview.js";
import { answers, canUndo, conflicts, grade, isGraded, isOpen, questions, summaries, undo } from "./sheet.js";
import { typedControl } from "./typed.js";

const PLACE = `duclab.judging.${document.body.dataset.account}.${location.pathname}`;
const byId = (id) => document.getElementById(id);
const groups = [...document.querySelectorAll(".judging-question")];
const controls = groups.map((group, column) => {
  const onGrade = (score, movesOn) => give(current.summary.cells[column], score, movesOn);
  return group.querySelector("input") ? typedControl(group, questions[column], onGrade) : keyedControl(group, onGrade);
});
const pick = (summary) => go(() => cursor.entryOf(summary, current?.column));
const drop = (cell, score) => give(cell, score, cell === current && isOpen(cell));
const showList = summaryList(byId("summaries"), pick);
const showPiles = groups.flatMap((group, column) => (
  group.querySelector("[data-pile]") ? [piles(group, column, { onPick: pick, onDrop: drop })] : []
));

let current = null;
let pinned = null;

const control = () => controls[current?.column];

function give(cell, score, movesOn) {
  const wasFinished = cursor.isFinished();
  grade(cell, score);
  report(cell);
  if (movesOn) moveTo(cursor.afterGrading(cell, wasFinished));
  else draw();
}

function report({ summary, question, score }, prefix = "") {
  const asked = questions.length > 1 ? ` for “${question.text}”` : "";
  byId("last-change").textContent = `${prefix}Summary ${summary.number}: ${score ?? "no grade"}${asked}`;
}

/** Keeps what has been typed, and only then works out where to go. */
function go(destination) {
  control()?.settle();
  moveTo(destination());
}

function moveTo(cell) {
  if (cell?.summary !== current?.summary) byId("texts").scrollTop = 0;
  current = cell;
  localStorage.setItem(PLACE, cell?.summary.token ?? "");
  spendTimeOn(cell && !isGraded(cell.summary) ? cell.summary.token : "");
  draw();
  (control() ?? byId("texts")).focus();
}

function draw() {
  const summary = current?.summary;
  const done = summaries.filter(isGraded).length;
  byId("headway").value = done;
  byId("headway-text").textContent = `${done} of ${summaries.length} graded`;
  byId("end").hidden = Boolean(current);
  byId("undo").disabled = !canUndo();
  byId("pin").hidden = Boolean(pinned);
  showText(byId("shown"), summary, `Summary ${summary?.number}`);
  showText(byId("pinned"), pinned, pinned && `Summary ${pinned.number}${isGraded(pinned) ? `, graded ${gradesOf(pinned)}` : ""}`);
  groups.forEach((group, column) => {
    group.ariaCurrent = column === current?.column;
    controls[column].show(summary?.cells[column]);
  });
  for (const show of showPiles) show(summary);
  showConflict();
  showList(cursor.order, summary);
}

function showText(article, summary, title) {
  article.hidden = !summary;
  if (!summary) return;
  const text = article.querySelector(".reading");
  if (text.textContent !== summary.text) text.textContent = summary.text;
  article.querySelector("h2").textContent = title;
  article.querySelector(".empty").hidden = summary.text !== "";
}

function takeBack(event) {
  const wasTyping = control()?.isEdited();
  control()?.discard();
  if (wasTyping || event.repeat || !canUndo()) return moveTo(current);
  const cell = undo();
  report(cell, "Undone. ");
  moveTo(cell);
}

function clear() {
  if (control().isEdited()) return false;
  control().discard();
  give(current, null, false);
  moveTo(current);
}

function leadOn() {
  control()?.settle();
  if (cursor.isFinished()) byId("continue").click();
  else moveTo(cursor.openCellFrom(current?.summary));
}

/** The server picks the next piece of work, so it must first know that this one is done. */
async function leave(event) {
  event.preventDefault();
  byId("last-change").textContent = "Waiting for your grades to be saved…";
  const from = current;
  await flush();
  if (current !== from) return;
  if (cursor.isFinished() && conflicts.size === 0) location.assign(byId("continue").href);
  else byId("last-change").textContent = "A grade was not saved. Settle it first.";
}

function togglePin() {
  pinned = pinned ? null : current?.summary;
  go(() => current);
}

function toggleOrder() {
  const isBestFirst = byId("reorder").ariaPressed !== "true";
  byId("reorder").ariaPressed = isBestFirst;
  go(() => {
    const column = current?.column ?? 0;
    if (!isBestFirst) cursor.orderAsSent();
    else cursor.orderBestFirst(column);
    return current ?? cursor.order[0].cells[column];
  });
}

function scrollText(event) {
  byId("texts").scrollBy({ top: byId("texts").clientHeight * (event.shiftKey ? -0.8 : 0.8) });
}

function bind(keys, description, action, { buttons = [], ...options } = {}) {
  bindKey(keys, description, action, { whileTyping: true, ...options });
  for (const id of buttons) byId(id).addEventListener("click", action);
}

const stepSummary = (step) => () => go(() => cursor.stepSummary(current, step));
const stepQuestion = (step) => () => go(() => cursor.stepQuestion(current, step));
const when = () => Boolean(current);

bind([..."0123456789-"], "Grade and move on", (event) => control().pressDigit(event), { when, shownAs: "0…9" });
bind(["ArrowRight", "j"], "Next summary", stepSummary(1), { buttons: ["next"] });
bind(["ArrowLeft", "k"], "Previous summary", stepSummary(-1), { buttons: ["previous"] });
bind("ArrowDown", "Next question", stepQuestion(1));
bind(["ArrowUp", "Backspace"], "Back one question", (_, key) => (
  key === "Backspace" && control()?.isEdited() ? false : stepQuestion(-1)()
));
bind(["u", "Mod+z"], "Undo", takeBack, { buttons: ["undo"] });
bind("Delete", "Take this grade back", clear, { when });
bind("n", "Go to what is left, or on to your next work", leadOn);
bind("c", "Keep this summary beside the others, or put it away", togglePin, { buttons: ["pin", "unpin"] });
bind("o", "List the best first, or as before", toggleOrder, { buttons: ["reorder"] });
bind(["Space", "Shift+Space"], "Scroll a long text", scrollText);

groups.forEach((group, column) => {
  group.addEventListener("focusout", () => control()?.settle());
  group.addEventListener("focusin", () => {
    if (!current || column === current.column) return;
    current = current.summary.cells[column];
    draw();
  });
});
byId("continue").addEventListener("click", leave);
addEventListener("pagehide", () => control()?.settle(), { capture: true });
answers.addEventListener("refusal", () => {
  byId("last-change").textContent = "";
  if (current) draw();
  else moveTo(cursor.openCellFrom());
});
onConflictSettled(() => go(() => current ?? cursor.openCellFrom()));
moveTo(cursor.openCellFrom(summaries.find(({ token }) => token === localStorage.getItem(PLACE))));
