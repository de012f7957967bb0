"""How well each argument fits its verb, whatever the others are."""

from dataclasses import dataclass

import numpy as np

from groundlex._arrays import Array, Distinct, rows_by, values_at
from groundlex._events.arguments import Arguments, Kind, Role, is_time
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._preferences.wholes import leaning_blend
from groundlex._relations.relation import IOBJ, NMOD, OBL, Relation, named

# Chosen: the log odds of what may be anything, such as "it" or "after the rain", and the least
# for a name after the verb, which may be that of a book or a drink.
FREE, _NAMED = 1.2, 0.0
_DESCRIBED = 2  # Chosen: uses that show a phrase such as "man with hat" to be a usual one.


@dataclass(frozen=True)
class Fits:
    log_odds: Array
    """NaN where the model cannot say."""
    counts: Array
    is_free: Array
    """Whether it is no noun, or one that any event may have."""
    is_person: Array
    """Whether a name or a pronoun was taken for a person."""


def fits(model: Preferences, arguments: Arguments) -> Fits:
    size, is_known = len(arguments), arguments.is_known
    is_free, is_person = arguments.kind != Kind.NOUN, np.zeros(size, bool)
    found = Fits(np.full(size, np.nan, np.float32), np.zeros(size, int), is_free, is_person)
    for name, rows in rows_by(arguments.relation.fill_null("")).items():
        if name and len(rows := rows[is_known[rows]]):
            relations = _relations(model, named(name))
            for relation in relations:
                _fit_nouns(model, relation, arguments, rows, found)
                _fit_stand_ins(model, relation, arguments, rows[is_free[rows]], found)
            if name.startswith(OBL.name):
                free = rows[_is_circumstance(model, name, arguments, rows)]
                found.log_odds[free], is_free[free] = np.fmax(found.log_odds[free], FREE), True
    return found


def _relations(model: Preferences, relation: Relation) -> list[Relation]:
    """Return those that can answer. To give a dog a bone is to give one to it."""
    words = model.language.giving_prepositions if relation == IOBJ else ()
    asked = map(model.consulted_for, [relation, *(named(f"{OBL}:{word}") for word in words)])
    return [one for one in asked if one.modelled and one in model.relations]


def _fit_nouns(
    model: Preferences, relation: Relation, arguments: Arguments, rows: Array, found: Fits
) -> None:
    rows = rows[arguments.noun[rows] != UNKNOWN]
    blended = leaning_blend(model, relation, arguments.verb[rows], arguments.noun[rows])
    found.log_odds[rows] = np.fmax(found.log_odds[rows], blended.log_odds)
    found.counts[rows] += values_at(model.pairs(relation).both, blended.places)


def _fit_stand_ins(
    model: Preferences, relation: Relation, arguments: Arguments, rows: Array, found: Fits
) -> None:
    if not len(rows):
        return
    verbs, kinds, stand_ins = (
        Distinct.of(arguments.verb[rows]),
        arguments.kind[rows],
        model.language.stand_ins,
    )
    as_person, as_named = _best(
        model, relation, verbs.values, stand_ins.persons, stand_ins.named_things
    )[:, verbs.which]
    as_named = np.where(arguments.role[rows] == Role.SUBJECT, as_named, np.fmax(as_named, _NAMED))
    as_thing = np.select([kinds == Kind.NAME, kinds == Kind.ANYTHING], [as_named, FREE], -np.inf)
    found.is_person[rows] |= as_person >= np.fmax(found.log_odds[rows], as_thing)
    found.log_odds[rows] = np.fmax(found.log_odds[rows], np.maximum(as_person, as_thing))


def _best(model: Preferences, relation: Relation, verbs: Array, *kinds: tuple[str, ...]) -> Array:
    """Return a row for each kind. A model that lacks all of its nouns has nothing against it."""
    numbers = [
        (row, model.vocabulary.spelled_one(lemma, "n"))
        for row, lemmas in enumerate(kinds)
        for lemma in lemmas
    ]
    rows, nouns = np.array([one for one in numbers if one[1] != UNKNOWN], int).reshape(-1, 2).T
    best = np.full((len(kinds), len(verbs)), np.nan, np.float32)
    if len(nouns):
        blended = leaning_blend(
            model, relation, np.tile(verbs, len(nouns)), nouns.repeat(len(verbs))
        )
        np.fmax.at(best, rows, blended.log_odds.reshape(len(nouns), -1))
    return np.nan_to_num(best, nan=FREE)


def _is_circumstance(model: Preferences, name: str, arguments: Arguments, rows: Array) -> Array:
    """Mark the obliques that say when or why, or that describe the noun before them."""
    word, nouns = named(name).preposition, arguments.noun[rows]
    if word in model.language.grammar.free_prepositions:
        return np.ones(len(rows), bool)
    marked = np.zeros(len(rows), bool)
    if len(some := np.flatnonzero(arguments.host[rows] != UNKNOWN)):
        pairs = model.pairs(named(f"{NMOD}:{word}"))
        places = pairs.find(arguments.host[rows[some]], nouns[some])
        marked[some] = values_at(pairs.both, places) >= _DESCRIBED
    return np.asarray(marked | is_time(model, nouns))
