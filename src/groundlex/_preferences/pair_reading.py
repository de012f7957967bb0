"""Typed pairs. Where a word has several readings, the other word helps to choose."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array, lowest, rows_by, spans, values_at
from groundlex._preferences.amounts import typed_amounts
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.reading import Reading, Readings
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._preferences.wholes import leaning_blend
from groundlex._relations.relation import AMOD, OBJ, OBL, SUBJ, Relation, Role, named
lazy from groundlex._preferences.extension import extended
lazy from groundlex._vectors.reading import VectorsLike

_FIT = 1.0  # Chosen: the weight of blend's log odds, beside the logarithm of the expected count.
_UNSCORED = -10.0  # Chosen: the log odds of a reading that would get no score.
_UNMET = 0.1  # Chosen: the weight of a word's frequency, beside its own pairs in a relation.
_USUAL_PAIR = 3  # Chosen: uses of a pair that are no parser's slips.


class Side(NamedTuple):
    """The heads or the dependents of some rows."""

    typed: pl.Series
    numbers: Array
    """In the vocabulary, or ``UNKNOWN``."""
    is_part: Array
    """Whether the word is only the head of what was typed."""


class ReadPairs(NamedTuple):
    head: Side
    dependent: Side
    relations: pl.Series
    """The relation of each row, which a typed preposition may have changed."""
    rows: dict[str, Array]
    """The rows of each relation."""

    @property
    def is_known(self) -> Array:
        return np.asarray((self.head.numbers != UNKNOWN) & (self.dependent.numbers != UNKNOWN))


def read_pairs(
    model: Preferences, heads: pl.Series, dependents: pl.Series, relations: pl.Series
) -> ReadPairs:
    """Read each row by itself, whatever the others hold."""
    numbers, is_part = np.full((2, len(heads)), UNKNOWN), np.zeros((2, len(heads)), bool)
    used, groups = relations.clone(), rows_by(relations)
    for name, rows in list(groups.items()):
        relation = named(name)
        dependent = model.reader.many(dependents.gather(rows), _kinds(relation, "dependent"))
        typed = _with_prepositions(heads.gather(rows), dependent, relation)
        head = model.reader.many(typed, _kinds(relation, "head"), or_governing=relation == OBJ)
        _discount_prepositions(model, head, relation)
        chosen = _choose(model, relation, head, dependent)
        for side, (readings, places) in enumerate(zip((head, dependent), chosen, strict=True)):
            numbers[side, rows] = readings.numbers[places]
            is_part[side, rows] = readings.is_part[places]
        if relation == OBJ and head.relations.count():
            used.scatter(rows, head.relations.gather(chosen[0]).fill_null(name))
            groups = rows_by(used)
    numbers[1] = _of_amounts(model, used, numbers[0], dependents, numbers[1], is_part[1])
    sides = Side(heads, numbers[0], is_part[0]), Side(dependents, numbers[1], is_part[1])
    return ReadPairs(*sides, used, groups)


def read_dependents(
    model: Preferences, verbs: Array, typed: pl.Series, relations: pl.Series
) -> Array:
    """Return the numbers of the nouns of verbs that have been read already."""
    nouns, is_part = np.full(len(verbs), UNKNOWN), np.zeros(len(verbs), bool)
    for name, rows in rows_by(relations).items():
        dependent = model.reader.many(typed.gather(rows), "n")
        _, places = _choose(model, named(name), Readings.certain(verbs[rows]), dependent)
        nouns[rows], is_part[rows] = dependent.numbers[places], dependent.is_part[places]
    return _of_amounts(model, relations, verbs, typed, nouns, is_part)


def _of_amounts(
    model: Preferences,
    relations: pl.Series,
    verbs: Array,
    typed: pl.Series,
    nouns: Array,
    is_part: Array,
) -> Array:
    rows = np.flatnonzero(is_part)
    rows = rows[typed[rows].str.contains(f" {model.language.partitive} ", literal=True).to_numpy()]
    if len(rows):
        nouns[rows] = typed_amounts(model, relations[rows], verbs[rows], typed[rows], nouns[rows])
    return nouns


def _kinds(relation: Relation, role: Role) -> list[str]:
    return list(dict.fromkeys(variant.pos(role) for variant in relation.variants))


def _with_prepositions(verbs: pl.Series, nouns: Readings, relation: Relation) -> pl.Series:
    """Read "depend" with "on the weather" as "depend on" with "the weather"."""
    if relation != OBJ or not nouns.relations.count():
        return verbs
    prepositions = nouns.relations.str.extract(f"^{OBL}(:.*)").str.replace(":", " ")
    prepositions = prepositions.gather(nouns.first)
    return verbs + prepositions.fill_null("")


def _discount_prepositions(model: Preferences, head: Readings, relation: Relation) -> None:
    """Under another relation a preposition is left out, and a lorry that broke down has not broken.

    Such a reading keeps the share of the word's uses that have the preposition.
    """
    if relation == OBJ:
        return
    places = (head.relations != relation.name).arg_true().to_numpy()
    for place, name in zip(places, head.relations.gather(places), strict=True):
        number = head.numbers[place]
        uses = model.reader.uses(Reading(number, relation=name))
        head.shares[place] *= (uses + 1) / (model.vocabulary.frequency[number] + 1)
    head.is_part[places] = True


def _choose(
    model: Preferences, relation: Relation, head: Readings, dependent: Readings
) -> tuple[Array, Array]:
    """Return the place of the best reading of each row's head, and of its dependent."""
    chosen = head.first.copy(), dependent.first.copy()
    known = (head.likeliest != UNKNOWN) & (dependent.likeliest != UNKNOWN)
    sizes = head.sizes * dependent.sizes
    rows = np.flatnonzero(known & (sizes > 1))
    if not len(rows):
        return chosen
    which, within = spans(np.zeros(len(rows), int), sizes[rows])
    row = rows[which]
    heads = head.first[row] + within // dependent.sizes[row]
    dependents = dependent.first[row] + within % dependent.sizes[row]
    merit = np.log(head.shares[heads] * dependent.shares[dependents])
    names = head.relations.gather(heads)
    names = (names if relation == OBJ else names.clear(len(names))).fill_null(relation.name)
    for name, some in rows_by(names).items():
        one = model.consulted_for(named(name))
        pair = one.oriented(head.numbers[heads[some]], dependent.numbers[dependents[some]])
        merit[some] += _fit(model, one, *pair)
    _, best = lowest(-merit, which)
    chosen[0][rows], chosen[1][rows] = heads[best], dependents[best]
    return chosen


