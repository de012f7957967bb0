"""``score``: how plausible pairs of words are, by any method."""

import numpy as np
import polars as pl

from groundlex._arrays import Array, values_at
from groundlex._errors import InputError, choose
from groundlex._preferences.association import (
    CLASS_METHODS,
    TEXT_WEIGHT,
    Weight,
    association,
    distributions,
    require_source,
    text_weight,
)
from groundlex._preferences.blend import PARTS
from groundlex._preferences.pair_reading import (
    ReadPairs,
    add_notes,
    notes,
    read_pairs,
    reversals,
    unknown_words,
)
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._preferences.wholes import leaned_on, leaning_blend
from groundlex._relations.relation import IOBJ, OBJ, Relation, named

METHODS = ("blend", *CLASS_METHODS, "count")
DIGITS = 6
LAST = -1.0
"""The association of a class that a predicate never takes. The formula's 0 is above many others."""

EVIDENCE = pl.Series("evidence", ["unknown", "inferred", "seen"])
_EXPLAINED = ("text_count", "picture_count", *(f"from_{part}" for part in PARTS))
_NO_CLASS, _UNSEEN_PREDICATE, _UNSEEN_CLASS, _UNSEEN_PAIR, _NOT_INFERRED, _NO_CLASSES = range(1, 7)
_CAUSES = (
    None,
    "the noun has no class: it was never seen with a verb",
    "the predicate was never seen in this relation, in this method's source",
    "the noun's class was never seen with the predicate, so it ranks last",
    "the pair was never seen",
    "the pair was never seen, and in this relation nothing is inferred",
    "this relation has no noun classes: use the method blend or count",
)


def checked(model: Preferences, method: str, weight: str | float | None) -> tuple[str, Weight]:
    require_source(model, method := choose("The method", method, METHODS))
    if weight is not None and method != "isp":
        raise InputError("--weight sets the share of text in isp. Add --method isp.")
    return method, text_weight(weight)


def score_rows(
    model: Preferences,
    heads: pl.Series,
    dependents: pl.Series,
    relations: pl.Series,
    method: str = "blend",
    weight: Weight = TEXT_WEIGHT,
    *,
    explain: bool = False,
    offers: bool = False,
) -> tuple[pl.DataFrame, ReadPairs]:
    """Return the added columns for words as typed, and how the words were read."""
    if explain and method != "blend":
        raise InputError("--explain shows the parts of blend. Leave out --method.")
    read, explained = read_pairs(model, heads, dependents, relations), _EXPLAINED * explain
    columns = {name: np.full(len(heads), np.nan) for name in ("score", "count", *explained)}
    reasons = unknown_words(model, read, offers=offers)
    reasons = reasons.fill_null(_fill(columns, model, read, method, weight))
    row_notes = _notes(model, read, method)
    add_notes(row_notes, *reversals(model, read, ~(columns["count"] > 0)))
    is_scored = ~np.isnan(columns["score"]) & reasons.is_null().to_numpy()
    evidence = EVIDENCE.gather(np.where(is_scored, 1 + (columns["count"] > 0), 0))
    frame = pl.DataFrame(columns, nan_to_null=True).select(pl.all().round(DIGITS))
    frame = frame.with_columns(pl.col("^.*count$").cast(pl.Int64)).select(
        model.vocabulary.lemmas(read.head.numbers).alias("head_lemma"),
        model.vocabulary.lemmas(read.dependent.numbers).alias("dependent_lemma"),
        "score",
        "count",
        evidence,
        *explained,
        reasons,
        row_notes,
    )
    return frame, read


def _notes(model: Preferences, read: ReadPairs, method: str) -> pl.Series:
    found, known = notes(model, read.head, read.dependent), read.is_known
    for name, rows in read.rows.items() if method == "blend" else ():
        if (relation := model.consulted_for(named(name))).modelled:
            rows = rows[known[rows]]
            predicates, nouns = relation.oriented(
                read.head.numbers[rows], read.dependent.numbers[rows]
            )
            supports = leaned_on(model, relation, predicates, nouns)
            if len(some := np.flatnonzero(supports != UNKNOWN)):
                whole, support = (model.vocabulary.lemmas(one[some]) for one in (nouns, supports))
                add_notes(found, rows[some], '"' + whole + '" leans on "' + support + '"')
    if OBJ.name in read.rows and model.language.has_dative_verbs:
        rows = read.rows[OBJ.name][known[read.rows[OBJ.name]]]
        verbs = read.head.numbers[rows]
        direct, dative = (model.pairs(one).totals().as_predicate[verbs] for one in (OBJ, IOBJ))
        lemmas = model.vocabulary.lemmas(verbs[dative > direct])
        add_notes(
            found,
            rows[dative > direct],
            '"' + lemmas + '" mostly takes a dative; try the relation iobj',
        )
    return found


