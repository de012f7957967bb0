"""The look of every figure, and the charts that several results share."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
lazy from io import BytesIO

import polars as pl
lazy import matplotlib as mpl
lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf")
_MOST_BARS = 40
_drawing = threading.RLock()  # Matplotlib's settings are shared by all threads.


@contextmanager
def new_figure() -> Iterator[Figure]:

    class Shown(Figure):
        def _repr_png_(self) -> bytes:
            """Let a notebook show the figure, although pyplot has never seen it."""
            self.savefig(picture := BytesIO(), format="png")
            return picture.getvalue()

    # Users' words may hold dollar signs, which must not be read as mathematics.
    style: Any = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}
    with _drawing, mpl.rc_context(style):
        yield Shown(layout="constrained")


def panels(figure: Figure, count: int, *, height: float, across: int = 3) -> list[Axes]:
    across = min(across, count)
    down = -(-count // across)
    figure.set_size_inches(max(4.8 * across, 6), height * down)
    return [figure.add_subplot(down, across, place + 1) for place in range(count)]


def bars(axes: Axes, labels: Sequence[str], values: Sequence[float], colour: str = "C0") -> None:
    axes.barh(range(len(labels)), values, color=colour)
    axes.set_yticks(range(len(labels)), [label[:40] for label in labels])
    axes.invert_yaxis()


def scores(labels: Sequence[str], value: str) -> Callable[[pl.DataFrame, Figure], None]:
    """Return a way to draw a bar a row, or a histogram where the rows are too many to read."""

    def draw(frame: pl.DataFrame, figure: Figure) -> None:
        column = f"groundlex_{value}" if f"groundlex_{value}" in frame.columns else value
        known = frame.filter(frame[column].is_not_null())
        if known.height > _MOST_BARS:
            (axes,) = panels(figure, 1, height=4)
            axes.hist(known[column], bins=30)
            axes.set_ylabel("rows")
        else:
            (axes,) = panels(figure, 1, height=1.2 + 0.28 * known.height)
            rows = zip(*(known[label] for label in labels), strict=True)
            bars(
                axes,
                [" ".join(str(cell or "") for cell in row) for row in rows],
                list(known[column]),
            )
        axes.set_xlabel(value)

    return draw
