"""Tables of human judgements: which column has them, and one row for each item."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from groundlex._arrays import Array
from groundlex._errors import InputError, listed
from groundlex._jobs.progress import notice
from groundlex._tables.header import Column, plain
from groundlex._tables.numbers import NUMBER, is_numeric
from groundlex._tables.table import Table, rows

RATING = Column(
    "rating",
    ("plausibility", "similarity", "human", "human_rating", "mean_rating", "mean", "avg",
     "average", "judgement", "judgment"),
    required=False,
    pattern=NUMBER,
)  # fmt: skip
_NUMBERING = re.compile(r"(.*_)?(id|item|no|nr|number|index|list|rater|participant|trial)|")


def with_rating(table: Table) -> Table:
    """Insist on a column of ratings. Ours is called score too, so that name is not enough."""
    if "rating" in table.roles:
        return table
    numeric = [
        column.name
        for column in table.other_columns()
        if is_numeric(column) and not _NUMBERING.fullmatch(plain(column.name))
    ]
    if list(map(plain, numeric)) == ["score"]:
        return replace(table, roles=table.roles | {"rating": numeric[0]})
    quoted = [f'"{name}"' for name in numeric[:8]]
    hint = f"; there are numbers in {listed(quoted, 'and')}" if numeric else ""
    raise InputError(
        f'{table.name} has no column "rating"{hint}. Name the people\'s with --rating-column; '
        "if each rater has a column, add one for their mean."
    )


def ratings(table: Table, role: str = "rating") -> Array:
    values = table.numbers(role, "rating")
    if values.count() < 3:
        raise InputError(f"{table.name} has fewer than three ratings in the column {values.name}.")
    return values.to_numpy()


def by_item(
    table: Table,
    words: Sequence[str],
    details: Sequence[pl.Series],
    judgements: Mapping[str, pl.Series],
) -> tuple[Table, pl.Series]:
    """Return the table with one row for each item, and which of its rows those are.

    An item has all the roles ``words``, as a row of means does not, and may differ from another in
    its ``details``. Many raters of an item are not more items, and must not narrow an interval.
    Of the ``judgements`` in each role, numbers are averaged and texts are joined.
    """
    keys = [*map(table.words, words), *details]
    items = pl.DataFrame({str(index): key for index, key in enumerate(keys)})
    is_item = items[:, : len(words)].select(pl.all_horizontal(pl.all().is_not_null())).to_series()
    is_first = is_item & items.select(pl.struct(pl.all()).is_first_distinct()).to_series()
    if is_first.all():
        return table, is_first
    if not is_item.all():
        notice(
            f"{table.name}: left out {rows(int((~is_item).sum()))} without all the words of an "
            f"item, from line {table.lines.filter(~is_item)[0]} on."
        )
    if is_first.sum() < is_item.sum():
        notice(
            f"{table.name}: {is_item.sum():,} rows judge {is_first.sum():,} items, so the raters "
            "of each item were averaged."
        )
    per_item = []
    for role, column in judgements.items():
        pooled = pl.col(role).mean() if column.dtype.is_numeric() else pl.col(role).str.join(";")
        per_item.append(pooled.over(items.columns).alias(table.roles[role]))
    combined = items.with_columns(**judgements).select(per_item)
    frame = table.frame.with_columns(combined).filter(is_first)
    return replace(table, frame=frame, lines=table.lines.filter(is_first)), is_first
