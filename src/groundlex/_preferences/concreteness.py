"""Concreteness, estimated without any human ratings.

Two things hint at it: whether a word's senses are physical, and whether it is commoner in what
people write about pictures than in text. Words that keep the same company then share their hints.
"""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from groundlex._lexicon.physical import physical_share
from groundlex._lexicon.ragged import Array
from groundlex._preferences.blend import logistic
from groundlex._preferences.pairs import Pairs
from groundlex._preferences.vocabulary import Vocabulary
from groundlex._vectors.vectors import Vectors

_TRUST = {"lexicon": 1.0, "pictures": 0.5, "partners": 0.5, "vectors": 3.0}


def estimate(vocabulary: Vocabulary, relations: Iterable[Pairs], vectors: Vectors | None) -> Array:
    """Return a value from 0 to 1 for each word, or NaN where nothing hints at one."""
    size = len(vocabulary)
    hints = {"pictures": _pictured(vocabulary)}
    if vocabulary.lang == "en":
        share = physical_share(vocabulary.words, vocabulary.frame["pos"])
        hints["lexicon"] = np.nan_to_num(2 * share - 1), np.isfinite(share) * 1.0
    direct, trust = _combined(hints)
    total, weight = np.zeros(size), np.zeros(size)
    for pairs in relations:
        for one, other in ((pairs.predicates, pairs.nouns), (pairs.nouns, pairs.predicates)):
            strength = np.sqrt(pairs.counts) * trust[other]
            total += np.bincount(one, strength * direct[other], size)
            weight += np.bincount(one, strength, size)
    hints["partners"] = 2 * total / np.maximum(weight, 1e-9), weight / (weight + 5)
    if vectors is not None:
        rows = vectors.find(vocabulary.words)
        hints["vectors"] = (
            _from_neighbours(vectors.units(rows), direct, trust * (rows >= 0)),
            (rows >= 0) * 1.0,
        )
    value, trust = _combined(hints)
    return np.where(trust > 0, logistic(2.5 * value), np.nan)


def _pictured(vocabulary: Vocabulary) -> tuple[Array, Array]:
    text = vocabulary.frame["text"].to_numpy()
    pictures = (vocabulary.frame["captions"] + vocabulary.frame["tags"]).to_numpy()
    if not (text.any() and pictures.any()):
        return np.zeros(len(text)), np.zeros(len(text))
    expected = text * pictures.sum() / text.sum()
    # A few words fill most captions, so the typical word has a third of its even share.
    return np.tanh(np.log((pictures + 1) / (expected / 3 + 1)) / 2), 1 - 1 / np.sqrt(
        1 + pictures + expected
    )


def _combined(hints: dict[str, tuple[Array, Array]]) -> tuple[Array, Array]:
    trust = np.sum([_TRUST[name] * sure for name, (_, sure) in hints.items()], axis=0)
    total = np.sum([_TRUST[name] * sure * value for name, (value, sure) in hints.items()], axis=0)
    return total / np.maximum(trust, 1e-9), trust


def _from_neighbours(units: Array, target: Array, weight: Array) -> Array:
    """Find the direction of concreteness among the vectors, by ridge regression."""
    design = np.column_stack([units, np.ones(len(units), np.float32)])
    weighted = design.T * weight.astype(np.float32)
    return np.asarray(
        design @ np.linalg.solve(weighted @ design + 5 * np.eye(design.shape[1]), weighted @ target)
    )
