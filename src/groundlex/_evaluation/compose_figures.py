"""Figures 1 to 5 of Köper and Schulte im Walde (2017), for the user's data."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from groundlex._compose.filters import Filtered
from groundlex._evaluation.agreement import grouped_bars
from groundlex._evaluation.compose import Details

if TYPE_CHECKING:
    from matplotlib.figure import Figure, SubFigure

_WORDS = 4


def drawer(details: Details) -> Callable[[pl.DataFrame, Figure], None]:
    def draw(frame: pl.DataFrame, figure: Figure) -> None:
        frame = frame.with_columns(group=pl.concat_str("gold", "rated", separator="\n"))
        bands: list[Callable[[SubFigure], None]] = []
        if details.pictures and details.pictures.vectors.pictures:
            bands.append(partial(_clusters, details.pictures))
        if "subset" in frame.columns:
            bands.append(partial(_overall, frame.filter(subset="all")))
            # As in the paper, the subsets are shown for the head's ratings.
            for rows in frame.filter(pl.col("subset") != "all").partition_by(
                "gold", maintain_order=True
            ):
                bands.append(partial(_subsets, rows.filter(rated=rows["rated"][-1])))
        else:
            bands.append(partial(_overall, frame))
        if details.sweep is not None:
            bands.append(partial(_sweep, details.sweep))
        figure.set_size_inches(13, 3.4 * len(bands))
        for band, place in zip(
            bands, figure.subfigures(len(bands), 1, squeeze=False).ravel(), strict=True
        ):
            band(place)

    return draw


def _clusters(pictures: Filtered, place: SubFigure) -> None:
    """Vectors hold no pixels, so each picture is a point, placed by its two main components."""
    assert pictures.vectors.pictures
    files, vectors = pictures.vectors.pictures
    place.suptitle(
        "The clustering filter, for the words with most pictures: kept (filled) and dropped"
    )
    rows = np.argsort(-np.diff(vectors.starts), kind="stable")[:_WORDS]
    for axes, row in zip(
        place.subplots(1, len(rows), squeeze=False).ravel(), rows.tolist(), strict=True
    ):
        own = vectors.row(row)
        left, values, _ = np.linalg.svd(own - own.mean(axis=0), full_matrices=False)
        points = np.pad(left * values, [(0, 0), (0, 2)])[:, :2]
        kept = pictures.kept(
            row, "components" if "components" in pictures.filters else "clustering"
        )
        axes.scatter(
            points[:, 0], points[:, 1], edgecolors="C0", c=np.where(kept, "C0", "white").tolist()
        )
        for at in np.flatnonzero(~kept)[:30].tolist():
            name, (x, y) = files["file"][int(vectors.starts[row]) + at], points[at]
            axes.annotate(
                name.rpartition("/")[2][:12], (x, y), (3, 3), textcoords="offset points", fontsize=6
            )
        axes.set(title=pictures.vectors.words[row], xticks=[], yticks=[])


def _overall(frame: pl.DataFrame, place: SubFigure) -> None:
    place.suptitle("All expressions, with 95% intervals")
    grouped_bars(axes := place.subplots(), frame, "group")
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def _subsets(frame: pl.DataFrame, place: SubFigure) -> None:
    place.suptitle(f"Subsets of {frame['gold'][0]} ({frame['rated'][0]})")
    parts = pl.col("subset").str.split(": ")
    groups = frame.with_columns(kind=parts.list.first(), level=parts.list.last()).partition_by(
        "kind", maintain_order=True
    )
    for axes, rows in zip(
        place.subplots(1, len(groups), sharey=True, squeeze=False).ravel(), groups, strict=True
    ):
        grouped_bars(axes, rows, "level")
        axes.set_title(rows["kind"][0], fontsize="medium")
        axes.label_outer()


def _sweep(frame: pl.DataFrame, place: SubFigure) -> None:
    place.suptitle("Adding pictures word by word (mid); the dotted line is text alone")
    groups = frame.partition_by("gold", "rated", maintain_order=True)
    for axes, rows in zip(
        place.subplots(1, len(groups), squeeze=False).ravel(), groups, strict=True
    ):
        for line in rows.partition_by("order", maintain_order=True):
            axes.plot(
                100 * line["share"], line["spearman"], marker=".", label=f"by {line['order'][0]}"
            )
        axes.axhline(rows["spearman"][0], color="0.3", linestyle=":")
        axes.set(
            title=f"{rows['gold'][0]} ({rows['rated'][0]})",
            xlabel="% of words with pictures",
            ylabel="Spearman's ρ",
        )
        axes.legend(frameon=False)
