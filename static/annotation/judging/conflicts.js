// Shows both grades where two tabs disagree, one cell at a time, and lets the assessor choose.
import { bindKey } from "../../core/keys.js";
import { conflicts, grade, summaries } from "./sheet.js";

const notice = document.getElementById("conflict");
const [mine, theirs] = notice.querySelectorAll("button");
const named = (score) => score ?? "no grade";
const STORE = `duclab.conflicts.${document.body.dataset.account}.${location.pathname}`;
const nameOf = (cell) => `${cell.summary.token} ${cell.question.id} ${cell.question.scale}`;

// A reload must not settle a conflict unasked.
const carried = new Map(JSON.parse(sessionStorage.getItem(STORE)));
for (const cell of summaries.flatMap(({ cells }) => cells)) {
  const wanted = carried.get(nameOf(cell));
  if (wanted !== undefined && cell.score !== null && wanted !== cell.score) conflicts.set(cell, wanted);
}
addEventListener("pagehide", () => {
  sessionStorage.setItem(STORE, JSON.stringify([...conflicts].map(([cell, wanted]) => [nameOf(cell), wanted])));
});

export function showConflict() {
  const wasHidden = notice.hidden;
  notice.hidden = conflicts.size === 0;
  if (notice.hidden) return;
  const [[cell, wanted]] = conflicts;
  const more = conflicts.size > 1 ? ` ${conflicts.size - 1} more to settle.` : "";
  const text = `Summary ${cell.summary.number}, “${cell.question.text}”: you gave ${named(wanted)} here, but another tab saved ${cell.score}.${more}`;
  if (wasHidden || notice.firstElementChild.textContent !== text) notice.firstElementChild.textContent = text;
  mine.firstElementChild.textContent = `Use ${named(wanted)}`;
  theirs.firstElementChild.textContent = `Keep ${cell.score}`;
}

export function onConflictSettled(redraw) {
  const choices = [
    [mine, "m", "Use this tab's grade", (cell, wanted) => grade(cell, wanted)],
    [theirs, "t", "Keep the other tab's grade", (cell) => conflicts.delete(cell)],
  ];
  for (const [button, key, description, settle] of choices) {
    button.addEventListener("click", () => {
      const [first] = conflicts;
      settle(...first);
      redraw();
    });
    bindKey(key, description, () => button.click(), { whileTyping: true, when: () => conflicts.size > 0 });
  }
}
