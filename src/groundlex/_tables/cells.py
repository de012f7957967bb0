"""A table file as rows of text cells, before anything is known about its header."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from typing import TypeAlias

import polars as pl

from groundlex._errors import InputError
from groundlex._streams import open_binary

SEPARATORS = ("\t", ";", ",", "|")
MAX_CELL = 131_072  # Characters: the limit of Python's csv module, and four times Excel's.

_EXCEL = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Content: TypeAlias = str | pl.DataFrame | list[pl.DataFrame]
"""The text of a text file, the frame of a Parquet file, or the rows of each sheet."""


def load(file: str) -> Content:
    with open_binary(file) as (stream, _):
        return unpack(stream.read(), file)


def unpack(data: bytes, file: str) -> Content:
    if data.startswith(b"PAR1"):
        try:
            return pl.read_parquet(data)
        except (pl.exceptions.PolarsError, OSError) as error:
            raise InputError(f"{file} is a damaged Parquet file. Save it again.") from error
    if data.startswith(_EXCEL):
        return list(_sheets(data, file))
    return decode(data, file)


def decode(data: bytes, file: str) -> str:
    """Return the text of a file that a person saved, with every kind of line end made one."""
    from charset_normalizer import from_bytes

    best = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1, preemptive_behaviour=False
    ).best()
    if best is None or "\0" in (text := str(best)):
        raise InputError(
            f"{file} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 CSV or Excel."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def split(text: str, separator: str, file: str) -> pl.DataFrame:
    """Return the ``line`` and the ``cells`` of each row."""
    if '"' in text:
        try:
            return _quoted(text, separator, file)
        except InputError:
            if separator != "\t":  # Many programs write tab-separated text without any quoting.
                raise
    lines = pl.Series("cells", text.split("\n"), pl.String)
    return lines.str.split(separator).to_frame().with_row_index("line", 1)


def guess_separator(sample: str) -> str:
    import clevercsv

    dialect = clevercsv.Detector().detect(sample, delimiters=list(SEPARATORS))
    return str(dialect.delimiter) if dialect and dialect.delimiter else "\t"


def _quoted(text: str, separator: str, file: str) -> pl.DataFrame:
    padded = f'{separator} "' in text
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


def _sheets(data: bytes, file: str) -> Iterator[pl.DataFrame]:
    import fastexcel

    try:
        book = fastexcel.read_excel(data)
        for name in book.sheet_names:
            sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if sheet.width:
                cells = sheet.to_polars().select(cells=pl.concat_list(pl.all().fill_null("")))
                yield cells.with_row_index("line", 1)
    except fastexcel.FastExcelError as error:
        raise InputError(
            f"{file} is not a spreadsheet that can be read. Save it as .xlsx or CSV."
        ) from error
