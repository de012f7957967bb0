"""Writing a workbook in which every cell has its own type, and no text is a formula."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from functools import cache
from io import BytesIO
from itertools import repeat
from typing import Any, NamedTuple

import polars as pl
lazy from xlsxwriter import Workbook
lazy from xlsxwriter.exceptions import FileCreateError

from groundlex._errors import InputError
from groundlex._jobs.cache import scratch
from groundlex._tables.workbook import Cells, is_error

MAIN_SHEET = "groundlex"

_MAX_ROWS, _MAX_CELL = 1_048_575, 32_767
_IN_MEMORY = 2_000_000  # Cells, of about 150 bytes each. More go through the disk.
_MEASURED, _NARROWEST, _WIDEST = 200, 12, 100  # Rows that set a column's width; characters.
_USUAL_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}
_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")


class Extra(NamedTuple):
    """A further sheet, perhaps with a picture in PNG below its rows."""

    name: str
    frame: pl.DataFrame
    picture: bytes | None = None


def excel(
    header: Sequence[str], frame: pl.DataFrame, cells: Cells | None, extras: Sequence[Extra] = ()
) -> bytes:
    """Return the file. ``cells`` stand in for the frame's first columns."""
    frames = [frame, *(extra.frame for extra in extras)]
    texts = [column for one in frames for column in one if column.dtype == pl.String]
    is_long = any((column.str.len_chars() > _MAX_CELL).any() for column in texts)
    if is_long or max(map(len, frames)) > _MAX_ROWS:
        raise InputError(
            f"Excel holds at most {_MAX_ROWS:,} rows, and {_MAX_CELL:,} characters in a cell.",
            "Use --format csv.",
        )

    def written(**options: Any) -> bytes:
        options |= {"nan_inf_to_errors": True, "remove_timezone": True}
        with Workbook(file := BytesIO(), options) as book:
            _sheet(book, MAIN_SHEET, header, frame, cells)
            for name, rows, picture in extras:
                sheet = _sheet(book, name, rows.columns, rows, None)
                if picture:
                    sheet.insert_image(rows.height + 2, 0, name, {"image_data": BytesIO(picture)})
        return file.getvalue()

    if sum(one.height * one.width for one in frames) <= _IN_MEMORY:
        return written(in_memory=True)
    with scratch() as folder:
        try:
            return written(constant_memory=True, tmpdir=str(folder))
        except FileCreateError as error:
            raise error.args[0] from None  # The system's own error, which scratch explains.


def _sheet(
    book: Any, name: str, header: Sequence[str], frame: pl.DataFrame, cells: Cells | None
) -> Any:
    sheet = book.add_worksheet(name)
    style = cache(lambda shown: book.add_format({"num_format": shown}) if shown else None)
    sheet.freeze_panes(1, 0)
    bold, wrapped = book.add_format({"bold": True}), book.add_format({"text_wrap": True})
    for place, (title, column) in enumerate(zip(header, frame.head(_MEASURED), strict=True)):
        texts = [title, *column.drop_nulls()] if column.dtype == pl.String else [title]
        width = max(_NARROWEST, *map(len, texts)) + 2
        sheet.set_column(place, place, min(width, _WIDEST), wrapped if width > _WIDEST else None)
        sheet.write_string(0, place, title, bold)
    theirs = cells.with_formats() if cells else repeat([], frame.height)
    for line, (users, row) in enumerate(zip(theirs, frame.iter_rows(), strict=True), 1):
        ours = zip(row[len(users) :], repeat(None))
        for place, (value, shown) in enumerate([*users, *ours]):
            if value is not None and value != "":
                shown = shown or _USUAL_FORMATS.get(type(value))
                _write(sheet, line, place, value, style(shown))
    return sheet


def _write(sheet: Any, line: int, place: int, value: Any, style: Any) -> None:
    if isinstance(value, str):  # Left to itself, XlsxWriter makes formulas and links of some.
        sheet.write_string(line, place, value, style)
    elif not is_error(value):
        sheet.write(line, place, value, style)
    elif value.value in _ERRORS:  # XlsxWriter can write an error only as a constant formula.
        sheet.write_formula(line, place, value.value, style, value.value)
    else:
        sheet.write_string(line, place, value.value, style)
