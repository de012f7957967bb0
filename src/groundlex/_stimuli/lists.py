"""Latin-square lists: each has every item once, and each condition about equally often."""

import numpy as np
import polars as pl

from groundlex._arrays import Array

_LONGEST_RUN = 3  # Chosen: items of one condition in a row.
_TRIES = 50


def latin_square(
    sentences: pl.DataFrame, groups: Array, conditions: int, seed: int
) -> pl.DataFrame:
    """``sentences`` has each item's conditions in turn, and ``groups`` a number for each item.

    Items of one group share nouns. They have the same condition in a list, so that nobody meets a
    noun twice.
    """
    random, lists = np.random.default_rng(seed), list[pl.DataFrame]()
    distinct, which = np.unique(groups, return_inverse=True)
    turns = random.permutation(len(distinct))[which]
    for number in range(conditions):
        condition = (turns + number) % conditions
        order = _spread(condition, random)
        rows = sentences[order * conditions + condition[order]]
        lists.append(
            rows.with_row_index("position", 1).select(pl.lit(number + 1).alias("list"), pl.all())
        )
    return pl.concat(lists)


def _spread(conditions: Array, random: np.random.Generator) -> Array:
    """Shuffle the items, and then swap away those that make a run too long."""
    order = random.permutation(len(conditions))
    for _ in range(_TRIES if len(order) > _LONGEST_RUN else 0):
        runs = np.lib.stride_tricks.sliding_window_view(conditions[order], _LONGEST_RUN + 1)
        if not len(starts := np.flatnonzero((runs == runs[:, :1]).all(axis=1))):
            break
        for place in starts + random.integers(_LONGEST_RUN + 1, size=len(starts)):
            other = random.integers(len(order))
            order[[place, other]] = order[[other, place]]
    return order
