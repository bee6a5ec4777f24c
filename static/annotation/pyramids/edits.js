// Every change to a pyramid, as what it says and the items that it sets.
import { newId, removing } from "./board.js";
import { overlap } from "./scus.js";

export const asLabel = (text) => text.replace(/ … |\s+/g, " ").trim().slice(0, 1000);

export const newScu = (label) => ({ id: newId(), label, passages: [], isNew: true });
const creating = ({ id, label, isNew }) => isNew && { [id]: { kind: "scu", label } };

/** A passage that overlaps one that the SCU has takes its place, which is how a span is adjusted. */
export function addPassage(scu, reference, passage) {
  const replaced = scu.passages.filter((old) => old.text === passage.text && overlap(old, passage));
  const { suggested } = [passage, passage.origin, ...replaced].find((each) => each?.suggested) ?? {};
  const contributor = { kind: "contributor", scu: scu.id, reference, parts: passage.parts, ...(suggested && { suggested }) };
  const says = scu.isNew ? `New SCU “${scu.label}”` : `Add “${passage.wording}” to “${scu.label}”`;
  return [says, { ...creating(scu), ...removing(replaced), [newId()]: contributor }];
}

export function addDraft(scu, passages) {
  const added = passages.map((passage) => addPassage(scu, passage.reference, passage));
  const says = scu.isNew || added.length === 1 ? added[0][0] : `Add ${added.length} passages to “${scu.label}”`;
  return [says, Object.assign({}, ...added.map(([, after]) => after))];
}

export const rejectDraft = (label, passages) => [
  `Reject the draft “${label}”`,
  Object.fromEntries(passages.map(({ reference, suggested }) => [newId(), { kind: "rejected", reference, suggested }])),
];
export const keepApart = (scu, other) => [`Keep “${scu.label}” apart from “${other.label}”`, { [newId()]: { kind: "distinct", scu: scu.id, other: other.id } }];

export const rename = (items, scu, label) => [`Rename “${scu.label}” to “${label}”`, { [scu.id]: { ...items[scu.id], label } }];
export const merge = (items, scu, into) => [`Merge “${scu.label}” into “${into.label}”`, { [scu.id]: { ...items[scu.id], into: into.id } }];
export const remove = (scu) => [`Delete “${scu.label}”`, removing(scu.passages)];
export const removePassage = (scu, { id, wording }) => [`Remove “${wording}” from “${scu.label}”`, { [id]: null }];
export const move = (items, { id, wording }, to) => [`Move “${wording}” to “${to.label}”`, { ...creating(to), [id]: { ...items[id], scu: to.id } }];

export function split(items, scu, to, moved, shared) {
  const after = creating(to);
  for (const { id } of moved) after[id] = { ...items[id], scu: to.id };
  for (const { id } of shared) after[newId()] = { ...items[id], scu: to.id };
  return [`Split “${to.label}” off “${scu.label}”`, after];
}

export const comment = (scu, text, author) => [
  `Comment “${text}”`,
  { [newId()]: { kind: "comment", scu: scu?.id ?? null, text, author, at: Date.now(), settled: false } },
];
export const settle = (id, old) => [`${old.settled ? "Reopen" : "Settle"} “${old.text}”`, { [id]: { ...old, settled: !old.settled } }];
