"""Finding a word among others by any of its spellings."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

import polars as pl

from groundlex._languages.variants import Variants


class Spellings:
    """The ``words`` of one part of speech, commonest first. ``index`` has the number of each."""

    def __init__(
        self, words: pl.Series, index: Mapping[str, int], pos: str, variants: Variants
    ) -> None:
        self._index, self._pos, self._variants = index, pos, variants
        self._respelled = words.filter(words.str.contains(variants.pattern))
        # A key begins as its word does, unless the pattern is found there.
        self._may_shift = self._respelled.str.contains(f"^(?:{variants.pattern})")
        self._by_initial: dict[str, dict[str, list[str]]] = {}

    def _by_key(self, initial: str) -> dict[str, list[str]]:
        """Return the words that differ from their keys: at least those whose keys begin so."""
        if initial not in self._by_initial:
            found, words = defaultdict(list), self._respelled
            for word in words.filter(self._may_shift | words.str.starts_with(initial)).to_list():
                found[self._variants.key(word)].append(word)
            self._by_initial[initial] = found
        return self._by_initial[initial]

    def find(self, word: str) -> str | None:
        """Return the word that is this one, however it is spelled."""
        key = self._variants.key(word)
        alike = self._by_key(key[:1]).get(key, [])
        if key in self._index and self._variants.key(key) == key:
            alike = sorted([key, *alike], key=self._index.__getitem__)
        agreeing = [one for one in alike if self._variants.agree(word, one, self._pos)]
        # An old model may hold several, and knows more of "ice cream" than of the tag "icecream".
        return min(agreeing, key=lambda one: len(one) != len(word), default=None)

    def rarer(self) -> Iterator[tuple[str, str]]:
        """Yield each word that has a commoner spelling, with the commonest."""
        for key, words in self._by_key("").items():
            if len(words) > 1 or (key in self._index and key not in words):
                yield from self._rarer_among({one for one in (*words, key) if one in self._index})

    def _rarer_among(self, words: set[str]) -> Iterator[tuple[str, str]]:
        kept: list[str] = []
        for word in sorted(words, key=self._index.__getitem__):
            agreeing = (one for one in kept if self._variants.agree(word, one, self._pos))
            if commoner := next(agreeing, None):
                yield word, commoner
            else:
                kept.append(word)
