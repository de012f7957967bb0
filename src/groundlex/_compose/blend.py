"""``blend``: the expected rating, given whichever signals a row has.

What is fitted is the means and covariances of the signals and the ratings, so that one table gives
the least-squares weights for any subset of signals.
"""

from typing import Any

import numpy as np
import polars as pl

from groundlex._arrays import Array, logistic
from groundlex._compose.items import ROLES
from groundlex._compose.lexical import Definitions, Senses
from groundlex._languages.generic import Language
from groundlex._lexicon.wordnet import POS
from groundlex._vectors.reading import bundled_vectors
from groundlex._weights import fitted

TARGETS = ("score", "modifier_score", "head_score")
RIDGE = 0.3  # Chosen: far more than LADEC asks for, so that the weights travel to other sets.
# Chosen: steeper than the fit's own slope of 4, so that the scores use most of their range.
_SLOPE, _MIDDLE = 8, 0.55


def lexical_features(items: pl.DataFrame, language: Language) -> dict[str, Array]:
    """Return what words' frequencies and WordNet give, with NaN where they give nothing."""
    vectors = bundled_vectors(language)
    assert vectors
    whole = Senses(items["lemma"], items["verb"].to_numpy())
    definitions = Definitions(whole, vectors)
    found = {"living": whole.living, "physical": whole.physical}
    frequency = (
        language.splitter.words.filter(pl.col("pos").is_in(POS))
        .group_by("word")
        .agg(pl.col("frequency").max())
    )
    for role in ROLES:
        parts = items.select(word=f"{role}_lemma", verb=pl.col("verb") & (role == "head"))
        distinct = parts.unique(maintain_order=True).with_row_index()
        distinct = distinct.join(frequency, on="word", how="left", maintain_order="left")
        numbered = parts.join(distinct, ["word", "verb"], nulls_equal=True, maintain_order="left")
        which = numbered["index"].to_numpy().astype(np.int64)
        senses = Senses(distinct["word"], distinct["verb"].to_numpy())
        of_part = definitions.features(senses, which, vectors.find(distinct["word"])[which])
        of_part["frequency"] = distinct["frequency"].to_numpy()[which]
        of_part["senses"] = np.log(np.where(senses.count > 0, senses.count, np.nan))[which]
        of_part["physical"] = senses.physical[which]
        found |= {f"{role}_{name}": values for name, values in of_part.items()}
    return found


def predict(features: dict[str, Array], regression: dict[str, Any] | None = None) -> Array:
    """Return a row for each of ``TARGETS``, from 0 to 1."""
    fit = regression or fitted("compose")
    places = np.array([fit["features"].index(name) for name in features])
    mean, deviation, covariance = (
        np.array(fit[key]) for key in ("mean", "deviation", "covariance")
    )
    values = (np.stack(list(features.values()), axis=1) - mean[places]) / deviation[places]
    # Rows that lack the same signals share their weights.
    patterns = np.isfinite(values) @ (1 << np.arange(len(places)))
    expected = np.empty((len(values), len(TARGETS)))
    for pattern in np.unique(patterns):
        rows = patterns == pattern
        there = np.isfinite(values[rows.argmax()])
        signals = places[there]
        among_signals = covariance[np.ix_(signals, signals)] + RIDGE * np.eye(len(signals))
        weights = np.linalg.solve(among_signals, covariance[signals, -len(TARGETS) :])
        expected[rows] = np.clip(values[rows][:, there], -4, 4) @ weights
    ratings = mean[-len(TARGETS) :] + deviation[-len(TARGETS) :] * expected
    return logistic(_SLOPE * (ratings - _MIDDLE)).T
