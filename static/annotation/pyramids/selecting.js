// Selects whole words by mouse or keyboard, in one or several parts of one text.
import { bindKey } from "../../core/keys.js";
import { offsetOf, selectedSpan } from "../../core/spans.js";
import { onActions, say } from "./dom.js";
import { isBetweenWords } from "./finder.js";
import { overlap, passageOf } from "./scus.js";
import { paint, reveal } from "./text.js";

/** page: texts(), canSelect(), onSelect({ text, parts, wording, origin }, selectAgain) and onPoint(text, offset). */
export function startSelecting(page) {
  let [text, words, held, cursor] = [0, null, [], -1];
  let suggestion; // the one that the selection began as

  function select(newText, newWords) {
    if (held.length && newText !== text) return say("All parts must come from one text. Press Esc to start again.");
    [text, words, cursor] = [newText, newWords, newWords[1]];
    const source = page.texts()[text];
    const runs = [];
    for (const [first, last] of [...held, words].sort((a, b) => a[0] - b[0])) {
      if (first <= runs.at(-1)?.[1] + 1) runs.at(-1)[1] = Math.max(last, runs.at(-1)[1]);
      else runs.push([first, last]);
    }
    const parts = runs.map(source.spanOf);
    paint("picked", parts.map((part) => source.range(part)));
    const kept = [[...held], suggestion];
    const origin = suggestion && (suggestion.text ?? 0) === text && overlap(suggestion, { parts }) ? suggestion : undefined;
    page.onSelect({ text, parts, wording: passageOf(source.content, parts), origin }, () => (([held, suggestion] = kept), select(newText, newWords)));
  }

  function moveTo(newText, newWords) {
    select(newText, newWords);
    reveal(page.texts()[text].range(page.texts()[text].spanOf(words)));
  }

  function hold() {
    if (!words) return;
    held.push(words);
    say("Part kept. Select the next one.");
  }

  function jump(kind, step) {
    const stops = page.texts().flatMap((each, index) => each[kind]().map((run) => [index, run]));
    const side = ([index, [first]]) => index - text || first - (step > 0 ? cursor : (words?.[0] ?? cursor + 1));
    const stop = step > 0 ? (stops.find((each) => side(each) > 0) ?? stops[0]) : (stops.findLast((each) => side(each) < 0) ?? stops.at(-1));
    if (stop) moveTo(...stop);
    else say("All of the text is covered");
  }

  function nudge(isEnd, step) {
    const inText = (index) => Math.max(0, Math.min(index, page.texts()[text].words.length - 1));
    if (!page.texts()[text].words.length) return;
    const edge = inText((words?.[+isEnd] ?? cursor) + step);
    const [first, last] = words ?? [edge, edge];
    moveTo(text, isEnd ? [Math.min(first, edge), edge] : [edge, Math.max(last, edge)]);
  }

  let pressed = -1;
  document.addEventListener("mousedown", (event) => {
    pressed = event.button ? -1 : page.texts().findIndex(({ element }) => element.parentElement.contains(event.target));
  });
  document.addEventListener("mouseup", (event) => {
    const source = page.texts()[pressed];
    if (!source) return;
    const span = selectedSpan(source.element);
    const { anchorNode, anchorOffset } = getSelection();
    if (!span) return anchorNode && page.onPoint(pressed, offsetOf(source.element, anchorNode, anchorOffset));
    if (!page.canSelect() || !source.wordsIn(span)) return;
    if (event.ctrlKey || event.metaKey) hold();
    getSelection().removeAllRanges();
    select(pressed, source.wordsIn(span));
  });

  const bind = (keys, description, act) =>
    bindKey(keys, description, (event, key) => isBetweenWords(event) && act(key === keys[0] ? 1 : -1), { whileTyping: true, when: page.canSelect });
  bind([".", ","], "Select the next or previous text not yet covered", (step) => jump("openClauses", step));
  bind(["Shift+ArrowDown", "Shift+ArrowUp"], "Select the next or previous clause", (step) => jump("clauses", step));
  bind(["ArrowRight", "ArrowLeft"], "Move the start of the selection", (step) => nudge(false, step));
  bind(["Shift+ArrowRight", "Shift+ArrowLeft"], "Move the end of the selection", (step) => nudge(true, step));
  bind(["+"], "Keep this part and select another (or drag with Ctrl)", hold);
  onActions({ hold, uncovered: () => jump("openClauses", 1) });

  return {
    clear(at = cursor) {
      [words, held, cursor, suggestion] = [null, [], at];
      paint("picked", []);
    },
    beginWith(suggested, index = suggested.text ?? 0) {
      const run = page.texts()[index].wordsIn(suggested.parts[0]);
      suggestion = suggested;
      if (run) moveTo(index, run);
    },
  };
}
