// The page's half of annotation/pyramids/edits.py: an edit shows at once, and the outbox takes it to the server.
import { bindKey } from "../../core/keys.js";
import { notify } from "../../core/notices.js";
import { save } from "../../core/outbox.js";
import { onActions, say } from "./dom.js";

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
export const removing = (items) => Object.fromEntries(items.map(({ id }) => [id, null]));
const canonical = (item) => JSON.stringify(item && Object.entries(item).sort());

export class Board {
  #unanswered = 0;

  constructor(state, onChange) {
    Object.assign(this, state, { onChange });
  }

  /** Sets the items in `after`, where null removes one. */
  edit(says, after) {
    const before = Object.fromEntries(Object.keys(after).map((id) => [id, this.items[id] ?? null]));
    const edit = { id: newId(), says, before, after };
    this.done.push(edit);
    this.undone = [];
    say(says);
    this.#apply("edit", edit);
  }

  retrace(step) {
    const [source, target] = step === "undo" ? [this.done, this.undone] : [this.undone, this.done];
    const edit = source.pop();
    if (!edit) return say(`Nothing to ${step}`);
    const change = step === "undo" ? { ...edit, before: edit.after, after: edit.before } : edit;
    if (Object.entries(change.before).some(([id, item]) => canonical(item) !== canonical(this.items[id] ?? null))) {
      return notify(`Skipped, since it has been changed again elsewhere: ${edit.says}`, "warning");
    }
    target.push(edit);
    say(`${step === "undo" ? "Undone" : "Redone"}: ${edit.says}`);
    this.#apply(step, change);
  }

  async #apply(step, change) {
    for (const [id, item] of Object.entries(change.after)) {
      if (item) this.items[id] = item;
      else delete this.items[id];
    }
    const { version, answer } = save(this.editUrl, { step, ...change, hasSpans: this.hasSpans, isAssisted: this.isAssisted }, { base: this.version });
    this.version = version;
    this.#unanswered++;
    this.onChange();
    const { ok, body } = await answer;
    this.#unanswered--;
    this.isBehind ||= !ok || body.isBehind;
    if (this.isBehind) this.refresh();
  }

  /** Takes in what others have done, unless this page's own edits are still on their way. */
  async refresh() {
    if (this.#unanswered) return;
    const known = this.version;
    const state = await fetch(this.stateUrl + (this.isBehind ? "" : `?known=${known}`))
      .then((response) => response.json())
      .catch(() => null); // nothing new, or no connection
    if (!state || known !== this.version) return;
    if (state.frame !== this.frame) return location.reload();
    Object.assign(this, { items: state.items, version: state.version, isBehind: false });
    this.onChange();
  }
}

export function bindUndo(retrace) {
  bindKey(["Mod+z", "z"], "Undo", () => retrace("undo"));
  bindKey(["Mod+Shift+z", "Mod+y", "Shift+z"], "Redo", () => retrace("redo"));
  onActions({ undo: () => retrace("undo"), redo: () => retrace("redo") });
}
