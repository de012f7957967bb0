"""Text with separators: which one it has, and its rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import polars as pl
lazy import clevercsv

from groundlex._errors import InputError

SEPARATORS = ("\t", ";", ",", "|")
MAX_CELL = 131_072  # Characters: the limit of Python's csv module, and four times Excel's.


class Header(NamedTuple):
    separator: str
    above: int
    """The number of lines above it."""
    names: list[str]


def headers(lines: Sequence[str], is_header: Callable[[list[str]], bool]) -> Iterator[Header]:
    """Yield each header that any separator makes of any of these lines."""
    for separator in SEPARATORS:
        for above, line in enumerate(lines):
            names = next(csv.reader([line[:MAX_CELL]], delimiter=separator), [])
            if is_header(names):
                yield Header(separator, above, names)


def widest(found: Iterable[Header]) -> Header | None:
    return max(found, key=lambda header: len(header.names), default=None)


def guess_separator(sample: str) -> str:
    dialect = clevercsv.Detector().detect(sample, delimiters=list(SEPARATORS))
    return str(dialect.delimiter) if dialect and dialect.delimiter else "\t"


def split(text: str, separator: str, file: str) -> pl.DataFrame:
    """Return the ``line`` and the ``cells`` of each row."""
    if '"' not in text:
        return _unquoted(text, separator)
    if (rows := _with_dittos(text, separator, file)) is not None:
        return rows
    try:
        rows = _quoted(text, separator, file)
    except InputError:
        if separator != "\t":  # Many programs write tab-separated text without any quoting.
            raise
        return _unquoted(text, separator)
    _refuse_swallowed_rows(rows, text, separator, file)
    return rows


def _refuse_swallowed_rows(rows: pl.DataFrame, text: str, separator: str, file: str) -> None:
    breaks = pl.col("cells").list.join("").str.count_matches("\n", literal=True)
    long = rows.with_columns(breaks=breaks).filter(pl.col("breaks") > 0)
    lines = text.split("\n") if long.height else []
    for first, cells, more in long.iter_rows():
        if _could_be_rows(cells, lines[first - 1 : first + more], separator):
            raise InputError(
                f"{file}, line {first}: a quotation mark opens a cell that runs over the next "
                "rows. Remove the mark, or if the cell has several lines, save the table as Excel."
            )


def _could_be_rows(cells: Sequence[str], lines: Sequence[str], separator: str) -> bool:
    """Say whether the lines of one quoted record could as well be rows of their own."""
    if separator == "\t" and holds_tabbed_lines(cells):
        return True
    rows = [line.split(separator) for line in lines if line.strip()]
    prose = any(cell.startswith(" ") for row in rows[1:] for cell in row)
    return not prose and all(len(row) == len(cells) for row in rows)


def holds_tabbed_lines(cells: Sequence[str]) -> bool:
    """Nobody types tabs and line breaks into one cell: they are rows between stray marks."""
    return any("\t" in cell and "\n" in cell for cell in cells)


def _with_dittos(text: str, separator: str, file: str) -> pl.DataFrame | None:
    """Read a lone quotation mark as "the same as above", if every line then makes a full row."""
    mark = re.escape(separator)
    escaped, dittos = re.subn(rf'(?m)(?:^|(?<={mark}))"(?={mark}|$)', '""""', text)
    if not dittos:
        return None
    try:
        rows = _quoted(escaped, separator, file)
    except InputError:
        return None
    cells, width = pl.col("cells"), pl.col("cells").list.len()
    has_ditto = cells.list.contains('"')
    full = (width.filter(has_ditto) == width.filter(~has_ditto).max()).all()
    # A mark that ends a cell may close one that the lone mark opened.
    closing = cells.list.eval(pl.element().str.contains('^[^"]+"$|\n')).list.any().any()
    return rows if rows.select(full & ~closing).item() else None


def _unquoted(text: str, separator: str) -> pl.DataFrame:
    lines = pl.Series("cells", text.split("\n"), pl.String)
    return lines.str.split(separator).to_frame().with_row_index("line", 1)


def _is_padded(text: str, separator: str) -> bool:
    """Say whether a space stands between a separator and the mark that opens a cell."""
    quoted_cell = rf'(?m)(?:^|(?<={re.escape(separator)}))"(?:[^"]|"")*+"'
    return f'{separator} "' in text and f'{separator} "' in re.sub(quoted_cell, "", text)


def _quoted(text: str, separator: str, file: str) -> pl.DataFrame:
    padded = _is_padded(text, separator)
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=padded, strict=True
    )
    lines, cells, widths = [1], [], []
    try:
        for row in reader:
            cells += row or [""]
            widths.append(len(row) or 1)
            lines.append(reader.line_num + 1)
    except csv.Error as error:
        raise InputError(
            f"{file}, line {lines[-1]}: a quotation mark is misplaced or never closed, or a cell "
            f"is longer than {MAX_CELL:,} characters ({error}). Mend that row."
        ) from error
    starts = pl.DataFrame({"line": pl.Series(lines[:-1], dtype=pl.UInt32), "width": widths})
    flat = starts.select(pl.col("line").repeat_by("width").explode()).with_columns(
        cells=pl.Series(cells, dtype=pl.String)
    )
    return flat.group_by("line", maintain_order=True).agg("cells")
