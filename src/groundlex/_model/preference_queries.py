"""The queries about preferences, from a user's words or table to results."""

from collections.abc import Mapping

import polars as pl

from groundlex._preferences import scoring
from groundlex._preferences.pair_table import PairTable
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.properties import Properties
from groundlex._tables import figures
from groundlex._tables.norms import Norms
from groundlex._tables.reading import TableLike
from groundlex._tables.results import Results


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
) -> Results:
    heads, dependents = (pairs.table.words(role) for role in ("head", "dependent"))
    method, share = scoring.checked(model, method, weight)
    added, read = scoring.score_rows(
        model, heads, dependents, pairs.relations, method, share, explain=explain, offers=True
    )
    for typed, numbers, _ in (read.head, read.dependent):
        added = added.with_columns(
            properties.columns(typed.name, typed, numbers, built_in=built_in)
        )
    labels = [pairs.table.roles[role] for role in ("head", "dependent")]
    return pairs.read_as(read.relations).answered(
        added, "score", draw=figures.scores(labels, "score")
    )


def classes(model: Preferences) -> Results:
    members = pl.col("word").filter("clustered")
    return Results(
        model.classed_nouns.group_by("class").agg(members=members, nouns=pl.len()).sort("class")
    )
