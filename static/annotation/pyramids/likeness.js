// Ranks SCUs by the TF-IDF cosine of letter four-grams, which needs no stemmer and suits any language.
const cache = new Map();
const wordsOf = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}\p{So}]+/gu) ?? [];

function analyse(text) {
  if (!cache.has(text)) {
    const words = wordsOf(text);
    // Where words are not spaced, as in Chinese, pairs of characters serve.
    const gramsOf = (word, size) => Array.from({ length: Math.max(1, word.length - size + 1) }, (_, at) => word.slice(at, at + size));
    const grams = words.flatMap((word) => (word >= "\u2e80" ? gramsOf(word, 2) : gramsOf(` ${word} `, 4)));
    cache.set(text, { plain: words.join(" "), grams: [...new Set(grams)] });
  }
  return cache.get(text);
}

const wordingsOf = (scu) => [scu.label, ...scu.passages.map(({ wording }) => wording)].map(analyse);

export function rank(scus, text) {
  const wordings = scus.map(wordingsOf);
  const spread = new Map();
  for (const each of wordings) {
    for (const gram of new Set(each.flatMap(({ grams }) => grams))) spread.set(gram, (spread.get(gram) ?? 0) + 1);
  }
  const wanted = new Set(analyse(text).grams);
  const likeness = ({ grams }) => {
    let [shared, all] = [0, 0];
    for (const gram of grams) {
      const weight = Math.log(1 + scus.length / spread.get(gram)) ** 2;
      all += weight;
      if (wanted.has(gram)) shared += weight;
    }
    return shared && shared / Math.sqrt(all);
  };
  const scores = wordings.map((each) => each.map(likeness)).map((each) => Math.max(...each) + each.reduce((a, b) => a + b) / each.length);
  return [...scus.keys()].sort((a, b) => scores[b] - scores[a]).map((index) => scus[index]);
}

/** Those with all the typed letters: first where words of the label begin so, then anywhere. */
export function search(scus, typed) {
  const words = wordsOf(typed);
  const inLabel = scus.filter((scu) => words.every((word) => ` ${analyse(scu.label).plain}`.includes(` ${word}`)));
  const anywhere = scus.filter((scu) => words.every((word) => wordingsOf(scu).some(({ plain }) => plain.includes(word))));
  return [...new Set([...inLabel, ...anywhere])];
}
