"""From texts to the counts and scores of each evaluation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from evaluation.rouge.arrays import Floats, Ints, power, ratio, round5
from evaluation.rouge.grams import gram_hits, gram_totals
from evaluation.rouge.measures import Measure
from evaluation.rouge.pairing import Evaluation, Pairing, pair_up
from evaluation.rouge.subsequences import Sentences, subsequence_hits
from evaluation.rouge.tokens import Texts, Tokenizer, tokenize


class PairCounts(NamedTuple):
    model_sizes: "Floats | Ints"
    peer_sizes: "Floats | Ints"
    hits: Floats
    weighted_recall: "Floats | None" = None


def count(
    measures: Sequence[Measure],
    contents: Sequence[bytes],
    tokenizer: Tokenizer,
    evaluations: Sequence[Evaluation],
    best: bool,
    sentence_shift: int = 0,
) -> Floats:
    """Model size, peer size and hits, each by measure and evaluation: pooled over models, or those of the best."""
    aligned = [measure for measure in measures if measure.aligns_sentences]
    texts = tokenize(contents, tokenizer, with_lines=bool(aligned))
    pairing = pair_up(evaluations)
    by_measure = count_grams([measure for measure in measures if measure not in aligned], texts, pairing)
    if aligned:
        sentences = Sentences(texts, sentence_shift)
        by_measure |= {measure: count_subsequences(measure, sentences, pairing) for measure in aligned}

    owners = np.arange(len(evaluations)).repeat(pairing.use_bounds[1:] - pairing.use_bounds[:-1])
    counts = np.empty((3, len(measures), len(evaluations)))
    for row, measure in enumerate(measures):
        pairs = by_measure[measure]
        if best:
            # The sort is stable, so the first model wins a tie.
            order = np.lexsort((-merit(measure, pairs)[pairing.uses], owners))
            counts[:, row] = np.array(pairs[:3])[:, pairing.uses[order[pairing.use_bounds[:-1]]]]
        else:
            # bincount adds in order, as the script does; numpy's sums do not.
            for total, values in enumerate(pairs[:3]):
                counts[total, row] = np.bincount(owners, values[pairing.uses])
    return counts


def count_grams(measures: Sequence[Measure], texts: Texts, pairing: Pairing) -> dict[Measure, PairCounts]:
    if not measures:
        return {}
    counts = {}
    for measure, hits in zip(measures, gram_hits(measures, texts, pairing), strict=True):
        totals = gram_totals(measure, texts.lengths)
        counts[measure] = PairCounts(totals[pairing.models], totals[pairing.peers], hits)
    return counts


def count_subsequences(measure: Measure, sentences: Sentences, pairing: Pairing) -> PairCounts:
    hits = subsequence_hits(measure, sentences, pairing)
    base = sentences.model_sizes(measure.weight)[pairing.models]
    peer_lengths = sentences.texts.lengths[pairing.peers]
    if measure.kind == "L":
        return PairCounts(base, peer_lengths, hits)
    # The script weights the model's size a second time, but not when it chooses the best model.
    weight = measure.weight
    return PairCounts(power(base, weight), power(peer_lengths, weight), hits, power(ratio(hits, base), 1 / weight))


def merit(measure: Measure, pairs: PairCounts) -> Floats:
    """What the script compares to choose the best model."""
    if pairs.weighted_recall is not None:
        return pairs.weighted_recall
    recall = ratio(pairs.hits, pairs.model_sizes.astype(float))
    return recall if measure.kind == "L" else round5(recall)


def scores(measures: Sequence[Measure], counts: Floats, alpha: float) -> Floats:
    """Recall, precision and F, each by measure and evaluation. F comes from the other two after rounding."""
    rates = ratio(counts[2], counts[:2])
    for row, measure in enumerate(measures):
        if measure.kind == "W":
            rates[:, row] = power(rates[:, row], 1 / measure.weight)
    recall, precision = round5(rates)
    return np.array([recall, precision, round5(f_measure(recall, precision, alpha))])


def f_measure(recall: Floats, precision: Floats, alpha: float) -> Floats:
    return ratio(precision * recall, (1 - alpha) * precision + alpha * recall)
