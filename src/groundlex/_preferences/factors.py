"""Matrices of low rank: a short vector for each row and each column."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from groundlex._arrays import Array, Distinct, locate, unit
from groundlex._vectors import packing

_BLOCK = 2048
KIN = 8
KIN_SAY = (1 / (2 + np.arange(KIN))).astype(np.float32)  # Chosen: the nearer have more say.


class Placed(NamedTuple):
    """Where some words lie in a factor. Those that it has no place for have zeros."""

    vectors: Array
    scalars: Array
    is_placed: Array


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

    def placed(self, words: Array, kin: Array | None) -> Placed:
        """Return distinct words' vectors, at their lengths. A missing word takes its kin's mean."""
        rows = self.rows(words)
        found = Placed(*self._at(rows), rows >= 0)
        if kin is not None and len(missing := np.flatnonzero(rows < 0)):
            for ours, theirs in zip(found, self.among(kin[words[missing]]), strict=True):
                ours[missing] = theirs
        return found

    def among(self, kin: Array) -> Placed:
        """Return the mean place of each row of words."""
        rows = self.rows(kin.ravel()).reshape(kin.shape)
        say = KIN_SAY * ((rows >= 0) & (kin >= 0))
        total = say.sum(axis=1, keepdims=True)
        say /= np.maximum(total, np.float32(1e-9))
        distinct, which = np.unique(rows, return_inverse=True)
        both = np.hstack(self._at(distinct))
        mean = np.empty((len(kin), both.shape[1]), np.float32)
        for start in range(0, len(kin), _BLOCK // KIN):
            block = slice(start, start + _BLOCK // KIN)
            mean[block] = np.einsum("ik,ikj->ij", say[block], both[which[block]])
        vectors, scalars = np.hsplit(mean, [2 * self.codes.shape[1]])
        return Placed(vectors, scalars, total[:, 0] > 0)

    def _at(self, rows: Array) -> tuple[Array, Array]:
        if not len(self.numbers):
            widths = 2 * self.codes.shape[1], self.scalars.shape[1]
            return np.zeros((len(rows), widths[0]), np.float32), np.zeros(
                (len(rows), widths[1]), np.float32
            )
        scalars = self.scalars[rows].astype(np.float32) * (rows >= 0)[:, None]
        return self.units(rows) * scalars[:, :1], scalars

    @cached_property
    def every(self) -> Array:
        return self.units(np.arange(len(self.numbers)))

    def units(self, rows: Array) -> Array:
        return unit(packing.unpack(self.codes[rows], 2 * self.codes.shape[1]))


def cosines(left: Factor, left_rows: Array, right: Factor, right_rows: Array) -> Array:
    """Return the cosine of each pair of rows, unpacking each row once."""
    one, two = Distinct.of(left_rows), Distinct.of(right_rows)
    return products(left.units(one.values), one.which, right.units(two.values), two.which)


def products(left: Array, left_rows: Array, right: Array, right_rows: Array) -> Array:
    found = np.empty(len(left_rows), np.float32)
    for start in range(0, len(found), _BLOCK):
        block = slice(start, start + _BLOCK)
        found[block] = np.einsum(
            "ij,ij->i", left.take(left_rows[block], 0), right.take(right_rows[block], 0)
        )
    return found
