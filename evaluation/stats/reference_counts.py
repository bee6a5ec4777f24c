"""What each reference adds to a topic's scores, so that any set of references is scored without reading a text."""

from dataclasses import dataclass

import numpy as np

from evaluation.rouge.arrays import Bools, Floats, ratio


@dataclass(frozen=True)
class ReferenceCounts:
    """One topic under ROUGE recall. The units are n-grams."""

    hits: Floats  # by system and reference: the units that they share
    shared: Floats  # the same between references, so the diagonal holds their sizes

    @property
    def references(self) -> int:
        return len(self.shared)

    @property
    def sizes(self) -> Floats:
        return self.shared.diagonal()

    def ideal(self, chosen: Floats) -> Floats:
        """The hits that would score 1. Each row of `chosen` is a set of references, as ones and zeros."""
        return chosen @ self.sizes

    def scores(self, chosen: Floats) -> Floats:
        """By set of references and system."""
        return chosen @ self.hits.T * self.worth(chosen)[:, None]

    def worth(self, chosen: Floats) -> Floats:
        """What one hit adds to a score."""
        return ratio(np.ones(len(chosen)), self.ideal(chosen))

    def full_scores(self) -> Floats:
        scores: Floats = self.scores(np.ones((1, self.references)))[0]
        return scores

    def reference_variance(self) -> float:
        """How much a system's distance to the others depends on the choice of references, for each one. 0 if single.

        It is a ratio estimator's variance. A reference pulls the score towards itself by its share of the units,
        which hides that share of its deviation.
        """
        shares = self.sizes / max(self.sizes.sum(), 1)
        deviations = (self.hits - np.outer(self.hits.sum(axis=1), shares)) * self.worth(np.ones((1, self.references)))
        return float(self.references * ratio(deviations.var(axis=0, ddof=1), 1 - shares).sum())


@dataclass(frozen=True)
class PyramidCounts(ReferenceCounts):
    """One topic under the modified pyramid score. The units are SCUs, and each set of references has a pyramid."""

    contributors: Floats  # by reference and SCU

    @classmethod
    def of(cls, contributors: Bools, found: Floats) -> "PyramidCounts":
        """`found` is by system and SCU: the share of the annotators who marked it."""
        expressed = contributors.astype(float)
        return cls(found @ expressed.T, expressed @ expressed.T, expressed)

    def ideal(self, chosen: Floats) -> Floats:
        weights = np.sort((chosen @ self.contributors).astype(np.int32))[:, ::-1]
        references = chosen.sum(axis=1)
        average_scus = (2 * (chosen @ self.sizes) + references) // (2 * references)
        ideal: Floats = weights.sum(axis=1, where=np.arange(weights.shape[1]) < average_scus[:, None]).astype(float)
        return ideal


def fixed_scores(scores: Floats) -> ReferenceCounts:
    """For a topic whose references cannot be told apart. They count as one."""
    return ReferenceCounts(scores[:, None], np.ones((1, 1)))
