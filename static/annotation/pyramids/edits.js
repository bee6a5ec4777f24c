// Every change to a pyramid, as what it says and the items that it sets. Undoing needs no code of its own.
import { newId } from "./board.js";
import { overlap } from "./scus.js";

const each = (passages, change) => Object.fromEntries(passages.map(change));
export const asLabel = (text) => text.replaceAll(" … ", " ").replace(/\s+/g, " ").trim().slice(0, 1000);

export const newScu = (id, label) => [`New SCU “${label}”`, { [id]: { kind: "scu", label } }];

/** A passage that overlaps one that the SCU has takes its place, which is how a span is adjusted. */
export function addPassage(scu, reference, passage) {
  const replaced = scu.passages.filter((old) => old.text === passage.text && overlap(old, passage));
  const contributor = { kind: "contributor", scu: scu.id, reference, parts: passage.parts };
  return [`Add “${passage.wording}” to “${scu.label}”`, { ...each(replaced, ({ id }) => [id, null]), [newId()]: contributor }];
}

export const rename = (items, scu, label) => [`Rename “${scu.label}” to “${label}”`, { [scu.id]: { ...items[scu.id], label } }];
export const merge = (items, scu, into) => [`Merge “${scu.label}” into “${into.label}”`, { [scu.id]: { ...items[scu.id], into: into.id } }];
export const remove = (scu) => [`Delete “${scu.label}”`, each(scu.passages, ({ id }) => [id, null])];
export const removePassage = (scu, { id, wording }) => [`Remove “${wording}” from “${scu.label}”`, { [id]: null }];
export const move = (items, { id, wording }, to) => [`Move “${wording}” to “${to.label}”`, { [id]: { ...items[id], scu: to.id } }];

export const split = (items, scu, id, label, moved, shared) => [
  `Split “${label}” off “${scu.label}”`,
  {
    ...newScu(id, label)[1],
    ...each(moved, (passage) => [passage.id, { ...items[passage.id], scu: id }]),
    ...each(shared, (passage) => [newId(), { ...items[passage.id], scu: id }]),
  },
];

export const comment = (scu, text, author) => [
  `Comment “${text}”`,
  { [newId()]: { kind: "comment", scu: scu?.id ?? null, text, author, at: Date.now(), settled: false } },
];
export const settle = (items, id) => [
  `${items[id].settled ? "Reopen" : "Settle"} “${items[id].text}”`,
  { [id]: { ...items[id], settled: !items[id].settled } },
];
