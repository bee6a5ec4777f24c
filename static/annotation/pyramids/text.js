// A text as words. Highlights are painted over it, so that its DOM, and with it every offset, never changes.
import { rangeOf } from "../../core/spans.js";

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
const LAYERS = ["open", "covered", "unmatched", "found", "suggested", "lit", "proposed", "picked"];

export function paint(layer, ranges) {
  CSS.highlights.set(`pyramid-${layer}`, Object.assign(new Highlight(...ranges), { priority: LAYERS.indexOf(layer) }));
}

export class Text {
  #ranges = new Map();
  words = [];
  covered = [];

  constructor(element, content) {
    Object.assign(this, { element, content });
    element.textContent = content;
    let at = 0;
    for (const { segment } of segmenter.segment(content)) {
      const start = at;
      at += [...segment].length;
      if (/[^\s\p{P}]|[%&#@]/u.test(segment)) this.words.push({ start, end: at, segment, gap: "" });
      else if (this.words.length) this.words.at(-1).gap += segment;
    }
  }

  /** The first and last word that a span touches, or null. */
  wordsIn([start, end]) {
    const [first, last] = [this.words.findIndex((word) => word.end > start), this.words.findLastIndex((word) => word.start < end)];
    return first >= 0 && first <= last ? [first, last] : null;
  }

  spanOf = ([first, last]) => [this.words[first].start, this.words[last].end];

  range(span) {
    if (!this.#ranges.has(`${span}`)) this.#ranges.set(`${span}`, rangeOf(this.element, span));
    return this.#ranges.get(`${span}`);
  }

  cover(spans) {
    this.covered = this.words.map((word) => spans.some(([start, end]) => start < word.end && word.start < end));
  }

  /** Runs of words, parted where a clause seems to end. */
  clauses(isWanted = () => true) {
    const found = [];
    let run;
    this.words.forEach(({ segment, gap }, index) => {
      if (!isWanted(index)) return (run = null);
      if (!run) found.push((run = [index, index]));
      run[1] = index;
      const isAbbreviation = /^\p{Lu}\p{Ll}?s?$|\p{L}\./u.test(segment);
      if (/[\n;:!?。]/.test(gap) || (/\./.test(gap) && !isAbbreviation) || (/[,—，]/.test(gap) && index - run[0] > 3)) run = null;
    });
    return found;
  }

  /** The clauses left to do. A stray "and" or "of the" is not one. */
  openClauses() {
    const isSubstantial = ([first, last]) => last - first > 1 || this.words[last].end - this.words[first].start > 9;
    return this.clauses((index) => !this.covered[index]).filter(isSubstantial);
  }
}

/** Scrolls the pane only if the range is out of view. */
export function reveal(range) {
  if (!range) return;
  const pane = range.startContainer.parentElement.closest(".pane");
  const [box, view] = [range.getBoundingClientRect(), pane.getBoundingClientRect()];
  if (box.top < view.top || box.bottom > view.bottom) pane.scrollBy(0, box.top - view.top - view.height / 4);
}
