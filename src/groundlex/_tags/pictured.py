"""Which senses photographers mean, and where senses and tags lie in one space of scenes."""

from enum import IntEnum
from functools import cache, cached_property

import numpy as np
import polars as pl

from groundlex._arrays import Array, locate, unit
from groundlex._languages.registry import language_of
from groundlex._store import BUNDLE, Folder, Kind, open_folder
from groundlex._vectors import packing
from groundlex._vectors.reading import bundled_vectors

PICTURED = Kind("pictured")


class Standing(IntEnum):
    """How a sense stands among those of its word, as a photo's tag."""

    UNJUDGED = 0
    NAMED = 1
    """Of a word that was not judged: a person, a place or another individual."""
    UNLIKELY = 2
    POSSIBLE = 3
    USUAL = 4
    FIRST = 5


class Pictured:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    @cached_property
    def standing(self) -> Array:
        return self._folder.array("standing")

    def of_synsets(self, synsets: Array) -> Array:
        """Return unit vectors. Only the senses of ambiguous nouns have one, and the rest zeros."""
        rows, codes = locate(self._synsets, synsets), self._codes
        return np.asarray(
            unit(packing.unpack(codes[rows], 2 * codes.shape[1])) * (rows >= 0)[:, None]
        )

    def of_tags(self, *spellings: pl.Series) -> Array:
        """Return each tag's unit vector, by the first of its spellings that has one."""
        vectors = bundled_vectors(language_of("en"))
        assert vectors
        rows = vectors.find_first(*spellings)
        # In 64 bits, so that a tag's vector does not depend on how many others there are.
        return unit((vectors.units(rows, centred=True) @ self._projection).astype(np.float32))

    @cached_property
    def _synsets(self) -> Array:
        return self._folder.array("synsets")

    @cached_property
    def _codes(self) -> Array:
        return self._folder.array("codes")

    @cached_property
    def _projection(self) -> Array:
        return self._folder.array("projection").astype(np.float64)


@cache
def pictured() -> Pictured:
    return Pictured(open_folder(BUNDLE / "pictured", PICTURED))
