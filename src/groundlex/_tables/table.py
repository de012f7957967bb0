"""A user's table, once it has been read."""

from dataclasses import dataclass, field, replace

import polars as pl

from groundlex._errors import ChoiceError, InputError
from groundlex._jobs.progress import notice
from groundlex._outputs import Inputs
from groundlex._tables import numbers
from groundlex._tables.header import plain
from groundlex._tables.results import Draw, Results
from groundlex._tables.writers import Origin

IN_MEMORY = "The table"
_MISSING = ["", "NA", "#N/A", "N/A", "NaN"]  # As R, Excel and pandas write it; "null" is a word.


@dataclass(frozen=True)
class Table:
    """A user's rows, unchanged, and which of their columns play which role."""

    name: str
    frame: pl.DataFrame
    lines: pl.Series
    roles: dict[str, str]
    decimal_comma: bool = False
    headerless: bool = False
    ignored: tuple[str, ...] = ()
    origin: Origin = field(default_factory=Origin)
    inputs: Inputs = ()

    def words(self, role: str) -> pl.Series:
        """Return a column as trimmed text. A missing value, or an absent column, gives nulls."""
        if role not in self.roles:
            return pl.repeat(None, self.frame.height, dtype=pl.String, eager=True).alias(role)
        words = self.frame[self.roles[role]].cast(pl.String).str.strip_chars()
        return words.replace(_MISSING, None).alias(role)

    def repeated(self, times: int) -> Table:
        """Return each row so many times."""
        rows, cells = (
            pl.int_range(self.frame.height * times, eager=True) // times,
            self.origin.cells,
        )
        origin = replace(
            self.origin, cells=cells and replace(cells, lines=[cells.lines[row] for row in rows])
        )
        return replace(self, frame=self.frame[rows], lines=self.lines[rows], origin=origin)

    def other_columns(self) -> list[pl.Series]:
        """Return the columns that have no role, and that the user has not set aside."""
        taken = {*self.roles.values(), *self.ignored}
        return [column for column in self.frame if column.name not in taken]

    def numbers(self, column: str, use: numbers.Use = "value") -> pl.Series:
        """Return a column (by role or name) as numbers, however its decimals are marked."""
        series = self.frame[self.roles.get(column, column)]
        if series.dtype.is_numeric() or series.dtype == pl.Boolean:
            return series.cast(pl.Float64).fill_nan(None)
        text = numbers.cleaned(typed := series.cast(pl.String))
        values, doubtful = numbers.parsed(text, use, self.decimal_comma)
        self.refuse(
            doubtful,
            typed,
            f'"{{}}" in the column {series.name} may have a decimal mark or a thousands mark. '
            "Save the numbers without thousands marks, or save the table as Excel.",
        )
        self.refuse(
            text.is_not_null() & ~values.is_finite().fill_null(False),
            typed,
            f'"{{}}" in the column {series.name} is not a number. Correct it, or leave it empty.',
        )
        return values

    def refuse(self, bad: pl.Series, values: pl.Series, message: str, advice: str = "") -> None:
        """Raise for the first bad row, with its value in place of ``{}`` in the message."""
        if bad.any():
            row = bad.arg_true()[0]
            cause = message.replace("{}", str(values[row]).strip()[:80], 1)
            kind = ChoiceError if advice else InputError
            raise kind(f"{self.name}, line {self.lines[row]}: {cause}", advice)

    def describe(self, *remarks: str) -> None:
        """Say how a file was read."""
        if self.name != IN_MEMORY:
            used = ", ".join(f'{role} in "{name}"' for role, name in self.roles.items())
            if self.headerless:
                used = f"no header, so its columns were read as {', '.join(self.frame.columns)}"
            parts = [f"{self.name}: {rows(self.frame.height)}", used, *remarks]
            notice("; ".join(parts) + ".", routine=True)

    def answered(
        self,
        added: pl.DataFrame,
        answer: str,
        *remarks: str,
        draw: Draw,
        summary: pl.DataFrame | None = None,
    ) -> Results:
        """Return the user's columns, then ours, and say how many rows lack the ``answer``."""
        lacking = added[answer].null_count()
        hint = " (see the column reason)" * bool(lacking)
        self.describe(*remarks, f"{rows(lacking)} got no {answer.replace('_', ' ')}{hint}")
        frame = self.frame.hstack(added.rename(self._free_names(added.columns)))
        origin = replace(self.origin, roles=self.roles)
        return Results(frame, draw=draw, summary=summary, origin=origin, inputs=self.inputs)

    def _free_names(self, ours: list[str]) -> dict[str, str]:
        """Ours give way where a name clashes."""
        taken, names = {plain(name) for name in self.frame.columns}, {}
        for usual in ours:
            name = usual
            while plain(name) in taken:
                name = f"groundlex_{name}"
            names[usual] = name
        clashes = [usual for usual, name in names.items() if name != usual]
        if clashes:
            more = f" The same goes for {len(clashes) - 1} more." * (len(clashes) > 1)
            first = clashes[0]
            notice(f'{self.name} already has a column "{first}"; ours is "{names[first]}".{more}')
        return names


def rows(count: int) -> str:
    return f"{count:,} row{'s' * (count != 1)}"
