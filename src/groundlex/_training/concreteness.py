"""Concreteness, estimated without any human ratings.

Two things hint at it: whether a dictionary calls a word physical, and whether it is commoner in
what people write about pictures than in text. A word then shares the hints of those that keep its
company or define it.
"""

from collections.abc import Iterable

import numpy as np

from groundlex._arrays import Array, logistic
from groundlex._lexicon.wordnet import lexicon
from groundlex._preferences.pairs import Pairs
from groundlex._preferences.vocabulary import Vocabulary
from groundlex._vectors.reading import bundled_vectors
from groundlex._vectors.vectors import Vectors

# These numbers are chosen, not fitted, so that no human rating goes into the estimates. A hint
# that pools many words (vectors, definitions) is trusted more than one word's own evidence.
_TRUST = {
    "lexicon": 1.0,
    "pictures": 0.5,
    "partners": 0.5,
    "vectors": 3.0,
    "definitions": 1.5,
    "kin": 3.0,
}
# What one can point at is a thing first, an action less, and a property least.
_LIFT = {"n": 0.1, "v": 0.0, "a": -0.2, "r": 0.0}
_SLOPE = 2.5  # Hints run from -1 to 1; this spreads the estimates over most of 0 to 1.
_PARTNERS_FOR_HALF_TRUST = 5
_USUAL_LENGTH = 7

type Hint = tuple[Array, Array]
"""For each word, a value from -1 (abstract) to 1, and how sure it is; 1 is the usual most."""


def estimate(vocabulary: Vocabulary, relations: Iterable[Pairs], kin: Array) -> Array:
    """Return a value from 0 to 1 for each word, or NaN where nothing hints at one."""
    language = vocabulary.language
    is_rated = (vocabulary.frame["pos"] != "r").to_numpy()  # An adverb is neither.
    hints = {"pictures": _pictured(vocabulary)}
    share = language.concreteness(vocabulary.words, vocabulary.frame["pos"])
    hints["lexicon"] = (
        np.nan_to_num(2 * share - 1),
        np.isfinite(share) * language.concreteness_trust,
    )
    direct = _combined(hints, is_rated)
    hints["partners"] = _from_partners(relations, *direct)
    if vectors := bundled_vectors(language):
        hints["vectors"] = _from_vectors(vocabulary, vectors, *direct)
    if language.has_wordnet:
        hints["definitions"] = _from_definitions(vocabulary, *_combined(hints, is_rated))
    hints["kin"] = _from_kin(kin, *_combined(hints, is_rated))
    value, trust = _combined(hints, is_rated)
    lift = vocabulary.frame["pos"].replace_strict(_LIFT).to_numpy()
    return np.where(trust > 0, logistic(_SLOPE * (value + lift)), np.nan)


def _from_partners(relations: Iterable[Pairs], value: Array, trust: Array) -> Hint:
    total, weight = np.zeros((2, len(value)))
    for pairs in relations:
        sides = (pairs.predicates, pairs.arguments)
        for words, partners in (sides, sides[::-1]):
            strength = np.sqrt(pairs.both) * trust[partners]
            total += np.bincount(words, strength * value[partners], len(value))
            weight += np.bincount(words, strength, len(value))
    return 2 * total / np.maximum(weight, 1e-9), weight / (weight + _PARTNERS_FOR_HALF_TRUST)


def _from_kin(kin: Array, value: Array, trust: Array) -> Hint:
    """They speak only for a word of which little else is known."""
    return value[kin].mean(axis=1), (kin[:, 0] >= 0) * np.maximum(1 - trust / 2, 0)


def _from_vectors(vocabulary: Vocabulary, vectors: Vectors, value: Array, trust: Array) -> Hint:
    rows = vectors.find(vocabulary.words)
    # Long words tend to be abstract; the regression finds how far.
    length = np.log(vocabulary.words.str.len_chars().to_numpy() / _USUAL_LENGTH, dtype=np.float32)
    design = np.column_stack([vectors.units(rows), length])
    return _regressed(design, value, trust * (rows >= 0)), (rows >= 0) * 1.0


def _from_definitions(vocabulary: Vocabulary, value: Array, trust: Array) -> Hint:
    """Average what is known so far over the words that define each word's senses."""
    words = lexicon()
    entries = words.find_all(vocabulary.words, vocabulary.frame["pos"])
    listed = np.flatnonzero(entries >= 0)
    by_entry = np.zeros((2, len(words.entries)))
    by_entry[:, entries[listed]] = value[listed], trust[listed] > 0
    owner, senses = words.senses.places(entries[listed])
    which, defining = words.definitions.items(words.senses.values[senses])
    weight = words.sense_share[senses[which]] * by_entry[1, defining]
    defined = listed[owner[which]]
    total = np.bincount(defined, weight * by_entry[0, defining], len(value))
    weights = np.bincount(defined, weight, len(value))
    return 2 * total / np.maximum(weights, 1e-9), weights / (weights + 1)


def _pictured(vocabulary: Vocabulary) -> Hint:
    text, pictures = vocabulary.in_text, vocabulary.in_pictures
    if not (text.any() and pictures.any()):
        return np.zeros(len(text)), np.zeros(len(text))
    expected = text * pictures.sum() / text.sum()
    # A few words fill most captions, so the typical word has a third of its even share.
    excess = np.log((pictures + 1) / (expected / 3 + 1))
    return np.tanh(excess / 2), 1 - 1 / np.sqrt(1 + pictures + expected)


def _combined(hints: dict[str, Hint], is_rated: Array) -> tuple[Array, Array]:
    trust = np.sum([_TRUST[name] * sure for name, (_, sure) in hints.items()], axis=0)
    total = np.sum([_TRUST[name] * sure * value for name, (value, sure) in hints.items()], axis=0)
    return total / np.maximum(trust, 1e-9), trust * is_rated


def _regressed(units: Array, target: Array, weight: Array) -> Array:
    """Find the direction of concreteness among the vectors, by ridge regression."""
    design = np.column_stack([units, np.ones(len(units), np.float32)])
    weighted = design.T * weight.astype(np.float32)
    return np.asarray(
        design @ np.linalg.solve(weighted @ design + 5 * np.eye(design.shape[1]), weighted @ target)
    )
