// Python's whitespace, so that the count is the one that scoring makes. \s lacks U+001C-1F and U+0085, and has U+FEFF.
const WORD = /[^\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/g;

export const wordsOf = (text) => [...text.matchAll(WORD)];
export const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** Every three words in a row, with the text's ends as blank words. */
function triplesOf(words) {
  const padded = ["", "", ...words.map(([word]) => word), "", ""];
  return padded.slice(2).map((_, index) => padded.slice(index, index + 3).join(" "));
}

/** Marks the passages of an element that another text lacks: the words that lie in no triple of both. */
export function markDifferences(element, other) {
  const text = element.textContent;
  const words = wordsOf(text);
  const [triples, shared] = [triplesOf(words), new Set(triplesOf(wordsOf(other)))];
  const isOwn = (index) => index < words.length && !triples.slice(index, index + 3).some((triple) => shared.has(triple));
  let done = 0;
  element.replaceChildren();
  for (let index = 0; index < words.length; index++) {
    if (!isOwn(index)) continue;
    const start = words[index].index;
    while (isOwn(index + 1)) index++;
    const end = words[index].index + words[index][0].length;
    element.append(text.slice(done, start), Object.assign(document.createElement("mark"), { textContent: text.slice(start, end) }));
    done = end;
  }
  element.append(text.slice(done));
}
