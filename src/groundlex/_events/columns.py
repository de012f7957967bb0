"""Judged events as the columns that ``event`` adds."""

import numpy as np
import polars as pl

from groundlex._arrays import Array, logistic, lowest
from groundlex._events.arguments import Arguments, Kind, Role
from groundlex._events.scoring import Judged
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.scoring import DIGITS, EVIDENCE, unknown_relation
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import AMOD, IOBJ, named

_ROLES = pl.Series([role.name.lower() for role in Role])
_STAND_INS = pl.Series(["thing", "person"])


def columns(model: Preferences, arguments: Arguments, judged: Judged, shown: Array) -> pl.DataFrame:
    """Return a row for each of the ``shown`` among the judged events, and nulls for -1."""
    words, scores = _as_read(model, arguments, judged), _scores(judged.log_odds)
    event, size = judged.which, len(judged.events)
    is_scored = ~np.isnan(judged.events)
    unseen = np.bincount(event, (judged.fits.counts == 0) & ~judged.fits.is_free, size)
    seen = np.bincount(event, judged.fits.counts, size)
    by_role = {}
    for role, name in zip(Role, _ROLES, strict=True):
        rows = np.flatnonzero(arguments.role == role)
        by_role[name] = rows[lowest(judged.log_odds[rows], event[rows])[1]]
    at = {name: _spread(rows, event[rows], size) for name, rows in by_role.items()}
    weakest = pl.Series(judged.weakest).set(pl.Series(~is_scored), None)
    found = pl.DataFrame(
        {
            "score": _scores(judged.events),
            "subject_lemma": words.gather(at["subject"]),
            "verb_lemma": model.vocabulary.lemmas(arguments.verb[judged.starts]),
            "object_lemma": words.gather(at["object"]),
            "oblique_lemma": words.gather(at["oblique"]),
            **{f"{name}_score": scores.gather(rows) for name, rows in at.items()},
            "weakest": _ROLES.gather(pl.Series(arguments.role).gather(weakest)),
            "weakest_word": arguments.typed.gather(weakest),
            "evidence": EVIDENCE.gather(is_scored * (1 + ((unseen == 0) & (seen > 0)))),
            "reason": _reasons(model, arguments, judged.weakest, is_scored),
            "note": _others(words, scores, event, [*by_role.values()], size),
        }
    )
    found = found.select(pl.all().gather(pl.Series(shown).replace(-1, None)))
    return found.with_columns(pl.col("evidence").fill_null(EVIDENCE[0]))


def _scores(log_odds: Array) -> pl.Series:
    return pl.Series(logistic(log_odds).round(DIGITS), nan_to_null=True)


def _spread(values: Array, places: Array, size: int) -> pl.Series:
    found = np.full(size, -1)
    found[places] = values
    return pl.Series(found).replace(-1, None)


def _as_read(model: Preferences, arguments: Arguments, judged: Judged) -> pl.Series:
    """Return each argument's lemma, after its preposition if it has one."""
    words = model.vocabulary.lemmas(arguments.noun)
    if len(rows := np.flatnonzero(arguments.kind != Kind.NOUN)):
        words.scatter(rows, _STAND_INS.gather(judged.fits.is_person[rows].astype(np.uint8)))
    names = arguments.relation.unique().drop_nulls().to_list()
    before = {name: f"{named(name).preposition} " for name in names if ":" in name}
    if IOBJ.name in names:
        before[IOBJ.name] = model.language.before_indirect_object
    if before:
        rows = arguments.relation.is_in(list(before)).arg_true().to_numpy()
        words.scatter(rows, arguments.relation[rows].replace_strict(before) + words[rows])
    return words


def _others(
    words: pl.Series, scores: pl.Series, event: Array, listed: list[Array], size: int
) -> pl.Series:
    """A role's columns have its weakest argument. Name any others, with their scores."""
    rows = np.delete(np.arange(len(event)), np.concatenate(listed))
    notes = pl.Series(dtype=pl.String).clear(size)
    if len(rows):
        told = words[rows] + " " + scores[rows].round(3).cast(pl.String)
        frame = pl.DataFrame({"event": event[rows], "told": told}).drop_nulls()
        frame = frame.group_by("event").agg(pl.col("told").str.join(", "))
        notes.scatter(frame["event"], "also " + frame["told"])
    return notes


def _reasons(
    model: Preferences, arguments: Arguments, weakest: Array, is_scored: Array
) -> pl.Series:
    reasons = pl.Series(dtype=pl.String).clear(len(weakest))
    rows = weakest[~is_scored]
    some = arguments[rows]
    lacks_verb, lacks_noun = some.verb == UNKNOWN, ~some.is_known
    faults = pl.DataFrame(
        {
            "word": some.typed_verb.zip_with(pl.Series(lacks_verb), some.typed),
            "relation": some.relation,
            "lacks_verb": lacks_verb,
            "lacks_noun": lacks_noun,
        }
    )
    distinct = faults.unique()
    whys = pl.Series(
        [_why(model, len(weakest), *fault) for fault in distinct.iter_rows()], dtype=pl.String
    )
    faults = faults.join(
        distinct.with_columns(why=whys), on=faults.columns, nulls_equal=True, maintain_order="left"
    )
    return reasons.scatter(np.flatnonzero(~is_scored), faults["why"])


def _why(
    model: Preferences,
    rows: int,
    word: str | None,
    relation: str | None,
    lacks_verb: bool,
    lacks_noun: bool,
) -> str:
    if lacks_verb:
        return model.reader.why_with_offer(word, "a" if relation == AMOD.name else "v", rows)
    if relation is None:
        return f'"{word}" needs a preposition before it, such as with or in'
    return (
        model.reader.why_with_offer(word, "n", rows)
        if lacks_noun
        else unknown_relation(named(relation))
    )
