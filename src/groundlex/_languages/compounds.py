"""Finding the modifier and the head of a compound, a particle verb or an idiom.

Of the ways to cut a closed word into two known ones, the one with the commonest parts has most
merit (Koehn and Knight 2003). A linking element, or a part that may be a mere affix, counts against
it; a part that begins or ends many other compounds counts for it. The languages' costs are chosen,
in units of Zipf frequency: enough to decide between cuts whose parts are about as common.
"""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import ClassVar, NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array, places

LONGEST = 80  # Characters in an expression.
HABITS = ("first", "last")
RIVALRY = 1.5  # Chosen: a cut that is no further behind the best may yet win by its meaning.

Cut = tuple[float, str, str, str]
"""A merit, a lemma, a modifier and a head."""


class Split(NamedTuple):
    """A missing part is empty. Only a cut through a closed word has a ``merit``."""

    lemma: str
    modifier: str = ""
    head: str = ""
    verb: bool = False
    merit: float | None = None


class Splitter:
    """For any language: it cuts at the last space or hyphen.

    ``words`` has the possible parts: ``word``, ``pos`` and Zipf ``frequency``. Under the
    ``pos`` "first" and "last" it has the logarithm of how many compounds begin and end so.
    """

    FUNCTION_WORDS: ClassVar[frozenset[str]] = frozenset()
    PREFIXES: ClassVar[frozenset[str]] = frozenset()
    AFFIXES: ClassVar[frozenset[str]] = frozenset()
    """Those that are spelled like a word, and so may be taken for a head."""
    ENDINGS: ClassVar[str] = "$^"
    """A pattern for the ends of derived words and loan words."""
    DERIVATIONS: ClassVar[tuple[tuple[str, str], ...]] = ()
    """Patterns for suffixes, each with what takes its place in the word that it is added to."""
    INFLECTION: ClassVar[str] = "$^"
    """A pattern for the endings by which the forms of an unlisted word differ."""
    SHORTEST_HEAD: ClassVar[int] = 3
    """The letters that a head needs to answer for a whole that is unknown."""
    REACH: ClassVar[int] = 0
    """The most words by which a particle follows its verb."""
    PARTICLE_ENDS_CLAUSE: ClassVar[bool] = False
    CONJUNCTIONS: ClassVar[tuple[str, ...]] = ()
    """Those before which a clause may end without a comma."""
    RESPELLED: ClassVar[str | None] = None
    """A pattern for the words that may be typed in another way than they are listed."""

    def __init__(self, words: pl.DataFrame | None = None) -> None:
        self.words = (
            pl.DataFrame(schema={"word": pl.String, "pos": pl.String, "frequency": pl.Float32})
            if words is None
            else words
        )
        self.normal = lru_cache(maxsize=1 << 16)(self._normal)

    def __call__(self, typed: str) -> list[Split]:
        """Return the ways to read an expression, best first. There is always one."""
        pieces = typed.replace("-", " ").split()
        if not pieces or len(typed) > LONGEST:
            return [Split(typed)]
        return self._open(typed, pieces) if len(pieces) > 1 else self._closed(pieces[0])

    def plain(self, words: pl.Expr) -> pl.Expr:
        """Return words so that the ways to type one are equal."""
        return words.str.to_lowercase()

    def listed(self, part: str) -> str:
        """Return a lemma in the one spelling under which it is looked up."""
        return part

    def roots(self, part: str) -> list[str]:
        """Return the words that an unlisted part may be made from, nearest first."""
        derived = (re.sub(end, instead, part) for end, instead in self.DERIVATIONS)
        return [self.lemma(part), *derived, self(part)[0].head]

    def infinitives(self, word: str) -> list[str]:
        """Return the verbs of which a word may be a finite form, in their ``plain`` spelling."""
        return []

    def lemma(self, word: str) -> str:
        """Return the likeliest lemma of a word in running text."""
        return self.normal(word, True)

    def _normal(self, part: str, head: bool) -> str:
        """Return the lemma of a modifier or a head."""
        return part

    def _open(self, typed: str, pieces: list[str]) -> list[Split]:
        return [Split(typed, " ".join(pieces[:-1]), pieces[-1])]

    def _closed(self, word: str) -> list[Split]:
        return [Split(word)]

    def _content(self, words: list[str]) -> list[str]:
        return [word for word in words if len(word) > 1 and word.lower() not in self.FUNCTION_WORDS]

    @cached_property
    def keyed(self) -> pl.DataFrame:
        """The ``words`` with their plain spelling as ``key``, rarest first."""
        keyed = self.words.with_columns(key=self.plain(pl.col("word")))
        return keyed.sort("frequency", maintain_order=True)

    def frequencies(self, words: pl.Series) -> Array:
        """Return each word's frequency in its commonest part of speech, or 0."""
        keys = words.to_frame("word").select(self.plain(pl.col("word"))).to_series()
        listed = self.keyed.filter(pl.col("key").is_in(keys.drop_nulls().implode()))
        listed = listed.filter(~pl.col("pos").is_in(HABITS)).unique("key", keep="last")
        return np.append(listed["frequency"].to_numpy(), 0)[places(listed["key"], keys)]

    def known(self, *kinds: str, where: pl.Expr | bool = True) -> dict[str, float]:
        """Return the frequency of each key under some parts of speech."""
        words = (
            self.keyed.lazy()
            .filter(pl.col("pos").is_in(kinds), where)
            .select("key", "frequency")
            .collect()
        )
        return dict(zip(words["key"].to_list(), words["frequency"].to_list(), strict=True))


def rivals(cuts: Iterable[Cut]) -> list[Split]:
    """Return the best cut, and those that are not far behind."""
    ranked = sorted(cuts, reverse=True)
    return [
        Split(lemma, modifier, head, False, merit)
        for merit, lemma, modifier, head in ranked
        if merit > ranked[0][0] - RIVALRY
    ]
