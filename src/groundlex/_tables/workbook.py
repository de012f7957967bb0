"""A user's workbook: its visible sheets as text, and each cell with its own type."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import cached_property
from typing import Any, Self
lazy from zipfile import BadZipFile

import polars as pl
lazy import openpyxl
lazy from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from groundlex._errors import InputError, listed

_LARGEST_WHOLE = 2**53  # Past it, a float no longer holds every whole number.


class Workbook:
    def __init__(self, data: bytes, file: str) -> None:
        self.data, self.file = data, file
        with _explained(file):
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))

    def sheets(self, chosen: str | None) -> list[Sheet]:
        """Return the sheet that the user chose, or else all. A hidden one is never read."""
        names = [
            sheet.name
            for sheet in self._book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
        if chosen is not None:
            wanted = [name for name in names if name.strip().lower() == chosen.strip().lower()]
            if not wanted:
                raise InputError(
                    f'{self.file} has no visible sheet "{chosen}". Use {listed(names or ["none"])}.'
                )
            names = wanted
        with _explained(self.file):
            return [Sheet(self, name, self._values(name)) for name in names]

    def _values(self, name: str) -> list[list[Any]]:
        sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        with suppress(MergedCellsNotSupported):
            # A cell that is merged downwards stands for each of its rows, as pandas writes groups.
            for (top, left), (bottom, _) in sheet.merged_cell_ranges:
                for row in rows[top + 1 : bottom + 1]:
                    row[left : left + 1] = rows[top][left : left + 1]
        return rows


@contextmanager
def _explained(file: str) -> Iterator[None]:
    try:
        yield
    except (CalamineError, OSError, ValueError) as error:
        raise InputError(
            f"{file} is not a spreadsheet that can be read ({error}). Save it as .xlsx or CSV."
        ) from error


@dataclass(frozen=True, eq=False)
class Sheet:
    book: Workbook
    name: str
    values: list[list[Any]]

    @cached_property
    def rows(self) -> pl.DataFrame:
        """The ``line`` and the ``cells`` of each row, as text."""
        columns = [
            pl.Series(str(place), [_text(value) for value in column], pl.String)
            for place, column in enumerate(zip(*self.values, strict=True))
        ]
        frame = pl.DataFrame(columns or [pl.Series("0", [], pl.String)])
        return frame.select(cells=pl.concat_list(pl.all())).with_row_index("line", 1)

    def number_formats(self) -> list[list[str | None]]:
        """Return how each cell is shown (000, 25%, 01/03/2024). Only ``.xlsx`` files tell."""
        try:
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(io.BytesIO(self.book.data), read_only=True)
                (sheet := book[self.name]).reset_dimensions()
                return [[cell.number_format for cell in row] for row in sheet.iter_rows()]
        except BadZipFile, OSError, KeyError, ValueError, TypeError:
            return []


@dataclass(frozen=True, eq=False)
class Cells:
    """The part of a sheet that a table came from: its rows by line, and its columns by place."""

    sheet: Sheet
    lines: Sequence[int]
    places: Sequence[int]

    def __getitem__(self, rows: slice) -> Self:
        return replace(self, lines=self.lines[rows])

    def typed(self, texts: pl.DataFrame) -> pl.DataFrame:
        """Give each column the type that its cells share. A mixed column stays text."""
        rows = [self.sheet.values[line - 1] for line in self.lines]
        return pl.DataFrame(
            _typed([row[place] for row in rows], column)
            for place, column in zip(self.places, texts, strict=True)
        )

    def with_formats(self) -> Iterator[list[tuple[Any, str | None]]]:
        """Yield each row as the value and the number format of each cell."""
        formats = self.sheet.number_formats()
        for line in self.lines:
            values = self.sheet.values[line - 1]
            shown = dict(enumerate(formats[line - 1])) if line <= len(formats) else {}
            yield [(values[place], shown.get(place)) for place in self.places]


def is_error(value: object) -> bool:
    """Say whether a cell holds an error such as #DIV/0!, whose text is its ``value``."""
    return type(value).__name__ == "CellError"


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and _is_whole(value):
        return str(int(value))
    return str(value.value if is_error(value) else value)


def _is_whole(number: float) -> bool:
    return abs(number) < _LARGEST_WHOLE and number % 1 == 0


def _typed(cells: list[Any], texts: pl.Series) -> pl.Series:
    values = [None if cell == "" else cell for cell in cells]
    given = [value for value in values if value is not None]
    kinds = set(map(type, given))
    if kinds and kinds <= {int, float}:
        numbers = pl.Series(texts.name, values, pl.Float64, strict=False)
        return numbers.cast(pl.Int64) if all(map(_is_whole, given)) else numbers
    if kinds == {date, datetime}:
        values = [datetime.combine(one, time()) if type(one) is date else one for one in values]
    elif len(kinds) != 1 or kinds == {str} or is_error(given[0]):
        return texts
    return pl.Series(texts.name, values)
