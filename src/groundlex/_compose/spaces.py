"""Cosines between expressions and their parts, in one space of vectors."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from groundlex._arrays import Array, places, unit
from groundlex._compose.items import LEMMA_OF, ROLES, find_parts
from groundlex._jobs.shards import cores
from groundlex._languages.compounds import Splitter
from groundlex._languages.registry import DEFAULT, language_of
from groundlex._vectors.reading import bundled_vectors
from groundlex._vectors.vectors import Vectors
lazy from groundlex._encoders.words import imagine

_LEMMAS = tuple(LEMMA_OF.values())
_ENOUGH = 20  # Compounds, to tell what a usual cosine is.
_TYPICAL = np.linspace(0, 0.6, _ENOUGH)  # About what larger sets show, for those that have fewer.
_SHAPES = 3
_REFERENCE = 150  # Compounds that an unfamiliar encoder is asked about, for the same purpose.


@dataclass(frozen=True)
class Space:
    """``usable`` marks the rows that have passed the filters."""

    vectors: Vectors
    splitter: Splitter
    usable: Array | None = None

    def rows(self, items: pl.DataFrame) -> Array:
        """Return the rows of the expressions, the modifiers and the heads, or -1."""
        lemmas = pl.concat([items[name] for name in _LEMMAS])
        rows = self.vectors.find(lemmas).reshape(len(_LEMMAS), -1)
        closed = pl.when(~pl.col("verb")).then(pl.col("lemma").str.replace_all("[ -]", ""))
        # Bundled vectors hold lemmas, and every form of a word must find the same one.
        wholes = [closed] if "usual" in self.vectors.meta else [pl.col("expression"), closed]
        other_spellings = (wholes, [pl.col("modifier")], [pl.col("head")])
        for word_rows, lemma, spellings in zip(rows, _LEMMAS, other_spellings, strict=True):
            for spelling in spellings:
                words = items.select(pl.when(spelling != pl.col(lemma)).then(spelling)).to_series()
                retried = np.flatnonzero((word_rows < 0) & words.is_not_null().to_numpy())
                if len(retried):
                    word_rows[retried] = self.vectors.find(words.gather(retried))
        if self.splitter.RESPELLED:
            missed = np.flatnonzero(rows.ravel() < 0)
            np.put(rows, missed, self._respelled(lemmas.gather(missed), self.splitter.RESPELLED))
        return rows

    def _respelled(self, words: pl.Series, pattern: str) -> Array:
        """Return the rows of words that the vectors spell in another way: *Fluß* for *Fluss*."""
        word = pl.col("word")
        key = pl.when(word.str.contains(pattern)).then(self.splitter.plain(word))
        keys = words.to_frame("word").select(key).to_series()
        if not keys.count():
            return np.full(len(words), -1)
        held = self.vectors.words.to_frame("word").with_row_index("row")
        held = held.filter(word.str.contains(pattern)).with_columns(self.splitter.plain(word))
        held = held.unique("word", keep="first")
        return np.append(held["row"].to_numpy().astype(np.int64), -1)[places(held["word"], keys)]

    def cosines(self, items: pl.DataFrame, *, centred: bool = False) -> Array:
        """Return a row for each of ``ROLES``. A pair counts only if both its words are usable."""
        return self._cosines(self.rows(items), centred)

    def _cosines(self, rows: Array, centred: bool) -> Array:
        if self.usable is not None:
            rows = np.where(self.usable[rows], rows, -1)
        return np.array([self.vectors.cosines(rows[0], part, centred=centred) for part in rows[1:]])

    def standard(self, items: pl.DataFrame) -> Array:
        """Return cosines in standard deviations from what is usual for the expression's shape."""
        rows = self.rows(items)
        mean, deviation = self.usual[self._shapes(items, rows)].transpose(1, 2, 0)
        cosines = self._cosines(rows, centred="usual" not in self.vectors.meta)
        return np.asarray((cosines - mean) / deviation)

    @cached_property
    def usual(self) -> Array:
        """By shape, the mean and the deviation for each role, among the vectors' own compounds."""
        if "usual" in self.vectors.meta:
            return np.array(self.vectors.meta["usual"])
        items = self.sample_compounds()
        rows = self.rows(items)
        cosines = Space(self.vectors, self.splitter)._cosines(rows, centred=True)
        passed = cosines
        if self.usable is not None:  # The pairs that pass a filter are of their own kind.
            passed = np.where(self.usable[rows[0]] & self.usable[rows[1:]], cosines, np.nan)
        shapes = self._shapes(items, rows)
        usual = np.empty((_SHAPES, 2, len(ROLES)))
        for shape, role in np.ndindex(_SHAPES, len(ROLES)):
            samples = [
                values[np.isfinite(values) & chosen]
                for values in (passed[role], cosines[role])
                for chosen in (shapes == shape, True)
            ]
            sample = next(values for values in (*samples, _TYPICAL) if len(values) >= _ENOUGH)
            usual[shape, :, role] = sample.mean(), sample.std() + 1e-6
        return usual

    def _shapes(self, items: pl.DataFrame, rows: Array) -> Array:
        """Tell closed compounds from open ones, which look more like their parts, and from verbs.

        What counts is how the vectors spell a word, whatever its lemma is.
        """
        is_open = self.vectors.words.gather(rows[0]).str.contains("[ -]").to_numpy()
        return np.where(items["verb"].to_numpy(), 2, is_open)

    def sample_compounds(self) -> pl.DataFrame:
        items = find_parts(self.splitter, self.vectors.words.gather(self.vectors.sample))
        # Short parts are mostly accidents of spelling, as in "carpet".
        return items.filter(
            pl.col("head").str.len_chars() > 3,
            pl.col("verb") | (pl.col("modifier").str.len_chars() > 3),
        )


def imagined_space(items: pl.DataFrame, encoder: str, splitter: Splitter) -> Space:
    """Ask an encoder about these items' words, and put them on a scale that no item affects."""

    def encoded(rows: pl.DataFrame) -> tuple[pl.Series, Array]:
        words = pl.concat([rows[name] for name in _LEMMAS]).drop_nulls().unique().sort()
        return words, unit(imagine(words.to_list(), encoder, cores(None)))

    bundled = bundled_vectors(language_of(DEFAULT), "imagined")  # Its scale serves any language.
    assert bundled
    words, matrix = encoded(items)
    if encoder == bundled.meta["encoder"]:
        matrix = (matrix - bundled.part("centre")) @ bundled.part("axes")
        usual = bundled.meta["usual"]
    else:
        compounds = Space(bundled, splitter).sample_compounds()
        step = max(1, compounds.height // _REFERENCE)
        reference_words, reference_matrix = encoded(compounds.gather_every(step))
        reference = Vectors.of(reference_words, reference_matrix, {})
        matrix = matrix - reference.mean
        usual = Space(reference, splitter).usual.tolist()
    return Space(Vectors.of(words, matrix, {"signal": "imagined", "usual": usual}), splitter)
