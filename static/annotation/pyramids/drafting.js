// Suggestions for whoever builds a pyramid: draft SCUs, and SCUs that seem to say the same.
import { Card } from "./card.js";
import { byId, count, onActions } from "./dom.js";
import * as edits from "./edits.js";
import { Feed } from "./feed.js";
import { rank } from "./likeness.js";
import { ofKind, passageOf } from "./scus.js";

const ALIKE_KEYS = ["1", "2", "3"];
const LONGEST_LEAD = 32; // characters

/** page: data, board, texts, pyramid(), draw(), add(scu, edit), askForScu(), merge(scu, into), select(passage). */
export function startDrafting(page) {
  const { data, board, texts } = page;
  const feed = new Feed(data.suggestions, () => [], page.draw);
  const card = new Card();
  const apart = new Map(); // drafts whose passages come up one by one, each with the edit that came before
  let askedAbout;

  const nameOf = ({ reference, suggested }) => `${reference} ${suggested}`;
  const rangesOf = ({ text, parts }) => parts.map((part) => texts[text].range(part));

  function placed({ reference, parts }) {
    const text = data.references.findIndex(({ place }) => place === reference);
    return text < 0 ? [] : { reference, parts, suggested: parts, text, wording: passageOf(texts[text].content, parts) };
  }

  /** The words before a passage in its sentence, without which "who built it" cannot be judged. */
  function leadOf({ text, parts }) {
    const sentence = passageOf(texts[text].content, [[0, parts[0][0]]]).split(/[.!?]["'”’)]*\s|[\n。]/).at(-1);
    return sentence.length > LONGEST_LEAD ? `…${sentence.slice(-LONGEST_LEAD).replace(/^\S*\s/, " ").toWellFormed()}` : sentence;
  }

  function isMostlyCovered({ text, parts }) {
    const [first, last] = texts[text].wordsIn(parts[0]) ?? [0, -1];
    return 2 * texts[text].covered.slice(first, last + 1).filter(Boolean).length > last - first;
  }

  function drafts() {
    const decided = new Set([...ofKind(board.items, "rejected"), ...ofKind(board.items, "contributor")].map(nameOf));
    return (feed.found.draft ?? []).flatMap(({ label, passages }, index) => {
      const left = passages.flatMap(placed).filter((each) => !decided.has(nameOf(each)) && !isMostlyCovered(each));
      const groups = apart.has(index) ? left.map((each) => [each]) : [left].filter(({ length }) => length);
      return groups.map((group) => draft(index, group, group.length === passages.length ? label : edits.asLabel(group[0].wording)));
    });
  }

  function draft(index, passages, label) {
    const like = passages.map(({ wording }) => wording).join(" ");
    const alike = () => rank(page.pyramid().scus, like).slice(0, ALIKE_KEYS.length);
    const addTo = (scu) => scu && page.add(scu, edits.addDraft(scu, passages));
    return {
      key: apart.has(index) ? nameOf(passages[0]) : index,
      kind: passages.length > 1 ? "group" : "draft",
      ranges: passages.flatMap(rangesOf),
      rows: () => [
        ...passages.map((each) => ["card-passage", { number: `Ref ${each.text + 1}`, lead: leadOf(each), wording: each.wording }]),
        ...alike().map(({ label, weight }, at) => ["card-alike", { key: ALIKE_KEYS[at], label, weight }, { id: ALIKE_KEYS[at] }]),
      ],
      accept: () => addTo(edits.newScu(label)),
      reject: () => board.edit(...edits.rejectDraft(label, passages)),
      join: (key) => addTo(alike()[ALIKE_KEYS.indexOf(key)]),
      place: () => page.askForScu({ verb: "Add", like: label }, addTo),
      fix: passages.length === 1 && (() => page.select(passages[0])),
      part: passages.length > 1 && (() => {
        apart.set(index, board.done.at(-1));
        page.draw();
        card.moveTo(card.pending.find(({ key }) => key === nameOf(passages[0])));
      }),
    };
  }

  function duplicates() {
    const pairOf = ({ scu, other }) => [scu, other].map(page.pyramid().find);
    const keyOf = (pair) => `${pair.map((scu) => scu?.id).sort()}`;
    const settled = new Set(ofKind(board.items, "distinct").map(pairOf).map(keyOf));
    const pairs = (feed.found.duplicates ?? []).map(pairOf).filter(([a, b]) => a && b && a !== b && !settled.has(keyOf([a, b])));
    return [...new Map(pairs.map((pair) => [keyOf(pair), pair]))].map(([key, pair]) => {
      const [into, scu] = pair.sort((a, b) => b.weight - a.weight);
      return {
        key,
        kind: "duplicate",
        pair,
        ranges: pair.flatMap(({ passages }) => passages.flatMap(rangesOf)),
        rows: () => pair.map(({ id, label, weight }) => ["card-scu", { label, weight }, { id }]),
        accept: () => page.merge(scu, into),
        reject: () => board.edit(...edits.keepApart(scu, into)),
      };
    });
  }

  const pairs = () => card.pending.filter(({ pair }) => pair);
  card.bind(ALIKE_KEYS, "Add the draft to the SCU with that number", "join", { shownAs: "1–3" });
  card.bind("a", "Add the draft to another SCU", "place");
  card.bind("t", "Take the draft apart, to decide on each passage", "part");
  onActions({ "next-duplicate": () => card.moveTo(pairs()[(pairs().indexOf(card.current) + 1) % pairs().length]) });

  return {
    hasDrafts: () => card.pending.length > pairs().length,
    /** Puts a draft together again if taking it apart was the last step, which is no edit. */
    undoParting() {
      const [index, editBefore] = [...apart].at(-1) ?? [];
      if (!apart.size || editBefore !== board.done.at(-1)) return false;
      apart.delete(index);
      page.draw();
      card.moveTo(card.pending.find(({ key }) => key === index));
      return true;
    },
    isDoubled: (scu) => pairs().some(({ pair }) => pair.includes(scu)),
    draw() {
      board.isAssisted = "draft" in feed.found;
      const isEdited = askedAbout !== undefined && askedAbout !== board.version;
      card.show([...drafts(), ...duplicates()], feed.excuse("draft"), { isEdited });
      Object.assign(byId("next-duplicate"), { hidden: !pairs().length }).firstChild.textContent = count(pairs().length, "likely duplicate");
      if (askedAbout === undefined) feed.ask();
      if (isEdited) feed.askSoon();
      askedAbout = board.version;
    },
  };
}
