"""How alike the conditions of a set are."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import polars as pl
lazy from matplotlib.figure import Figure

from groundlex._tables import figures
from groundlex._tables.results import Draw


def balance(cells: pl.DataFrame, conditions: Sequence[str], names: Sequence[str]) -> pl.DataFrame:
    """Return each condition's mean, and the largest difference in pooled standard deviations.

    ``cells`` has a ``condition``, and a column for each of ``names``.
    """
    lines = []
    for name in names:
        values = [
            cells.filter(condition=one)[name].cast(pl.Float64).drop_nulls() for one in conditions
        ]
        means, deviations = ([getattr(one, kind)() for one in values] for kind in ("mean", "std"))
        differences = [
            (means[one] - means[other])
            / (np.hypot(deviations[one], deviations[other]) / np.sqrt(2) or np.nan)
            if means[one] != means[other]
            else 0.0
            for one, other in combinations(range(len(conditions)), 2)
            if len(values[one]) > 1 and len(values[other]) > 1
        ]
        lines.append(
            [
                name,
                *means,
                max(differences, key=abs, default=None),
                *deviations,
                sum(map(len, values)),
            ]
        )
    columns = [*conditions, "standardised_difference", *(f"{one}_sd" for one in conditions)]
    schema = {"property": pl.String, **dict.fromkeys(columns, pl.Float64), "nouns": pl.Int64}
    return pl.DataFrame(lines, schema, orient="row").fill_nan(None)


def drawing(cells: pl.DataFrame, conditions: Sequence[str], names: Sequence[str]) -> Draw:
    """A panel for each property, with every noun as a dot and each mean as a line."""

    def draw(_: pl.DataFrame, figure: Figure) -> None:
        random = np.random.default_rng(0)
        for axes, name in zip(figures.panels(figure, len(names), height=3.4), names, strict=True):
            for place, condition in enumerate(conditions):
                values = cells.filter(condition=condition)[name].drop_nulls().to_numpy()
                beside = place + random.uniform(-0.2, 0.2, len(values))
                axes.scatter(beside, values, s=10, alpha=0.5, linewidths=0)
                if len(values):
                    axes.hlines(values.mean(), place - 0.3, place + 0.3, color="black")
            axes.set_xticks(range(len(conditions)), conditions)
            axes.set_title(name)

    return draw
