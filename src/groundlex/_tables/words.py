"""Lists of words: one a line, a column of a table, or given in Python."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterable

from groundlex._errors import InputError
from groundlex._store import PathLike
from groundlex._tables.header import Column
from groundlex._tables.table import read_table

WORD = Column("word", ("words", "expression", "lemma", "item", "wort"))


def word_list(source: PathLike | Iterable[str]) -> list[str]:
    """Return the distinct words. A table of compounds gives its parts too."""
    if isinstance(source, str | os.PathLike):
        parts = [Column(role, required=False) for role in ("modifier", "head")]
        table = read_table(source, [WORD, *parts])
        source = [word for role in table.roles for word in table.words(role).drop_nulls()]
    words = (unicodedata.normalize("NFC", " ".join(word.split())) for word in source)
    if not (distinct := list(dict.fromkeys(filter(None, words)))):
        raise InputError("The list of words is empty.")
    return distinct
