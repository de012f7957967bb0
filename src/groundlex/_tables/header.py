"""Recognising which row is the header, and which column is which."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import polars as pl

from groundlex._errors import InputError, listed

NUMBER = r"[-+−]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?"
NO_VALUE = ("", "na", "n/a", "nan", "null", "none", "-", ".", "#n/a")


@dataclass(frozen=True)
class Column:
    """A column that a command looks for.

    ``pattern`` tells it from a column of words in a table that has no header.
    """

    role: str
    aliases: tuple[str, ...] = ()
    required: bool = True
    pattern: str | None = None
    chosen: str | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return (self.chosen,) if self.chosen else (self.role, *self.aliases)


def with_names(columns: Sequence[Column], names: Mapping[str, str | None] | None) -> list[Column]:
    """Apply the user's own column names. A column that the user names must be there."""
    names = {role: name for role, name in (names or {}).items() if name}
    roles = [column.role for column in columns]
    if unknown := names.keys() - set(roles):
        raise InputError(f'No column has the role "{min(unknown)}". Use {listed(roles)}.')
    return [
        replace(column, chosen=names[column.role], required=True)
        if column.role in names
        else column
        for column in columns
    ]


def plain(name: str) -> str:
    """Reduce a column's name to what matters: *Head Rating* is ``head_rating``."""
    return re.sub(r"[\W_]+", "_", name.casefold()).strip("_")


def match(cells: Sequence[str], columns: Sequence[Column]) -> dict[str, list[int]]:
    """Return, for each role that this row names, the places that name it."""
    names = [plain(cell) for cell in cells]
    taken = {plain(column.chosen) for column in columns if column.chosen}
    found = {}
    for column in columns:
        for wanted in map(plain, column.names):
            if wanted in names and (column.chosen or wanted not in taken):
                found[column.role] = [at for at, name in enumerate(names) if name == wanted]
                break
    return found


def is_header(cells: Sequence[str], columns: Sequence[Column]) -> bool:
    found = match(cells, columns)
    return bool(found) and all(column.role in found for column in columns if column.required)


def by_content(frame: pl.DataFrame, columns: Sequence[Column]) -> dict[str, int] | None:
    """Place the columns of a table without a header, if there is only one way to."""
    if any(column.chosen for column in columns) or match(frame.row(0), columns):
        return None
    patterns = [column.pattern for column in columns if column.pattern] + [NUMBER]
    kinds: dict[str | None, list[int]] = {}
    for at, series in enumerate(frame.head(1000)):
        cells = series.str.strip_chars().str.to_lowercase()
        given = ~cells.is_in(NO_VALUE)
        kind = None
        for pattern in patterns:
            fits = cells.str.contains(f"^(?:{pattern})$")
            if fits.any() and (fits | ~given)[1:].all():
                if given[0] and not fits[0]:
                    return None  # A word above numbers: this is a header, with other names.
                kind = kind or pattern
        kinds.setdefault(kind, []).append(at)
    places: dict[str, int] = {}
    for kind in {None, *(column.pattern for column in columns)}:
        wanted, found = [c for c in columns if c.pattern == kind], kinds.get(kind, [])
        if len(found) != len(wanted):
            wanted = [column for column in wanted if column.required]
        if len(found) != len(wanted):
            return None
        places |= {column.role: at for column, at in zip(wanted, found, strict=True)}
    return places


def missing(file: str, cells: Sequence[str], columns: Sequence[Column]) -> InputError:
    found = match(cells, columns)
    column = next((c for c in columns if c.required and c.role not in found), columns[0])
    names = listed(f'"{name}"' for name in column.names[:3])
    seen = ", ".join(cell.strip()[:30] for cell in cells[:12])
    option = column.role.replace("_", "-")
    return InputError(
        f"{file} has no column {names}; it begins with: {seen}. "
        f"Give the column that name in a header row, or name it with --{option}-column."
    )
