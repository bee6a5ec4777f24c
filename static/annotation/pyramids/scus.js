// What a pyramid's items amount to. annotation/pyramids/items.py describes them.
import { sliceSpan } from "../../core/spans.js";

export const ofKind = (items, kind) => Object.entries(items).flatMap(([id, item]) => (item?.kind === kind ? { ...item, id } : []));
export const passageOf = (text, parts) => parts.map((part) => sliceSpan(text, part)).join(" … ");
export const overlap = (a, b) => a.parts.some(([start, end]) => b.parts.some((part) => start < part[1] && part[0] < end));
export const inTextOrder = (a, b) => (a.text ?? 0) - (b.text ?? 0) || a.parts[0]?.[0] - b.parts[0]?.[0];
export const passageRows = (row, scu) => scu?.passages.map(({ id, text, ...rest }) => [row, { ...rest, number: text + 1 }, { id }]) ?? [];

/** The SCUs that stand, by tier; the comments on the whole; and find(id), which follows merges. */
export function scusOf(items, { references, numbers }) {
  const all = new Map(ofKind(items, "scu").map((scu) => [scu.id, { ...scu, passages: [], comments: [] }]));
  const heir = (id, depth = 0) => (all.get(id)?.into && depth < all.size ? heir(all.get(id).into, depth + 1) : all.get(id));
  for (const each of ofKind(items, "contributor")) {
    const text = references.findIndex(({ place }) => place === each.reference);
    if (text >= 0) heir(each.scu)?.passages.push({ ...each, text, wording: passageOf(references[text].text, each.parts) });
  }
  const comments = [];
  for (const each of ofKind(items, "comment").sort((a, b) => a.at - b.at)) (heir(each.scu)?.comments ?? comments).push(each);
  for (const scu of all.values()) {
    scu.passages.sort(inTextOrder);
    scu.texts = new Set(scu.passages.map(({ text }) => text));
    scu.weight = scu.texts.size || scu.weight;
  }
  const order = (a, b) => (a.texts.size && b.texts.size ? inTextOrder(a.passages[0], b.passages[0]) : numbers[a.id] - numbers[b.id]);
  return {
    scus: [...all.values()].filter((scu) => scu.weight >= 0).sort((a, b) => b.weight - a.weight || order(a, b)),
    comments,
    find: (id) => (heir(id)?.weight >= 0 ? heir(id) : undefined),
  };
}
