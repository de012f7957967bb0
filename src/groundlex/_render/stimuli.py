"""A set of stimuli as a terminal shows it: a line for each condition of each item."""

import polars as pl

from groundlex._tables.layout import aligned


def stimuli_text(
    verbs: pl.Series, reasons: pl.Series, cells: pl.DataFrame, names: list[str]
) -> str:
    rows = pl.DataFrame({"verb": verbs, "reason": reasons}).with_row_index("item", 1)
    rows = rows.cast({"item": pl.Int64}).join(
        cells.drop("verb"), on="item", how="left", maintain_order="left_right"
    )
    others = ["others"] * bool(cells["others"].list.len().sum())
    shown = rows.select(
        pl.when(pl.col("item").is_first_distinct()).then(pl.col("item", "verb")),
        "condition",
        "noun",
        *names,
        pl.coalesce("sentence", "(" + pl.col("reason") + ")"),
        *others,
    )
    return aligned(shown)
