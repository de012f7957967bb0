"""Results as table, TSV, CSV, JSON or Excel."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO, IOBase
from pathlib import Path
from typing import BinaryIO, cast

import polars as pl

from groundlex._errors import InputError, choose
from groundlex._store import PathLike, replacing
from groundlex._tables.layout import flat

FORMATS = ("table", "tsv", "csv", "json", "xlsx")

_EXCEL_ROWS, _EXCEL_CELL = 1_048_575, 32_767


def format_for(path: PathLike | None, format: str | None) -> str:
    if format is not None:
        return choose("The format", format, FORMATS)
    if path is None:
        return "table"
    suffix = Path(path).suffix.lower().lstrip(".")
    return suffix if suffix in FORMATS else "tsv"


@contextmanager
def output(path: PathLike | None, format: str) -> Iterator[BinaryIO]:
    if path is not None:
        with replacing(path) as target, target.open("wb") as file:
            yield file
        return
    if format == "xlsx" and sys.stdout.isatty():
        raise InputError("A spreadsheet cannot be shown here. Name a file with -o.")
    yield (buffer := BytesIO())
    sys.stdout.flush()
    if hasattr(sys.stdout, "buffer"):
        sys.stdout.buffer.write(buffer.getbuffer())
    else:  # A notebook takes text only.
        sys.stdout.write(buffer.getvalue().decode())
    sys.stdout.flush()


def write(
    frame: pl.DataFrame, file: BinaryIO, format: str, show: Callable[[pl.DataFrame], str]
) -> None:
    if format == "table":
        file.write(f"{show(frame)}\n".encode())
    elif format == "json":
        frame.write_json(cast(IOBase, file))
        file.write(b"\n")
    elif format == "xlsx":
        _write_excel(flat(frame), file)
    else:
        cells = flat(frame)
        # Polars would write an empty text as "", which is not what the user's file held.
        cells = pl.DataFrame(c.replace("", None) if c.dtype == pl.String else c for c in cells)
        cells.write_csv(file, separator="\t" if format == "tsv" else ",")


def _write_excel(frame: pl.DataFrame, file: BinaryIO) -> None:
    from xlsxwriter import Workbook

    texts = [column for column in frame if column.dtype == pl.String]
    if frame.height > _EXCEL_ROWS or any((c.str.len_chars() > _EXCEL_CELL).any() for c in texts):
        raise InputError(
            f"Excel holds at most {_EXCEL_ROWS:,} rows, and {_EXCEL_CELL:,} characters in a cell. "
            "Use --format csv."
        )
    options = {
        "constant_memory": True,
        "nan_inf_to_errors": True,
        "default_date_format": "yyyy-mm-dd",
    }
    with Workbook(file, options) as book:
        sheet = book.add_worksheet("groundlex")
        # Left to itself, XlsxWriter makes formulas and links of some texts.
        sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, frame.width - 1, 14)
        sheet.write_row(0, 0, frame.columns, book.add_format({"bold": True}))
        for number, row in enumerate(frame.iter_rows(), 1):
            sheet.write_row(number, 0, row)
