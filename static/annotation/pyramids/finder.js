// The list of SCUs: by tier, or ranked while the page asks for one.
import { bindKey, isTyping } from "../../core/keys.js";
import { byId, count, onActions, showRows } from "./dom.js";
import { rank, search } from "./likeness.js";

const MOST_OFFERS = 40;
const NUMBER_MS = 1000;
const DIGITS = [..."0123456789"];
const [input, tiers, ranked, offers] = ["find", "tiers", "ranked", "offers"].map(byId);
// A leading slash keeps digits from picking a row.
const typedText = () => input.value.replace(/^\//, "").trim();

/** Whether a key that also types or moves in text is free to be a command. */
export const isBetweenWords = ({ target }) => !isTyping(target) || (target === input && !input.value);

export class Finder {
  scus = [];
  #options = [];
  #active = 0;
  #firstDigit = null;

  /** describe(scu) gives a row's further texts; onShow() hears that `shown` may have changed; undo() takes a pick back. */
  constructor(describe, onShow, undo) {
    Object.assign(this, { describe, onShow, undo });
    input.addEventListener("input", () => this.#offer());
    onActions({ choose: (id) => this.choose(id), pick: (index) => this.#pick(+index), cancel: () => this.close() });
    const bind = (keys, description, act, more) =>
      bindKey(keys, description, (event, key) => (event.target === input || !isTyping(event.target)) && act(key, event), { whileTyping: true, ...more });
    const when = () => !ranked.hidden;
    bind(["ArrowDown", "ArrowUp"], "Next or previous SCU", (key) => this.step(key === "ArrowDown" ? 1 : -1));
    bind("Enter", "Take the lit row of the list", () => this.#pick(this.#active), { when });
    bind("Shift+Enter", "None of the list, whatever is typed", () => this.#pick(0), { when });
    const isInNumber = () => performance.now() < this.#firstDigit?.until;
    bind(DIGITS, "Search for the number instead", (key, event) => event.repeat || this.#searchNumber(key), { when: isInNumber, shownAs: "0–9" });
    bind(DIGITS, "Take the row with that number", (key, event) => isBetweenWords(event) && this.#pickByDigit(key), { when, shownAs: "0–9" });
    for (const type of ["keydown", "pointerdown"]) {
      addEventListener(type, ({ key }) => [...DIGITS, "Shift"].includes(key) || (this.#firstDigit = null), { capture: true });
    }
    bind("Escape", "Drop the selection, then the chosen SCU", () => (when() ? this.close() : (this.choose(), input.blur())));
  }

  get shown() {
    return ranked.hidden ? this.scus.find(({ id }) => id === this.chosen) : this.#options[this.#active];
  }

  show(scus) {
    this.scus = scus;
    const tierRows = ([weight, tier]) => [
      ["tier-row", { weight, size: count(tier.length, "SCU") }],
      ...tier.map((scu) => ["scu-row", { label: scu.label, ...this.describe(scu) }, { id: scu.id }]),
    ];
    showRows(tiers, [...Map.groupBy(scus, ({ weight }) => weight)].flatMap(tierRows));
    this.#offer();
  }

  choose(id, { scroll } = {}) {
    this.chosen = id;
    this.#light(tiers, id, scroll);
  }

  step(by) {
    if (ranked.hidden) {
      const next = this.scus[this.scus.indexOf(this.shown) + by] ?? this.shown;
      return this.choose(next?.id, { scroll: true });
    }
    this.#active = Math.max(this.question?.none ? 0 : 1, Math.min(this.#active + by, this.#options.length - 1));
    this.#light(offers, `${this.#active}`, true);
  }

  /** question: verb, like (a text), except and first (ids), none(typed) to name row 0, prefersNone, onPick(scu, typed), onClose(), askAgain(). */
  ask(question) {
    this.#firstDigit = null;
    this.question = question;
    input.value = "";
    input.focus({ preventScroll: true });
    this.#offer();
  }

  close() {
    this.question?.onClose?.();
    this.question = null;
    input.value = "";
    byId("texts").focus({ preventScroll: true });
    this.#offer();
  }

  #offer() {
    const { verb, like = "", except, first, none, prefersNone } = this.question ?? {};
    const typed = typedText();
    ranked.hidden = !this.question && !typed;
    tiers.tabIndex = ranked.hidden ? 0 : -1;
    input.ariaExpanded = !ranked.hidden;
    byId("prompt").textContent = verb ? `${verb} “${like}” into…` : like;
    byId("asking").hidden = !this.question;
    if (ranked.hidden) return this.choose(this.chosen);
    const alike = rank(this.scus.filter(({ id }) => id !== except), like).sort((a, b) => (b.id === first) - (a.id === first));
    const found = search(alike, typed).slice(0, MOST_OFFERS);
    this.#options = [undefined, ...found];
    this.#active = found.length && (typed || !prefersNone) ? 1 : 0;
    const row = (scu, id) => ["offer-row", { label: scu.label, weight: scu.weight, key: input.value || id > 9 ? "" : id, ...this.describe(scu) }, { id }];
    showRows(offers, [...(none ? [["none-row", { label: none(typed), key: input.value ? "⇧↵" : 0 }, { id: 0 }]] : []), ...found.map((scu, at) => row(scu, at + 1))]);
    offers.scrollTop = 0;
    this.#light(offers, `${this.#active}`);
  }

  #light(list, id, scroll) {
    input.removeAttribute("aria-activedescendant");
    for (const row of list.querySelectorAll("[data-id]")) {
      const isLit = row.dataset.id === id;
      if (row.ariaSelected !== `${isLit}`) row.ariaSelected = isLit;
      if (!isLit) continue;
      input.setAttribute("aria-activedescendant", (row.id = `${list.id}-${id}`));
      if (scroll) row.scrollIntoView({ block: "nearest" });
    }
    this.onShow();
  }

  #pick(index) {
    const [scu, question, typed] = [this.#options[index], this.question, typedText()];
    if (!scu && (index || !question?.none)) return;
    this.close();
    if (question) question.onPick(scu, typed);
    else this.choose(scu.id, { scroll: true });
  }

  #pickByDigit(digit) {
    const { question, chosen } = this;
    this.#pick(+digit);
    this.#firstDigit = { digit, question, chosen, until: performance.now() + NUMBER_MS };
  }

  /** A second digit shows that the first began a number, and was not meant to pick a row. */
  #searchNumber(second) {
    const { digit, question, chosen } = this.#firstDigit;
    if (!this.question) this.undo();
    this.chosen = chosen;
    if (question.askAgain) question.askAgain();
    else this.ask(question);
    input.value = digit + second;
    this.#offer();
  }

  /** Chooses the next of the SCUs that lie under a click. A stray click never drops a selection. */
  point(ids) {
    if (this.question) return input.focus({ preventScroll: true });
    const distinct = [...new Set(ids)];
    this.choose(distinct[(distinct.indexOf(this.chosen) + 1) % distinct.length], { scroll: true });
  }
}
