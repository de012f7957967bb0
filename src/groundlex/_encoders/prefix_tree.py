"""Prompts for a causal model, packed so that what several begin with is read only once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from groundlex._arrays import Array

_ROOT = -1


@dataclass
class PrefixTree:
    """``nodes`` gives a place to each token under its parent. A prompt ends at one of them."""

    nodes: dict[tuple[int, int], int] = field(default_factory=dict)
    prompts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)

    def add(self, number: int, tokens: Sequence[int]) -> None:
        place = _ROOT
        for token in tokens:
            place = self.nodes.setdefault((place, token), len(self.nodes))
        self.prompts.append(number)
        self.ends.append(place)

    @property
    def tokens(self) -> list[int]:
        return [token for _, token in self.nodes]

    @property
    def visible(self) -> Array:
        """For each place, the places that it may attend to: its own, and those above it."""
        visible = np.eye(len(self.nodes), dtype=bool)
        for (parent, _), place in self.nodes.items():
            if parent != _ROOT:
                visible[place] |= visible[parent]
        return visible


def prefix_trees(prompts: Sequence[Sequence[int]], size: int) -> Iterator[PrefixTree]:
    """Yield trees of about so many tokens, which hold all the prompts between them."""
    tree = PrefixTree()
    for number in sorted(range(len(prompts)), key=lambda number: tuple(prompts[number])):
        tree.add(number, prompts[number])
        if len(tree.nodes) >= size:
            yield tree
            tree = PrefixTree()
    if tree.prompts:
        yield tree
