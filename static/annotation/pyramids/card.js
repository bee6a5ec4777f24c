// The one suggestion that awaits a decision. What is pending follows from a board's items, so undoing brings it back.
import { bindKey } from "../../core/keys.js";
import { byId, onActions, showRows } from "./dom.js";
import { paint, reveal } from "./text.js";

const card = byId("card");

export class Card {
  pending = [];

  /**
   * A suggestion has a key, a kind, ranges, rows() to show, and its actions: accept(), reject() and perhaps fix().
   * onMove(suggestion) hears that another one has come up.
   */
  constructor(onMove = () => {}) {
    this.onMove = onMove;
    this.bind("y", "Accept the suggestion", "accept");
    this.bind("n", "Reject it", "reject");
    this.bind("e", "Select its passage, to change the span or the SCU", "fix");
    bindKey(["j", "k"], "Next or previous suggestion", (_, key) => this.step(key === "j" ? 1 : -1), { when: () => this.pending.length });
    onActions({ skip: () => this.step(1) });
  }

  /** Binds keys and a button to an action of the current suggestion. A key that is held down decides only one. */
  bind(keys, description, action, options) {
    const when = () => this.current?.[action] && byId("ranked").hidden;
    bindKey(keys, description, (event, key) => void (event.repeat || this.current[action](key)), { when, ...options });
    onActions({ [action]: (id) => when() && this.current[action](id) });
  }

  forget() {
    [this.pending, this.current] = [[], undefined];
  }

  /** Keeps to the current one while it is pending. One that an edit has brought back takes its place. */
  show(pending, note, { isEdited, mayBegin = true }) {
    const [old, was] = [this.pending, this.current];
    const now = (each) => pending.find(({ key }) => key === each?.key);
    const returned = isEdited ? pending.find(({ key }) => !old.some((each) => each.key === key)) : undefined;
    const next = old.slice(Math.max(0, old.indexOf(was))).map(now).find(Boolean);
    Object.assign(this, { pending, note });
    this.moveTo(returned ?? (was || mayBegin ? (next ?? pending[0]) : undefined));
  }

  step(by) {
    const at = this.current ? this.pending.indexOf(this.current) + by : 0;
    this.moveTo(this.pending.at(at % this.pending.length));
  }

  moveTo(current) {
    const hasMoved = current && current.key !== this.current?.key;
    this.current = current;
    card.hidden = !this.pending.length && !this.note;
    card.dataset.kind = current?.kind ?? (this.pending.length ? "aside" : "none");
    byId("card-left").textContent = this.pending.length ? `${this.pending.length} left` : this.note;
    showRows(byId("card-rows"), current?.rows() ?? []);
    paint("suggested", this.pending.flatMap(({ kind, ranges }) => (kind === "mark" ? ranges : [])));
    paint("proposed", current?.ranges ?? []);
    if (!hasMoved) return;
    if (byId("ranked").hidden) reveal(current.ranges[0]);
    this.onMove(current);
  }
}
