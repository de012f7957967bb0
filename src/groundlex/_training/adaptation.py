"""Adding a user's counts to a general model.

Counting each of the user's pairs ``w`` times interpolates the two distributions of each
predicate, with a share for the user's that grows with how often the user has seen the predicate.
"""

from collections.abc import Iterable

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._preferences.factors import KIN, Factor
from groundlex._preferences.pairs import Pairs
from groundlex._preferences.parts import Teacher
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN, Vocabulary
from groundlex._relations.relation import POS_NAMES, Relation

_WEIGHTS = tuple(2**power for power in range(11))
_HELD_OUT = 0.1
_SMOOTHING = 30  # Chosen: pairs' worth of belief that a predicate takes whatever is common.


def base_pairs(base: Preferences) -> pl.DataFrame:
    return pl.concat(
        base.pairs(relation)
        .named(relation, base.vocabulary)
        .select(pl.lit(relation.name).alias("relation"), pl.all())
        for relation in base.relations
    )


class Inheritance:
    """A base model's tables, for the same words under their numbers in another vocabulary."""

    def __init__(self, base: Preferences, vocabulary: Vocabulary) -> None:
        self._base, self._size, old = base, len(vocabulary), base.vocabulary
        self._numbers = np.full(len(old) + 1, UNKNOWN)
        for pos in POS_NAMES:
            span = slice(old.span(pos).start, old.span(pos).stop)
            self._numbers[span] = vocabulary.spelled(old.words[span], pos)

    @property
    def teachers(self) -> dict[Relation, Teacher]:
        return {
            relation: Teacher(*map(self._renumbered, teacher))
            for relation in self._base.language.questions
            if (teacher := self._base.teacher(relation))
        }

    @property
    def company(self) -> dict[str, Factor]:
        return {name: self._renumbered(table) for name, table in self._base.company.items()}

    @property
    def kin(self) -> Array:
        kin = np.full((self._size + 1, KIN), UNKNOWN, np.int32)
        if self._base.kin is not None:
            kin[self._numbers[:-1]] = self._numbers[self._base.kin]
        return kin[:-1]

    def _renumbered(self, factor: Factor) -> Factor:
        return factor.renumbered(self._numbers[factor.numbers])


def user_weight(relations: Iterable[Pairs], seed: int) -> int:
    """Return the weight under which a held-out tenth of the user's pairs is likeliest."""
    random, likelihood = np.random.default_rng(seed), np.zeros(len(_WEIGHTS))
    for pairs in relations:
        if (held_out := random.binomial(pairs.users, _HELD_OUT)).any():
            likelihood += [_log_likelihood(pairs, held_out, weight) for weight in _WEIGHTS]
    return int(_WEIGHTS[int(likelihood.argmax())])


def _log_likelihood(pairs: Pairs, held_out: Array, weight: int) -> float:
    tested = np.flatnonzero(held_out)
    counts = pairs.weighted(weight) - weight * held_out
    by_argument = np.bincount(pairs.arguments, counts, pairs.size) + 0.1
    by_predicate = np.bincount(pairs.predicates, counts, pairs.size)
    prior = _SMOOTHING * by_argument[pairs.arguments[tested]] / by_argument.sum()
    chance = (counts[tested] + prior) / (by_predicate[pairs.predicates[tested]] + _SMOOTHING)
    return float(held_out[tested] @ np.log(chance))
