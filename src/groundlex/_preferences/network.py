"""A fitted function of some features: a weighted sum, and perhaps a few hidden units beside it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from groundlex._arrays import Array
from groundlex._weights import fitted, for_language

CONSTANT, OUTPUT = "constant", "output"
_BLOCK = 8192

Features = Mapping[str, Array]


@dataclass(frozen=True)
class Network:
    """Each feature has a row of ``weights``: its own, and then one for each hidden unit."""

    names: list[str]
    weights: Array
    constant: Array
    output: Array

    @classmethod
    def named(cls, name: str, lang: str | None = None) -> Network:
        """A language that has a fit of its own gets that one."""
        weights = fitted(for_language(name, lang) if lang else name)
        rows = {key: np.array(row, np.float32) for key, row in weights.items()}
        constant, output = rows.pop(CONSTANT), rows.pop(OUTPUT)
        return cls(list(rows), np.array(list(rows.values())), constant, output)

    def __call__(self, features: Features, size: int) -> Array:
        """A feature that is missing counts 0, and one may be a single value for all rows."""
        found = np.empty(size, np.float32)
        for start in range(0, size, _BLOCK):
            block = slice(start, min(start + _BLOCK, size))
            sums = self._sums(self._table(features, block))
            # Added one by one, so that a row's last digit does not depend on the other rows.
            found[block] = sum(self.output[:, None] * np.tanh(sums[1:]), sums[0])
        return found

    def shares(self, features: Features, size: int) -> dict[str, Array]:
        """Return what each feature adds to the value that all zeros would have, the ``CONSTANT``.

        A hidden unit's change is divided as its input's is, so that the shares add up.
        """
        table = self._table(features, slice(0, size))
        start = self.constant[1:, None].astype(np.float64)
        change = self._sums(table)[1:] - start
        change[np.abs(change) < 1e-6] = 1e-6
        slopes = self.output[:, None] * (np.tanh(start + change) - np.tanh(start)) / change
        shares = table * (self.weights[:, :1] + self.weights[:, 1:] @ slopes)
        at_zero = self.constant[0] + self.output @ np.tanh(self.constant[1:])
        return dict(zip(self.names, shares, strict=True)) | {CONSTANT: np.full(size, at_zero)}

    def _table(self, features: Features, block: slice) -> Array:
        table = np.zeros((len(self.names), block.stop - block.start), np.float32)
        for row, name in zip(table, self.names, strict=True):
            if (values := features.get(name)) is not None:
                row[:] = values[block] if len(values) > 1 else values
        return table

    def _sums(self, table: Array) -> Array:
        sums = self.weights.T.astype(np.float64) @ table + self.constant[:, None]
        return np.asarray(sums, np.float32)
