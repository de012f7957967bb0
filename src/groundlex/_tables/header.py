"""Recognising which row is the header, and which column is which."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import polars as pl

from groundlex._errors import ChoiceError, InputError, listed

_DOCUMENTED = 2  # A column's role and its first alias are the names that the manual gives.
_TITLES = 3  # Lines that may stand above the header of a list of sentences.
_WORDS = re.compile(r"[^\W\d_]+(?:[-'’ ][^\W\d_]+)*")


class MissingColumnError(ChoiceError):
    """No column has a name that a command looks for."""


@dataclass(frozen=True)
class Column:
    """A column that a command looks for.

    In a table without a header, ``pattern`` tells it from a column of words, and ``part_of``
    names the role whose words must hold its own. Cells of prose may hold commas.
    """

    role: str
    aliases: tuple[str, ...] = ()
    required: bool = True
    pattern: str | None = None
    part_of: str | None = None
    is_prose: bool = False
    chosen: str | None = None
    ignored: frozenset[str] = frozenset()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.chosen,) if self.chosen else (self.role, *self.aliases)

    @cached_property
    def plain_names(self) -> tuple[str, ...]:
        return tuple(map(plain, self.names))

    @property
    def option(self) -> str:
        return f"--{self.role.replace('_', '-')}-column"


@dataclass(frozen=True)
class Choices:
    """What the user says about a table: its sheet, each role's column, and columns to leave be."""

    columns: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None
    ignored: tuple[str, ...] = ()
    sheet_option: str = "--sheet"

    @classmethod
    def of(
        cls,
        columns: Mapping[str, str | None] | None = None,
        sheet: str | None = None,
        ignore_columns: str | Iterable[str] = (),
    ) -> Self:
        """Take a query's arguments. The role ``word`` is that of the norms, and is left out."""
        named = {role: name for role, name in (columns or {}).items() if name and role != "word"}
        ignored = [ignore_columns] if isinstance(ignore_columns, str) else ignore_columns
        return cls(named, sheet, tuple(ignored))

    def applied(self, columns: Sequence[Column]) -> list[Column]:
        """Return the columns under the user's names. A column that the user names must be there."""
        roles = [column.role for column in columns]
        if unknown := self.columns.keys() - set(roles):
            raise InputError(f'No column has the role "{min(unknown)}". Use {listed(roles)}.')
        taken = frozenset(map(plain, (*self.ignored, *self.columns.values())))
        return [
            replace(column, chosen=self.columns[column.role], required=True)
            if column.role in self.columns
            else replace(column, ignored=taken)
            for column in columns
        ]


def plain(name: str) -> str:
    """Reduce a column's name to what matters: *Head Rating* is ``head_rating``."""
    return re.sub(r"[\W_]+", "_", name.casefold()).strip("_")


def named(cells: Sequence[str]) -> list[str]:
    """Give a column whose header is empty a name by its place, so that an option can name it."""
    return [cell if cell.strip() else f"column_{place}" for place, cell in enumerate(cells, 1)]


def candidates(cells: Sequence[str], columns: Sequence[Column]) -> dict[str, dict[int, int]]:
    """Return, for each role that this row names, the rank of the name in each place that does."""
    names = list(map(plain, named(cells)))
    found = {}
    for column in columns:
        ranks = {}
        for rank, wanted in enumerate(column.plain_names):
            spellings = (wanted,) if column.chosen else (wanted, f"{wanted}s")
            for place, name in enumerate(names):
                if name in spellings and name not in column.ignored:
                    ranks[place] = rank + (name != wanted) * _DOCUMENTED
        if ranks:
            found[column.role] = ranks
    return found


def is_header(cells: Sequence[str], columns: Sequence[Column]) -> bool:
    found = candidates(cells, columns)
    return bool(found) and all(column.role in found for column in columns if column.required)


