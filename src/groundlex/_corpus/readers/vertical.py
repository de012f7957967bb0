"""Vertical files (WaCky, COW, Sketch Engine): a token a line, between lines of markup."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import polars as pl

_MARKUP = pl.col("text").str.contains(r"^</?\w[^\t]*>\s*$")
_BREAK = pl.col("text").str.contains(r"^\s*$|^</?(s|p|doc|text)\b[^\t]*>\s*$")


def layout(lines: Sequence[str]) -> tuple[str, ...]:
    """Return what each column holds, or nothing if there are no dependencies to keep."""
    rows = [line.split("\t") for line in lines if "\t" in line][:1000]
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 0
    rows = [row for row in rows if len(row) == width]

    def share(column: int, test: Callable[[str, str], bool]) -> float:
        return sum(test(row[0], row[column]) for row in rows) / len(rows)

    def numeric(column: int) -> bool:
        return share(column, lambda _, cell: cell.isdecimal()) > 0.9

    def counts_up(column: int) -> bool:
        cells = [
            int(row[column]) for row in rows if row[column].isdecimal() and len(row[column]) < 9
        ]
        return sum(b in (a + 1, 1) for a, b in pairwise(cells)) >= 0.9 * (len(cells) - 1)

    def capitals(column: int) -> float:
        return share(column, lambda _, cell: cell.isupper())

    def like_forms(column: int) -> bool:
        return share(column, lambda form, cell: form[:1].lower() == cell[:1].lower()) > 0.6

    for ids in range(2, width - 2):
        if numeric(ids) and numeric(ids + 1) and counts_up(ids):
            break
    else:
        return ()
    names = ["form", *[""] * (ids - 1), "id", "head", "label"]
    tag = max(range(1, min(ids, 4)), key=capitals)
    names[tag] = "tag"
    if lemmas := [column for column in range(1, ids) if column != tag and like_forms(column)]:
        names[lemmas[0]] = "lemma"
    return tuple(names)


def token_lines(lines: pl.DataFrame) -> pl.DataFrame:
    """Keep the lines of tokens, each with its ``sentence`` and whether a ``space`` follows."""
    return lines.with_columns(
        sentence=_BREAK.cum_sum(), space=pl.col("text").shift(-1).ne_missing("<g/>")
    ).filter(~_MARKUP & ~_BREAK)


def sentences(lines: pl.DataFrame) -> Iterator[tuple[int, str]]:
    """Yield the first line and the text of each sentence, for the parser."""
    word = pl.col("text").str.extract(r"^([^\t]*)") + pl.when("space").then(pl.lit(" ")).otherwise(
        pl.lit("")
    )
    grouped = token_lines(lines).group_by("sentence", maintain_order=True)
    return grouped.agg(pl.col("line").first(), word.str.join("")).drop("sentence").iter_rows()
