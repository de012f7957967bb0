"""The methods of ``compose``, over whichever vectors there are."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array, logistic
from groundlex._compose import blend
from groundlex._compose.blend import Learned
from groundlex._compose.families import part_features
from groundlex._compose.filters import Filtered
from groundlex._compose.items import ROLES
from groundlex._compose.lexical import lexical_features
from groundlex._compose.spaces import Space, imagined_space
from groundlex._errors import InputError, choose
from groundlex._languages.compounds import Splitter
from groundlex._languages.generic import Language
from groundlex._tables.norms import Norms
from groundlex._vectors.reading import VectorsLike, bundled_vectors, load_vectors
from groundlex._vectors.vectors import Vectors

METHODS = ("blend", "text", "visual", "mid", "late")
PARTS = "parts"
"""The signal of the parts and their families, which is no evidence of the whole."""
_OF_PARTS = ("frequency", "family_size", "placed")  # Each shows that a part is a word.
_LETTERS = r"^(\p{L}|[\p{Lu}\d]+)$"  # So is a letter or an abbreviation: U-Bahn.
_LATE_TEXT = 0.65  # Chosen: text is the stronger signal, and gets about twice the say.
_ALIKE = 0.5  # Chosen: about how far two spaces' cosines are correlated.

Signals = dict[str, Array]
"""For each signal, a row for each of ``ROLES`` that is NaN where the signal has nothing."""


class Scored(NamedTuple):
    scores: Array
    """A row for each of ``blend.TARGETS``."""
    signals: Signals
    intervals: Array
    """Two such arrays. They are NaN for a cosine, which is no estimate of a rating."""


@dataclass(frozen=True)
class Scorer:
    language: Language
    method: str
    text: Vectors | None = None
    pictures: Filtered | None = None
    encoder: str | None = None

    @classmethod
    def of(
        cls,
        language: Language,
        method: str,
        text_vectors: VectorsLike | None,
        image_vectors: VectorsLike | None,
        filters: str | Sequence[str],
        threshold: float | None,
        norms: Norms | None,
        encoder: str | None,
    ) -> Scorer:
        if image_vectors is None and (filters or threshold is not None):
            raise InputError("Filters choose among pictures. Give --image-vectors.")
        text = None if text_vectors is None else load_vectors(text_vectors)
        if text is not None and text.meta["signal"] != "text":
            raise InputError(
                f"Those vectors are {text.meta['signal']}. Give them to --image-vectors."
            )
        pictures = None
        if image_vectors is not None:
            pictures = Filtered.of(load_vectors(image_vectors), filters, threshold, norms)
        return cls(language, choose("The method", method, METHODS), text, pictures, encoder)

    def __post_init__(self) -> None:
        choose("The method", self.method, METHODS)
        if self.method in ("visual", "mid") and self.picture_signal != "visual":
            raise InputError(
                f"{self.method} needs vectors of real pictures. Make them with groundlex embed "
                "images, and give them to --image-vectors."
            )
        if self.method == "visual" or self._text_spaces:
            return
        if not (self.method == "blend" and (self.pictures or self.encoder)):
            raise InputError(
                f'No vectors are bundled for "{self.language.code}". Give --text-vectors.'
            )

    @property
    def splitter(self) -> Splitter:
        return self.language.splitter

    @property
    def picture_signal(self) -> str | None:
        if self.pictures is None:
            return None
        return "imagined" if self.pictures.vectors.meta["signal"] == "imagined" else "visual"

    @cached_property
    def picture_space(self) -> Space | None:
        if self.pictures is None:
            return None
        return Space(self.pictures.space, self.splitter, self.pictures.usable)

    @cached_property
    def _text_spaces(self) -> list[Space]:
        """The user's vectors, if any; and the bundled ones for ``blend``, or for want of those."""
        bundled = [bundled_vectors(self.language), bundled_vectors(self.language, "phrases")]
        chosen = [self.text]
        if self.text is None or self.method == "blend":
            chosen += bundled
        return [Space(vectors, self.splitter) for vectors in chosen if vectors is not None]

    def score(self, items: pl.DataFrame, learned: Learned | None = None) -> Scored:
        """``learned`` is what ``blend`` takes from a user's examples."""
        if self.method == "blend":
            return self._blended(items, learned)
        if self.method == "late":
            signals = self._late_signals(items)
            weights = [_LATE_TEXT if name == "text" else 1 - _LATE_TEXT for name in signals]
            parts = logistic(_pooled(list(signals.values()), weights))
        else:
            signals = self.paper_signals(items)
            # The cosine of two concatenated unit vectors is the mean of the two cosines.
            parts = _mean(list(signals.values()))
            parts[np.isnan(signals.get("text", parts))] = np.nan
            signals = {
                name: np.where(np.isnan(parts), np.nan, values) for name, values in signals.items()
            }
        # A particle has no meaning of its own to keep, so a particle verb goes by its verb.
        modifier, head = parts
        whole = np.where(items["verb"].to_numpy(), head, _mean([modifier, head]))
        scores = np.array([whole, modifier, head])
        return Scored(scores, signals, np.full((2, *scores.shape), np.nan))

    def _blended(self, items: pl.DataFrame, learned: Learned | None) -> Scored:
        features, signals = self.features(items)
        entered = self.language.entries.ratings(items["entry"].to_numpy())
        has_part = np.array([items[role].is_not_null().to_numpy() for role in ROLES])
        signals["dictionary"] = np.where(has_part, entered[1:], np.nan)
        if learned:
            signals["examples"] = np.array([learned.features[f"{role}_context"] for role in ROLES])
        signals[PARTS] = np.where(_are_words(items, features), 1, np.nan)
        kinds = blend.kinds_of(items, self.language)
        found = blend.predict(features, kinds, entered, learned)
        known = np.isfinite(list(signals.values())).any(axis=0)
        # Of a whole that was never met, nothing can be said unless both parts are known.
        whole = known.all(axis=0) | (is_seen(signals) & known[1])
        figures = np.array([found.scores, *found.intervals])
        figures[:, 0] = np.where(known[0], figures[:, 0], figures[:, 2])
        figures[:, ~np.array([whole, *known])] = np.nan
        return Scored(figures[0], signals, figures[1:])

    def paper_signals(self, items: pl.DataFrame) -> Signals:
        signals = {}
        if self.method != "visual":
            signals["text"] = _first([space.cosines(items) for space in self._text_spaces])
        if self.method != "text" and self.picture_space:
            signals["visual"] = self.picture_space.cosines(items)
        return signals

    def _late_signals(self, items: pl.DataFrame) -> Signals:
        signals = {"text": _first([space.standard(items) for space in self._text_spaces])}
        if self.picture_space and self.picture_signal:
            return signals | {self.picture_signal: self.picture_space.standard(items)}
        return signals | {"imagined": self._imagined(items)}

    def features(self, items: pl.DataFrame) -> tuple[dict[str, Array], Signals]:
        nothing = np.full((len(ROLES), items.height), np.nan)
        signals = {
            "text": _pooled([nothing, *(space.standard(items) for space in self._text_spaces)]),
            "imagined": self._imagined(items),
        }
        if self.picture_space and (name := self.picture_signal):
            signals[name] = _pooled(
                [self.picture_space.standard(items), signals.get(name, nothing)]
            )
        # Real pictures and imagined ones are two looks at the same thing.
        slots = {
            "text": signals["text"],
            "pictures": _pooled([signals["imagined"], signals.get("visual", nothing)]),
        }
        features = {
            f"{role}_{name}": row
            for name, values in slots.items()
            for role, row in zip(ROLES, values, strict=True)
        }
        features |= part_features(items, self.language)
        features["frequency"] = self.splitter.frequencies(items["lemma"])
        if self.language.has_wordnet:
            features |= lexical_features(items, self.language)
            features["listed"] = np.isfinite(features["physical"]) * 1.0
            signals["lexicon"] = np.array([features[f"{role}_kind"] for role in ROLES])
        return features, signals

    def _imagined(self, items: pl.DataFrame) -> Array:
        cosines = np.full((len(ROLES), items.height), np.nan)
        if bundled := bundled_vectors(self.language, "imagined"):
            cosines = Space(bundled, self.splitter).standard(items)
        lacking = np.isnan(cosines).any(axis=0) & items["head"].is_not_null().to_numpy()
        if self.encoder and lacking.any():
            asked = items.filter(lacking)
            space = imagined_space(asked, self.encoder, self.splitter)
            cosines[:, lacking] = space.standard(asked)
        return cosines


