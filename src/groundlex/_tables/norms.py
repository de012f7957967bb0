"""Tables of norms: a word a row, and any columns about it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from groundlex._errors import InputError
from groundlex._tables.header import Choices, plain
from groundlex._tables.numbers import is_numeric
from groundlex._tables.reading import TableLike, read_table
from groundlex._tables.words import WORD

_WORD = replace(WORD, aliases=(*WORD.aliases, "noun", "german", "english"))


class Norms:
    def __init__(
        self, source: TableLike, word_column: str | None = None, sheet: str | None = None
    ) -> None:
        named = {"word": word_column} if word_column else {}
        choices = Choices(named, sheet, sheet_option="--norms-sheet")
        self._table = read_table(source, [_WORD], choices)
        self.name = Path(self._table.name).name
        self.describe = self._table.describe
        self.columns = [column.name for column in self._table.other_columns()]
        self._words = self._table.words("word").str.normalize("NFC")
        self._values: dict[str, pl.Series] = {}

    def lookup(self, words: pl.Series, column: str) -> pl.Series:
        """Return the column's value for each word; in another letter case if need be."""
        typed = words.str.normalize("NFC")
        exact = typed.is_in(self._words.drop_nulls().implode()).fill_null(False)
        found = self._matching(typed, self._words, column)
        if exact.all():
            return found
        others = typed.str.to_lowercase().set(exact, None)
        return found.zip_with(exact, self._matching(others, self._words.str.to_lowercase(), column))

    def _matching(self, words: pl.Series, keys: pl.Series, column: str) -> pl.Series:
        """Look words up among the keys, and refuse one that has two values."""
        rows = pl.DataFrame(
            {"word": keys, "value": self._column(column), "line": self._table.lines}
        )
        rows = rows.filter(pl.col("word").is_in(words.drop_nulls().implode()))
        rows = rows.filter(pl.col("value").cast(pl.String).str.strip_chars() != "")
        rows = rows.unique(["word", "value"], keep="first", maintain_order=True)
        if (twice := rows.filter(pl.col("word").is_duplicated())).height:
            word = twice["word"][0]
            first, second = twice.filter(word=word)["line"][:2]
            raise InputError(
                f'{self._table.name}, lines {first} and {second}: "{word}" has two values of '
                f"{column}. Keep one row for each word."
            )
        found = words.to_frame("word").join(rows, on="word", how="left", maintain_order="left")
        return found["value"].alias(column)

    def find_column(self, starts: Sequence[str]) -> str | None:
        """Return the first column whose name begins so, or else has such a word in it."""
        for words_looked_at in (1, None):
            for name in self.columns:
                words = plain(name).split("_")[:words_looked_at]
                if any(word.startswith(tuple(starts)) for word in words):
                    return name
        return None

    def numbers(self, words: pl.Series, column: str) -> pl.Series:
        if not (values := self.lookup(words, column)).dtype.is_numeric():
            raise InputError(f"The column {column} of {self._table.name} does not hold numbers.")
        return values

    def _column(self, name: str) -> pl.Series:
        if name not in self._values:
            column = self._table.frame[name]
            self._values[name] = self._table.numbers(name) if is_numeric(column) else column
        return self._values[name]
