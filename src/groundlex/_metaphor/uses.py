"""A dictionary of uses: each word's literal and figurative senses, told apart by their nouns.

A noun that no sense lists goes to the senses whose nouns are most like it.
"""

from enum import IntEnum
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array, Distinct, Lookup, Ragged, Remembered, places
from groundlex._languages.generic import Language
from groundlex._preferences.factors import products
from groundlex._preferences.preferences import Preferences
from groundlex._relations.relation import OBJ, SUBJ
from groundlex._store import Folder, Kind, open_folder
from groundlex._vectors.reading import bundled_vectors
from groundlex._vectors.vectors import Vectors

USES = Kind("uses")
LISTED = 1.0
"""The closeness of a noun that a sense lists in the very same relation."""

# Chosen: what a noun loses in closeness for each step of concreteness between it and an example,
# as a subject beside an object (trust is shattered, and shatters), and in any other relation.
_UNLIKE_KIND, _ALTERNATING, _ELSEWHERE = 0.4, 0.25, 0.4


class Level(IntEnum):
    LITERAL = 0
    WORN = 1
    VIVID = 2


class Matches(NamedTuple):
    """An item for each sense of each pair's word, in order."""

    pair: Array
    sense: Array
    closeness: Array
    has_relation: Array
    """Whether the sense has any example in the pair's relation."""


class Uses:
    """An *entry* is a verb or an adjective. Its senses lie together, and so do their examples."""

    def __init__(self, folder: Folder, vectors: Vectors) -> None:
        self._folder, self._vectors = folder, vectors
        words, senses = folder.frame("words"), folder.frame("senses")
        self._entries, self._size = Lookup(words["pos"] + words["word"]), words.height
        self.level: Array = senses["level"].to_numpy()
        self.paraphrases = senses["paraphrases"]
        sizes = np.bincount(senses["entry"].to_numpy(), minlength=words.height + 1)
        self.senses = Ragged.sized(sizes, np.arange(senses.height))
        self.share: Array = np.append(words["figurative"].to_numpy() / 100, np.nan)
        """The share of each entry's uses that are figurative. A last item is for other words."""
        strict = words["strict"].fill_null(words["figurative"])
        self.strict_share: Array = np.append(strict.to_numpy() / 100, np.nan)
        """The same by the letter of the MIPVU procedure, which counts dead metaphors too."""

    def entries(self, lemmas: pl.Series, pos: pl.Series) -> Array:
        """Return each word's entry, or the number of entries."""
        found = self._entries(pos + lemmas)
        return np.where(found < 0, self._size, found)

    def matches(
        self, model: Preferences, entries: Array, relations: pl.Series, nouns: Array
    ) -> Matches:
        """Say how close each known noun comes to the nearest example of each sense of its entry."""
        pair, sense = self.senses.items(entries)
        which, example = self._examples_of.items(sense)
        if not len(example):
            return Matches(pair, sense, np.zeros(0, np.float32), np.zeros(0, bool))
        examples, asked = self._examples, pair[which]
        own, theirs = Distinct.of(nouns), Distinct.of(examples["word"][example])
        lemmas, noun = model.vocabulary.lemmas(own.values), own.which[asked]
        listed = self._nouns.gather(theirs.values)
        units = self._vectors.units(model.rows_in(self._vectors, own.values), centred=True)
        closeness = products(units, noun, self._listed_units(theirs.values), theirs.which)
        concreteness = np.nan_to_num(model.concreteness[own.values], nan=0.5)
        closeness -= _UNLIKE_KIND * np.abs(concreteness[noun] - examples["concreteness"][example])
        closeness[places(listed, lemmas)[noun] == theirs.which] = LISTED
        slots = places(self._relations, relations)
        closeness -= (distances := self._distances[slots[asked], examples["slot"][example]])
        starts = np.flatnonzero(np.diff(which, prepend=-1))
        return Matches(
            pair,
            sense,
            np.maximum.reduceat(closeness, starts),
            np.minimum.reduceat(distances, starts) == 0,
        )

    def _listed_units(self, nouns: Array) -> Array:
        return self._vectors.units(self._rows(nouns), centred=True)

    @cached_property
    def _rows(self) -> Remembered:
        def find(nouns: Array) -> Array:
            words = self._nouns.gather(nouns)
            return self._vectors.find_first(words, words.str.extract(r"(\S+)$"))

        return Remembered(len(self._nouns), find)

    @cached_property
    def _table(self) -> pl.DataFrame:
        return self._folder.frame("examples")

    @cached_property
    def _nouns(self) -> pl.Series:
        return self._table["noun"].unique(maintain_order=True)

    @cached_property
    def _relations(self) -> pl.Series:
        return self._table["relation"].unique(maintain_order=True)

    @cached_property
    def _examples(self) -> dict[str, Array]:
        return {
            "word": places(self._nouns, self._table["noun"]),
            "slot": places(self._relations, self._table["relation"]),
            "concreteness": self._table["concreteness"].to_numpy(),
        }

    @cached_property
    def _examples_of(self) -> Ragged:
        return Ragged.sized(
            np.bincount(self._table["sense"].to_numpy()), np.arange(self._table.height)
        )

    @cached_property
    def _distances(self) -> Array:
        """Between each two relations. A last row is for those that no example has."""
        size = len(self._relations)
        distances = _ELSEWHERE * (1 - np.eye(size + 1, size, dtype=np.float32))
        one, other = places(self._relations, pl.Series([SUBJ.name, OBJ.name]))
        distances[one, other] = distances[other, one] = _ALTERNATING
        return distances


@cache
def dictionary(language: Language) -> Uses:
    folder, vectors = language.bundled("uses"), bundled_vectors(language)
    assert folder and vectors
    return Uses(open_folder(folder, USES), vectors)
