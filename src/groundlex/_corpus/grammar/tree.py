"""The dependency trees of many sentences, as arrays with an item a token."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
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
        if not values:
            return np.zeros(len(self.head), bool)
        return np.append(self.tokens[column].is_in(values).to_numpy(), False)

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

    def phrases(self, ends: Array, columns: Sequence[str]) -> pl.Series:
        """Return the tokens up to each end, in lower case, with each from its own column."""
        steps = enumerate(columns, 1 - len(columns))
        words = [pl.lit(self.tokens[column].gather(ends + step)) for step, column in steps]
        return pl.select(pl.concat_str(words, separator=" ").str.to_lowercase()).to_series()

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
