"""Figures 1 to 5 of Köper and Schulte im Walde (2017), for the user's data."""

from collections.abc import Callable
from functools import partial

import numpy as np
import polars as pl
lazy from matplotlib.figure import Figure, SubFigure

from groundlex._arrays import Array
from groundlex._compose.filters import Filtered
from groundlex._evaluation.agreement import grouped_bars
from groundlex._evaluation.compose import Details

_WORDS = 4
_LABELS = 30  # The most dropped pictures of a word that are named.
_LABEL_LENGTH = 12


def drawer(details: Details) -> Callable[[pl.DataFrame, Figure], None]:
    def draw(frame: pl.DataFrame, figure: Figure) -> None:
        frame = frame.with_columns(group=pl.concat_str("gold", "rated", separator="\n"))
        bands: list[Callable[[SubFigure], None]] = []
        if details.pictures and details.pictures.vectors.pictures:
            bands.append(partial(_clusters, details.pictures))
        if "subset" in frame.columns:
            bands.append(partial(_overall, frame.filter(subset="all")))
            # As in the paper, the subsets are shown for the head's ratings.
            subsets = frame.filter(pl.col("subset") != "all")
            for rows in subsets.partition_by("gold", maintain_order=True):
                bands.append(partial(_subsets, rows.filter(rated=rows["rated"][-1])))
        else:
            bands.append(partial(_overall, frame))
        if details.sweep is not None:
            bands.append(partial(_sweep, details.sweep))
        figure.set_size_inches(13, 3.4 * len(bands))
        places = figure.subfigures(len(bands), 1, squeeze=False).ravel()
        for band, place in zip(bands, places, strict=True):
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
    panels = place.subplots(1, len(rows), squeeze=False).ravel()
    [filter_name] = pictures.picture_filters or ["clustering"]
    for axes, row in zip(panels, rows.tolist(), strict=True):
        points = _in_plane(vectors.row(row))
        kept = pictures.kept(row, filter_name)
        fills = np.where(kept, "C0", "white").tolist()
        axes.scatter(points[:, 0], points[:, 1], edgecolors="C0", c=fills)
        for picture in np.flatnonzero(~kept)[:_LABELS].tolist():
            path = files["file"][int(vectors.starts[row]) + picture]
            label = path.rpartition("/")[2][:_LABEL_LENGTH]
            x, y = points[picture]
            axes.annotate(label, (x, y), (3, 3), textcoords="offset points", fontsize=6)
        axes.set(title=pictures.vectors.words[row], xticks=[], yticks=[])


def _in_plane(vectors: Array) -> Array:
    """Return the two main components, with zeros for any that so few vectors lack."""
    left, singular_values, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    return np.pad(left * singular_values, [(0, 0), (0, 2)])[:, :2]


def _overall(frame: pl.DataFrame, place: SubFigure) -> None:
    place.suptitle("All expressions, with 95% intervals")
    axes = place.subplots()
    grouped_bars(axes, frame, "group")
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def _subsets(frame: pl.DataFrame, place: SubFigure) -> None:
    place.suptitle(f"Subsets of {frame['gold'][0]} ({frame['rated'][0]})")
    parts = pl.col("subset").str.split(": ")
    frame = frame.with_columns(kind=parts.list.first(), level=parts.list.last())
    groups = frame.partition_by("kind", maintain_order=True)
    panels = place.subplots(1, len(groups), sharey=True, squeeze=False).ravel()
    for axes, rows in zip(panels, groups, strict=True):
        grouped_bars(axes, rows, "level")
        axes.set_title(rows["kind"][0], fontsize="medium")
        axes.label_outer()


def _sweep(frame: pl.DataFrame, place: SubFigure) -> None:
    place.suptitle("Adding pictures word by word (mid); the dotted line is text alone")
    groups = frame.partition_by("gold", "rated", maintain_order=True)
    panels = place.subplots(1, len(groups), squeeze=False).ravel()
    for axes, rows in zip(panels, groups, strict=True):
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
