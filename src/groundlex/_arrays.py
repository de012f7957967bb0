"""The array types, and the small operations on arrays that every package needs."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import DTypeLike, NDArray

type Array = NDArray[Any]

_BLOCK = 256
_FEW = 4096  # So many numbers are sorted sooner than they are marked in a table.


class Ragged(NamedTuple):
    """Lists of lists: row ``i`` is ``values[starts[i]:starts[i + 1]]``. Numba takes it as it is."""

    starts: Array
    values: Array

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]], dtype: DTypeLike = np.int32) -> Ragged:
        return cls.sized([len(row) for row in rows], np.fromiter(chain(*rows), dtype))

    @classmethod
    def sized(cls, lengths: Sequence[int] | Array, values: Array) -> Ragged:
        return cls(np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)]), values)

    def row(self, row: int) -> Array:
        return self.values[self.starts[row] : self.starts[row + 1]]

    def places(self, rows: Array) -> tuple[Array, Array]:
        """Return, for all items of these rows, the index into ``rows`` and that into ``values``."""
        return spans(self.starts[rows], self.starts[rows + 1])

    def items(self, rows: Array) -> tuple[Array, Array]:
        """Return, for all items of these rows, the index into ``rows`` and the item."""
        which, places = self.places(rows)
        return which, self.values[places]


class Distinct(NamedTuple):
    """The sorted distinct ``values`` among some numbers from 0 up, and ``which`` each one is."""

    values: Array
    which: Array

    @classmethod
    def of(cls, numbers: Array) -> Distinct:
        if len(numbers) < _FEW:
            return cls(*np.unique(numbers, return_inverse=True))
        used = np.zeros(numbers.max() + 1, bool)
        used[numbers] = True
        return cls(np.flatnonzero(used), (np.cumsum(used) - 1)[numbers])


class Remembered:
    """Rows, or -1, for keys below a size. Each is found when it is first asked for."""

    _UNSOUGHT = -2

    def __init__(self, size: int, find: Callable[[Array], Array]) -> None:
        self._rows, self._find = np.full(size, self._UNSOUGHT, np.int32), find

    def __call__(self, keys: Array) -> Array:
        if len(new := keys[self._rows[keys] == self._UNSOUGHT]):
            self._rows[new] = self._find(new)
        return np.asarray(self._rows[keys])


def ascending(*keys: Array) -> Array:
    """Return the distinct whole numbers, in order. NumPy's ``unique`` takes ten times as long."""
    every = np.sort(np.concatenate(keys))
    return every[np.diff(every, prepend=every[:1] - 1) > 0]


def spans(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Return the number of its span, and the position, for all positions in all spans."""
    lengths = ends - starts
    which = np.repeat(np.arange(len(starts)), lengths)
    return which, np.arange(len(which)) + (starts - np.cumsum(lengths) + lengths)[which]


def lowest(values: Array, groups: Array) -> tuple[Array, Array]:
    """Return where each run of equal ``groups`` starts, and the place of its first lowest value.

    NaN is lower than any number.
    """
    is_start = np.diff(groups, prepend=-1) != 0
    starts, run = np.flatnonzero(is_start), np.cumsum(is_start) - 1
    if not len(starts):
        return starts, starts
    values = np.where(np.isnan(values), -np.inf, values)
    places = np.flatnonzero(values == np.minimum.reduceat(values, starts)[run])
    return starts, places[np.diff(run[places], prepend=-1) > 0]


def first_of_each(order: Array, groups: Array, size: int, top: int) -> Ragged:
    """Return, for each of ``size`` groups, its first ``top`` items in this order."""
    # Sorting one key of the group and the rank is much quicker than a stable sort.
    keys = np.sort(groups[order] * len(order) + np.arange(len(order)))
    group, rank = np.divmod(keys, max(len(order), 1))
    sizes = np.bincount(group, minlength=size)
    place_in_group = np.arange(len(order)) - (np.cumsum(sizes) - sizes)[group]
    return Ragged.sized(np.minimum(sizes, top), order[rank[place_in_group < top]])


def locate(keys: Array, wanted: Array) -> Array:
    """Return the place of each wanted value among sorted keys, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    order = np.argsort(wanted)  # In order, the searches stay within the processor's cache.
    places = np.empty_like(order)
    places[order] = np.minimum(np.searchsorted(keys, wanted[order]), len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)


def places(keys: pl.Series, words: pl.Series, first: int = 0) -> Array:
    """Return each word's place among distinct keys, counted from ``first``, or -1."""
    words = words.cast(pl.String)
    rows = pl.int_range(len(keys), eager=True)
    if len(words) < len(keys):  # A scan is cheaper than a hash table of all the keys.
        rows = rows.filter(keys.is_in(words.implode()))
    found = words.replace_strict(keys.gather(rows), rows + first, default=-1, return_dtype=pl.Int64)
    return found.fill_null(-1).to_numpy(writable=True)


class Lookup:
    """``places`` among the same keys, for a process that may ask about a few words many times."""

    _SCANS, _FEW = 8, 2000  # A dictionary costs as much as so many scans; and serves so many words.

    def __init__(self, keys: pl.Series, first: int = 0) -> None:
        self._keys, self._first, self._calls = keys, first, count()

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self._keys.to_list(), count(self._first), strict=False))

    def __call__(self, words: pl.Series) -> Array:
        if len(words) > self._FEW or (
            "index" not in vars(self) and next(self._calls) < self._SCANS
        ):
            return places(self._keys, words, self._first)
        index = self.index
        return np.array([index.get(word, -1) for word in words.cast(pl.String).to_list()], np.int64)


def values_at(values: Array, places: Array) -> Array:
    """Return the values at these places, and 0 for -1."""
    if not len(values):
        return np.zeros(len(places), values.dtype)
    return np.where(places >= 0, values[places], 0)


def unit(matrix: Array) -> Array:
    """Scale each row to length 1. A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))[:, None]
    return np.asarray(matrix / np.maximum(lengths, np.float32(1e-20)))


def nearest(rows: Array, others: Array, count: int) -> tuple[Array, Array]:
    """Return, for each row, the others whose products with it are highest, and those products."""
    best = np.empty((len(rows), count), np.int64)
    products = np.empty(best.shape, np.float32)
    for start in range(0, len(rows), _BLOCK):
        block = slice(start, start + _BLOCK)
        every = rows[block] @ others.T
        places = np.arange(len(every))
        for rank in range(count):
            best[block, rank] = top = every.argmax(axis=1)
            products[block, rank] = every[places, top]
            every[places, top] = -np.inf
    return best, products


def logistic(log_odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(log_odds, -30, 30).astype(np.float64))))


def rows_by(values: pl.Series) -> dict[Any, Array]:
    """Return the rows that have each value."""
    if len(values) and (values == values[0]).all():
        return {values[0]: np.arange(len(values))}
    groups = values.to_frame("value").with_row_index().group_by("value").agg("index")
    return {
        value: rows.to_numpy() for value, rows in zip(groups["value"], groups["index"], strict=True)
    }
