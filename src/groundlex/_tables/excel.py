"""Writing a workbook in which every cell has its own type, and no text is a formula."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from functools import cache
from io import BytesIO
from itertools import repeat
from typing import Any

import polars as pl
lazy from xlsxwriter import Workbook
lazy from xlsxwriter.exceptions import FileCreateError

from groundlex._errors import InputError
from groundlex._jobs.cache import scratch
from groundlex._tables.workbook import Cells, is_error

_MAX_ROWS, _MAX_CELL = 1_048_575, 32_767
_IN_MEMORY = 2_000_000  # Cells, of about 150 bytes each. More go through the disk.
_USUAL_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}
_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")


def excel(header: Sequence[str], frame: pl.DataFrame, cells: Cells | None) -> bytes:
    """Return the file. ``cells`` stand in for the frame's first columns."""
    texts = [column for column in frame if column.dtype == pl.String]
    if frame.height > _MAX_ROWS or any((c.str.len_chars() > _MAX_CELL).any() for c in texts):
        raise InputError(
            f"Excel holds at most {_MAX_ROWS:,} rows, and {_MAX_CELL:,} characters in a cell. "
            "Use --format csv."
        )
    if frame.height * frame.width <= _IN_MEMORY:
        return _workbook(header, frame, cells, {"in_memory": True})
    with scratch() as folder:
        try:
            return _workbook(header, frame, cells, {"constant_memory": True, "tmpdir": str(folder)})
        except FileCreateError as error:
            raise error.args[0] from None  # The system's own error, which scratch explains.


def _workbook(
    header: Sequence[str], frame: pl.DataFrame, cells: Cells | None, options: dict[str, Any]
) -> bytes:
    options = options | {"nan_inf_to_errors": True, "remove_timezone": True}
    with Workbook(file := BytesIO(), options) as book:
        sheet = book.add_worksheet("groundlex")
        style = cache(lambda shown: book.add_format({"num_format": shown}) if shown else None)
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, frame.width - 1, 14)
        bold = book.add_format({"bold": True})
        for place, name in enumerate(header):
            sheet.write_string(0, place, name, bold)
        theirs = cells.with_formats() if cells else repeat([], frame.height)
        for line, (users, row) in enumerate(zip(theirs, frame.iter_rows(), strict=True), 1):
            ours = zip(row[len(users) :], repeat(None))
            for place, (value, shown) in enumerate([*users, *ours]):
                if value is not None and value != "":
                    shown = shown or _USUAL_FORMATS.get(type(value))
                    _write(sheet, line, place, value, style(shown))
    return file.getvalue()


def _write(sheet: Any, line: int, place: int, value: Any, style: Any) -> None:
    if isinstance(value, str):  # Left to itself, XlsxWriter makes formulas and links of some.
        sheet.write_string(line, place, value, style)
    elif not is_error(value):
        sheet.write(line, place, value, style)
    elif value.value in _ERRORS:  # XlsxWriter can write an error only as a constant formula.
        sheet.write_formula(line, place, value.value, style, value.value)
    else:
        sheet.write_string(line, place, value.value, style)
