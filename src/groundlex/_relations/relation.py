"""Relations between two words: which kinds of word they join, and which of the two selects."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

import polars as pl

POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

type Role = Literal["head", "dependent"]
ROLES: tuple[Role, Role] = ("head", "dependent")


@dataclass(frozen=True, order=True)
class Relation:
    """Users and counts speak of a *head* and a *dependent*, as grammar does.

    Models speak of the *predicate*, which selects, and its *argument*. The predicate is the head
    in *cut hair*, and the dependent in *red car*. Relations of one name are equal: they share one
    table of pairs, in which the words' numbers tell the parts of speech.
    """

    name: str
    head_pos: str = field(compare=False)
    dependent_pos: str = field(compare=False)
    selecting: Role = field(default="head", compare=False)
    dependent_first: bool = field(default=False, compare=False)
    """The usual order of the two words, for showing a pair."""
    modelled: bool = field(default=True, compare=False)
    """Whether models generalise over it. The other relations are counted, for profiles."""

    def __str__(self) -> str:
        return self.name

    @property
    def family(self) -> str:
        """The name without any preposition: ``obl`` for ``obl:with``."""
        return self.name.partition(":")[0]

    @property
    def preposition(self) -> str:
        """``with`` for ``obl:with``, and nothing for ``obj``."""
        return self.name.partition(":")[2]

    @property
    def variants(self) -> tuple[Relation, ...]:
        """This relation for each part of speech that its head may have, the usual one first."""
        return _variants(self.name) if self.family in _FAMILIES else (self,)

    @property
    def is_symmetric(self) -> bool:
        return self == CONJ

    @property
    def is_modifier(self) -> bool:
        return self.selecting == "dependent"

    @property
    def predicate_pos(self) -> str:
        return self.dependent_pos if self.is_modifier else self.head_pos

    @property
    def argument_pos(self) -> str:
        return self.head_pos if self.is_modifier else self.dependent_pos

    def pos(self, role: Role) -> str:
        return self.head_pos if role == "head" else self.dependent_pos

    def oriented[Word](self, head: Word, dependent: Word) -> tuple[Word, Word]:
        """Return the predicate and the argument. Given those, return the head and the dependent."""
        return (dependent, head) if self.is_modifier else (head, dependent)


SUBJ = Relation("subj", "v", "n", dependent_first=True)
OBJ = Relation("obj", "v", "n")
IOBJ = Relation("iobj", "v", "n")
AMOD = Relation("amod", "n", "a", selecting="dependent", dependent_first=True)
COMPOUND = Relation("compound", "n", "n", selecting="dependent", dependent_first=True)
OBL = Relation("obl", "v", "n")
COOCCURRENCE = Relation("cooc", "v", "n")  # Two tags on one photo, in no grammatical relation.
PRED = Relation("pred", "n", "a", selecting="dependent", modelled=False)
ADVMOD = Relation("advmod", "v", "r", selecting="dependent", modelled=False)
XCOMP = Relation("xcomp", "v", "v", modelled=False)
CONJ = Relation("conj", "n", "n", modelled=False)
NMOD = Relation("nmod", "n", "n", modelled=False)

PLAIN = (SUBJ, OBJ, IOBJ, AMOD, COMPOUND, COOCCURRENCE, PRED, ADVMOD, XCOMP, CONJ)
"""The relations that have one name each, in the order in which a model lists them."""
PREPOSITIONAL = (OBL, NMOD)
"""Each of these stands for a relation for every preposition, such as ``obl:with``."""

_FAMILIES = {relation.name: relation for relation in (*PLAIN, *PREPOSITIONAL)}
_OTHER_POS = {"advmod": ("ar",), "conj": ("vv", "aa"), "nmod": ("an",)}


@lru_cache(maxsize=4096)
def named(name: str) -> Relation:
    """Return the relation that has this name in counts and models."""
    return replace(_FAMILIES[name.partition(":")[0]], name=name)


@lru_cache(maxsize=4096)
def _variants(name: str) -> tuple[Relation, ...]:
    usual = named(name)
    others = _OTHER_POS.get(usual.family, ())
    return usual, *(replace(usual, head_pos=pos[0], dependent_pos=pos[1]) for pos in others)


def pos_by_row(names: pl.Series, role: Role) -> pl.Series:
    """Return the usual part of speech of one role, for each of a column's names of relations."""
    kinds = {name: named(name).pos(role) for name in names.unique()}
    return names.replace_strict(kinds, return_dtype=pl.String)
