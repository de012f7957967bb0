"""Results as table, TSV, CSV, JSON or Excel."""

import codecs
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

import polars as pl

from groundlex._errors import InputError, choose, printable
from groundlex._outputs import PathLike
from groundlex._tables.excel import Extra, excel
from groundlex._tables.layout import flat
from groundlex._tables.workbook import Cells

FORMATS = ("table", "tsv", "csv", "json", "xlsx")

_FORMULA = r"^(\s*[-=+@]|[\t\r])"
_HARMLESS = r"^\s*([-+]?[\d.,]+([eE][-+]?\d+)?%?|[-=+@]+)\s*$"


@dataclass(frozen=True)
class Origin:
    """Where the first columns of a result came from, so that they go back as they were."""

    header: Sequence[str] = ()
    """Their names as typed, which may be empty or come twice."""
    text_columns: int = 0
    """So many came from a text file."""
    cells: Cells | None = None
    """These came from a workbook."""
    roles: Mapping[str, str] = field(default_factory=dict)
    """The column that played each role."""


def format_for(path: PathLike | None, format: str | None) -> str:
    if format is not None:
        return choose("The format", format, FORMATS)
    if path is None:
        return "table"
    suffix = Path(path).suffix.lower().lstrip(".")
    return suffix if suffix in FORMATS else "tsv"


def encoded(
    frame: pl.DataFrame,
    format: str,
    show: Callable[[pl.DataFrame], str],
    origin: Origin,
    extras: Sequence[Extra],
) -> bytes:
    if format == "table":
        return f"{printable(show(frame))}\n".encode()
    header = [*origin.header, *frame.columns[len(origin.header) :]]
    if format == "xlsx":
        return excel(header, flat(frame), origin.cells, extras)
    buffer = BytesIO()
    if format == "json":
        frame.write_json(buffer)
        buffer.write(b"\n")
    else:
        separator = "\t" if format == "tsv" else ","
        first_row = pl.DataFrame([header], orient="row")
        for rows in (first_row, flat(frame)):
            cells = _as_cells(rows, origin.text_columns)
            cells.write_csv(buffer, separator=separator, include_header=False)
    return buffer.getvalue()


def for_file(data: bytes, format: str) -> bytes:
    """Excel takes a CSV file for UTF-8 only after a byte-order mark. ASCII needs none."""
    return codecs.BOM_UTF8 + data if format == "csv" and not data.isascii() else data


def print_out(data: bytes, format: str) -> None:
    if sys.stdout.isatty():
        if format == "xlsx":
            raise InputError("A spreadsheet cannot be shown here. Name a file with -o.")
        data = printable(data.decode()).encode()
    sys.stdout.flush()
    if hasattr(sys.stdout, "buffer"):
        sys.stdout.buffer.write(data)
    else:  # A notebook takes text only.
        sys.stdout.write(data.decode())
    sys.stdout.flush()


def _as_cells(frame: pl.DataFrame, untouched: int) -> pl.DataFrame:
    """Keep a spreadsheet from taking text for a formula, but for what was such a cell already."""
    columns = []
    for place, column in enumerate(frame):
        if column.dtype == pl.String:
            column = _defused(column) if place >= untouched else column
            column = column.replace("", None)  # Or Polars writes "", which the file did not hold.
        elif column.dtype == pl.Time:
            column = column.dt.to_string("%H:%M:%S%.f")
        elif isinstance(column.dtype, pl.Datetime) and column.dtype.time_zone is None:
            column = column.dt.to_string("%Y-%m-%d %H:%M:%S%.f")
        columns.append(column)
    return pl.DataFrame(columns)


def _defused(texts: pl.Series) -> pl.Series:
    rows = texts.str.contains(_FORMULA).arg_true()
    rows = rows.filter(~texts.gather(rows).str.contains(_HARMLESS))
    return texts.clone().scatter(rows, "'" + texts.gather(rows)) if len(rows) else texts
