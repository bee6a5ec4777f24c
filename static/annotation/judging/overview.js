// Where all summaries show at once: the list, and the piles of a relative question.
import { hasUnsentTime } from "./clock.js";
import { isGraded, isOpen, summaries } from "./sheet.js";

const OPENING_LENGTH = 200;
const language = document.querySelector(".reading").lang;
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const openingOf = (summary) => summary.text.slice(0, OPENING_LENGTH) || "(empty)";
let dragged = null;

export const gradesOf = (summary) => summary.cells.map((cell) => cell.score ?? "–").join(" ");

/** Leaves elements alone where it can, since moving one would cancel a click or a drag on it. */
function arrange(parent, children) {
  const isSame = parent.children.length === children.length && children.every((child, at) => parent.children[at] === child);
  if (!isSame) parent.replaceChildren(...children);
}

function summaryButton(summary, onPick) {
  const button = element("button", { type: "button", tabIndex: -1, draggable: Boolean(document.querySelector("[data-pile]")) });
  button.addEventListener("click", () => onPick(summary));
  button.addEventListener("dragstart", (event) => {
    dragged = summary;
    event.dataTransfer.setData("application/x-summary", summary.token);
    event.dataTransfer.effectAllowed = "move";
  });
  button.addEventListener("dragend", () => (dragged = null));
  return button;
}

export function summaryList(list, onPick) {
  const rows = new Map(summaries.map((summary) => {
    const button = summaryButton(summary, onPick);
    const grades = element("span", { className: "judging-grades" });
    const opening = element("span", { className: "judging-opening", textContent: openingOf(summary), lang: language, dir: "auto" });
    button.append(element("span", { className: "identifier", textContent: summary.number }), opening, grades);
    const item = element("li");
    item.append(button);
    return [summary, { item, button, grades }];
  }));

  return function show(order, current) {
    arrange(list, order.map((summary) => rows.get(summary).item));
    for (const [summary, { button, grades }] of rows) {
      const isUntouched = summary.cells.every(isOpen);
      const text = isUntouched ? "" : gradesOf(summary);
      if (grades.textContent !== text) grades.textContent = text;
      button.dataset.state = isGraded(summary) ? "graded" : isUntouched && !hasUnsentTime(summary.token) ? "unread" : "read";
      button.ariaCurrent = summary === current;
      button.tabIndex = summary === (current ?? order[0]) ? 0 : -1;
    }
    rows.get(current)?.item.scrollIntoView({ block: "nearest" });
  };
}

export function piles(group, column, { onPick, onDrop }) {
  const rows = [...group.querySelectorAll("[data-pile]")];
  const cards = new Map(summaries.map((summary) => {
    const card = summaryButton(summary, onPick);
    Object.assign(card, { textContent: summary.number, title: openingOf(summary), ariaLabel: `Summary ${summary.number}` });
    return [summary, card];
  }));
  for (const row of rows) acceptDrops(row, () => onDrop(dragged.cells[column], Number(row.dataset.pile)));

  return function show(current) {
    for (const row of rows) {
      // An imported grade may lie between two piles.
      const onPile = summaries.filter(({ cells }) => !isOpen(cells[column]) && Math.round(cells[column].score) === Number(row.dataset.pile));
      arrange(row.lastElementChild, onPile.map((summary) => cards.get(summary)));
    }
    for (const [summary, card] of cards) card.ariaCurrent = summary === current;
  };
}

function acceptDrops(row, onDrop) {
  row.addEventListener("dragover", (event) => {
    if (!dragged) return;
    event.preventDefault();
    row.classList.add("is-target");
  });
  row.addEventListener("dragleave", () => row.classList.remove("is-target"));
  row.addEventListener("drop", (event) => {
    event.preventDefault();
    row.classList.remove("is-target");
    onDrop();
  });
}
