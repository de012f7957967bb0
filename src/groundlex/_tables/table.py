"""The one reader of users' tables: stimuli, ratings and norms."""

from __future__ import annotations

import csv
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

import polars as pl

from groundlex._errors import InputError
from groundlex._jobs.progress import notice
from groundlex._store import PathLike
from groundlex._tables import cells, header
from groundlex._tables.header import Column

if TYPE_CHECKING:
    import pandas

TableLike: TypeAlias = "PathLike | pl.DataFrame | pandas.DataFrame | Sequence[Any] | Table"
"""A file, a Polars or pandas frame, or a list of rows (tuples or dictionaries)."""

MAX_COLUMNS = 16_384  # As in Excel.
_TOP = 50  # The header is looked for in this many rows.


@dataclass(frozen=True)
class Table:
    """A user's rows, unchanged, and which of their columns play which role."""

    name: str
    frame: pl.DataFrame
    lines: pl.Series
    roles: dict[str, str]
    decimal_comma: bool = False

    def words(self, role: str) -> pl.Series:
        """Return a column as trimmed text. An empty cell, or an absent column, gives nulls."""
        if role not in self.roles:
            return pl.repeat(None, self.frame.height, dtype=pl.String, eager=True).alias(role)
        words = self.frame[self.roles[role]].cast(pl.String).str.strip_chars()
        return words.replace("", None).alias(role)

    def numbers(self, column: str) -> pl.Series:
        """Return a column (by role or name) as numbers, however its decimals are marked."""
        series = self.frame[self.roles.get(column, column)]
        if series.dtype.is_numeric() or series.dtype == pl.Boolean:
            return series.cast(pl.Float64).fill_nan(None)
        typed = series.cast(pl.String).str.strip_chars()
        text = typed.str.replace("−", "-").str.replace_all(r"(\d)[\s'’](\d{3})", "$1$2")
        text = text.set(text.str.to_lowercase().is_in(header.NO_VALUE).fill_null(True), None)
        group = self._thousands_mark(text)
        text = text.str.replace_all(group, "", literal=True) if group else text
        numbers = text.str.replace(",", ".").cast(pl.Float64, strict=False)
        self.refuse(
            text.is_not_null() & ~numbers.is_finite().fill_null(False),
            typed,
            f'"{{}}" in the column {series.name} is not a number. Correct it, or leave it empty.',
        )
        return numbers

    def refuse(self, bad: pl.Series, values: pl.Series, message: str) -> None:
        """Raise for the first bad row, with its value in place of ``{}`` in the message."""
        if bad.any():
            row = bad.arg_true()[0]
            cause = message.replace("{}", str(values[row])[:80], 1)
            raise InputError(f"{self.name}, line {self.lines[row]}: {cause}")

    def extended(self, added: pl.DataFrame) -> pl.DataFrame:
        """Return the user's columns, then ours; ours give way where a name clashes."""
        taken = {header.plain(name) for name in self.frame.columns}
        names = {}
        for ours in added.columns:
            name = ours
            while header.plain(name) in taken:
                name = f"groundlex_{name}"
            if name != ours:
                notice(f'{self.name} already has a column "{ours}"; ours is "{name}".')
            names[ours] = name
        return self.frame.hstack(added.rename(names))

    def _thousands_mark(self, text: pl.Series) -> str | None:
        for mark, other in (",.", ".,"):
            marked = text.str.contains(mark, literal=True)
            grouped = text.str.contains(rf"^[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+(\{other}\d+)?$")
            if not marked.any() or not (grouped == marked).all():
                continue
            if text.str.contains(rf"\{mark}.*\{mark}|\{other}").any():
                return mark
            # All of them 1,234: a wrong guess would at worst change the unit. Beside 987, it
            # would change the order.
            if (mark == ",") != self.decimal_comma and text.str.contains(r"^[-+]?\d{2,3}$").any():
                self.refuse(
                    marked,
                    text,
                    f'"{{}}" in the column {text.name} may have a decimal mark or a thousands '
                    "mark. Save the numbers without thousands marks, and with a decimal point.",
                )
        return None


def read_table(
    source: TableLike, columns: Sequence[Column], names: Mapping[str, str | None] | None = None
) -> Table:
    """Read a table as a person saved it, and find these columns in it."""
    columns = header.with_names(columns, names)
    if isinstance(source, Table):
        return _with_roles(source.name, source.frame, source.lines, columns, source.decimal_comma)
    if not isinstance(source, str | os.PathLike):
        return _from_frame("The table", _as_frame(source, columns), columns)
    file = os.fspath(source)
    return parse_table(cells.load(file), file, columns)


