"""What a query returns."""

from __future__ import annotations

import html
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from groundlex._errors import InputError, SetupError, choose
from groundlex._store import PathLike, replacing
from groundlex._tables import figures, layout, writers

if TYPE_CHECKING:
    import pandas
    from matplotlib.figure import Figure

_SHOWN = 100  # Rows in a notebook or at the prompt.


@dataclass(frozen=True, repr=False, eq=False)
class Results:
    """Rows of results. Iterating gives a dictionary a row; ``frame`` is a Polars frame."""

    frame: pl.DataFrame
    show: Callable[[pl.DataFrame], str] = layout.aligned
    draw: Callable[[pl.DataFrame, Figure], None] | None = None
    summary: pl.DataFrame | None = None
    """A second, smaller table that some queries give, such as the balance of ``match``."""

    def __len__(self) -> int:
        return self.frame.height

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return self.frame.iter_rows(named=True)

    def __getitem__(self, row: int) -> dict[str, Any]:
        return self.frame.row(row, named=True)

    def __str__(self) -> str:
        return self.show(self.frame)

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
            return self.frame.to_pandas()
        except ImportError as error:
            raise SetupError("to_pandas needs pandas: pip install pandas") from error

    def write(self, path: PathLike | None = None, *, format: str | None = None) -> None:
        """Write to a file, or to standard output. The format follows the suffix by default."""
        format = writers.format_for(path, format)
        with writers.output(path, format) as file:
            writers.write(self.frame, file, format, self.show)

    def plot(self, path: PathLike | None = None) -> Figure:
        """Draw the results, and save the figure if given a ``.png``, ``.svg`` or ``.pdf`` path."""
        if self.draw is None or self.frame.is_empty():
            raise InputError("These results have nothing to draw.")
        with figures.new_figure() as figure:
            self.draw(self.frame, figure)
            if path is not None:
                choose("The figure's format", Path(path).suffix.lstrip("."), figures.FORMATS)
                with replacing(path) as file:
                    figure.savefig(file, dpi=150)
        return figure
