"""The matcher that asks an entailment model about the SCUs that the overlap finds likeliest."""

import re
from typing import TYPE_CHECKING

import numpy as np

from annotation.text.matching.lexical import LexicalMatcher
from annotation.text.matching.overlap import Overlap
from annotation.text.matching.vocabulary import Floats
from annotation.text.matching.weights import Weights
from annotation.text.words import normalize_whitespace

if TYPE_CHECKING:
    from annotation.text.matching.entailment.model import EntailmentModel

ASKED_SCUS = 40  # of a passage; the others keep the overlap's odds
WHOLE_PASSAGE = 100  # terms; a longer passage gives a few sentences as the premise
PREMISE = 50
TREEBANK_SIGNS = {"-lrb-": "(", "-rrb-": ")", "``": '"', "''": '"', "`": "'"}
TREEBANK_SIGN = re.compile("|".join(TREEBANK_SIGNS), re.IGNORECASE | re.ASCII)
TOKENIZER_SPACE = re.compile(r" (?=[.,;:!?%)]|n't\b|'(?:s|re|ve|ll|d|m)\b)|(?<=[($£]) ")


class NliMatcher(LexicalMatcher):
    def __init__(self, name: str, model: "EntailmentModel", language: str, weights: Weights) -> None:
        super().__init__(language, weights)
        self.name, self.signature, self.model = name, f"nli-{weights.digest(model.digest)}", model
        self.precedent_weights = weights.nli_precedents

    def odds(self, overlap: Overlap, count: int) -> Floats:
        by_overlap, by_model = overlap.by_text[:count], self.model_odds(overlap, count)
        weights = self.weights.entailment
        by_both = weights.bias + weights.overlap * by_overlap + weights.model * by_model
        return np.where(np.isnan(by_model), by_overlap, by_both)

    def model_odds(self, overlap: Overlap, count: int) -> Floats:
        """NaN where the model was not asked."""
        odds = np.full_like(overlap.by_text[:count], np.nan)
        for passage in range(count):
            scus = np.argsort(-overlap.by_text[passage], kind="stable")[:ASKED_SCUS]
            odds[passage, scus] = self.model.log_odds([question(overlap, passage, scu) for scu in scus])
        return odds


def question(overlap: Overlap, passage: int, scu: int) -> tuple[str, str]:
    sentence, wording = overlap.best(passage, scu)
    text = overlap.holdings.texts[passage]
    chosen = [overlap.holdings.sentences[each] for each in premise(overlap, passage, sentence, wording)]
    return (
        detokenized(" ".join(text[each.start : each.end] for each in chosen)),
        detokenized(overlap.wordings.all[wording].text),
    )


def premise(overlap: Overlap, passage: int, best: int, wording: int) -> list[int]:
    """The best sentence and, as room allows, the one that adds most of the wording and the one before it."""
    holdings = overlap.holdings
    first, end = holdings.starts[passage : passage + 2]

    def size(sentences: range | set[int]) -> int:
        return sum(len(holdings.sentences[each].terms) for each in sentences)

    if size(range(first, end)) <= WHOLE_PASSAGE:
        return list(range(first, end))
    terms, shares = overlap.shares_of(wording)
    gains = (holdings.alone[first:end, terms] - holdings.alone[best, terms]).clip(0) @ shares
    chosen = {best}
    for other in (first + gains.argmax() if gains.max() > 0.05 else best, max(first, best - 1)):
        if size(chosen | {other}) <= PREMISE:
            chosen.add(other)
    return sorted(chosen)


def detokenized(text: str) -> str:
    """Models were trained on ordinary text."""
    return TOKENIZER_SPACE.sub(
        "", normalize_whitespace(TREEBANK_SIGN.sub(lambda m: TREEBANK_SIGNS[m[0].lower()], text))
    )
