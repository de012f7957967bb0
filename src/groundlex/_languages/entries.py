"""The bundled dictionary of compounds: their parts, and how much of each part's meaning they keep.

It is model-labelled. It also has the simple words that look like compounds, which have no parts.
Those are rated 0, for a user who cuts them all the same.
"""

from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from groundlex._arrays import Array, Lookup
from groundlex._languages.compounds import Splitter
from groundlex._store import Kind, open_folder

ENTRIES = Kind("compounds")
RATINGS = ("whole_rating", "modifier_rating", "head_rating")
TOP = 9
"""Ratings run from 0, for opaque, to this."""

_SCHEMA = {"key": pl.String, "verb": pl.Boolean, "modifier": pl.String, "head": pl.String}
_KEPT = 4  # Chosen: below this rating, a compound is no kind of its head.


def keys_of(splitter: Splitter, lemmas: pl.Expr, verb: pl.Expr) -> pl.Expr:
    """Return what all spellings share. The verb *take off* is not the noun *take-off*."""
    closed = splitter.plain(lemmas).str.replace_all("[ -]", "")
    return pl.when(verb).then(closed + " ").otherwise(closed)


class Entries:
    def __init__(self, path: Path | None, splitter: Splitter) -> None:
        self._path, self._splitter = path, splitter

    @cached_property
    def frame(self) -> pl.DataFrame:
        """``key``, ``verb``, the lemmas ``modifier`` and ``head``, and ``RATINGS``."""
        if self._path is None:
            return pl.DataFrame(schema=_SCHEMA | dict.fromkeys(RATINGS, pl.UInt8))
        return open_folder(self._path, ENTRIES).frame("entries")

    def find(self, items: pl.DataFrame) -> Array:
        """Return the entry of each ``lemma``, which may be a ``verb``, or -1."""
        keys = items.select(keys_of(self._splitter, pl.col("lemma"), pl.col("verb")))
        return self._lookup(keys.to_series())

    @cached_property
    def _lookup(self) -> Lookup:
        return Lookup(self.frame["key"])

    def at(self, entries: Array) -> pl.DataFrame:
        """Return some entries, with nulls for -1."""
        return self.frame.select(pl.all().gather(pl.Series(entries).replace(-1, None)))

    def ratings(self, entries: Array) -> Array:
        """Return a row for each of ``RATINGS``, from 0 to 1, or NaN."""
        return np.asarray(self.at(entries).select(RATINGS).cast(pl.Float64).to_numpy().T / TOP)

    def is_unlike_head(self, key: str) -> bool:
        """Say whether a word is known to be simple, or to mean something else than its head."""
        return key in self._unlike_heads

    @cached_property
    def _unlike_heads(self) -> frozenset[str]:
        return frozenset(self.frame.filter(pl.col("head_rating") < _KEPT)["key"].str.strip_chars())
