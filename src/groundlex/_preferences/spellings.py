"""Finding a word among others by any of its spellings."""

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
        respelled = words.filter(words.str.contains(variants.pattern))
        # A key begins as its word does, unless the pattern is found there. So one look-up needs
        # the keys of few words.
        may_shift = respelled.str.contains(f"^(?:{variants.pattern})")
        self._unkeyed, self._initials = respelled.filter(~may_shift), set[str]()
        self._by_key = defaultdict[str, set[str]](set)
        self._add(respelled.filter(may_shift))

    def _add(self, words: pl.Series) -> None:
        for word in words.to_list():
            self._by_key[self._variants.key(word)].add(word)

    def _alike(self, key: str) -> list[str]:
        """Return the words that have a key, commonest first."""
        if key[:1] not in self._initials:
            self._add(self._unkeyed.filter(self._unkeyed.str.starts_with(key[:1])))
            self._initials.add(key[:1])
        words = set(self._by_key.get(key, ()))
        if key in self._index and self._variants.key(key) == key:
            words.add(key)
        return sorted(words, key=self._index.__getitem__)

    def find(self, word: str) -> str | None:
        """Return the word that is this one, however it is spelled."""
        alike = self._alike(self._variants.key(word))
        agreeing = [one for one in alike if self._variants.agree(word, one, self._pos)]
        # An old model may hold several, and knows more of "ice cream" than of the tag "icecream".
        return min(agreeing, key=lambda one: len(one) != len(word), default=None)

    def rarer(self) -> Iterator[tuple[str, str]]:
        """Yield each word that has a commoner spelling, with the commonest."""
        self._add(self._unkeyed)
        self._initials.update(key[:1] for key in self._by_key)
        for key in self._by_key:
            kept: list[str] = []
            for word in self._alike(key):
                agreeing = (one for one in kept if self._variants.agree(word, one, self._pos))
                if commoner := next(agreeing, None):
                    yield word, commoner
                else:
                    kept.append(word)
