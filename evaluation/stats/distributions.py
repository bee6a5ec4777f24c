"""The tails and quantiles that the tests need, to five decimals.

SciPy has them all, but importing it takes longer than a whole page may, and so does one of its studentized ranges.
"""

import math
from functools import cache, lru_cache

import numpy as np

from evaluation.rouge.arrays import Floats

ALPHA = 0.05
STEP = 0.005
RANGES = np.arange(2600) * STEP  # no range of normal draws is wider
erfc = np.vectorize(math.erfc, otypes=[float])


def scales(df: float) -> tuple[Floats, Floats]:
    """Nodes and weights for averaging over an estimated standard deviation, where the true one is 1."""
    if math.isinf(df):
        return np.ones(1), np.ones(1)
    spread = 8 / math.sqrt(2 * df)
    logs = np.linspace(-spread - 20 / df, spread, 400)
    weights = np.exp(df * (logs - np.expm1(2 * logs) / 2))
    return np.exp(logs), weights / weights.sum()


def chi_square_tail(x: "Floats | float", df: int) -> Floats:
    """The finite series that whole degrees of freedom allow."""
    half = np.maximum(np.asarray(x) / 2, 1e-300)
    powers = np.arange(df % 2 / 2, df / 2)
    log_factorials = np.array([math.lgamma(power + 1) for power in powers])
    terms = np.exp(powers * np.log(half)[..., None] - half[..., None] - log_factorials)
    return np.asarray(terms.sum(-1) + df % 2 * erfc(np.sqrt(half)))


def f_tail(f: float, df: int, error_df: int) -> float:
    nodes, weights = scales(error_df)
    return min(1.0, float(weights @ chi_square_tail(f * df * nodes**2, df)))


@cache
def normal_table() -> tuple[Floats, Floats]:
    points = np.arange(-1600 - len(RANGES), 1601, dtype=float) * STEP
    return points, erfc(-points / math.sqrt(2)) / 2


@lru_cache(16)
def range_tails(groups: int) -> Floats:
    """The chance that so many standard normal draws span more than each of RANGES."""
    points, below = normal_table()
    highest = np.arange(len(RANGES), len(points), 32)
    within = below[highest] - below[highest - np.arange(len(RANGES))[:, None]]
    density = np.exp(-(points[highest] ** 2) / 2)
    tails: Floats = 1 - groups * np.maximum(within, 1e-300 ** (1 / groups)) ** (groups - 1) @ density / density.sum()
    return tails.clip(0, 1)


@lru_cache(1024)
def range_quantile(groups: int, df: float, alpha: float = ALPHA) -> float:
    """Tukey's critical value: the studentized range that is exceeded with chance alpha."""
    nodes, weights = scales(df)
    tails = range_tails(groups)
    low, high = 0.0, 1000.0
    while high - low > 1e-7:
        middle = (low + high) / 2
        low, high = (middle, high) if weights @ np.interp(middle * nodes, RANGES, tails) > alpha else (low, middle)
    return high


def t_quantile(df: float) -> float:
    """The half-width of a 95% interval, in standard errors."""
    return range_quantile(2, df) / math.sqrt(2)
