"""A comparison as three columns of text for each relation, and as a figure."""

import shutil

import numpy as np
import polars as pl
lazy from matplotlib.figure import Figure

from groundlex._profiles.comparison import SLOT
from groundlex._tables import figures
from groundlex._tables.layout import side_by_side
from groundlex._tables.results import Results

_SHOWN = 8  # Relations in the table and the figure. The other formats have them all.


def comparison_results(frame: pl.DataFrame) -> Results:
    return Results(frame, show=_text, draw=_draw)


def _groups(frame: pl.DataFrame) -> list[tuple[str, pl.DataFrame]]:
    groups = frame.partition_by(SLOT, maintain_order=True)[:_SHOWN]
    return [(f"{group['label'][0]} ({group['relation'][0]})", group) for group in groups]


def _text(frame: pl.DataFrame) -> str:
    width = min(shutil.get_terminal_size((120, 24)).columns, 120)
    first, second = frame["first"][0], frame["second"][0]
    names = {"first": f"more with {first}", "shared": "shared", "second": f"more with {second}"}
    lines = [f"{first} : {second}, with the count for each"]
    for heading, group in _groups(frame):
        cell = pl.format("{} ({} : {})", "word", "first_count", "second_count")
        columns = [
            [name, *group.filter(side=side).select(cell).to_series()]
            for side, name in names.items()
        ]
        lines += ["", heading, "─" * width, *side_by_side(columns, width)]
    return "\n".join(lines)


def _draw(frame: pl.DataFrame, figure: Figure) -> None:
    groups = _groups(frame)[:3]
    height = 1.2 + 0.2 * max(len(group) for _, group in groups)
    for axes, (heading, group) in zip(
        figures.panels(figure, len(groups), height=height), groups, strict=True
    ):
        group = group.sort("difference", descending=True)
        sides = [
            -group["first_log_dice"].fill_null(0).clip(0),
            group["second_log_dice"].fill_null(0).clip(0),
        ]
        axes.barh(np.arange(group.height), sides[1], color="C1")
        figures.bars(axes, group["word"].to_list(), sides[0].to_list())
        axes.xaxis.set_major_formatter(lambda value, _: f"{abs(value):g}")
        axes.set(
            title=heading[:40], xlabel=f"logDice: {frame['first'][0]} ← → {frame['second'][0]}"
        )