def parse_table(content: cells.Content, file: str, columns: Sequence[Column]) -> Table:
    """Find the table in what ``cells.unpack`` made of a file."""
    if isinstance(content, pl.DataFrame):
        return _from_frame(file, content, columns)
    if isinstance(content, str):
        separator = _separator(content, columns)
        sheets = [cells.split(content, separator, file)]
    else:
        separator, sheets = "", content
    sheets = [rows for sheet in sheets if (rows := _without_empty_rows(sheet)).height]
    if not sheets:
        raise InputError(f"{file} is empty.")
    for rows in sheets:
        if (at := _header_row(rows[:_TOP], columns)) is not None:
            if at:
                notice(f"{file}: the table begins with its header, in line {rows['line'][at]}.")
            frame = _under_header(rows[at:], file)
            return _with_roles(file, frame, rows["line"][at + 1 :], columns, separator == ";")
    rows = sheets[0]
    frame = _spread(rows, file)
    if (places := header.by_content(frame, columns)) is None:
        top = rows["cells"][:_TOP].to_list()
        likeliest = max(top, key=lambda row: (len(header.match(row, columns)), len(row)))
        raise header.missing(file, likeliest, columns)
    frame = frame.rename({frame.columns[at]: role for role, at in places.items()})
    if frame.width > 1:
        notice(f"{file} has no header that is known; its columns are {', '.join(frame.columns)}.")
    return Table(file, frame, rows["line"], {role: role for role in places}, separator == ";")


def _without_empty_rows(rows: pl.DataFrame) -> pl.DataFrame:
    doubtful = rows.filter(pl.col("cells").list.first().str.strip_chars_start() == "")
    empty = doubtful.filter(pl.col("cells").list.join("").str.strip_chars() == "")
    return rows.filter(~pl.col("line").is_in(empty["line"].implode()))


def _header_row(top: pl.DataFrame, columns: Sequence[Column]) -> int | None:
    """Return the header's place. Rows above it are a title, so they must not look like data.

    A list of words may well hold the word "word".
    """
    filled = [[cell for cell in row if cell.strip()] for row in top["cells"].to_list()]
    for at, row in enumerate(top["cells"].to_list()):
        if header.is_header(row, columns):
            titled = any(
                len(one) != len(filled[at]) or len("".join(one).split()) > 3 for one in filled[:at]
            )
            return at if at == 0 or titled or top["line"][at] > top["line"][at - 1] + 1 else None
    return None


def _separator(text: str, columns: Sequence[Column]) -> str:
    """Return the separator that makes a header of some row, or else the likeliest one."""
    top = [line for line in text[:200_000].split("\n") if line.strip()][:_TOP]

    def headers() -> Iterator[tuple[int, str]]:
        for separator in cells.SEPARATORS:
            for line in top:
                row = next(csv.reader([line[: cells.MAX_CELL]], delimiter=separator))
                if header.is_header(row, columns):
                    yield len(row), separator

    best = max(headers(), key=lambda found: found[0], default=None)
    return best[1] if best else cells.guess_separator("\n".join(top)[:10_000])


def _spread(rows: pl.DataFrame, file: str) -> pl.DataFrame:
    """Give each place in the rows a column, and drop the columns that hold nothing."""
    width = rows.select(pl.col("cells").list.len().max()).item()
    if width > MAX_COLUMNS:
        raise InputError(f"{file} has a row of {width:,} cells; the limit is {MAX_COLUMNS:,}.")
    frame = rows.select(
        pl.col("cells").list.get(at, null_on_oob=True).fill_null("").alias(f"column_{at + 1}")
        for at in range(width)
    )
    return frame.select(column.name for column in frame if column.str.contains(r"\S").any())


def _under_header(rows: pl.DataFrame, file: str) -> pl.DataFrame:
    width = len(rows["cells"][0])
    longer = rows.filter(pl.col("cells").list.len() > width)
    spilled = longer.filter(pl.col("cells").list.slice(width).list.join("").str.contains(r"\S"))
    if spilled.height:
        line, row = spilled.row(0)
        raise InputError(
            f"{file}, line {line}: {len(row)} cells, but the header has {width}. "
            "Put quotation marks round a cell that holds the separator, or name the extra column."
        )
    frame = _spread(rows, file)
    names: list[str] = []
    for name in frame.row(0):
        while name in names:
            name += "_again"
        names.append(name)
    return frame[1:].rename(dict(zip(frame.columns, names, strict=True)))


def _as_frame(source: Any, columns: Sequence[Column]) -> pl.DataFrame:
    if isinstance(source, pl.DataFrame):
        return source
    if hasattr(source, "iloc"):
        return pl.DataFrame(pl.from_pandas(source))
    rows = [(row,) if isinstance(row, str) else row for row in source]
    if rows and isinstance(rows[0], Mapping):
        return pl.DataFrame(rows, infer_schema_length=None)
    width = len(rows[0]) if rows else sum(column.required for column in columns)
    if width > len(columns) or any(len(row) != width for row in rows):
        roles = ", ".join(column.role for column in columns)
        raise InputError(f"The rows must be equally long, and hold in this order: {roles}.")
    schema = [column.role for column in columns[:width]]
    return pl.DataFrame(rows, schema=schema, orient="row", infer_schema_length=None)


def _from_frame(name: str, frame: pl.DataFrame, columns: Sequence[Column]) -> Table:
    return _with_roles(name, frame, pl.int_range(1, frame.height + 1, eager=True), columns, False)


def _with_roles(
    name: str, frame: pl.DataFrame, lines: pl.Series, columns: Sequence[Column], comma: bool
) -> Table:
    if not header.is_header(frame.columns, columns):
        raise header.missing(name, frame.columns, columns)
    roles = {}
    for role, places in header.match(frame.columns, columns).items():
        roles[role] = frame.columns[places[0]]
        if len(places) > 1 or f"{roles[role]}_again" in frame.columns:
            raise InputError(f'{name} has two columns named "{roles[role]}". Rename one.')
    return Table(name, frame, lines, roles, comma)
