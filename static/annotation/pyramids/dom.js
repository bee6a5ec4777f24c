// These controls put the next thing in the place of the last, so a double click or a held Enter would decide it unseen.
const ADVANCING = "[data-once]";

export const byId = (id) => document.getElementById(id);
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const say = (text) => (byId("news").textContent = text);

/** A copy of a <template>, with texts in its [data-slot] elements. */
function fill(template, texts, data = {}) {
  const node = byId(template).content.firstElementChild.cloneNode(true);
  for (const slot of node.querySelectorAll("[data-slot]")) slot.textContent = texts[slot.dataset.slot] ?? "";
  Object.assign(node.dataset, data);
  return node;
}

/** Each row is the arguments of fill(). Unchanged rows stay, and with them focus and scroll position. */
export function showRows(parent, rows) {
  const old = parent.rows ?? new Map();
  const hadFocus = parent.contains(document.activeElement);
  const keys = rows.map((row) => JSON.stringify(row));
  parent.rows = new Map(keys.map((key, index) => [key, old.get(key) ?? fill(...rows[index])]));
  for (const [key, node] of old) if (!parent.rows.has(key)) node.remove();
  let next = parent.firstElementChild;
  for (const node of parent.rows.values()) {
    if (node === next) next = node.nextElementSibling;
    else parent.insertBefore(node, next);
  }
  if (hadFocus && !parent.contains(document.activeElement)) parent.closest("[tabindex]").focus({ preventScroll: true });
}

/** Calls actions[name](id) on a click on [data-do=name] in a row with that id. */
export function onActions(actions) {
  document.addEventListener("click", ({ target, detail }) => {
    const control = target.closest("[data-do]");
    if (detail > 1 && control?.matches(ADVANCING)) return;
    actions[control?.dataset.do]?.(target.closest("[data-id]")?.dataset.id);
  });
}

document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.target.matches(ADVANCING) && event.preventDefault());