def _fit(model: Preferences, relation: Relation, predicates: Array, arguments: Array) -> Array:
    """Return the logarithm of how often each pair is to be expected, with its log odds added."""
    if relation not in model.relations:
        return np.full(len(predicates), -1e3)
    pairs = model.pairs(relation)
    if relation.modelled:
        blended = leaning_blend(model, relation, predicates, arguments)
        places, log_odds = blended.places, blended.log_odds
    else:
        places = pairs.find(predicates, arguments)
        log_odds = np.where(places < 0, _UNSCORED, 0)
    as_predicate, as_argument = pairs.totals()
    frequency, size = model.vocabulary.frequency, as_predicate.sum()
    # A word that was never seen in the relation still has a chance, by how common both are.
    unmet = _UNMET * size / frequency.sum()
    left = as_predicate[predicates] + unmet * frequency[predicates]
    right = as_argument[arguments] + unmet * frequency[arguments]
    by_chance = left * right / size
    expected = values_at(pairs.both, places) + by_chance / (1 + by_chance)
    return np.asarray(np.log(expected + 1e-12) + _FIT * log_odds)


def unknown_words(model: Preferences, pairs: ReadPairs, *, offers: bool = False) -> pl.Series:
    """Say which word of each row is unknown, and why. Where both are, the head's reason stands."""
    found = pl.Series("reason", dtype=pl.String).clear(len(pairs.relations))
    reader = model.reader
    why = partial(reader.why_with_offer, rows=len(found)) if offers else reader.why_unknown
    for kinds, rows, typed in _unknown(pairs):
        distinct = typed.unique()
        whys = [why(word, kinds) for word in distinct.to_list()]
        found.scatter(rows, typed.replace_strict(distinct, whys, return_dtype=pl.String))
    return found


def with_vectors(
    model: Preferences,
    vectors: VectorsLike | None,
    heads: pl.Series,
    dependents: pl.Series,
    relations: pl.Series,
) -> Preferences:
    """Return the model with those words of some pairs that it lacks and a user's vectors have."""
    if vectors is None:
        return model

    unknown = _unknown(read_pairs(model, heads, dependents, relations))
    return extended(model, vectors, ((kinds[0], typed) for kinds, _, typed in unknown))


def _unknown(pairs: ReadPairs) -> Iterator[tuple[list[str], Array, pl.Series]]:
    """Yield the dependents and then the heads that are unknown, with their kind and their rows."""
    sides: dict[Role, Side] = {"dependent": pairs.dependent, "head": pairs.head}
    for role, side in sides.items():
        if len(rows := np.flatnonzero(side.numbers == UNKNOWN)):
            for name, some in rows_by(pairs.relations.gather(rows)).items():
                yield _kinds(named(name), role), rows[some], side.typed.gather(rows[some])


def reversals(model: Preferences, read: ReadPairs, is_unseen: Array) -> tuple[Array, pl.Series]:
    """Find the rows that seem typed in the order of speech (*dog bark*), and say so of each."""
    spoken = [rows for name, rows in read.rows.items() if named(name) in (SUBJ, AMOD)]
    rows = np.concatenate([np.empty(0, int), *spoken])
    rows = rows[is_unseen[rows]]
    heads, dependents = (side.typed.gather(rows) for side in (read.dependent, read.head))
    other = read_pairs(model, heads, dependents, read.relations.gather(rows))
    counts = np.zeros(len(rows), int)
    for name, some in other.rows.items():
        pairs = model.pairs(relation := named(name))
        words = relation.oriented(other.head.numbers[some], other.dependent.numbers[some])
        counts[some] = values_at(pairs.both, pairs.find(*words))
    is_usual = pl.Series(counts >= _USUAL_PAIR)
    told = 'did you mean the head "' + heads + '" and the dependent "' + dependents + '"?'
    return rows[is_usual.to_numpy()], told.filter(is_usual)


def notes(model: Preferences, *sides: Side) -> pl.Series:
    """Say of each row which of its phrases are scored through their heads."""
    found = pl.Series("note", dtype=pl.String).clear(len(sides[0].typed))
    for side in sides:
        if len(rows := np.flatnonzero(side.is_part)):
            lemmas = model.vocabulary.lemmas(side.numbers[rows])
            note = '"' + side.typed.gather(rows) + '" is scored through its head "' + lemmas + '"'
            add_notes(found, rows, note)
    return found


def add_notes(notes: pl.Series, rows: Array, more: pl.Series) -> None:
    notes.scatter(rows, (notes.gather(rows) + "; ").fill_null("") + more)
