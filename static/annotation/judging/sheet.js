// The grades of one task on one topic: a cell for each summary and question. A change counts here at once, and the
// outbox catches up.
import { save } from "../../core/outbox.js";
import { addTime, takeTime } from "./clock.js";

const sent = JSON.parse(document.getElementById("sheet").textContent);
const UNGRADED = { score: null, version: "", seconds: 0 };

export const { questions } = sent;
export const summaries = sent.summaries.map(({ token, text, grades }, place) => {
  const summary = { token, text, number: place + 1 };
  summary.cells = grades.map((grade, column) => {
    const stored = grade ?? UNGRADED;
    return { summary, column, question: questions[column], ...stored, stored };
  });
  return summary;
});

/** The grade that this tab wanted, for each cell where another tab had saved a different one. */
export const conflicts = new Map();
/** Fires "refusal" when the server's answer has changed a cell. */
export const answers = new EventTarget();
const changes = [];

export const isOpen = (cell) => cell.score === null;
export const isGraded = (summary) => !summary.cells.some(isOpen);
export const canUndo = () => changes.length > 0;

/** A score of null takes the grade back. */
export function grade(cell, score) {
  conflicts.delete(cell);
  if (score === cell.score) return;
  changes.push({ cell, before: cell.score });
  write(cell, score);
}

/** Takes back the last change and returns its cell. */
export function undo() {
  const { cell, before } = changes.pop();
  conflicts.delete(cell);
  write(cell, before);
  return cell;
}

async function write(cell, score) {
  const { summary, question } = cell;
  const seconds = score === null ? 0 : takeTime(summary.token);
  // The time spent on a grade that is taken back belongs to the one that will replace it.
  if (score === null) addTime(summary.token, cell.seconds);
  const data = { summary: summary.token, question: question.id, scale: question.scale, score, seconds };
  const { version, answer } = save(sent.url, data, { base: cell.version, handles: [409] });
  const wanted = score === null ? UNGRADED : { score, version, seconds: cell.seconds + seconds };
  Object.assign(cell, wanted, { lastWrite: version });

  const { ok, status, body } = await answer;
  if (ok) {
    cell.stored = wanted;
    return;
  }
  addTime(summary.token, seconds);
  if (status === 409) cell.stored = body.stored;
  if (cell.lastWrite !== version) return;
  Object.assign(cell, cell.stored);
  if (status === 409) conflicts.set(cell, score);
  // Undoing a change that never took effect would overwrite the stored grade.
  changes.splice(0, Infinity, ...changes.filter((change) => change.cell !== cell));
  answers.dispatchEvent(new Event("refusal"));
}
