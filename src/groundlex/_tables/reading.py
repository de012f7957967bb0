"""The one reader of users' tables: stimuli, ratings, norms and lists of words."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl
lazy import pandas

from groundlex._errors import ChoiceError, InputError, listed
from groundlex._jobs.progress import notice
from groundlex._outputs import Inputs, PathLike, inputs_of
from groundlex._streams import open_binary
from groundlex._tables import cells, delimited, header, headerless
from groundlex._tables.excel import MAIN_SHEET
from groundlex._tables.header import Choices, Column
from groundlex._tables.layout import flat
from groundlex._tables.table import IN_MEMORY, Table
from groundlex._tables.workbook import Cells, Sheet, Workbook
from groundlex._tables.writers import Origin

type TableLike = PathLike | pl.DataFrame | pandas.DataFrame | Sequence[Any] | Upload | Opened
"""A file, a Polars or pandas frame, or a list of rows (tuples or dictionaries)."""

MAX_COLUMNS = 16_384  # As in Excel.
_TOP = 50  # The header is looked for in this many rows.
_SHORT_CELL = 30  # Characters.
_NO_PUNCTUATION = re.compile(r"""(?<!\d)[,;|][^\s"”'’]|\d[,;|][^\s\d]""")  # A separator, then.


@dataclass(frozen=True)
class Upload:
    """A file's bytes, without the file."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Opened:
    """A file's content, in which a table can be sought more than once. A pipe is read only once."""

    name: str
    content: cells.Content
    inputs: Inputs = ()


def opened(source: TableLike) -> TableLike:
    if isinstance(source, Upload):
        return Opened(source.name, cells.unpack(source.data, source.name))
    if not isinstance(source, str | os.PathLike):
        return source
    with open_binary(file := os.fspath(source)) as stream:
        return Opened(file, cells.unpack(stream.read(), file), inputs_of(file))


def read_table(
    source: TableLike, columns: Sequence[Column], choices: Choices | None = None
) -> Table:
    """Read a table as a person saved it, and find these columns in it."""
    if not isinstance(file := opened(source), Opened):
        file = Opened(IN_MEMORY, _as_frame(source, columns))
    table = parse_table(file.content, file.name, columns, choices or Choices())
    return replace(table, inputs=file.inputs)


def parse_table(
    content: cells.Content, file: str, columns: Sequence[Column], choices: Choices
) -> Table:
    """Find the table in what ``cells.unpack`` made of a file."""
    wanted = choices.applied(columns)
    if isinstance(content, Workbook):
        table = _from_workbook(content, wanted, choices)
    elif choices.sheet is not None:
        raise InputError(f"{file} is not a workbook.", f"Leave out {choices.sheet_option}.")
    elif isinstance(content, str):
        table = _from_text(content, file, wanted)
    else:
        lines = pl.int_range(1, content.height + 1, eager=True)
        table = Table(file, content, lines, header.roles_in(file, content.columns, wanted))
    return replace(table, ignored=_ignored(table, choices))


class Glance(NamedTuple):
    sheets: list[str]
    sheet: str | None
    rows: list[list[str]]
    """The first ones, from the likeliest header on."""


def glance(upload: Upload, sheet: str | None) -> Glance:
    """Look into a file. Unless a ``sheet`` is named, the one that is most like a table is taken."""
    content, sheets = cells.unpack(upload.data, upload.name), []
    if isinstance(content, pl.DataFrame):
        top_rows = flat(content[:_TOP]).cast(pl.String).fill_null("").rows()
        return Glance([], None, [content.columns, *map(list, top_rows)])
    if isinstance(content, Workbook):
        filled = {one.name: one.rows for one in content.sheets(None) if one.values}
        if sheet not in (sheets := list(filled)):
            sheet = max(
                filled, key=lambda name: (name == MAIN_SHEET, _size(filled[name])), default=None
            )
        rows = filled.get(sheet or "")
    else:
        top = "\n".join(content[:200_000].split("\n")[:_TOP])
        counts = {one: sum(one in line for line in top.split("\n")) for one in delimited.SEPARATORS}
        rows = delimited.split(content, max(counts, key=counts.__getitem__), upload.name)
    found = [] if rows is None else _without_empty_rows(rows)["cells"][:_TOP].to_list()
    if not found:
        raise InputError(f"{upload.name} is empty.")
    widths = [sum(bool(cell.strip()) for cell in row) for row in found]
    start = next(at for at, width in enumerate(widths) if 2 * width > max(widths))
    return Glance(sheets, sheet, [header.named(found[start]), *found[start + 1 :]])


