"""Cosines between expressions and their parts, in one space of vectors."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from groundlex._compose.items import find_parts
from groundlex._compose.splitting import Splitter
from groundlex._jobs.shards import cores
from groundlex._lexicon.ragged import Array
from groundlex._vectors.reading import bundled_vectors
from groundlex._vectors.vectors import Vectors, unit

ROLES = ("modifier", "head")
_ENOUGH = 20  # Compounds, to tell what a usual cosine is.
_REFERENCE = 150  # Compounds that an unfamiliar encoder is asked about, for the same purpose.


@dataclass(frozen=True)
class Space:
    """``usable`` marks the rows that have passed the filters."""

    vectors: Vectors
    splitter: Splitter
    usable: Array | None = None

    def rows(self, items: pl.DataFrame) -> Array:
        """Return the rows of the expressions, the modifiers and the heads, or -1."""
        names = ("lemma", "modifier_lemma", "head_lemma")
        rows = self.vectors.find(pl.concat([items[name] for name in names])).reshape(3, -1)
        closed = pl.when(~pl.col("verb")).then(pl.col("lemma").str.replace_all("[ -]", ""))
        for at, other in (
            (0, pl.col("expression")),
            (0, closed),
            (1, pl.col("modifier")),
            (2, pl.col("head")),
        ):
            changed = items.select(pl.when(other != pl.col(names[at])).then(other)).to_series()
            if len(retried := np.flatnonzero((rows[at] < 0) & changed.is_not_null().to_numpy())):
                rows[at, retried] = self.vectors.find(changed.gather(retried))
        return rows

    def cosines(self, items: pl.DataFrame, *, centred: bool = False) -> Array:
        """Return a row for each of ``ROLES``. A pair counts only if both its words are usable."""
        rows = self.rows(items)
        if self.usable is not None:
            rows = np.where(self.usable[rows], rows, -1)
        return np.array([self.vectors.cosines(rows[0], part, centred=centred) for part in rows[1:]])

    def standard(self, items: pl.DataFrame) -> Array:
        """Return cosines in standard deviations from what is usual in this space."""
        mean, deviation = self.usual
        return np.asarray(
            (self.cosines(items, centred="usual" not in self.vectors.meta) - mean) / deviation
        )

    @cached_property
    def usual(self) -> Array:
        """The mean and the deviation for each role, among the compounds that the vectors hold."""
        if "usual" in self.vectors.meta:
            return np.array(self.vectors.meta["usual"])[:, :, None]
        cosines = Space(self.vectors, self.splitter).cosines(self.own_compounds(), centred=True)
        if np.isfinite(cosines).sum(axis=1).min() < _ENOUGH:
            return np.array([[[0.3], [0.3]], [[0.2], [0.2]]])  # About what larger sets show.
        return np.array([np.nanmean(cosines, axis=1), np.nanstd(cosines, axis=1) + 1e-6])[
            :, :, None
        ]

    def own_compounds(self) -> pl.DataFrame:
        items = find_parts(self.splitter, self.vectors.words.gather(self.vectors.sample))
        # Short parts are mostly accidents of spelling, as in "carpet".
        return items.filter(
            pl.col("head").str.len_chars() > 3,
            pl.col("verb") | (pl.col("modifier").str.len_chars() > 3),
        )


def imagined_space(items: pl.DataFrame, encoder: str, splitter: Splitter) -> Space:
    """Ask an encoder about these items' words, and put them on a scale that no item affects."""
    from groundlex._encoders.words import imagine

    def encoded(rows: pl.DataFrame) -> tuple[pl.Series, Array]:
        words = (
            pl.concat([rows[name] for name in ("lemma", "modifier_lemma", "head_lemma")])
            .drop_nulls()
            .unique()
            .sort()
        )
        return words, unit(imagine(words.to_list(), encoder, cores(None)))

    bundled = bundled_vectors("en-imagined")
    assert bundled
    words, matrix = encoded(items)
    if encoder == bundled.meta["encoder"]:
        matrix, usual = (
            (matrix - bundled.part("centre")) @ bundled.part("axes"),
            bundled.meta["usual"],
        )
    else:
        compounds = Space(bundled, splitter).own_compounds()
        reference = Vectors.of(
            *encoded(compounds.gather_every(max(1, compounds.height // _REFERENCE))), {}
        )
        matrix, usual = matrix - reference.mean, Space(reference, splitter).usual[:, :, 0].tolist()
    return Space(Vectors.of(words, matrix, {"signal": "imagined", "usual": usual}), splitter)
