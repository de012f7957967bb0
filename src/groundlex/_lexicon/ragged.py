"""Lists of lists as two flat arrays."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array: TypeAlias = NDArray[Any]


class Ragged(NamedTuple):
    """Row ``i`` is ``values[starts[i]:starts[i + 1]]``. Numba takes it as it is."""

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


def spans(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Return the number of its span, and the position, for all positions in all spans."""
    lengths = ends - starts
    which = np.repeat(np.arange(len(starts)), lengths)
    return which, np.arange(len(which)) + (starts - np.cumsum(lengths) + lengths)[which]


def locate(keys: Array, wanted: Array) -> Array:
    """Return the place of each wanted value among sorted keys, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    order = np.argsort(wanted)  # In order, the searches stay within the processor's cache.
    places = np.empty_like(order)
    places[order] = np.minimum(np.searchsorted(keys, wanted[order]), len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)
