"""Krippendorff's alpha, for grades and for sets of SCUs: 1 less the observed disagreement over the expected one."""

from collections.abc import Hashable, Sequence, Set
from typing import NamedTuple

import numpy as np

from evaluation.rouge.arrays import Bools, Floats, Ints, ratio
from evaluation.stats.distributions import t_quantile

FEWEST_TOPICS = 5  # for an interval


class Ratings(NamedTuple):
    """One entry for each value that an assessor gave to an item. Topics, items and assessors are numbered from 0."""

    topics: Ints
    items: Ints
    assessors: Ints
    values: Floats

    def paired(self) -> "Ratings":
        """Those of the items that have two or more, which alone tell of agreement."""
        return self.only(self.panel_sizes() > 1)

    def only(self, kept: Ints | Bools) -> "Ratings":
        return Ratings(self.topics[kept], self.items[kept], self.assessors[kept], self.values[kept])

    def deviations(self, values: Floats) -> Floats:
        """Each value less the mean of its item."""
        deviations: Floats = values - np.bincount(self.items, values)[self.items] / self.panel_sizes()
        return deviations

    def panel_sizes(self) -> Ints:
        return np.bincount(self.items)[self.items]


class Alpha(NamedTuple):
    estimate: float
    interval: tuple[float, float] | None  # 95%, over topics


def grade_alpha(paired: Ratings, *, is_ordinal: bool) -> Alpha | None:
    """With the ordinal or the interval distance. None where the grades do not vary."""
    sums = alpha_sums(paired, is_ordinal)
    estimate = float(alpha_of(sums.sum(axis=0)))
    if np.isnan(estimate):
        return None
    if len(sums) < FEWEST_TOPICS:
        return Alpha(estimate, None)
    # A topic's summaries share their judges and their difficulty, so whole topics are left out.
    margin = jackknife_margin(alpha_of(sums.sum(axis=0) - sums), len(sums))
    return Alpha(estimate, (max(estimate - margin, -1), min(estimate + margin, 1)) if margin > 0 else None)


def jackknife_margin(without_each: Floats, topics: int) -> float:
    """Half a 95% interval, from the estimates that each leave one topic out. So many topics bear on the estimate."""
    return float(t_quantile(topics - 1) * np.sqrt(without_each.var() * (len(without_each) - 1)))


def mid_ranks(values: Floats) -> Floats:
    """The ordinal distance between two grades is the squared difference of these."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Floats = (counts.cumsum() - counts / 2)[places]
    return ranks


def alpha_sums(paired: Ratings, is_ordinal: bool) -> Floats:
    """For each topic, the four sums that `alpha_of` needs. Those of several topics add up."""
    values = mid_ranks(paired.values) if is_ordinal else paired.values
    values = values - values.mean()
    sizes = paired.panel_sizes()
    terms = np.ones(len(values)), values, values**2, paired.deviations(values) ** 2 * sizes / (sizes - 1)
    topics = np.unique(paired.topics, return_inverse=True)[1]
    return np.array([np.bincount(topics, term) for term in terms], float).T


def alpha_of(sums: Floats) -> Floats:
    """NaN where all the values are the same, so that no disagreement could be expected."""
    count, total, squares, within = np.moveaxis(sums, -1, 0)
    spread = squares - total**2 / count
    alphas: Floats = 1 - within / count * (count - 1) / np.where(spread > 1e-9 * (squares + 1e-9), spread, np.nan)
    return alphas


class SetAgreement(NamedTuple):
    """Of one pyramid's peers. An alpha is None where all the sets are the same."""

    masi: list[float]  # by peer, the mean similarity of its annotations
    dice: list[float]
    masi_alpha: float | None
    dice_alpha: float | None


def set_agreement(peers: Sequence[Sequence[Set[Hashable]]]) -> SetAgreement:
    """Each peer has two or more sets of SCUs. Sets of two pyramids never meet, so pooling them inflates alpha."""
    sets = [marks for peer in peers for marks in peer]
    scus = set().union(*sets)
    marked = np.array([[scu in marks for scu in scus] for marks in sets], float)
    owners = np.arange(len(peers)).repeat([len(peer) for peer in peers])
    masi, dice = (within_and_alpha(similarities, owners) for similarities in masi_and_dice(marked))
    return SetAgreement(masi[0], dice[0], masi[1], dice[1])


def masi_and_dice(marked: Floats) -> tuple[Floats, Floats]:
    """The similarities of every two rows. Two empty sets agree in full."""
    common, sizes = marked @ marked.T, marked.sum(axis=1)
    together = np.add.outer(sizes, sizes)
    are_equal = 2 * common == together
    monotonicity = np.where(common == np.minimum.outer(sizes, sizes), 2 / 3, 1 / 3)
    masi = ratio(common, together - common) * monotonicity
    return np.where(are_equal, 1, masi), np.where(are_equal, 1, ratio(2 * common, together))


def within_and_alpha(similarities: Floats, owners: Ints) -> tuple[list[float], float | None]:
    distances, sizes = 1 - similarities, np.bincount(owners)
    within = np.bincount(owners, distances.sum(axis=1, where=np.equal.outer(owners, owners))) / (sizes * (sizes - 1))
    expected = distances.sum() / (len(owners) - 1)
    return (1 - within).tolist(), float(1 - within @ sizes / expected) if expected else None