def roles_in(file: str, names: Sequence[str], columns: Sequence[Column]) -> dict[str, str]:
    """Return the name of each role's column, or refuse where it is missing or in doubt.

    Of several columns that fit a role, the manual's name wins, if its partners are there too:
    in ``verb, noun, head``, the head may well be something else.
    """
    if not is_header(names, columns):
        raise missing(file, names, columns)
    found, roles = candidates(names, columns), {}
    words = [found[one.role].values() for one in columns if one.required and not one.pattern]
    complete = [rank for rank in range(_DOCUMENTED) if all(rank in ranks for ranks in words)]
    for column in columns:
        ranks = found.get(column.role, {})
        winning = complete[:1] if column.required and not column.pattern else [0]
        places = [place for place, rank in ranks.items() if rank in winning] or list(ranks)
        if len(places) > 1 or (places and f"{names[places[0]]}_again" in names):
            fitting = list(dict.fromkeys(f'"{names[place]}"' for place in places))
            if len({plain(name) for name in fitting}) == 1:
                raise InputError(f"{file} has two columns named {fitting[0]}. Rename one.")
            raise ChoiceError(
                f"{file}: the {column.role} may be in the column {listed(fitting)}.",
                f"Name the right one with {column.option}.",
            )
        if places:
            roles[column.role] = names[places[0]]
    return roles


def header_row(top: pl.DataFrame, columns: Sequence[Column], file: str) -> int | None:
    """Return the header's place among these rows. No row above it may look like an item."""
    rows = [[cell.strip() for cell in row] for row in top["cells"].to_list()]
    header = next((header for header, row in enumerate(rows) if is_header(row, columns)), None)
    if header is None:
        return None
    found = candidates(rows[header], columns)
    needed = [min(found[column.role]) for column in columns if column.required]
    items = [above for above in range(header) if _is_item(rows[above], rows[header], needed)]
    if not items or (columns[0].is_prose and _filled(rows[header]) == 1 and header < _TITLES):
        return header
    if _filled(rows[header]) == 1:  # A list of words may well hold the word "word".
        spaced = header == 1 and top["line"][1] > top["line"][0] + 1
        return header if spaced and _is_titled_list(["".join(row) for row in rows]) else None
    raise InputError(
        f"{file}, line {top['line'][header]}: this looks like the header, but line "
        f"{top['line'][items[0]]} above it looks like an item. Move the header to the top."
    )


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _is_item(row: Sequence[str], header: Sequence[str], needed: Sequence[int]) -> bool:
    """Tell an item from a title, which fills few cells, has figures or signs, or is a sentence."""
    if 2 * _filled(row) <= _filled(header) or max(needed, default=0) >= len(row):
        return False
    words = [row[place] for place in needed if not row[place].replace(".", "").isdecimal()]
    return bool(words) and all(
        _WORDS.fullmatch(cell) and (len(cell.split()) <= 3 or cell[0].islower()) for cell in words
    )


def _is_titled_list(lines: Sequence[str]) -> bool:
    title, header, *items = lines
    stands_out = title[0].isupper() and not any(item[0].isupper() for item in items)
    return stands_out and (header[0].isupper() or " " in title)


def missing(file: str, cells: Sequence[str], columns: Sequence[Column]) -> InputError:
    found = candidates(cells, columns)
    absent = [c for c in columns if c.required and c.role not in found] or columns[:1]
    names = listed(f'"{name}"' for name in absent[0].names[:3])
    seen = ", ".join(cell.strip()[:30] for cell in named(cells)[:12])
    options = listed((column.option for column in absent), "and")
    if len(cells) == 1 and len(cells[0].split()) > 1 and sum(c.required for c in columns) > 1:
        return InputError(
            f"{file} has only one column; it begins with: {seen}. "
            "Give each word a column: in a text file, part them with tabs, commas or semicolons."
        )
    return MissingColumnError(
        f"{file} has no column {names}; it begins with: {seen}.",
        f"Give the column that name in a header row, or name yours with {options}.",
    )
