"""The dependency trees of many sentences, as arrays with an item a token."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._corpus.grammar.tagsets import GERUNDS, PARTICIPLES, Label, Pos

NONE = -1
"""The head of a root. Each array ends with an item for it, so that it can be an index."""


@dataclass
class Tree:
    tokens: pl.DataFrame
    head: Array
    label: Array
    pos: Array
    _hashes: dict[str, Array] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def index(self) -> Array:
        return np.append(np.arange(self.tokens.height), NONE)

    @cached_property
    def gerund(self) -> Array:
        return self.among("tag", *GERUNDS)

    @cached_property
    def participle(self) -> Array:
        return self.among("tag", *PARTICIPLES)

    def has(self, *labels: Label) -> Array:
        return np.logical_or.reduce([self.label == int(label) for label in labels])  # type: ignore[no-any-return]

    def is_(self, *kinds: Pos) -> Array:
        return np.logical_or.reduce([self.pos == int(pos) for pos in kinds])  # type: ignore[no-any-return]

    def among(self, column: str, *values: str) -> Array:
        """A column is asked a dozen times, so its texts are hashed once."""
        if column not in self._hashes:
            self._hashes[column] = np.append(self.tokens[column].hash().to_numpy(), np.uint64(0))
        wanted = pl.Series(values, dtype=pl.String).hash().to_numpy()
        found = np.zeros(len(self.head), bool)
        for one in wanted:
            found |= self._hashes[column] == one
        return found

    def rename(self, rows: Array, lemmas: pl.Series) -> None:
        self.tokens = self.tokens.with_columns(self.tokens["lemma"].clone().scatter(rows, lemmas))
        if "lemma" in self._hashes:
            self._hashes["lemma"][rows] = lemmas.hash().to_numpy()

    def child(self, wanted: Array) -> Array:
        """Return each token's first child among the wanted ones."""
        children = np.flatnonzero(wanted)
        heads, first = np.unique(self.head[children], return_index=True)
        first_child = np.full(len(self.head), NONE)
        first_child[heads] = children[first]
        first_child[NONE] = NONE
        return first_child

    def has_child(self, wanted: Array) -> Array:
        is_parent = np.zeros(len(self.head), bool)
        is_parent[self.head[wanted]] = True
        is_parent[NONE] = False
        return is_parent

    def phrases(self, ends: Array, length: int, column: str = "form") -> pl.Series:
        """Return so many tokens up to each end, in lower case."""
        rows = (ends[:, None] + np.arange(1 - length, 1)).astype(np.uint32).ravel()
        words = self.tokens[column].gather(rows).reshape((len(ends), length))
        return words.arr.join(" ").str.to_lowercase()

    def promote(self, children: Array, label: Label | Array) -> None:
        """Put each of these tokens in its head's place, with the head under it as ``label``."""
        parents = self.head[children]
        successor = self.index.copy()
        successor[parents] = children
        above, labels = self.head[parents], self.label[parents]
        self.head[children], self.label[children] = above, labels
        self.head = successor[self.head]
        self.head[parents], self.label[parents] = children, label


def coded(column: pl.Series, code: Callable[[str], int]) -> Array:
    """Apply a function once to each distinct text, and add the item for ``NONE``."""
    names = column.unique().to_list()
    codes = column.replace_strict(names, [int(code(name)) for name in names], return_dtype=pl.UInt8)
    return np.append(codes.to_numpy(), 0).astype(np.uint8)
