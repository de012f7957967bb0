"""Adding a user's counts to a general model.

Counting each of the user's pairs ``w`` times interpolates the two distributions of each
predicate, with a share for the user's that grows with how often the user has seen the predicate.
"""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._preferences.factors import Factor
from groundlex._preferences.pairs import Pairs
from groundlex._preferences.parts import Teacher
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import Vocabulary
from groundlex._relations.relation import Relation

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


def inherited_teachers(base: Preferences, vocabulary: Vocabulary) -> dict[Relation, Teacher]:
    """Return a model's teachers, for the same words under their numbers in another vocabulary."""

    def renumbered(factor: Factor, pos: str) -> Factor:
        return factor.renumbered(vocabulary.spelled(base.vocabulary.lemmas(factor.numbers), pos))

    return {
        relation: Teacher(
            renumbered(teacher.predicates, relation.predicate_pos),
            renumbered(teacher.arguments, relation.argument_pos),
        )
        for relation in base.language.questions
        if (teacher := base.teacher(relation))
    }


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
