// Suggestions for whoever marks the peers.
import { newId, removing } from "./board.js";
import { Card } from "./card.js";
import { Feed } from "./feed.js";
import { ofKind, overlap, passageOf } from "./scus.js";

export const GLANCE_MS = 1000;

/** The items that turn these down. In a checklist each is its SCU's one answer. */
export function rejecting(peer, offers) {
  return Object.fromEntries(offers.map(({ scu, parts }) => [peer.hasSpans ? newId() : `answer-${scu.id}`, { kind: "rejected", scu: scu.id, suggested: parts }]));
}

/** page: data, pyramid, finder, peer(), text(), upNext(), isOpenTo(scu), draw(), accept(offer), reject(offer), select(offer). */
export function startOffering(page) {
  const { finder, pyramid } = page;
  const wanted = () => [page.peer(), page.upNext()].flatMap((peer) => (peer ? [["peer", peer.token]] : []));
  const feed = new Feed(page.data.suggestions, wanted, page.draw);
  const card = new Card(({ scu }) => finder.question || finder.choose(scu.id, { scroll: true }));
  let offers, askedAbout, openedAt;

  const concerns = (scu, parts) => (each) => each.scu === scu && (!page.peer().hasSpans || overlap(each, { parts }));
  const decisions = (...kinds) =>
    kinds.flatMap((kind) => ofKind(page.peer().items, kind)).map((item) => ({ ...item, scu: pyramid.find(item.scu), parts: [...(item.parts ?? []), ...(item.suggested ?? [])] }));

  /** Newer suggestions only join the end, so that the one in view never changes under a key. */
  function takeIn(peer) {
    for (const { scu: id, parts } of feed.found[peer.token] ?? []) {
      const scu = pyramid.find(id);
      if (!scu || offers.some((each) => each.scu === scu)) continue;
      const wording = passageOf(peer.text, parts);
      const offer = {
        key: scu.id,
        kind: "mark",
        scu,
        parts,
        wording,
        ranges: parts.map((part) => page.text().range(part)),
        rows: () => [["card-scu", { label: scu.label, weight: scu.weight }, { id: scu.id }], ["card-passage", { wording }]],
        accept: () => page.accept(offer),
        reject: () => page.reject(offer),
        fix: peer.hasSpans && (() => page.select(offer)),
      };
      offers.push(offer);
    }
  }

  function note(peer) {
    if (!feed.url || peer.items.finish) return "";
    if (!feed.keys.includes(peer.token)) return "This summary is marked without suggestions.";
    return feed.excuse(peer.token) || `${offers.length ? "No more suggestions" : "No suggestions"}. Look for what was missed.`;
  }

  return {
    card,
    open() {
      [offers, askedAbout, openedAt] = [[], page.peer().version];
      card.forget();
      feed.ask();
    },

    draw() {
      const peer = page.peer();
      const isHelped = feed.keys.includes(peer.token) && peer.token in feed.found;
      if (isHelped) takeIn(peer);
      const decided = decisions("mark", "rejected", "absent");
      const pending = offers.filter(({ scu, parts }) => page.isOpenTo(scu) && !decided.some(concerns(scu, parts)));
      peer.isAssisted ||= pending.length > 0 || (isHelped && !peer.items.finish);
      // In a checklist a late suggestion must not take the key that was meant for another SCU.
      const mayBegin = peer.hasSpans || !openedAt || (!decided.length && performance.now() < openedAt + GLANCE_MS);
      const isEdited = askedAbout !== peer.version;
      card.show(pending, note(peer), { isEdited, mayBegin });
      openedAt ??= performance.now();
      if (isEdited) feed.askSoon();
      askedAbout = peer.version;
    },

    /** For a new mark, however it was made: the parts that had been suggested for it, and the rejections that it revokes. */
    originOf(scu, parts) {
      const [earlier, rejections] = [decisions("mark"), decisions("rejected")].map((each) => each.filter(concerns(scu, parts)));
      const suggested = [...earlier, ...rejections].find((each) => each.suggested)?.suggested ?? card.pending.find(concerns(scu, parts))?.parts;
      return [suggested && { suggested }, removing(rejections)];
    },
  };
}
