"""Correlations, their intervals, and the test between two of them."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from groundlex._arrays import Array

RESAMPLES = 1000

Statistic = Callable[[Array], float]
"""A figure as a function of the rows' weights."""


def ranks(values: Array) -> Array:
    return _ranks(np.unique(values, return_inverse=True)[1], np.ones(len(values)))


def _ranks(levels: Array, weights: Array) -> Array:
    """Return mid-ranks, as if each row stood as many times as its weight."""
    sizes = np.bincount(levels, weights)
    return np.asarray((np.cumsum(sizes) - (sizes - 1) / 2)[levels])


def pearson(x: Array, y: Array, weights: Array | None = None) -> float:
    """Return NaN for fewer than three rows, or where either side is constant."""
    if len(x) < 3 or x.min() == x.max() or y.min() == y.max():
        return math.nan
    weights = np.ones(len(x)) if weights is None else weights
    x, y = x - weights @ x / weights.sum(), y - weights @ y / weights.sum()
    spread = math.sqrt((weights @ x**2) * (weights @ y**2))
    return float(weights @ (x * y) / spread) if spread > 0 else math.nan


def spearman(x: Array, y: Array) -> float:
    return pearson(ranks(x), ranks(y))


def weighted_spearman(x: Array, y: Array) -> Statistic:
    """Return Spearman's ρ as a function of the rows' weights, which needs no further sorting."""
    x_levels, y_levels = (np.unique(values, return_inverse=True)[1] for values in (x, y))
    return lambda weights: pearson(_ranks(x_levels, weights), _ranks(y_levels, weights), weights)


def interval(statistic: Statistic, size: int, seed: int = 0) -> tuple[float, float]:
    """Return the 95% bootstrap interval. A resample is given as how often it has each row."""
    if size < 2:
        return math.nan, math.nan
    random = np.random.default_rng(seed)
    values = []
    for _ in range(RESAMPLES):
        weights = np.bincount(random.integers(size, size=size), minlength=size)
        value = statistic(weights.astype(float))
        if math.isfinite(value):
            values.append(value)
    if not values:
        return math.nan, math.nan
    low, high = np.quantile(values, [0.025, 0.975])
    return float(low), float(high)


def partial_spearman(x: Array, y: Array, controls: Sequence[Array]) -> float:
    """Return the correlation of the ranks, after those of the controls are regressed out."""
    design = np.column_stack([np.ones(len(x)), *map(ranks, controls)])
    both = np.column_stack([ranks(x), ranks(y)])
    residuals = (both - design @ np.linalg.lstsq(design, both)[0]).round(8)
    return pearson(residuals[:, 0], residuals[:, 1])


def steiger(first: float, second: float, between: float, size: int) -> tuple[float, float]:
    """Compare two correlations that share a variable (Steiger 1980, equation 14).

    ``between`` is the correlation of the two predictions. Return z and the two-sided p.
    """
    if size < 4 or not max(abs(first), abs(second)) < 1 or math.isnan(first + second + between):
        return math.nan, math.nan
    if first == second:
        return 0.0, 1.0
    mean_squared = ((first + second) / 2) ** 2
    remainder = 1 - 2 * mean_squared
    psi = between * remainder - mean_squared * (remainder - between**2) / 2
    covariance = psi / (1 - mean_squared) ** 2
    difference = math.atanh(first) - math.atanh(second)
    z = difference * math.sqrt((size - 3) / max(2 - 2 * covariance, 1e-12))
    return z, math.erfc(abs(z) / math.sqrt(2))


def with_median(scores: Array) -> Array:
    """Give missing scores the median of the others, so that skipping a row gains nothing."""
    known = np.isfinite(scores)
    return np.where(known, scores, np.median(scores[known]) if known.any() else 0.0)


def auc(scores: Array, positive: Array) -> Statistic:
    """Return the area under the ROC curve, as a function of the rows' weights."""
    levels = np.unique(scores, return_inverse=True)[1]

    def area(weights: Array) -> float:
        positives, negatives = weights[positive].sum(), weights[~positive].sum()
        rank_sum = (weights * _ranks(levels, weights))[positive].sum()
        above = rank_sum - positives * (positives + 1) / 2
        return float(above / (positives * negatives)) if positives and negatives else math.nan

    return area


def f1(predicted: Array, positive: Array) -> float:
    either = predicted.sum() + positive.sum()
    return float(2 * (predicted & positive).sum() / either) if either else math.nan
