// The order in which the cells are visited. A null cell is the end, which exists once everything is graded.
import { isGraded, isOpen, summaries } from "./sheet.js";

export let order = summaries;

export function orderBestFirst(column) {
  const scoreOf = (summary) => summary.cells[column].score ?? Number.MIN_SAFE_INTEGER;
  order = summaries.toSorted((a, b) => scoreOf(b) - scoreOf(a));
}

export function orderAsSent() {
  order = summaries;
}

export const isFinished = () => summaries.every(isGraded);

/** Where work on a summary starts: at its first open question, or else at the given one. */
export const entryOf = (summary, column = 0) => summary.cells.find(isOpen) ?? summary.cells[column];

/** The first open cell from this summary on, going round to the start. */
export function openCellFrom(summary) {
  const start = Math.max(order.indexOf(summary), 0);
  return [...order.slice(start), ...order.slice(0, start)].flatMap(({ cells }) => cells).find(isOpen) ?? null;
}

function neighbour(items, item, step) {
  if (!item) return step < 0 ? items.at(-1) : null;
  return items[items.indexOf(item) + step] ?? (step > 0 && isFinished() ? null : item);
}

export const stepQuestion = (cell, step) => neighbour(order.flatMap(({ cells }) => cells), cell, step);

export function stepSummary(cell, step) {
  const summary = neighbour(order, cell?.summary, step);
  return summary && entryOf(summary, cell?.column);
}

/** Where a grade leads: through the summary's questions, then to what is left. When revising, to the next summary. */
export function afterGrading(cell, wasFinished) {
  if (!wasFinished && isFinished()) return null;
  if (!wasFinished) return cell.summary.cells[cell.column + 1] ?? openCellFrom(cell.summary);
  return stepQuestion(cell, 1);
}
