"""``blend``: the expected rating, given whichever signals a row has, and how far off it may be.

What is fitted, for each kind of expression, is the means and covariances of the signals and the
ratings. One table then gives the least-squares weights, and the error, for any subset of signals.
That estimate is mixed with the dictionary's rating, where there is one.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array, rows_by
from groundlex._languages.generic import Language
from groundlex._weights import fitted

TARGETS = ("score", "modifier_score", "head_score")
GENERAL = "en closed"
"""The kind that was fitted on people's ratings. It serves the languages that have no fit."""

# Chosen: the say of the dictionary. LADEC's order is about as well kept from 0.4 to 0.7, and the
# upper end keeps a word opaque whose parts are mostly meant as they stand.
_ENTRY = 0.65
_REACH = 1.28  # Standard errors on either side, which hold 80% of a normal distribution.
_FARTHEST = 4  # Chosen: standard deviations, beyond which a signal says no more.
_SOFTNESS = 0.05  # Chosen: scores that are so near to 0 or 1 are bent, to stay apart and within.


class Learned(NamedTuple):
    """The features from a user's examples, and how far each row's are to be trusted."""

    features: dict[str, Array]
    trust: Array


class Estimates(NamedTuple):
    """Each has a row for each of ``TARGETS``."""

    expected: Array
    error: Array

    @property
    def scores(self) -> Array:
        """From 0 to 1. A whole lies between its parts."""
        above, beyond = (np.logaddexp(0, (self.expected - end) / _SOFTNESS) for end in (0, 1))
        whole, *parts = _SOFTNESS * (above - beyond)
        return np.array([np.clip(whole, np.minimum(*parts), np.maximum(*parts)), *parts])

    @property
    def intervals(self) -> Array:
        """The low ends, and the high ends."""
        scores, reach = self.scores, _REACH * self.error
        return np.clip([scores - reach, scores + reach], 0, 1)


def kinds_of(items: pl.DataFrame, language: Language) -> pl.Series:
    is_open = pl.col("lemma").str.contains("[ -]") & language.has_open_compounds
    shape = pl.when("verb").then(pl.lit("verb")).when(is_open).then(pl.lit("open"))
    return items.select(f"{language.code} " + shape.otherwise(pl.lit("closed"))).to_series()


def predict(
    features: Mapping[str, Array], kinds: pl.Series, entered: Array, learned: Learned | None = None
) -> Estimates:
    """``entered`` has the dictionary's ratings, or NaN."""
    fits, found = fitted("compose"), Estimates(*np.empty((2, *entered.shape)))
    for kind, rows in rows_by(kinds).items():
        fit = fits.get(kind, fits[GENERAL])
        some = {name: values[rows] for name, values in features.items()}
        if learned:  # What few examples show is drawn towards what is usual.
            usual = dict(zip(fit["features"], fit["mean"], strict=False))
            for name, values in learned.features.items():
                some[name] = usual[name] + (values[rows] - usual[name]) * learned.trust[rows]
        final = as_people_rate(estimate(some, fit), entered[:, rows], fit)
        found.expected[:, rows], found.error[:, rows] = final
    return found


def as_people_rate(found: Estimates, entered: Array, fit: Mapping[str, Any]) -> Estimates:
    """Mix in the dictionary's ratings, and spread the result as widely as people's are spread.

    An expected value keeps close to the mean, where few opaque words are.
    """
    is_entered, mean = np.isfinite(entered), np.array(fit["mean"])[-len(TARGETS) :, None]
    mixed = np.where(is_entered, _ENTRY * (entered - found.expected), 0) + found.expected
    error = np.where(is_entered, *fit["errors"]) * found.error
    return Estimates(mean + fit["stretch"] * (mixed - mean), error)


def estimate(features: Mapping[str, Array], fit: Mapping[str, Any]) -> Estimates:
    names = [name for name in fit["features"] if name in features]
    places = np.array([fit["features"].index(name) for name in names])
    mean, deviation, covariance = (
        np.array(fit[key]) for key in ("mean", "deviation", "covariance")
    )
    values = np.stack([features[name] for name in names], axis=1)
    values = np.clip((values - mean[places]) / deviation[places], -_FARTHEST, _FARTHEST)
    targets = slice(-len(TARGETS), None)
    expected, explained = np.empty((2, len(values), len(TARGETS)))
    # Rows that lack the same signals share their weights.
    patterns = np.isfinite(values) @ (1 << np.arange(len(places)))
    for rows in rows_by(pl.Series(patterns)).values():
        there = np.isfinite(values[rows[0]])
        signals = places[there]
        among_signals, with_targets = (
            covariance[np.ix_(signals, signals)],
            covariance[signals, targets],
        )
        weights = np.linalg.solve(among_signals + fit["ridge"] * np.eye(len(signals)), with_targets)
        expected[rows] = values[rows][:, there] @ weights
        explained[rows] = (weights * with_targets).sum(axis=0)
    error = deviation[targets] * np.sqrt(1 - explained)
    return Estimates((mean[targets] + deviation[targets] * expected).T, error.T)
