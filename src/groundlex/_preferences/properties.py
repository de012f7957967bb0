"""Words' own properties: frequency, length, concreteness, and the columns of a table of norms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._errors import InputError, listed
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import POS_NAMES
from groundlex._tables.header import plain
from groundlex._tables.norms import Norms

BUILT_IN = ("frequency", "length", "concreteness")


@dataclass(frozen=True)
class Properties:
    model: Preferences | None
    norms: Norms | None = None

    @property
    def sources(self) -> dict[str, str]:
        """The name of the table that each column of the norms is from."""
        return dict.fromkeys(self.norms.columns, self.norms.name) if self.norms else {}

    def names(self, typed: str | Sequence[str]) -> list[str]:
        """Return the properties that the user means. A column of the norms comes before ours."""
        known = {
            plain(name): name for name in (*BUILT_IN, *(self.norms.columns if self.norms else ()))
        }
        wanted = [
            name for name in (typed.split(",") if isinstance(typed, str) else typed) if name.strip()
        ]
        if unknown := next((name for name in wanted if plain(name) not in known), None):
            raise InputError(
                f'The property "{unknown}" is unknown. Use {listed(known.values())}.',
                "" if self.norms else "Or use a column of a table given with --norms.",
            )
        return list(dict.fromkeys(known[plain(name)] for name in wanted))

    def of(self, words: pl.Series, numbers: Array, name: str) -> pl.Series:
        """Return one property of words as typed, whose lemmas have these numbers in the model."""
        if self.norms and name in self.norms.columns:
            found = self.norms.lookup(words, name)
            if self.model is None:
                return found
            return found.fill_null(self.norms.lookup(self.model.vocabulary.lemmas(numbers), name))
        if name == "length":
            return words.str.len_chars().cast(pl.Int64)
        if self.model is None:
            return pl.Series([None] * len(words), dtype=pl.Float64)
        values = self.model.zipf if name == "frequency" else self.model.stated_concreteness
        return pl.Series(values[numbers].round(2), nan_to_null=True)

    def columns(
        self, role: str, words: pl.Series, numbers: Array | None, *, built_in: bool
    ) -> list[pl.Series]:
        """Return ``ROLE_PROPERTY`` for our own properties, if asked, and for all the norms."""
        numbers = self.numbers(words) if numbers is None else numbers
        names = dict.fromkeys([*BUILT_IN * built_in, *(self.norms.columns if self.norms else ())])
        return [self.of(words, numbers, name).alias(f"{role}_{name}") for name in names]

    def numbers(self, words: pl.Series) -> Array:
        """Return the number of each word's likeliest reading, under any part of speech."""
        if self.model is None:
            return np.full(len(words), UNKNOWN)
        readings = self.model.reader.many(words, list(POS_NAMES))
        return readings.likeliest
