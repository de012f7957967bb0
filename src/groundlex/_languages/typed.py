"""What a typed word or phrase may mean, before any model is asked."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import ClassVar, NamedTuple

import polars as pl

type Forms = Callable[[], pl.DataFrame]
"""Gives a model's table of ``lemma``, ``pos``, ``tag`` and ``form``, which is read only if used."""

INFLECTED = 0.25  # Chosen: the share of a lemma's uses that one inflected form usually has.

_SIGNS = str.maketrans(
    dict.fromkeys("’‘ʼ`´", "'")
    | dict.fromkeys("‐‑‒–", "-")
    | dict.fromkeys('_"“”„«»()[]*—', " ")
    | dict.fromkeys("\u00ad\u200b\ufeff", "")
)


class Phrase(NamedTuple):
    """Some of the typed words, to be looked up together."""

    words: str
    relation: str | None = None
    """The relation that a preposition beside them stands for."""
    share: float = 1.0
    """How likely people are to mean this when they type the whole."""
    is_part: bool = False
    """Whether words with a meaning of their own were left out."""


class TypedWords:
    """For any language: a word in any case, and the forms that a model remembers."""

    other_case: ClassVar[float] = 0.05
    """Chosen: how likely a lemma is to be typed with its first letter in the other case."""
    pronouns: ClassVar[frozenset[str]] = frozenset()
    given_names: ClassVar[tuple[str, ...]] = ()
    """Those that are spelled as common words are."""

    def __init__(self, forms: Forms) -> None:
        self._forms = forms

    def phrases(self, text: str, pos: str) -> list[Iterable[Phrase]]:
        """Return the ways to take a ``tidied`` text. Each means the first phrase that is known."""
        return [[Phrase(text)]]

    def lemmas(self, words: str, pos: str) -> dict[str, float]:
        """Return what a phrase may be a form of, with the share of each lemma's uses it may be."""
        lower = words.lower()
        found = dict.fromkeys(self._remembered.get((words.casefold(), pos), ()), INFLECTED)
        found |= dict.fromkeys((words, lower, lower[:1].upper() + lower[1:]), 1.0)
        return {
            lemma: share * (1 if lemma[:1].isupper() == words[:1].isupper() else self.other_case)
            for lemma, share in found.items()
        }

    def may_be_others(self, lemmas: pl.Series, pos: str) -> pl.Series:
        """Mark the lemmas that, typed as they are, may mean something else. Most cannot."""
        inflected = self._forms().filter(pos=pos)["form"]
        is_phrase = lemmas.str.contains(" ", literal=True)
        return is_phrase | lemmas.str.to_lowercase().is_in(inflected.implode())

    def trust(self, lemma: str, pos: str) -> float:
        """Return how likely a model's word is to be a true one, and no slip of a tagger."""
        return 1.0

    def is_kind_of(self, compound: str, head: str) -> bool:
        """Say whether a closed word that splits so may be scored through this head."""
        return True

    def is_amount(self, noun: str) -> bool:
        """Say whether a noun may measure, hold or group others: *cup*, *slice*, *pair*."""
        return False

    def is_passive(self, verb: str) -> bool:
        return False

    def looks_like_name(self, text: str) -> bool:
        return False

    def is_listed_name(self, lemma: str) -> bool:
        """Say whether a dictionary has a person or a place under this noun."""
        return False

    @cached_property
    def _remembered(self) -> dict[tuple[str, str], list[str]]:
        lemmas = defaultdict(list)
        for form, pos, lemma in self._forms().select("form", "pos", "lemma").iter_rows():
            lemmas[form.casefold(), pos].append(lemma)
        return lemmas


def tidied(typed: str) -> str:
    """Return the words alone, with plain spaces, hyphens and apostrophes."""
    if typed.isascii() and typed.isalpha():
        return typed
    text = unicodedata.normalize("NFKC", typed.translate(_SIGNS))
    return " ".join(re.sub(r"^[\W_]+|[^\w']+$|(?<!s)(?<!in)'\W*$", "", text).split())
