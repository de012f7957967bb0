"""How well scores agree with human ratings. Every evaluation on ratings comes through here."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import polars as pl
lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure

from groundlex._arrays import Array
from groundlex._evaluation import statistics
from groundlex._tables import figures

Row = dict[str, Any]

_GROUP_WIDTH = 0.8  # Of the distance between two groups of bars.
_PLOTTED = ("spearman", "mrr", "auc", "verb_f1", "accuracy")


class _Baseline(NamedTuple):
    method: str
    rho: float
    scores: Array


def agreement(
    rated: Array,
    scores: Mapping[str, Array],
    rows: Array | None = None,
    controls: Sequence[Array] = (),
) -> Iterator[Row]:
    """Yield a row a method, on the chosen rows that have a rating.

    Steiger's test sets each later method against the first: ``steiger_z`` is above 0 where the
    later one is the better.
    """
    rows = np.isfinite(rated) if rows is None else rows & np.isfinite(rated)
    rated = rated[rows]
    baseline: _Baseline | None = None
    for method, all_scores in scores.items():
        covered = np.isfinite(all_scores[rows])
        filled = statistics.with_median(all_scores[rows])
        rho = statistics.spearman(filled, rated)
        row: Row = {
            "method": method,
            "n": len(rated),
            "coverage": covered.mean() if len(rated) else None,
            "spearman": rho,
        }
        row["spearman_low"], row["spearman_high"] = statistics.interval(
            statistics.weighted_spearman(filled, rated), len(rated)
        )
        row["spearman_covered"] = statistics.spearman(filled[covered], rated[covered])
        if controls:
            row["spearman_partial"] = statistics.partial_spearman(
                filled, rated, [control[rows] for control in controls]
            )
        row["pearson"] = statistics.pearson(filled, rated)
        row["pearson_low"], row["pearson_high"] = statistics.interval(
            partial(statistics.pearson, filled, rated), len(rated)
        )
        if baseline is None:
            baseline = _Baseline(method, rho, filled)
        else:
            between = statistics.spearman(filled, baseline.scores)
            z, p = statistics.steiger(rho, baseline.rho, between, len(rated))
            row |= {"against": baseline.method, "steiger_z": z, "steiger_p": p}
        yield row


def separation(scores: Array, positive: Array) -> Row:
    """Return the AUC and its interval, for judgements of yes or no."""
    area = statistics.auc(statistics.with_median(scores), positive)
    low, high = statistics.interval(area, len(scores))
    return {"auc": area(np.ones(len(scores))), "auc_low": low, "auc_high": high}


def grouped_bars(axes: Axes, frame: pl.DataFrame, group: str, value: str = "spearman") -> None:
    """Draw a bar for each method in each group, with its interval."""
    groups = frame[group].unique(maintain_order=True).to_list()
    methods = frame["method"].unique(maintain_order=True).to_list()
    width = _GROUP_WIDTH / len(methods)
    for index, method in enumerate(methods):
        rows = frame.filter(method=method)
        middle = (index + 0.5) * width
        places = [groups.index(name) + middle - _GROUP_WIDTH / 2 for name in rows[group]]
        axes.bar(places, rows[value].fill_null(0), width, label=method)
        if f"{value}_low" in rows.columns:
            low, high = rows[f"{value}_low"].to_numpy(), rows[f"{value}_high"].to_numpy()
            axes.vlines(places, low, high, color="0.2", linewidth=1)
    rotation, alignment = (20, "right") if len(groups) > 3 else (0, "center")
    axes.set_xticks(range(len(groups)), groups, rotation=rotation, ha=alignment)
    axes.set_ylabel("Spearman's ρ" if value == "spearman" else value)


def draw(frame: pl.DataFrame, figure: Figure) -> None:
    values = [name for name in _PLOTTED if name in frame.columns]
    labels = [name for name in ("gold", "relation") if name in frame.columns]
    frame = frame.with_columns(group=pl.concat_str(labels, separator=" "))
    for axes, value in zip(figures.panels(figure, len(values), height=4.5), values, strict=True):
        grouped_bars(axes, frame.filter(frame[value].is_not_null()), "group", value)
        axes.legend(frameon=False, fontsize="small")
