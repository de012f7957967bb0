"""The arguments of many events, as a model's words. Both ways of reading an event end here."""

from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Any

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._lexicon.physical import NOUN_FIELDS
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN


class Role(IntEnum):
    SUBJECT = 0
    OBJECT = 1
    OBLIQUE = 2


class Kind(IntEnum):
    NOUN = 0
    PERSON = 1
    NAME = 2
    ANYTHING = 3


@dataclass(frozen=True)
class Arguments:
    """An item for each argument. Those of one ``event`` lie together."""

    event: Array
    role: Array
    relation: pl.Series
    """Null for an oblique that lacks its preposition."""
    verb: Array
    noun: Array
    kind: Array
    host: Array
    """A noun that an oblique may describe instead, as in "the man with the hat"."""
    typed: pl.Series
    typed_verb: pl.Series

    def __len__(self) -> int:
        return len(self.event)

    def __getitem__(self, rows: Array) -> Arguments:
        return Arguments(*(one[rows] for one in self._columns))

    @classmethod
    def joined(cls, parts: list[Arguments]) -> Arguments:
        columns = zip(*(part._columns for part in parts), strict=True)
        joined: list[Any] = [
            pl.concat(some) if isinstance(some[0], pl.Series) else np.concatenate(some)
            for some in columns
        ]
        return cls(*joined)[np.argsort(joined[0], kind="stable")]

    @property
    def _columns(self) -> list[Any]:
        return [getattr(self, one.name) for one in fields(self)]

    @property
    def is_known(self) -> Array:
        return np.asarray(
            (self.verb != UNKNOWN) & ((self.noun != UNKNOWN) | (self.kind != Kind.NOUN))
        )


def is_time(model: Preferences, nouns: Array) -> Array:
    return np.asarray(model.fields[nouns] == NOUN_FIELDS.index("time"))


def pronoun_kinds(model: Preferences, pronouns: pl.Series) -> Array:
    is_personal = pronouns.str.to_lowercase().is_in(model.language.stand_ins.personal_pronouns)
    return np.where(is_personal.to_numpy(), Kind.PERSON, Kind.ANYTHING)
