import { bindKey } from "../../core/keys.js";
import { notify } from "../../core/notices.js";
import { flush } from "../../core/outbox.js";
import { Board, bindUndo, newId, removing } from "./board.js";
import { byId, count, onActions, say, showRows } from "./dom.js";
import { Finder } from "./finder.js";
import { GLANCE_MS, rejecting, startOffering } from "./offering.js";
import { inTextOrder, ofKind, overlap, passageOf, passageRows, scusOf } from "./scus.js";
import { startSelecting } from "./selecting.js";
import { Text, paint, reveal } from "./text.js";

const data = JSON.parse(byId("data").textContent);
const pyramid = scusOf(data.items, data);
const peers = data.peers.map((peer) => new Board(peer, draw));
const finder = new Finder(describe, drawDetails, () => peer.retrace("undo"));
const finish = { kind: "finish", upTo: Math.max(0, ...Object.values(data.numbers)) };
let peer, text, marks, answers, justFinished, arrival;

const isDone = (each) => each.items.finish?.upTo === finish.upTo;
const isNew = (scu) => data.numbers[scu.id] > peer.items.finish?.upTo;
const marksOf = (scu) => marks.filter((mark) => mark.found === scu);
const rangesOf = (some) => some.flatMap(({ parts }) => parts.map((part) => text.range(part)));
const leftovers = () => (peer.hasSpans && data.marksNonMatching ? text.openClauses() : []);
const isOpenTo = (scu) => !peer.items.finish || isNew(scu);
const isAnswered = (scu) => answers.some(({ found }) => found === scu) || !isOpenTo(scu);
const offerFor = (scu) => card.pending.find((offer) => offer.scu === scu);

function upNext() {
  const at = peers.indexOf(peer);
  return [...peers.slice(at + 1), ...peers.slice(0, at)].find((each) => !isDone(each));
}

function describe(scu) {
  const times = marksOf(scu).length;
  const found = peer.hasSpans ? `✓${times > 1 ? ` ×${times}` : ""}` : "✓ Yes";
  const flag = isNew(scu) ? "New" : offerFor(scu) ? "Suggested" : "";
  return { found: times ? found : "", dots: !times && !peer.hasSpans && isAnswered(scu) ? "No" : "", flag };
}

function open(next) {
  finder.close();
  selection.clear(-1);
  say("");
  peer = next;
  text = new Text(byId("text"), peer.text);
  history.replaceState(null, "", `?peer=${peer.token}`);
  byId("main").dataset.mode = peer.hasSpans ? "spans" : "checklist";
  byId("texts").scrollTop = byId("tiers").scrollTop = 0;
  offering.open();
  draw();
  const first = card.current?.scu ?? (peer.hasSpans ? undefined : pyramid.scus.find((scu) => !isAnswered(scu)));
  finder.choose(first?.id, { scroll: true });
  peer.refresh();
}

function draw() {
  const resolved = (kind) => ofKind(peer.items, kind).map((item) => ({ ...item, found: pyramid.find(item.scu) }));
  marks = resolved("mark");
  answers = [...marks, ...resolved("absent"), ...resolved("rejected")];
  const spans = peer.hasSpans ? marks.sort(inTextOrder) : [];
  text.cover(spans.flatMap(({ parts }) => parts));
  paint("found", rangesOf(spans.filter(({ found }) => found)));
  paint("unmatched", rangesOf(spans.filter(({ found }) => !found)));
  const markRow = ({ id, parts, found, comment }) =>
    ["mark-row", { wording: passageOf(peer.text, parts), label: found?.label ?? "Non-matching", weight: found?.weight ?? 0, comment }, { id }];
  showRows(byId("marks"), spans.map(markRow));
  const state = (each) => (isDone(each) ? "finished" : Object.keys(each.items).length ? "begun" : "not begun");
  showRows(byId("tabs"), peers.map((each, id) => ["peer-tab", { number: id + 1, state: state(each) }, { id, state: state(each) }]));
  [...byId("tabs").children].forEach((tab, index) => (tab.ariaCurrent = peers[index] === peer));
  const found = pyramid.scus.filter((scu) => marksOf(scu).length).length;
  byId("peer-title").textContent = `Summary ${peers.indexOf(peer) + 1} of ${peers.length}`;
  byId("peer-state").textContent = `${count(found, "SCU")} found${isDone(peer) ? ", finished" : ""}`;
  byId("progress").textContent = `${peers.filter(isDone).length} of ${peers.length} finished`;
  byId("recheck").hidden = !peer.items.finish || isDone(peer);
  byId("continue").hidden = !peers.every(isDone);
  offering.draw();
  byId("finish").firstChild.textContent = finishLabel();
  finder.show(pyramid.scus);
}

