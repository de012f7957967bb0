"""Evaluating ``event`` on one gold table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._evaluation.agreement import Row, agreement, separation
from groundlex._evaluation.gold import RATING, by_item, ratings, with_rating
from groundlex._events.table import METHODS, Options, event_columns, read_events
from groundlex._model.model import Model
from groundlex._tables.header import Choices, plain
from groundlex._tables.reading import TableLike
from groundlex._tables.table import Table
from groundlex._vectors.reading import VectorsLike

_PARTS = ("subject", "object", "oblique")
_RATING = replace(RATING, aliases=(*RATING.aliases, "typicality", "plausible", "label"))
_ANSWERS = dict.fromkeys(("yes", "true", "plausible"), "1")
_ANSWERS |= dict.fromkeys(("no", "false", "implausible"), "0")


def evaluate(
    model: Model,
    gold: TableLike,
    methods: Sequence[str],
    choices: Choices,
    *,
    parser: str | None = None,
    text_vectors: VectorsLike | None = None,
) -> Iterator[Row]:
    columns = {"verb" if role == "head" else role: name for role, name in choices.columns.items()}
    table = with_rating(read_events(gold, replace(choices, columns=columns), [_RATING]))
    table.describe()
    table = _with_numbers(table)
    each = table.numbers("rating", "rating")
    main = "sentence" if "sentence" in table.roles else "verb"
    details = [table.words(role) for role in table.roles if role not in (main, "rating")]
    table, _ = by_item(table, [main], details, {"rating": each})
    rated = ratings(table)
    middle = (np.nanmin(each.to_numpy()) + np.nanmax(each.to_numpy())) / 2
    for method in methods or METHODS:
        added = event_columns(model.preferences, table, Options(method, parser, None, text_vectors))
        scores, is_rated = added["score"].to_numpy(), np.isfinite(rated)
        (row,) = agreement(rated, {method: scores})
        if each.drop_nulls().n_unique() == 2:
            row |= separation(scores[is_rated], rated[is_rated] >= middle)
        events = _parts(table, added).with_columns(added["score"], rating=rated - middle)
        yield {"column": table.roles["rating"], **row, **minimal_pairs(events.filter(is_rated))}


def _with_numbers(table: Table) -> Table:
    """Yes is 1, and no is 0."""
    column = table.frame[table.roles["rating"]]
    if column.dtype != pl.String:
        return table
    answers = column.str.strip_chars().str.to_lowercase().replace_strict(_ANSWERS, default=column)
    return replace(table, frame=table.frame.with_columns(answers))


def _parts(table: Table, added: pl.DataFrame) -> pl.DataFrame:
    """Return each event's verb and arguments: the table's own if it has them, or else as read."""
    named = {plain(name): name for name in table.frame.columns} | table.roles
    if "verb" not in named:
        return added.select(pl.col(f"{role}_lemma").alias(role) for role in ("verb", *_PARTS))
    table = replace(table, roles=named)
    obliques = (table.words(role) for role in ("oblique", "instrument", "location"))
    parts = pl.DataFrame([table.words(role) for role in ("verb", *_PARTS)])
    return parts.with_columns(oblique=pl.concat_str(obliques, ignore_nulls=True))


def minimal_pairs(events: pl.DataFrame) -> Row:
    """Say how often the better of two events that are nearly alike has the higher ``score``.

    They differ in one argument, or in which is subject and which object, and their ``rating`` lies
    on either side of 0. A tie counts half, and a missing score is a miss.
    """
    events = events.drop_nulls("verb").with_columns(pl.col(_PARTS).fill_null(""))
    events = events.filter(pl.col("rating") != 0).with_columns(good=pl.col("rating") > 0)
    sides = pl.min_horizontal(_PARTS[:2]), pl.max_horizontal(_PARTS[:2]).alias("other")
    alike = [[pl.col(role) for role in _PARTS if role != one] for one in _PARTS]
    good, scored = pl.col("good"), pl.col("score").is_not_null()
    winners = (good & scored).sum().cast(pl.Float64)
    wins = pl.col("score").rank().filter(good).sum() - winners * (winners + 1) / 2

    def counted(shared: Sequence[pl.Expr | str]) -> Array:
        groups = events.group_by("verb", *shared)
        sums = groups.agg(pairs=good.sum().cast(pl.Float64) * (~good).sum(), wins=wins)
        return np.array(sums.select(pl.col("pairs", "wins").sum()).row(0))

    ways = [*alike, [*sides, pl.col("oblique")]]
    # Two events that are read alike are in a group together in every one of the ways.
    pairs, won = np.sum([*map(counted, ways), (1 - len(ways)) * counted(_PARTS)], axis=0)
    return {"minimal_pairs": int(pairs), "accuracy": won / pairs if pairs else np.nan}