def _fill(
    columns: dict[str, Array],
    model: Preferences,
    read: ReadPairs,
    method: str,
    weight: Weight,
) -> pl.Series:
    """Fill in the rows whose words are known. Return why any of those has no sound score."""
    heads, dependents = read.head.numbers, read.dependent.numbers
    known = read.is_known
    causes, cause = list(_CAUSES), np.zeros(len(known), np.uint32)
    for name, rows in read.rows.items():
        rows, relation = rows[known[rows]], model.consulted_for(named(name))
        if relation not in model.relations:
            cause[rows] = len(causes)
            causes.append(unknown_relation(relation))
            continue
        predicates, arguments = relation.oriented(heads[rows], dependents[rows])
        found, cause[rows] = _score(
            model, relation, predicates, arguments, method, weight, explain="text_count" in columns
        )
        for column, values in columns.items():
            values[rows] = found.get(column, np.nan)
    return pl.Series("reason", causes, pl.String).gather(cause)


def unknown_relation(relation: Relation) -> str:
    return f"the model has never seen the relation {relation}"


def scores(
    model: Preferences,
    relation: Relation,
    predicates: Array,
    arguments: Array,
    method: str,
    weight: Weight = TEXT_WEIGHT,
) -> Array:
    """Return the score of pairs of known words, or NaN."""
    return _score(model, relation, predicates, arguments, method, weight)[0]["score"]


def _score(
    model: Preferences,
    relation: Relation,
    predicates: Array,
    arguments: Array,
    method: str,
    weight: Weight,
    *,
    explain: bool = False,
) -> tuple[dict[str, Array], Array]:
    """Return the columns, and the number among ``_CAUSES`` of each pair's fault."""
    pairs = model.pairs(relation)
    blended = None
    if method == "blend" and relation.modelled:
        blended = leaning_blend(model, relation, predicates, arguments, explain=explain)
    places = blended.places if blended else pairs.find(predicates, arguments)
    in_text, in_pictures = values_at(pairs.text, places), values_at(pairs.pictures, places)
    found = {"text_count": in_text, "picture_count": in_pictures, "count": in_text + in_pictures}
    if blended:
        found |= {f"from_{name}": part for name, part in blended.parts.items()}
        return found | {"score": blended.scores}, np.zeros(len(arguments), int)
    if method == "count":
        return found | {"score": found["count"].astype(float)}, _UNSEEN_PAIR * (places < 0)
    if method == "blend":
        return found | {"score": pairs.attestation(places)}, _NOT_INFERRED * (places < 0)
    if not relation.modelled:
        return found | {"score": np.full(len(places), np.nan)}, np.full(len(places), _NO_CLASSES)
    found["score"], causes = _class_scores(model, relation, predicates, arguments, method, weight)
    return found, causes


def _class_scores(
    model: Preferences,
    relation: Relation,
    predicates: Array,
    nouns: Array,
    method: str,
    weight: Weight,
) -> tuple[Array, Array]:
    distinct, which = np.unique(predicates, return_inverse=True)
    # A last column of zeros answers for the nouns that have no class.
    given, prior = (
        np.pad(matrix, [(0, 0), (0, 1)])
        for matrix in distributions(model, relation, distinct, method, weight)
    )
    classes = model.class_of[nouns]
    no_class, unseen_predicate = classes < 0, given.sum(axis=1)[which] == 0
    unseen_class = given[which, classes] == 0
    found = np.maximum(association(given, prior)[which, classes], LAST + 10**-DIGITS)
    found = np.select([no_class | unseen_predicate, unseen_class], [np.nan, LAST], found)
    faults = [no_class, unseen_predicate, unseen_class]
    return found, np.select(faults, [_NO_CLASS, _UNSEEN_PREDICATE, _UNSEEN_CLASS])
