"""What ``check`` found, as a compiler would list it."""

from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

import polars as pl

from groundlex._metaphor.checking import Checked
from groundlex._tables.layout import as_text
from groundlex._tables.results import Results


def flag_results(checked: Checked) -> Results:
    show = partial(_text, skipped=checked.skipped, left_out=len(checked.files.left_out))
    return Results(checked.flags, show=show).made_from(checked.files.files)


def _text(frame: pl.DataFrame, *, skipped: int, left_out: int) -> str:
    shown = frame.with_columns(as_text(frame[name]) for name in ("file", "sentence", "phrase"))
    lines = []
    for sentence, rows in groupby(shown.iter_rows(named=True), itemgetter("sentence")):
        lines += [*map(_finding, rows), f"    {sentence}"]
    if skipped or left_out:
        lines.append(
            f"Not everything was checked. Bad records skipped: {skipped:,}; files left out: "
            f"{left_out:,}; flags in the rest: {frame['flag'].count():,}."
        )
    return "\n".join(lines) or "Nothing to flag."


def _finding(row: dict[str, Any]) -> str:
    figures = [
        f"{name} {row[name]:.2f}" for name in ("score", "metaphoricity") if row[name] is not None
    ]
    suggestions = f" → {', '.join(row['suggestions'])}" if row["suggestions"] else ""
    flag = f" {row['flag']}:" if row["flag"] else ""
    about = ", ".join(figures) or row["reason"]
    return f"{row['file']}:{row['line']}:{flag} {row['phrase']} ({about}){suggestions}"
