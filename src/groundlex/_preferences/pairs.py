"""A model's counts of pairs, one relation at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any, Literal, NamedTuple

import numpy as np
import polars as pl
lazy from scipy import sparse

from groundlex._arrays import Array, locate, logistic, spans
from groundlex._preferences.vocabulary import UNKNOWN, Vocabulary
from groundlex._relations.relation import ROLES, Relation

COUNTS = ("text", "pictures", "users", "users_pictures")
_SCANS = 10  # Sorting the arguments costs more than so many scans, and one query needs few.
_MIDDLING_DICE, _DICE_SPREAD = 6, 2  # Chosen: a collocation has a logDice from about 7 to 12.

type Source = Literal["text", "pictures", "both", "users"]


class Totals(NamedTuple):
    """How often each word is the predicate of a relation, and how often its argument."""

    as_predicate: Array
    as_argument: Array


@dataclass(frozen=True)
class Pairs:
    """Sorted ``keys`` (predicate times ``size``, plus argument), and their ``COUNTS``."""

    size: int
    keys: Array
    text: Array
    pictures: Array
    users: Array
    """The part of the other two that a user added to a base model."""
    users_pictures: Array
    """The part of that which is from pictures."""
    _totals: dict[Source, Totals] = field(default_factory=dict, init=False, repr=False)
    _lookups: Iterator[int] = field(default_factory=count, init=False, repr=False)

    @classmethod
    def empty(cls, size: int) -> Pairs:
        return cls(size, *np.zeros((1 + len(COUNTS), 0), np.int64))

    @classmethod
    def numbered(cls, rows: pl.DataFrame, relation: Relation, vocabulary: Vocabulary) -> Pairs:
        """Make them from ``head``, ``dependent``, ``head_pos`` and ``COUNTS``, for known words."""
        heads, dependents = np.full((2, rows.height), UNKNOWN)
        for variant in relation.variants:
            places = (rows["head_pos"] == variant.head_pos).arg_true().to_numpy()
            for numbers, role in zip((heads, dependents), ROLES, strict=True):
                numbers[places] = vocabulary.spelled(rows[role].gather(places), variant.pos(role))
        predicates, arguments = relation.oriented(heads, dependents)
        keyed = rows.select(*COUNTS, key=predicates * len(vocabulary) + arguments)
        known = keyed.filter((heads != UNKNOWN) & (dependents != UNKNOWN))
        summed = known.group_by("key").sum().sort("key")
        return cls(len(vocabulary), *(summed[name].to_numpy() for name in ("key", *COUNTS)))

    def named(self, relation: Relation, vocabulary: Vocabulary) -> pl.DataFrame:
        """The reverse of ``numbered``."""
        heads, dependents = relation.oriented(self.predicates, self.arguments)
        words = {"head": vocabulary.lemmas(heads), "dependent": vocabulary.lemmas(dependents)}
        words["head_pos"] = vocabulary.frame["pos"].gather(heads)
        return pl.DataFrame(words | {name: getattr(self, name) for name in COUNTS})

    @cached_property
    def predicates(self) -> Array:
        return self.keys // self.size

    @cached_property
    def arguments(self) -> Array:
        return np.asarray(self.keys - self.predicates * self.size)

    @cached_property
    def both(self) -> Array:
        return np.asarray(self.text + self.pictures)

    @cached_property
    def total(self) -> int:
        return int(self.both.sum())

    @cached_property
    def has_text(self) -> bool:
        return bool(self.text.any())

    def counts(self, source: Source) -> Array:
        counts: Array = getattr(self, source)
        return counts

    def weighted(self, user_weight: float, source: Source = "both") -> Array:
        """Return a source's counts, with each of the user's counted ``user_weight`` times."""
        if user_weight == 1:
            return self.counts(source)
        users = self.users_pictures if source == "pictures" else self.users
        if source == "text":
            users = users - self.users_pictures
        return np.asarray(self.counts(source) + (user_weight - 1) * users)

    def totals(self, source: Source = "both") -> Totals:
        if source not in self._totals:
            self._totals[source] = Totals(
                np.bincount(self.predicates, self.counts(source), self.size),
                np.bincount(self.arguments, self.counts(source), self.size),
            )
        return self._totals[source]

    def uses(self, predicate: int) -> int:
        """Return one predicate's total, without a pass over the pairs of all the others."""
        own = slice(*np.searchsorted(self.keys, np.array([predicate, predicate + 1]) * self.size))
        return int(self.text[own].sum() + self.pictures[own].sum())

    def matrix(self, values: Array) -> Any:
        """Return a SciPy array of predicates by arguments."""
        seen = values > 0
        cells = (self.predicates[seen], self.arguments[seen])
        return sparse.csr_array(
            (values[seen].astype(np.float32), cells), shape=(self.size, self.size)
        )

    def find(self, predicates: Array, arguments: Array) -> Array:
        """Return the place of each pair, or -1 if it was never seen."""
        known = (predicates >= 0) & (arguments >= 0)
        return locate(self.keys, np.where(known, predicates * self.size + arguments, -1))

    def of_predicates(self, predicates: Array) -> tuple[Array, Array]:
        """Return, for all pairs of these predicates, the index of the predicate and the place."""
        starts = np.searchsorted(self.keys, predicates * self.size)
        return spans(starts, np.searchsorted(self.keys, (predicates + 1) * self.size))

    def of_argument(self, argument: int) -> Array:
        if next(self._lookups) < _SCANS:
            return np.flatnonzero(self.arguments == argument)
        start, stop = np.searchsorted(self._sorted_arguments, [argument, argument + 1])
        return self._argument_order[start:stop]

    @cached_property
    def _argument_order(self) -> Array:
        return pl.Series(self.arguments).arg_sort().to_numpy().astype(np.int64)

    @cached_property
    def _sorted_arguments(self) -> Array:
        return np.asarray(self.arguments[self._argument_order])

    def attestation(self, places: Array) -> Array:
        """Score pairs from 0 to 1 by logDice alone, or NaN for -1.

        One meeting of two rare words has a high logDice by chance, so those stay below a half.
        """
        scores, seen = np.full(len(places), np.nan), places[places >= 0]
        strength = logistic((self.log_dice(seen) - _MIDDLING_DICE) / _DICE_SPREAD)
        scores[places >= 0] = ((self.both[seen] > 1) + strength) / 2
        return scores

    def log_dice(self, places: Array, source: Source = "both") -> Array:
        """Return Rychlý's (2008) logDice: 14 where two words occur only together."""
        as_predicate, as_argument = self.totals(source)
        either = as_predicate[self.predicates[places]] + as_argument[self.arguments[places]]
        return np.asarray(14 + np.log2(2 * self.counts(source)[places] / either))
