"""From lemmas to the words of a sentence. Any language's are left as they are."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import polars as pl

from groundlex._languages.everyday import Everyday
from groundlex._relations.relation import Relation


class NounPhrase(NamedTuple):
    noun: str
    role: str
    """``subj``, ``obj``, ``iobj`` or ``obl``."""
    preposition: str = ""
    article: str = ""
    """In any of its forms."""
    adjective: str = ""
    """A lemma."""
    plural: bool = False
    case: str = ""
    """One of ``cases``, where the role and the preposition would mislead."""


class Phrasing:
    articles: ClassVar[tuple[str, ...]] = ()
    """Every form of the articles."""
    determiners: ClassVar[tuple[str, ...]] = ()
    """Patterns for all the words that may stand in an article's place."""
    plural_pronouns: ClassVar[tuple[str, ...]] = ()
    """Those whose verb has the form of the plural."""
    cases: ClassVar[tuple[str, ...]] = ()
    verb_forms: ClassVar[tuple[str, ...]] = ("base",)
    """The first is the usual one."""
    passive_auxiliaries: ClassVar[tuple[str, ...]] = ()
    clause_end: ClassVar[re.Pattern[str]] = re.compile(r"(?=[,.;:!?]|$)")
    contractions: ClassVar[Mapping[str, tuple[str, str]]] = {}
    """Each with its preposition and its article."""

    def __init__(self, everyday: Everyday) -> None:
        self._everyday = everyday

    @cached_property
    def _nouns(self) -> dict[str, dict[str, Any]]:
        return self._everyday.nouns.rows_by_key("word", named=True, unique=True)

    def is_plural(self, noun: str, is_asked: bool) -> bool:
        """Say whether a verb agrees with a noun in the plural, if the frame asks for one or not."""
        number = self._nouns.get(noun, {}).get("number", "count")
        is_pronoun = noun.lower() in self.plural_pronouns
        return bool(is_pronoun or number == "plural" or (is_asked and number == "count"))

    def without_determiner(self, texts: pl.Series) -> pl.Series:
        determiners = "|".join(self.determiners) or "$^"
        return texts.str.replace(f"(?i)^(({determiners}) +)+", "")

    def usual_article(self, verb: str, relation: Relation) -> str:
        """Return the article that a frame has unless the user writes one."""
        return self.articles[0] if self.articles else ""

    def noun_phrase(self, phrase: NounPhrase) -> str:
        return joined(phrase.preposition, phrase.article, phrase.adjective, phrase.noun)

    def adjective_lemma(self, form: str) -> str:
        return form

    def verb(self, lemma: str, form: str, *, plural: bool, before: str) -> tuple[str, str]:
        """Return the words that stand in the verb's place, and those that end its clause."""
        return lemma, ""


def joined(*words: str) -> str:
    return " ".join(filter(None, words))
