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
        self._by_key = defaultdict[str, list[str]](list)
        for word in words.filter(words.str.contains(variants.pattern)).to_list():
            self._by_key[variants.key(word)].append(word)

    def commonest(self, word: str) -> str | None:
        """Return the first of the words that is this one, however it is spelled."""
        key = self._variants.key(word)
        alike = self._by_key.get(key, [])
        if key in self._index and self._variants.key(key) == key:
            alike = sorted([key, *alike], key=self._index.__getitem__)
        agreeing = (one for one in alike if self._variants.agree(word, one, self._pos))
        return next(agreeing, None)

    def rarer(self) -> Iterator[tuple[str, str]]:
        """Yield each word that has a commoner spelling, with the commonest."""
        for key, words in self._by_key.items():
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
