"""What a query returns."""

import html
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self, overload

import polars as pl
lazy import pandas
lazy from matplotlib.figure import Figure

from groundlex._errors import InputError, SetupError, choose, printable
from groundlex._outputs import Inputs, PathLike, inputs_of, replacing
from groundlex._tables import figures, layout, writers
from groundlex._tables.excel import Extra

_SHOWN = 100  # Rows in a notebook or at the prompt.

type Draw = Callable[[pl.DataFrame, Figure], None]


@dataclass(frozen=True, repr=False, eq=False)
class Results:
    """Rows of results. Iterating gives a dictionary a row; ``frame`` is a Polars frame."""

    frame: pl.DataFrame
    show: Callable[[pl.DataFrame], str] = layout.aligned
    draw: Draw | None = None
    summary: pl.DataFrame | None = None
    """A second, smaller table that some queries give, such as the balance of ``match``."""
    origin: writers.Origin = field(default_factory=writers.Origin)
    inputs: Inputs = ()

    def __len__(self) -> int:
        return self.frame.height

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return self.frame.iter_rows(named=True)

    @overload
    def __getitem__(self, rows: int) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, rows: slice) -> Self: ...
    def __getitem__(self, rows: int | slice) -> dict[str, Any] | Self:
        """Return one row as a dictionary, or a slice of the rows as results of their own."""
        if not isinstance(rows, slice):
            if not -len(self) <= rows < len(self):
                raise IndexError(f"There is no row {rows}: the results have {len(self):,}.")
            return self.frame.row(rows, named=True)
        cells = self.origin.cells
        origin = replace(self.origin, cells=cells and cells[rows])
        return replace(self, frame=self.frame[rows], show=layout.aligned, origin=origin)

    def made_from(self, *sources: object) -> Self:
        """Return the same results, which will refuse to be written over these files too."""
        return replace(self, inputs=self.inputs + inputs_of(*sources))

    def __str__(self) -> str:
        return printable(self.show(self.frame))

    def __repr__(self) -> str:
        return str(self) if len(self) <= 5 * _SHOWN else layout.aligned(self._top) + self._rest

    def _repr_html_(self) -> str:
        return layout.html_table(self._top) + f"<p>{html.escape(self._rest)}</p>"

    @property
    def _top(self) -> pl.DataFrame:
        return self.frame.head(_SHOWN)

    @property
    def _rest(self) -> str:
        return f"\n… {len(self):,} rows in all" if len(self) > _SHOWN else ""

    def to_pandas(self) -> pandas.DataFrame:
        try:
            # Polars' own conversion needs PyArrow, which is larger than all of groundlex.
            columns = {
                one.name: one.to_list() if one.dtype.is_nested() else one.to_numpy()
                for one in self.frame
            }
            return pandas.DataFrame(columns)
        except ImportError as error:
            raise SetupError("to_pandas needs pandas: pip install pandas") from error

    def write(self, path: PathLike | None = None, *, format: str | None = None) -> None:
        """Write to a file, or to standard output. The format follows the suffix by default."""
        format = writers.format_for(path, format)
        if path is None:
            writers.print_out(self._encoded(format), format)
            return
        with replacing(path, self.inputs) as file:
            file.write_bytes(self.to_bytes(format))

    def to_bytes(self, format: str) -> bytes:
        """Return what ``write`` would put in a file."""
        format = writers.format_for(None, format)
        return writers.for_file(self._encoded(format), format)

    def _encoded(self, format: str) -> bytes:
        extras = self._extra_sheets() if format == "xlsx" else []
        return writers.encoded(self.frame, format, self.show, self.origin, extras)

    def _extra_sheets(self) -> list[Extra]:
        return []

    def plot(self, path: PathLike | None = None) -> Figure:
        """Draw the results, and save the figure if given a ``.png``, ``.svg`` or ``.pdf`` path."""
        if self.draw is None or self.frame.is_empty():
            raise InputError("These results have nothing to draw.")
        with figures.new_figure() as figure:
            self.draw(self.frame, figure)
            if path is not None:
                choose("The figure's format", Path(path).suffix.lstrip("."), figures.FORMATS)
                with replacing(path, self.inputs) as file:
                    figure.savefig(file, dpi=150)
        return figure
