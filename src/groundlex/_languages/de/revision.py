"""Revising a column of tokens, with one call for each distinct case."""

from collections.abc import Callable, Sequence

import polars as pl


def revised(
    tokens: pl.DataFrame,
    wanted: pl.Expr,
    arguments: Sequence[str | pl.Expr],
    revise: Callable[..., str],
    column: str,
) -> pl.DataFrame:
    rows = tokens.select(wanted).to_series().arg_true()
    cases = tokens[rows].select(arguments)
    distinct = cases.unique()
    values = pl.Series([revise(*case) for case in distinct.iter_rows()], dtype=pl.String)
    cases = cases.join(distinct.with_columns(new=values), on=cases.columns, maintain_order="left")
    return tokens.with_columns(tokens[column].clone().scatter(rows, cases["new"]))
