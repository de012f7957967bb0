"""Lists of words: one a line, a column of a table, or given in Python."""

import os
import unicodedata
from collections.abc import Iterable

from groundlex._errors import InputError
from groundlex._outputs import PathLike
from groundlex._tables.header import Choices, Column
from groundlex._tables.reading import read_table

WORD = Column("word", ("expression", "lemma", "item", "wort"))
_PARTS = [Column(role, required=False, part_of="word") for role in ("modifier", "head")]


def word_list(
    source: PathLike | Iterable[str], sheet: str | None = None, column: str | None = None
) -> list[str]:
    """Return the distinct words. A table of compounds gives its parts too."""
    if isinstance(source, str | os.PathLike):
        choices = Choices({"word": column} if column else {}, sheet)
        table = read_table(source, [WORD, *_PARTS], choices)
        table.describe()
        source = [word for role in table.roles for word in table.words(role).drop_nulls()]
    words = (unicodedata.normalize("NFC", " ".join(word.split())) for word in source)
    if not (distinct := list(dict.fromkeys(filter(None, words)))):
        raise InputError("The list of words is empty.")
    return distinct
