"""What ``check`` found, as a compiler would list it."""

from functools import partial
from typing import Any

import polars as pl

from groundlex._metaphor.checking import Checked
from groundlex._relations.relation import named
from groundlex._tables.layout import as_text
from groundlex._tables.results import Results


def flag_results(checked: Checked) -> Results:
    show = partial(_text, skipped=checked.skipped, left_out=len(checked.files.left_out))
    return Results(checked.flags, show=show).made_from(checked.files.files)


def _text(frame: pl.DataFrame, *, skipped: int, left_out: int) -> str:
    shown = frame.with_columns(as_text(frame["file"]), as_text(frame["sentence"]))
    lines = [f"{_finding(row)}\n    {row['sentence']}" for row in shown.iter_rows(named=True)]
    if skipped or left_out:
        lines.append(
            f"Not everything was checked. Bad records skipped: {skipped:,}; files left out: "
            f"{left_out:,}; flags in the rest: {frame.height:,}."
        )
    return "\n".join(lines) or "Nothing to flag."


def _finding(row: dict[str, Any]) -> str:
    relation = named(row["relation"])
    words = [row["verb"], f"{relation.preposition} {row['noun']}".lstrip()]
    pair = " ".join(words[::-1] if relation.dependent_first else words)
    figures = f"score {row['score']:.2f}"
    if row["metaphoricity"] is not None:
        figures += f", metaphoricity {row['metaphoricity']:.2f}"
    suggestions = f" → {', '.join(row['suggestions'])}" if row["suggestions"] else ""
    return f"{row['file']}:{row['line']}: {row['flag']}: {pair} ({figures}){suggestions}"