def _size(rows: pl.DataFrame) -> int:
    """Count the short cells near the top. Notes have few, and long ones."""
    return sum(
        0 < len(cell) <= _SHORT_CELL for row in rows["cells"][:_TOP].to_list() for cell in row
    )


def with_roles(table: Table, columns: Sequence[Column], choices: Choices) -> Table:
    """Look for other columns in a table that has been read."""
    roles = header.roles_in(table.name, table.frame.columns, choices.applied(columns))
    return replace(table, roles=roles, ignored=_ignored(table, choices))


def _ignored(table: Table, choices: Choices) -> tuple[str, ...]:
    names = {header.plain(name): name for name in table.frame.columns}
    for name in choices.ignored:
        if header.plain(name) not in names:
            raise InputError(
                f'{table.name} has no column "{name}" to leave alone. '
                f"It has: {', '.join(table.frame.columns[:12])}."
            )
    return tuple(names[header.plain(name)] for name in choices.ignored)


def _from_text(text: str, file: str, columns: Sequence[Column]) -> Table:
    top = [line for line in text[:200_000].split("\n") if line.strip()][:_TOP]
    found = delimited.widest(delimited.headers(top, lambda names: header.is_header(names, columns)))
    if found:
        separator = found.separator
    elif columns[0].is_prose and not any(map(_NO_PUNCTUATION.search, top)):
        separator = "\t"
    else:
        separator = delimited.guess_separator("\n".join(top)[:10_000])
    rows = _without_empty_rows(delimited.split(text, separator, file))
    table, _ = _from_rows(rows, file, columns)
    origin = replace(table.origin, text_columns=table.frame.width)
    return replace(table, decimal_comma=separator == ";", origin=origin)


def _from_workbook(book: Workbook, columns: Sequence[Column], choices: Choices) -> Table:
    sheet = _only_sheet(book, columns, choices)
    name = f'{book.file}, sheet "{sheet.name}"'
    table, places = _from_rows(_without_empty_rows(sheet.rows), name, columns)
    if places is None:
        return table
    original = Cells(sheet, table.lines.to_list(), places)
    return replace(
        table, frame=original.typed(table.frame), origin=replace(table.origin, cells=original)
    )


def _only_sheet(book: Workbook, columns: Sequence[Column], choices: Choices) -> Sheet:
    """Return the one sheet that has the table, or refuse to choose among several."""
    tops = {sheet: _without_empty_rows(sheet.rows)[:_TOP] for sheet in book.sheets(choices.sheet)}
    filled = [sheet for sheet, top in tops.items() if top.height]
    if not filled:
        raise InputError(f"{book.file} is empty, or its table is on a hidden sheet.")
    fitting = [
        sheet
        for sheet in filled
        if any(header.is_header(row, columns) for row in tops[sheet]["cells"].to_list())
    ]
    if fitting and fitting[0].name == MAIN_SHEET:  # The others only accompany it.
        return fitting[0]
    if len(possible := fitting or filled) > 1:
        names = listed(f'"{sheet.name}"' for sheet in possible)
        raise ChoiceError(
            f"{book.file}: the table may be on the sheet {names}.",
            f"Choose one with {choices.sheet_option}.",
        )
    return possible[0]


def _from_rows(
    rows: pl.DataFrame, file: str, columns: Sequence[Column]
) -> tuple[Table, list[int] | None]:
    """Return the table, and the place in the rows of each of its columns, if it has one."""
    if rows.is_empty():
        raise InputError(f"{file} is empty.")
    above = header.header_row(rows[:_TOP], columns, file)
    if above is None or rows.height == 1:
        return _without_header(rows, file, columns)
    if above == rows.height - 1:
        raise InputError(f"{file} has no rows under its header, in line {rows['line'][above]}.")
    if above:
        notice(f"{file}: the table begins with its header, in line {rows['line'][above]}.")
    frame, places = _spread(_as_wide_as_header(rows[above:], file), file)
    typed = frame.row(0)
    names = _distinct(typed, frame.columns)
    frame = frame[1:].rename(dict(zip(frame.columns, names, strict=True)))
    roles = header.roles_in(file, names, columns)
    return Table(file, frame, rows["line"][above + 1 :], roles, origin=Origin(typed)), places


