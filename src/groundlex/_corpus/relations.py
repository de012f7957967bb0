"""The names of relations, and the kinds of word that they join."""

from __future__ import annotations

import re

import polars as pl

from groundlex._errors import InputError
from groundlex._tables.header import Column
from groundlex._tables.table import Table

CORE = ("subj", "obj", "iobj", "amod", "compound")
COOCCURRENCE = "cooc"  # Two tags on one photo, in no grammatical relation.
MODIFIERS = {"amod": "a", "compound": "n"}  # In these the noun is the head, not the dependent.
POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective"}

_SYNONYMS = {"subject": "subj", "nsubj": "subj", "object": "obj", "dobj": "obj"}
_PATTERN = "|".join([*CORE, COOCCURRENCE, *_SYNONYMS, r"obl ?: ?\w[\w' -]*"])
_UNKNOWN = 'relation "{}" is unknown. Use subj, obj, iobj, amod, compound or obl:PREPOSITION.'

PAIR_COLUMNS = (
    Column("head", ("verb",)),
    Column("dependent", ("noun", "argument", "object")),
    Column("relation", ("rel",), required=False, pattern=_PATTERN),
)


def predicate_pos(relation: str) -> str:
    """Return the part of speech of the word that selects the noun."""
    return MODIFIERS.get(relation, "v")


def relation_name(typed: str) -> str:
    if (name := _name(typed)) is None:
        raise InputError("The " + _UNKNOWN.format(typed))
    return name


def relation_column(table: Table, default: str) -> pl.Series:
    """Return each row's relation. An empty cell takes the default."""
    typed = table.words("relation").fill_null(relation_name(default))
    names = typed.replace_strict(
        {name: _name(name) for name in typed.unique()}, return_dtype=pl.String
    )
    table.refuse(names.is_null(), typed, _UNKNOWN)
    return names


def _name(typed: str) -> str | None:
    name = typed.strip().lower()
    return _SYNONYMS.get(name, re.sub(" ?: ?", ":", name)) if re.fullmatch(_PATTERN, name) else None
