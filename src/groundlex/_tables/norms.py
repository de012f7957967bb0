"""Tables of norms: a word a row, and any columns about it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from groundlex._errors import InputError
from groundlex._tables.header import NO_VALUE, NUMBER, plain
from groundlex._tables.table import TableLike, read_table
from groundlex._tables.words import WORD


class Norms:
    def __init__(self, source: TableLike, word_column: str | None = None) -> None:
        word = replace(WORD, aliases=(*WORD.aliases, "noun", "german", "english"))
        self._table = read_table(source, [word], {"word": word_column})
        self.columns = [
            name for name in self._table.frame.columns if name != self._table.roles["word"]
        ]
        self._values: dict[str, pl.Series] = {}

    def lookup(self, words: pl.Series, column: str) -> pl.Series:
        """Return the column's value for each word; in another letter case if need be."""
        own = self._table.words("word").str.normalize("NFC")
        rows = own.to_frame().with_row_index()

        def row(key: pl.Expr) -> pl.Series:
            known = rows.with_columns(key).drop_nulls().unique("word", keep="first")
            typed = words.str.normalize("NFC").to_frame("word").select(key)
            return typed.join(known, on="word", how="left", maintain_order="left")["index"]

        return self._column(column).gather(
            row(pl.col("word")).fill_null(row(pl.col("word").str.to_lowercase()))
        )

    def find_column(self, starts: Sequence[str]) -> str | None:
        """Return the first column whose name begins so, or else has such a word in it."""
        found = (
            name
            for at in (0, 1)
            for name in self.columns
            if any(
                word.startswith(tuple(starts))
                for word in plain(name).split("_")[: None if at else 1]
            )
        )
        return next(found, None)

    def numbers(self, words: pl.Series, column: str) -> pl.Series:
        if not (values := self.lookup(words, column)).dtype.is_numeric():
            raise InputError(f"The column {column} of {self._table.name} does not hold numbers.")
        return values

    def median(self, column: str) -> float:
        return float(self.numbers(self._table.words("word"), column).median())  # type: ignore[arg-type]

    def _column(self, name: str) -> pl.Series:
        if name not in self._values:
            column = self._table.frame[name]
            text = column.cast(pl.String).str.strip_chars().str.to_lowercase()
            numeric = text.filter(~text.is_in(NO_VALUE)).str.contains(f"^{NUMBER}$").mean() or 0
            self._values[name] = self._table.numbers(name) if numeric > 0.5 else column  # type: ignore[operator]
        return self._values[name]
