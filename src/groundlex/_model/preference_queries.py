"""The queries about preferences, from a user's words or table to results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from groundlex._errors import InputError, within
from groundlex._jobs.progress import notice
from groundlex._preferences import pair_reading, scoring
from groundlex._preferences.pair_table import PairTable
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.properties import Properties
from groundlex._relations.columns import PAIR_COLUMNS, typed_relation
from groundlex._relations.relation import OBJ, ROLES
from groundlex._tables import figures
from groundlex._tables.header import Choices
from groundlex._tables.layout import aligned
from groundlex._tables.norms import Norms
from groundlex._tables.reading import TableLike
from groundlex._tables.results import Results
lazy from groundlex._profiles import comparison
lazy from groundlex._profiles.comparison import View
lazy from groundlex._profiles.profile import profile
lazy from groundlex._profiles.word import Word, alike
lazy from groundlex._render.comparison import comparison_results
lazy from groundlex._render.profile import profile_results
lazy from groundlex._stimuli.matching import CONDITIONS, Matcher, balance


def properties_of(
    model: Preferences | None,
    norms: TableLike | None,
    columns: Mapping[str, str | None] | None,
    sheet: str | None,
) -> Properties:
    if norms is None:
        return Properties(model)
    table = Norms(norms, (columns or {}).get("word"), sheet)
    table.describe()
    return Properties(model, table)


def score(
    model: Preferences,
    pairs: PairTable,
    method: str,
    weight: float | str | None,
    properties: Properties,
    *,
    built_in: bool,
    explain: bool,
    offers: bool,
) -> Results:
    heads, dependents = (pairs.table.words(role) for role in ("head", "dependent"))
    method, share = scoring.checked(model, method, weight)
    added, read = scoring.score_rows(
        model, heads, dependents, pairs.relations, method, share, explain=explain
    )
    if offers and added["reason"].count() and not added["note"].count():
        added = added.with_columns(pl.col("reason") + pair_reading.offer(model, read))
    for typed, numbers, _ in (read.head, read.dependent):
        added = added.with_columns(
            properties.columns(typed.name, typed, numbers, built_in=built_in)
        )
    labels = [pairs.table.roles[role] for role in ("head", "dependent")]
    return pairs.read_as(read.relations).answered(
        added, "score", draw=figures.scores(labels, "score")
    )


def prefs(
    model: Preferences,
    word: str,
    relation: str | None,
    pos: str | None,
    method: str,
    weight: float | str | None,
    top: int,
    *,
    inferred: bool,
) -> Results:
    within("--top", top, 1)
    wanted = typed_relation(relation) if relation else None
    method, share = scoring.checked(model, method, weight)
    profiled = Word.find(model, word, pos, wanted)
    return profile_results(profile(profiled, wanted, method, share, top, inferred=inferred))


def compare(
    model: Preferences,
    word: str,
    other: str | None,
    against: Preferences | None,
    relation: str | None,
    pos: str | None,
    top: int,
) -> Results:
    within("--top", top, 1)
    wanted = typed_relation(relation) if relation else None
    if other is None and against is None:
        first = Word.find(model, word, pos, wanted)
        if not (model.has("text") and model.has("pictures")):
            raise InputError("This model lacks text or pictures. Give a second word, or --against.")
        views = View("text", first, "text"), View("pictures", first, "pictures")
    else:
        firsts = Word.readings(model, word, pos, wanted)
        if other is None:
            first = firsts[0]
            second = first.in_model(against or model)
        else:
            first, second = alike(firsts, Word.readings(against or model, other, pos, wanted))
        if against is None and first == second:
            notice(f'"{word}" and "{other}" are both read as {first.label}.')
        elif first.relation != second.relation:
            slots = (f'"{one.name}" in {one.relation or wanted or OBJ}' for one in (first, second))
            notice(f"The partners of {' are set beside those of '.join(slots)}.")
        if against is None:
            views = View(first.name, first), View(second.name, second)
        else:
            views = (
                View(f"{first.name} in this model", first),
                View(f"{second.name} in the other", second),
            )
    return comparison_results(comparison.compare(*views, wanted, top))


def examples(model: Preferences, head: str, dependent: str, relation: str) -> Results:
    if (sentences := model.examples) is None:
        raise InputError(
            "This model holds no sentences. Train one on your corpus with: "
            "groundlex train --text CORPUS --examples -o MODEL"
        )
    typed = (pl.Series([one]) for one in (head, dependent, typed_relation(relation).name))
    read = pair_reading.read_pairs(model, *typed)
    rows = sentences.filter(relation=read.relations.item())
    for role, side in zip(ROLES, (read.head, read.dependent), strict=True):
        # Sentences are kept under their own spellings.
        words = rows.select(pl.col(role).unique()).collect().to_series()
        rows = rows.filter(
            pl.col(role).is_in(model.vocabulary.spellings_of(side.numbers[0], words))
        )
    return Results(
        rows.select("head", "dependent", "relation", "sentence", "source", "file", "line").collect()
    )


def match(
    model: Preferences,
    source: TableLike,
    choices: Choices,
    relation: str | None,
    on: str | Sequence[str],
    properties: Properties,
) -> Results:
    head_column, _, relation_column = PAIR_COLUMNS
    verb_column = replace(head_column, aliases=("verb", "verben", "word"))
    pairs = PairTable.read(model, source, [verb_column, relation_column], choices, relation)
    verbs, names = pairs.table.words("head"), properties.names(on)
    added = Matcher(model, properties, names, len(verbs)).rows(verbs, pairs.relations)
    pairs, added = pairs.read_as(added["relation"]), added.drop("relation")
    summary = balance(added, names)
    if added["plausible"].count() > 1:
        notice(f"Balance between the conditions:\n{aligned(summary)}\n")
    scores = added.select(f"{condition}_score" for condition in CONDITIONS)
    return pairs.answered(added, "plausible_score", draw=figures.spread(scores), summary=summary)


def classes(model: Preferences) -> Results:
    members = pl.col("word").filter("clustered")
    return Results(
        model.classed_nouns.group_by("class").agg(members=members, nouns=pl.len()).sort("class")
    )
