"""Events that are given as their parts: a verb with any of subject, object and obliques."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from groundlex._arrays import Array, places, values_at
from groundlex._events.arguments import Arguments, Kind, Role, pronoun_kinds
from groundlex._preferences.pair_reading import read_dependents, read_pairs
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import OBJ, OBL, SUBJ, named

BETWEEN_OBLIQUES = ";"


def from_parts(
    model: Preferences,
    verbs: pl.Series,
    subjects: pl.Series,
    objects: pl.Series,
    obliques: pl.Series,
) -> Arguments:
    """Read each row as an event. An oblique has its preposition, and a cell may hold several."""
    verbs, subjects, objects, obliques = _as_active(model, verbs, subjects, objects, obliques)
    slots = [
        (Role.OBJECT, *_plain(objects, OBJ.name)),
        (Role.SUBJECT, *_plain(subjects, SUBJ.name)),
        (Role.OBLIQUE, *_obliques(model, obliques)),
    ]
    verb, is_read, parts = np.full(len(verbs), UNKNOWN), np.zeros(len(verbs), bool), []
    for role, events, typed, relations in slots:
        nouns = np.full(len(events), UNKNOWN)
        # The first argument says which verb is meant: a wallet is found, and a firm founded.
        first = np.flatnonzero(~is_read[events] & (np.diff(events, prepend=-1) > 0))
        asked = relations.fill_null(OBJ.name)
        if len(first):
            read = read_pairs(model, verbs[events[first]], typed[first], asked[first])
            verb[events[first]], is_read[events[first]] = read.head.numbers, True
            nouns[first] = read.dependent.numbers
            if role == Role.OBJECT:  # To look after a child.
                relations = read.relations
        if len(later := np.delete(np.arange(len(events)), first)):
            nouns[later] = read_dependents(model, verb[events[later]], typed[later], asked[later])
        roles, hosts = np.full(len(events), role, np.uint8), np.full(len(events), UNKNOWN)
        kinds = kinds_of(model, typed, nouns)
        words = verb[events], nouns, kinds, hosts, typed, verbs[events]
        parts.append(Arguments(events, roles, relations, *words))
    return Arguments.joined([parts[1], parts[0], parts[2]])


def _as_active(
    model: Preferences, verbs: pl.Series, *arguments: pl.Series
) -> tuple[pl.Series, ...]:
    """Turn "cake, was eaten by, boy" and "cake, was eaten, by the boy" round."""
    passives = [one for one in verbs.drop_nulls().unique() if model.reader.is_passive(one)]
    if not passives:
        return verbs, *arguments
    verb, subject, noun, oblique = (pl.col(name) for name in "vsno")
    by = rf"(?i)\b(?:{'|'.join(model.language.grammar.agent_prepositions)})"
    agent = rf"{by} ([^{BETWEEN_OBLIQUES}]+)"
    is_passive, has_by = verb.is_in(passives), verb.str.contains(f"{by}$")
    stated = oblique.str.extract(agent)
    # A row with two nouns and no agent stays as it is: "boy, was given, cake".
    turns = is_passive & (has_by | noun.is_null() | noun.str.contains(f"^{agent}"))
    active = {
        "v": verb.str.replace(f" {by}$", ""),
        "s": pl.coalesce(noun.str.replace(f"^{by} ", ""), stated),
        "n": subject,
        "o": oblique.str.replace(agent, ""),
    }
    rows = pl.DataFrame(dict(zip("vsno", (verbs, *arguments), strict=True)))
    return tuple(
        rows.select(**{key: pl.when(turns).then(one).otherwise(key) for key, one in active.items()})
    )


def _plain(cells: pl.Series, relation: str) -> tuple[Array, pl.Series, pl.Series]:
    events = np.flatnonzero(cells.is_not_null().to_numpy())
    return events, cells.drop_nulls(), pl.repeat(relation, len(events), eager=True)


def _obliques(model: Preferences, cells: pl.Series) -> tuple[Array, pl.Series, pl.Series]:
    """Return each oblique's event, its noun and its relation."""
    rows = cells.to_frame("typed").with_row_index("event").drop_nulls()
    typed = pl.col("typed")
    rows = rows.with_columns(typed.str.split(BETWEEN_OBLIQUES)).explode("typed")
    rows = rows.with_columns(typed.str.strip_chars()).filter(typed != "")
    distinct = rows["typed"].unique()
    parted = distinct.str.extract_groups(_opening(model)).struct
    relations = f"{OBL}:" + parted["word"].str.to_lowercase()
    others = relations.is_null().arg_true()
    if len(others):  # The language knows more: "im" is "in dem".
        readings = model.reader.many(distinct[others], "n")
        relations.scatter(others, readings.relations[readings.first])
    which = places(distinct, rows["typed"])
    nouns = parted["noun"].fill_null(distinct)
    return rows["event"].to_numpy().astype(np.int64), nouns[which], relations[which]


def with_prepositions(model: Preferences, nouns: pl.Series, words: Sequence[str]) -> pl.Series:
    """Give each noun that lacks a preposition the one of these that it has most: *on* a beach."""
    numbers = model.reader.many(nouns, "n").likeliest
    uses = [model.pairs(named(f"{OBL}:{word}")).totals().as_argument for word in words]
    usual = pl.Series(words).gather(np.argmax([values_at(one, numbers) for one in uses], axis=0))
    return nouns.zip_with(nouns.str.contains(_opening(model)), usual + " " + nouns)


def _opening(model: Preferences) -> str:
    """Return a pattern for one of the model's prepositions, and the noun after it."""
    words = [one.preposition for one in model.relations if one.family == OBL.name]
    known = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "$^"
    return rf"(?i)^(?<word>{known})\s+(?<noun>.+)$"


def kinds_of(model: Preferences, typed: pl.Series, nouns: Array) -> Array:
    is_given = typed.is_in(model.reader.given_names).to_numpy()
    kinds = np.where(is_given, Kind.NAME, Kind.NOUN).astype(np.uint8)
    if len(rows := np.flatnonzero((nouns == UNKNOWN) & ~is_given)):
        distinct, reader = typed[rows].unique(), model.reader
        tests = [[test(one) for one in distinct] for test in (reader.is_pronoun, reader.is_name)]
        found = np.select(np.array(tests), [pronoun_kinds(model, distinct), Kind.NAME], Kind.NOUN)
        kinds[rows] = found[places(distinct, typed[rows])]
    return kinds