function finishLabel() {
  if (isDone(peer)) return "Next summary";
  if (peer.hasSpans && card.pending.length) return "Reject the suggestions left";
  if (leftovers().length) return "Mark the rest as non-matching";
  return peer.hasSpans || pyramid.scus.every(isAnswered) ? "Finish" : "No to the rest, and finish";
}

function drawDetails() {
  if (!peer) return;
  const scu = finder.shown;
  byId("details").dataset.shows = scu ? "scu" : "pyramid";
  byId("label").textContent = scu?.label;
  byId("weight").textContent = `Weight ${scu?.weight}`;
  showRows(byId("passages"), passageRows("passage-row", scu));
  showRows(byId("comments"), (scu?.comments ?? []).map((each) => ["comment-row", each]));
  paint("lit", scu ? rangesOf(marksOf(scu)) : []);
  // In a checklist the keys answer for the chosen SCU, so the card must not show another.
  if (!peer.hasSpans && card.current?.scu !== scu) card.moveTo(offerFor(scu));
}

/** A mark takes the place of those that it overlaps on the same SCU or on none, so a span is adjusted by marking again. */
function mark(passage, scu, { isAccepted } = {}) {
  const isSame = (old) => `${old.parts}` === `${passage.parts}`;
  const replaced = marks.filter((old) => ((!old.found || old.found === scu) && overlap(old, passage)) || (!scu && isSame(old)));
  // The same words can express two SCUs, so both marks stay.
  const others = marks.filter((old) => isSame(old) && !replaced.includes(old)).map(({ found }) => `“${found.label}”`);
  if (others.length && !isAccepted) notify(`These words also count for ${others.join(" and ")}. Remove that mark if it is wrong.`, "warning");
  const isRepeat = scu && marksOf(scu).some((old) => !replaced.includes(old));
  finder.chosen = scu?.id;
  const says = `Mark “${passage.wording}” as ${scu ? `${isRepeat ? "a repeat of " : ""}“${scu.label}”` : "non-matching"}`;
  const [origin, revoked] = scu ? offering.originOf(scu, passage.parts) : [];
  const overruled = card.pending.filter((offer) => offer === passage.origin && offer.scu !== scu);
  const made = { kind: "mark", scu: scu?.id ?? null, parts: passage.parts, ...origin };
  peer.edit(says, { ...dropping(replaced.filter(({ found }) => found !== scu)), ...removing(replaced), ...revoked, ...rejecting(peer, overruled), [newId()]: made });
}

/** Removes marks. One that had been suggested counts as rejected, and so does not come up again. */
function dropping(some) {
  const offers = some.filter(({ found, suggested }) => found && suggested).map(({ found, suggested }) => ({ scu: found, parts: suggested }));
  return { ...removing(some), ...rejecting(peer, offers) };
}

function answer(isPresent, scu = finder.shown) {
  if (!scu) return;
  const [[origin], wasOffered] = [offering.originOf(scu, []), offerFor(scu)];
  const item = { ...(isPresent ? { kind: "mark", parts: [] } : { kind: origin ? "rejected" : "absent" }), scu: scu.id, ...origin };
  const isLast = pyramid.scus.every((each) => each === scu || isAnswered(each));
  const earlier = removing(answers.filter(({ found }) => found === scu));
  peer.edit(`${isPresent ? "Yes" : "No"} to “${scu.label}”`, { ...earlier, [`answer-${scu.id}`]: item, ...(isLast && { finish }) });
  if (!peer.isAssisted) return finder.step(1);
  // The suggestions come first, and then whatever is unanswered.
  const later = pyramid.scus.slice(wasOffered ? 0 : pyramid.scus.indexOf(scu));
  if (!card.current) finder.choose((later.find((each) => !isAnswered(each)) ?? scu).id, { scroll: true });
}

