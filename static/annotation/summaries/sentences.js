// Selecting by keyboard, a sentence at a time. It is the browser's own selection, so it can be copied or adjusted.
import { bindKey } from "../../core/keys.js";
import { reader, reveal, select, shown } from "./cluster.js";

// Campaigns may name a language that the browser rejects, and its sentence rules hardly differ between languages.
const segmenter = new Intl.Segmenter(undefined, { granularity: "sentence" });

function sentencesOf(paragraph) {
  const segments = [...segmenter.segment(paragraph.textContent.replaceAll("\n", " "))];
  return segments.filter(({ segment }) => segment.trim()).map(({ segment, index }) => {
    const range = new Range();
    range.setStart(paragraph.firstChild, index);
    range.setEnd(paragraph.firstChild, index + segment.trimEnd().length);
    return range;
  });
}

function isInView(range) {
  const [box, view] = [range.getBoundingClientRect(), reader.getBoundingClientRect()];
  return box.bottom > view.top && box.top < view.bottom;
}

/** A selection that has been scrolled away is forgotten, so that the keys start from what is being read. */
function selectionInView() {
  const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
  return range?.intersectsNode(shown.body) && isInView(range) ? range.cloneRange() : null;
}

function move(isForward, isExtending) {
  shown.sentences ??= [...shown.body.children].flatMap(sentencesOf);
  const selected = selectionInView();
  const endsLater = (sentence) => sentence.compareBoundaryPoints(Range.END_TO_END, selected) > 0;
  const endsSooner = (sentence) => sentence.compareBoundaryPoints(Range.END_TO_END, selected) < 0;
  const startsSooner = (sentence) => sentence.compareBoundaryPoints(Range.START_TO_START, selected) < 0;
  let sentence;
  if (!selected) sentence = shown.sentences.find(isInView);
  else if (isForward) sentence = shown.sentences.find(endsLater);
  else sentence = shown.sentences.findLast(isExtending ? endsSooner : startsSooner);
  if (!sentence) return;
  const range = sentence.cloneRange();
  if (selected && isExtending && !startsSooner(sentence)) range.setStart(selected.startContainer, selected.startOffset);
  select(range);
  reveal(sentence);
}

const options = { when: () => shown };
bindKey(["j", "k"], "Select the next or previous sentence", (_, key) => move(key === "j", false), options);
bindKey(["Shift+j", "Shift+k"], "Select one sentence more or fewer", (_, key) => move(key === "Shift+j", true), options);
