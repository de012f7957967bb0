"""What kind of thing a German word stands for, and a noun's gender.

The bundled table has the common words. A compound that it lacks is of its head's kind.
"""

import re
from functools import cache, cached_property

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._languages.compounds import Splitter
from groundlex._lexicon.physical import NOUN_FIELDS
from groundlex._store import BUNDLE, Kind, open_folder

KINDS = Kind("kinds")

_FEMININE = re.compile("(ung|heit|keit|schaft|ion|tät|in|e|ik|ur|enz|anz|ei)$")
_NEUTER = re.compile("(chen|lein|um|ment|ma|o|ing)$")


class Kinds:
    def __init__(self, splitter: Splitter) -> None:
        self.head = cache(lambda noun: splitter(noun)[0].head)

    @cached_property
    def words(self) -> pl.DataFrame:
        """``pos``, ``lemma``, ``concreteness`` (0 to 9), and a noun's ``field`` and ``gender``."""
        return open_folder(BUNDLE / "kinds-de", KINDS).frame("words")

    def concreteness(self, lemmas: pl.Series, pos: pl.Series) -> Array:
        """From 0 to 1, or NaN. A compound may be far less concrete than its head, and gets none."""
        asked = pl.DataFrame({"pos": pos, "lemma": lemmas})
        found = asked.join(self.words, on=["pos", "lemma"], how="left", maintain_order="left")
        return np.asarray(found["concreteness"].to_numpy() / 9)

    def fields(self, nouns: pl.Series) -> Array:
        names = (self._of(noun, self._fields) or NOUN_FIELDS[0] for noun in nouns.to_list())
        return np.fromiter(map(NOUN_FIELDS.index, names), np.uint8)

    def gender(self, noun: str) -> str:
        """Return ``m``, ``f`` or ``n``. Where the table is silent, the ending decides."""
        if listed := self._of(noun, self._genders):
            return listed
        return "f" if _FEMININE.search(noun) else "n" if _NEUTER.search(noun) else "m"

    def _of(self, noun: str, values: dict[str, str]) -> str | None:
        return values.get(noun) or values.get(self.head(noun))

    @cached_property
    def _fields(self) -> dict[str, str]:
        return dict(self.words.select("lemma", "field").drop_nulls().iter_rows())

    @cached_property
    def _genders(self) -> dict[str, str]:
        return dict(self.words.select("lemma", "gender").drop_nulls().iter_rows())
