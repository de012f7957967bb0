"""What ``match`` and ``balance`` return."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO

import polars as pl

from groundlex._tables.excel import Extra
from groundlex._tables.results import Results


@dataclass(frozen=True, repr=False, eq=False)
class Stimuli(Results):
    """Results with the balance in ``summary``, and a paragraph of ``methods``.

    A workbook has all of these and the ``lists``, each on a sheet, with the plot.
    """

    methods: str = ""
    make_lists: Callable[[], pl.DataFrame] = field(default=pl.DataFrame)

    @cached_property
    def lists(self) -> Results:
        """A row for each trial: its list, position, item, condition, noun and sentence."""
        return Results(self.make_lists(), inputs=self.inputs)

    @property
    def picture(self) -> bytes:
        """The plot of the balance as PNG, or nothing if there are no nouns."""
        assert self.summary is not None
        picture = BytesIO()
        if self.summary["nouns"].sum():
            self.plot().savefig(picture, format="png", dpi=100)
        return picture.getvalue()

    def _extra_sheets(self) -> list[Extra]:
        assert self.summary is not None
        return [
            *[Extra("lists", self.lists.frame)] * bool(len(self.lists)),
            Extra(
                "balance",
                self.summary.with_columns(pl.col(pl.Float64).round(3)),
                self.picture,
            ),
            Extra("methods", pl.DataFrame({"methods": [self.methods]})),
        ]