def _without_header(
    rows: pl.DataFrame, file: str, columns: Sequence[Column]
) -> tuple[Table, list[int] | None]:
    frame, places = _spread(rows, file)
    if (found := headerless.places_by_content(frame, columns)) is not None:
        frame = frame.rename({frame.columns[place]: role for role, place in found.items()})
        roles = {role: role for role in found}
        return Table(file, frame, rows["line"], roles, headerless=True), places
    if rows.height == 1 and header.is_header(frame.row(0), columns):
        raise InputError(f"{file} has no rows under its header.")
    if (words := headerless.as_list(frame, columns)) is not None:
        lines = pl.repeat(rows["line"][0], words.height, eager=True)
        return Table(
            file, words, lines, {words.columns[0]: words.columns[0]}, headerless=True
        ), None
    top = rows["cells"][:_TOP].to_list()
    likeliest = max(top, key=lambda row: (len(header.candidates(row, columns)), len(row)))
    raise header.missing(file, likeliest, columns)


def _without_empty_rows(rows: pl.DataFrame) -> pl.DataFrame:
    doubtful = rows.filter(pl.col("cells").list.first().str.strip_chars_start() == "")
    empty = doubtful.filter(pl.col("cells").list.join("").str.strip_chars() == "")
    return rows.filter(~pl.col("line").is_in(empty["line"].implode()))


def _spread(rows: pl.DataFrame, file: str) -> tuple[pl.DataFrame, list[int]]:
    """Give a column to each place in the rows that holds anything, and return those places."""
    width = rows.select(pl.col("cells").list.len().max()).item()
    if width > MAX_COLUMNS:
        raise InputError(f"{file} has a row of {width:,} cells; the limit is {MAX_COLUMNS:,}.")
    frame = rows.select(
        pl.col("cells").list.get(place, null_on_oob=True).fill_null("").alias(f"column_{place + 1}")
        for place in range(width)
    )
    places = [place for place, column in enumerate(frame) if column.str.contains(r"\S").any()]
    return frame[:, places], places


def _as_wide_as_header(rows: pl.DataFrame, file: str) -> pl.DataFrame:
    """Return the header and the rows under it, or refuse a row that has cells beyond it."""
    cells, width = pl.col("cells"), len(rows["cells"][0])
    if len(rows["cells"][1]) == width + 1:
        number = pl.int_range(1, pl.len() + 1).cast(pl.String)
        numbered = (cells.list.first() == number) & (cells.list.len() == width + 1)
        if rows[1:].select(numbered.all()).item():  # R gives its row names no header.
            shifted = rows[:1].with_columns(pl.concat_list(pl.lit(""), cells).alias("cells"))
            return pl.concat([shifted, rows[1:]])
    longer = rows.filter(pl.col("cells").list.len() > width)
    spilled = longer.filter(pl.col("cells").list.slice(width).list.join("").str.contains(r"\S"))
    if spilled.height:
        line, row = spilled.row(0)
        raise InputError(
            f"{file}, line {line}: {len(row)} cells, but the header has {width}. "
            "Put quotation marks round a cell that holds the separator, or name the extra column."
        )
    return rows


def _distinct(typed: Sequence[str], by_place: Sequence[str]) -> list[str]:
    names: list[str] = []
    for name, otherwise in zip(typed, by_place, strict=True):
        name = name if name.strip() else otherwise
        while name in names:
            name += "_again"
        names.append(name)
    return names


def _from_pandas(name: str, column: pandas.Series) -> pl.Series:
    """Polars' own conversion needs PyArrow for text."""
    if isinstance(column.dtype, np.dtype) and column.dtype != object:
        return pl.Series(name, column.to_numpy(), nan_to_null=True)
    return pl.Series(name, column.astype(object).where(column.notna(), None).tolist(), strict=False)


def _as_frame(source: Any, columns: Sequence[Column]) -> pl.DataFrame:
    if isinstance(source, pl.DataFrame):
        return source
    if hasattr(source, "iloc"):
        return pl.DataFrame([_from_pandas(str(name), column) for name, column in source.items()])
    rows = [(row,) if isinstance(row, str) else row for row in source]
    if rows and isinstance(rows[0], Mapping):
        return pl.DataFrame(rows, infer_schema_length=None)
    width = len(rows[0]) if rows else sum(column.required for column in columns)
    if width > len(columns) or any(len(row) != width for row in rows):
        roles = ", ".join(column.role for column in columns)
        raise InputError(f"The rows must be equally long, and hold in this order: {roles}.")
    schema = [column.role for column in columns[:width]]
    return pl.DataFrame(rows, schema=schema, orient="row", infer_schema_length=None)
