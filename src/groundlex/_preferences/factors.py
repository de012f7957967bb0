"""Matrices of low rank: a short vector for each row and each column."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from groundlex._arrays import Array, locate, unit
from groundlex._vectors import packing

_BLOCK = 2048


@dataclass(frozen=True)
class Factor:
    """One of a matrix's two factors: the packed vectors of the words with these sorted ``numbers``.

    Each row of ``scalars`` begins with its vector's length.
    """

    numbers: Array
    codes: Array
    scalars: Array

    @classmethod
    def of(cls, numbers: Array, vectors: Array, *scalars: Array) -> Factor:
        vectors = np.pad(vectors, [(0, 0), (0, vectors.shape[1] % 2)])
        columns = np.stack([np.linalg.norm(vectors, axis=1), *scalars], axis=1)
        return cls(
            numbers.astype(np.int64), packing.pack(unit(vectors)), columns.astype(np.float16)
        )

    def renumbered(self, numbers: Array) -> Factor:
        """Give each row a new number, and drop those whose number is -1, or is taken."""
        distinct, first = np.unique(numbers, return_index=True)
        order = first[distinct >= 0]
        return Factor(numbers[order], self.codes[order], self.scalars[order])

    def rows(self, numbers: Array) -> Array:
        """Return the row of each number, or -1."""
        if len(numbers) < len(self.numbers):
            return locate(self.numbers, numbers)
        table = np.full(int(self.numbers.max(initial=0)) + 2, -1)
        table[self.numbers] = np.arange(len(self.numbers))
        return np.asarray(table[np.minimum(numbers, len(table) - 1)])

    def within(self, start: int, stop: int) -> Factor:
        """Return the part with these numbers, counted from ``start``."""
        part = slice(*np.searchsorted(self.numbers, [start, stop]))
        return Factor(self.numbers[part] - start, self.codes[part], self.scalars[part])

    @cached_property
    def every(self) -> Array:
        return self.units(np.arange(len(self.numbers)))

    def units(self, rows: Array) -> Array:
        return unit(packing.unpack(self.codes[rows], 2 * self.codes.shape[1]))


def cosines(left: Factor, left_rows: Array, right: Factor, right_rows: Array) -> Array:
    """Return the cosine of each pair of rows, unpacking each row once."""
    (one, first), (two, second) = _unpacked(left, left_rows), _unpacked(right, right_rows)
    found = np.empty(len(first), np.float32)
    for start in range(0, len(found), _BLOCK):
        block = slice(start, start + _BLOCK)
        found[block] = np.einsum("ij,ij->i", one.take(first[block], 0), two.take(second[block], 0))
    return found


def _unpacked(factor: Factor, rows: Array) -> tuple[Array, Array]:
    """Return the unit vectors of the distinct rows, and the place of each row among them."""
    used = np.zeros(len(factor.numbers), bool)
    used[rows] = True
    return factor.units(np.flatnonzero(used)), (np.cumsum(used) - 1)[rows]