def _are_words(items: pl.DataFrame, features: dict[str, Array]) -> Array:
    """Mark the parts that are known by themselves."""
    marks = items.select(pl.col(*ROLES).str.contains(_LETTERS).fill_null(False)).to_numpy().T
    for name in _OF_PARTS:
        if f"head_{name}" in features:
            marks = marks | (np.array([features[f"{role}_{name}"] for role in ROLES]) > 0)
    return np.asarray(marks)


def is_seen(signals: Signals) -> Array:
    """Mark the rows that have a signal of the whole, and not only of its parts."""
    of_wholes = [values for name, values in signals.items() if name != PARTS]
    return np.asarray(np.isfinite(of_wholes).any(axis=(0, 1)))


def _mean(values: list[Array]) -> Array:
    """Average the values that are there."""
    count = np.isfinite(values).sum(axis=0)
    return np.asarray(np.nansum(values, axis=0) / np.where(count > 0, count, np.nan))


def _pooled(values: list[Array], weights: Sequence[float] | None = None) -> Array:
    """Add up standard scores so that the sum is one too, however many of them are there.

    A plain mean of two varies less than either, which would set a pair without pictures apart.
    """
    shares = np.isfinite(values) * np.reshape(weights or [1.0] * len(values), (-1, 1, 1))
    variance = _ALIKE * shares.sum(axis=0) ** 2 + (1 - _ALIKE) * (shares**2).sum(axis=0)
    total = (np.nan_to_num(values) * shares).sum(axis=0)
    return np.asarray(total / np.sqrt(np.where(variance > 0, variance, np.nan)))


def _first(values: list[Array]) -> Array:
    """Take each value from the first array that has it."""
    merged = values[0]
    for other in values[1:]:
        merged = np.where(np.isnan(merged), other, merged)
    return merged