const reject = (offers) => peer.edit(`Reject ${offers.length > 1 ? count(offers.length, "suggestion") : `“${offers[0].scu.label}”`}`, rejecting(peer, offers));

/** A second press that comes this soon was meant for the summary before. */
const isUnread = () => arrival?.peer === peer && arrival.edits === peer.done.length && performance.now() < arrival.at + GLANCE_MS;

function finishPeer() {
  if (isUnread()) return;
  if (peer.hasSpans && card.pending.length) return reject(card.pending);
  if (!isDone(peer) && leftovers().length) {
    const units = leftovers().map((run) => [newId(), { kind: "mark", scu: null, parts: [text.spanOf(run)] }]);
    return peer.edit(`Mark the rest as ${count(units.length, "non-matching unit")}`, Object.fromEntries(units));
  }
  if (!isDone(peer)) (justFinished = peer).edit(`Finish summary ${peers.indexOf(peer) + 1}`, { ...rejecting(peer, card.pending), finish });
  const next = upNext();
  if (!next) return byId("continue").focus();
  open(next);
  arrival = { peer, edits: peer.done.length, at: performance.now() };
}

const selection = startSelecting({
  texts: () => [text],
  canSelect: () => peer.hasSpans,
  onSelect: (passage, askAgain) => finder.ask({
    askAgain,
    like: passage.wording,
    none: data.marksNonMatching && (() => "it expresses no SCU"),
    first: passage.origin?.scu.id,
    onClose: selection.clear,
    onPick: (scu) => mark(passage, scu),
  }),
  onPoint: (_, at) => finder.point(marks.filter(({ found, parts }) => found && overlap({ parts }, { parts: [[at - 1, at + 1]] })).map(({ found }) => found.id)),
});
const offering = startOffering({
  data, pyramid, finder, upNext, isOpenTo, draw,
  peer: () => peer,
  text: () => text,
  accept: (offer) => (peer.hasSpans ? mark(offer, offer.scu, { isAccepted: true }) : answer(true, offer.scu)),
  reject: (offer) => (peer.hasSpans ? reject([offer]) : answer(false, offer.scu)),
  select: selection.beginWith,
});
const { card } = offering;

const markWith = (id) => marks.find((each) => each.id === id);
const unmark = (some) => some.length && peer.edit(`Remove ${count(some.length, "mark")}: “${passageOf(peer.text, some[0].parts)}”`, dropping(some));
onActions({
  peer: (index) => open(peers[index]),
  finish: finishPeer,
  yes: () => answer(true),
  no: () => answer(false),
  unmark: (id) => unmark([markWith(id)]),
  mark(id) {
    finder.choose(markWith(id).found?.id, { scroll: true });
    paint("lit", rangesOf([markWith(id)]));
    reveal(rangesOf([markWith(id)])[0]);
  },
});
bindKey("f", "Finish the summary and go on", (event) => void (event.repeat || finishPeer()));
bindKey(["]", "["], "Next or previous summary", (_, key) => open(peers.at((peers.indexOf(peer) + (key === "]" ? 1 : -1)) % peers.length)));
bindKey(["Delete", "Backspace"], "Remove the marks of the chosen SCU", () => unmark(marksOf(finder.shown)), { when: () => peer.hasSpans && finder.shown });
bindUndo((step) => {
  // Finishing moves on, so its undoing comes back.
  if (step === "undo" && !peer.done.length && justFinished?.done.at(-1)?.after.finish) open(justFinished);
  peer.retrace(step);
});
// Where to go next depends on what the server has.
byId("continue").addEventListener("click", async (event) => {
  event.preventDefault();
  await flush();
  location.assign(byId("continue").href);
});

finder.scus = pyramid.scus;
const asked = new URLSearchParams(location.search).get("peer");
open(peers.find(({ token }) => token === asked) ?? peers.find((each) => !isDone(each)) ?? peers[0]);
