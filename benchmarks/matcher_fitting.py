"""Fits the matcher's weights: the overlap's first, then the model's, then those of people's decisions."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from annotation.text.matching.nli import NliMatcher
from annotation.text.matching.overlap import Holdings, Overlap, Wordings
from annotation.text.matching.precedents import Precedents, decided_texts, precedents
from annotation.text.matching.weights import EntailmentWeights, OverlapWeights, PrecedentWeights, TermWeights, Weights
from benchmarks.matcher_realsumm import Topic, summary_level

UNFITTED = Weights(
    TermWeights(-0.5, 1, 0),
    OverlapWeights(-2, 2, 2),
    EntailmentWeights(0, 1, 0),
    PrecedentWeights(0, 0, 0, 0),
    PrecedentWeights(0, 0, 0, 0),
)


def fit(topics: Sequence[Topic], model=None) -> Weights:
    """Without a model, only the weights that `lexical` uses."""
    holdings = [Holdings(topic.peers, Wordings(topic.scus, "en")) for topic in topics]
    weights = fit_overlap(topics, holdings)
    overlaps = [Overlap(each, weights) for each in holdings]
    lexical = [each.by_text for each in overlaps]
    heard = [precedents_in_turn(topic, weights) for topic in topics]
    weights = weights._replace(lexical_precedents=fit_precedents(topics, heard, lexical, lexical))
    if not model:
        return weights
    matcher = NliMatcher("nli", model, "en", weights)
    answers = [matcher.model_odds(each, len(each.by_text)) for each in overlaps]

    def combined(values: np.ndarray) -> list[np.ndarray]:
        return [
            values[0] + values[1] * overlap + values[2] * each for overlap, each in zip(lexical, answers, strict=True)
        ]

    values = best(lambda values: score_loss(topics, combined(values)), UNFITTED.entailment)
    nli_precedents = fit_precedents(topics, heard, combined(values), lexical)
    return weights._replace(entailment=EntailmentWeights(*values), nli_precedents=nli_precedents)


def fit_overlap(topics: Sequence[Topic], holdings: list[Holdings]) -> Weights:
    def weights(values: np.ndarray) -> Weights:
        return UNFITTED._replace(terms=TermWeights(*values[:3]), overlap=OverlapWeights(*values[3:]))

    def loss(values: np.ndarray) -> float:
        return score_loss(topics, [Overlap(each, weights(values)).by_text for each in holdings])

    return weights(best(loss, [*UNFITTED.terms, *UNFITTED.overlap]))


def precedents_in_turn(topic: Topic, weights: Weights) -> Precedents:
    found = np.zeros((len(Precedents._fields), *topic.present.shape))
    for peer, scus in topic.turns():
        holdings = Holdings([topic.peers[peer], *decided_texts(scus)], Wordings(scus, "en"))
        found[:, peer] = np.array(precedents(Overlap(holdings, weights), 1))[:, 0]
    return Precedents(*found)


def fit_precedents(topics: Sequence[Topic], heard: list[Precedents], odds: list, lexical: list) -> PrecedentWeights:
    def loss(values: np.ndarray) -> float:
        parts = zip(heard, odds, lexical, strict=True)
        return log_loss(topics, [each.applied(*before, PrecedentWeights(*values)) for each, *before in parts])

    return PrecedentWeights(*best(loss, UNFITTED.lexical_precedents))


def log_loss(topics: Sequence[Topic], odds: list[np.ndarray]) -> float:
    losses = [np.logaddexp(0, each) - topic.present * each for topic, each in zip(topics, odds, strict=True)]
    return np.concatenate(losses, axis=None).mean()


def score_loss(topics: Sequence[Topic], odds: list[np.ndarray]) -> float:
    """Probabilities must be right one by one, for suggestions, and in their sum, for scores."""
    return log_loss(topics, odds) - summary_level(topics, list(map(expit, odds)))


def best(loss: Callable[[np.ndarray], float], start: Sequence[float]) -> np.ndarray:
    def shrunk(values: np.ndarray) -> float:
        return loss(values) + 1e-4 * values @ values

    return minimize(shrunk, np.array(start, float), method="L-BFGS-B", tol=1e-7).x.round(3)
