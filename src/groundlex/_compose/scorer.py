"""The methods of ``compose``, over whichever vectors there are."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from groundlex._arrays import Array, logistic
from groundlex._compose import blend
from groundlex._compose.filters import Filtered
from groundlex._compose.items import ROLES
from groundlex._compose.spaces import Space, imagined_space
from groundlex._errors import InputError, choose
from groundlex._languages.compounds import Splitter
from groundlex._languages.generic import Language
from groundlex._languages.registry import language_named
from groundlex._tables.norms import Norms
from groundlex._vectors.reading import VectorsLike, bundled_vectors, load_vectors
from groundlex._vectors.vectors import Vectors

METHODS = ("blend", "text", "visual", "mid", "late")
_LATE_TEXT = 0.65  # Chosen: text is the stronger signal, and gets about twice the say.

Signals = dict[str, Array]
"""For each signal, a row for each of ``ROLES`` that is NaN where the signal has nothing."""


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
        lang: str,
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
        return cls(
            language_named(lang), choose("The method", method, METHODS), text, pictures, encoder
        )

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

    def score(self, items: pl.DataFrame) -> tuple[Array, Signals]:
        """Return a row for each of ``blend.TARGETS``, and the signals that went into them."""
        if self.method == "blend":
            features, signals = self.features(items)
            scores = blend.predict(features)
            part_known = np.asarray(np.isfinite(list(signals.values())).any(axis=0))
            whole_known = part_known.any(axis=0)
            return np.where([whole_known, *part_known], scores, np.nan), signals
        if self.method == "late":
            signals = self._late_signals(items)
            weights = [_LATE_TEXT if name == "text" else 1 - _LATE_TEXT for name in signals]
            parts = logistic(_mean(list(signals.values()), weights))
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
        return np.array([whole, modifier, head]), signals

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
            "text": _mean([nothing, *(space.standard(items) for space in self._text_spaces)]),
            "imagined": self._imagined(items),
        }
        if self.picture_space and (name := self.picture_signal):
            signals[name] = _mean([self.picture_space.standard(items), signals.get(name, nothing)])
        # Real pictures and imagined ones are two looks at the same thing.
        slots = {
            "text": signals["text"],
            "pictures": _mean([signals["imagined"], signals.get("visual", nothing)]),
        }
        features = {
            f"{role}_{name}": row
            for name, values in slots.items()
            for role, row in zip(ROLES, values, strict=True)
        }
        if self.language.has_wordnet:
            features |= blend.lexical_features(items, self.language)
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


def _mean(values: list[Array], weights: Sequence[float] | None = None) -> Array:
    """Average the values that are there."""
    shape = (-1,) + (1,) * values[0].ndim  # One weight for the whole of each array.
    shares = np.isfinite(values) * np.reshape(weights or [1.0] * len(values), shape)
    weighted_sum = (np.nan_to_num(values) * shares).sum(axis=0)
    total = shares.sum(axis=0)
    return np.asarray(weighted_sum / np.where(total > 0, total, np.nan))


def _first(values: list[Array]) -> Array:
    """Take each value from the first array that has it."""
    merged = values[0]
    for other in values[1:]:
        merged = np.where(np.isnan(merged), other, merged)
    return merged
