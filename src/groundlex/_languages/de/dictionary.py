"""What simplemma's dictionary says of German words.

It gives each form one lemma, so that *Rinde* is only the dative of *Rind*. That a word is a lemma
too shows in its other forms: *Rinden* gives *Rinde*.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache

lazy from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

from groundlex._languages.de.spelling import (
    frequency,
    modernised,
    name_frequency,
    standard,
    with_short_vowels,
)


@cache
def dictionary() -> Mapping[str, str]:
    """Return the lemma of each form, in its own letter case."""
    return DEFAULT_DICTIONARY_FACTORY.get_dictionary("de")


@lru_cache(maxsize=1 << 18)
def listed(form: str) -> str | None:
    """Return the dictionary's lemma, if it has the form's letter case."""
    lemma = dictionary().get(form)
    return with_short_vowels(lemma) if lemma and lemma[0].isupper() == form[0].isupper() else None


@lru_cache(maxsize=1 << 17)
def is_noun(word: str) -> bool:
    endings = ("", "n", "en", "s", "es")
    return word[:1].isupper() and any(listed(word + ending) == word for ending in endings)


@lru_cache(maxsize=1 << 17)
def is_verb(word: str) -> bool:
    if not (word.islower() and word.endswith("n")):
        return False
    stem = stem_of(word)
    return any(listed(stem + ending) == word for ending in ("t", "et", "st", "est", "te"))


def is_adjective(word: str) -> bool:
    return listed(re.sub("(e[mnrs]?)?$", "em", word, count=1)) is not None


def stem_of(verb: str) -> str:
    return verb.removesuffix("n").removesuffix("e")


def in_any_spelling(form: str, lemma_of: Callable[[str], str | None]) -> str | None:
    """Return the lemma of a form as it is written, or else as it would be written today."""
    if not (lemma := lemma_of(form)):
        lemma = next(filter(None, map(lemma_of, modernised(form))), None)
        if lemma is None or _is_loan(form, lemma):
            return None
    lemma = standard(lemma)
    # The dictionary has a few old spellings too.
    without_h = lemma.replace("th", "t").replace("Th", "T")
    is_old = without_h != lemma and frequency(without_h) > max(frequency(lemma), 3) + 1
    return without_h if is_old else lemma


def _is_loan(form: str, lemma: str) -> bool:
    """*Officier* is out of use. *Record* is not, so it is English and no old *Rekord*."""
    if lemma.lower().count("c") >= form.lower().count("c"):
        return False
    words = (form, form.removesuffix("s"))
    today = max(zipf(word) for word in words for zipf in (frequency, name_frequency))
    return today > max(frequency(lemma) - 1, 0)
