"""German."""

from collections.abc import Callable
from functools import cached_property, partial

import polars as pl

from groundlex._arrays import Array
from groundlex._languages.de.compounds import GermanSplitter
from groundlex._languages.de.particle_verbs import PARTICLES
from groundlex._languages.de.phrasing import GermanPhrasing
from groundlex._languages.de.questions import COMPANY, QUESTIONS, inflected
from groundlex._languages.de.spelling import in_standard_spelling
from groundlex._languages.de.typed import GermanTypedWords, GermanVariants
from groundlex._languages.generic import (
    GrammarWords,
    Hint,
    Language,
    StandIns,
    Template,
    capitalised,
)
from groundlex._languages.typed import Forms
lazy from groundlex._languages.de.clauses import with_missed_verbs
lazy from groundlex._languages.de.determiners import with_determiners
lazy from groundlex._languages.de.gender import with_plain_forms, without_gender_marks
lazy from groundlex._languages.de.kinds import Kinds
lazy from groundlex._languages.de.lemmas import with_checked_lemmas
lazy from groundlex._languages.de.missed_nouns import with_missed_nouns
lazy from groundlex._languages.de.particles import with_checked_particles
lazy from groundlex._languages.de.roles import with_checked_roles
lazy from groundlex._languages.de.tags import missed_numerals, with_checked_pos


class German(Language):
    names = ("german", "deutsch")
    parser = "de_core_news_sm"
    prefixes_particles = True
    has_dative_verbs = True
    concreteness_trust = 12.0
    variants = GermanVariants()
    questions = QUESTIONS
    company_questions = COMPANY
    prepositions = frozenset(
        """ab als an anhand anstatt auf aufgrund aus außer außerhalb bei bis durch
        entlang für gegen gegenüber gemäß hinter in inmitten innerhalb jenseits laut mit
        mittels nach neben oberhalb ohne per pro seit statt trotz über um unter
        unterhalb von vor während wegen wie zu zugunsten zwischen angesichts dank
        entgegen hinsichtlich infolge nahe samt gen dat""".split()
    )
    light_words = frozenset(
        "aber also ander auch da dann denn doch hier ja jetzt noch nun nur schon selb so".split()
    )
    looking_back = tuple(
        "aber also auch daher dann denn deshalb dies diese dieser dieses doch oder und".split()
    )
    giving_prepositions = ("für",)
    stand_ins = StandIns(
        personal_pronouns=tuple("ich mich mir du dich dir wir uns euch man jemand wer".split()),
        persons=("Mensch", "Mann", "Frau"),
        named_things=("Stadt", "Firma", "Schiff"),
    )
    commonest_words = """der die das den dem des ein eine einen einem einer und zu in im ist sind
    war hat haben wird nicht es er sie wir ich du sich mit für auf an am von aus bei als was will"""
    grammar = GrammarWords(
        copulas=("sein", "werden"),
        auxiliaries=("sein", "haben", "werden"),
        passive_auxiliaries=("werden",),
        main_auxiliaries=("haben",),
        subject_control=("versprechen",),
        placing_prepositions=("mit", "in", "an", "auf"),
        free_prepositions=tuple("als bis für nach ohne seit trotz während wegen wie".split()),
        function_adverbs=("nicht", "nie", "niemals", "wie", "wo", "wann", "warum"),
    )

    @cached_property
    def _kinds(self) -> Kinds:
        return Kinds(self.splitter)

    @property
    def dictionary_words(self) -> pl.DataFrame:
        return self._kinds.words.select("pos", "lemma")

    def concreteness(self, lemmas: pl.Series, pos: pl.Series) -> Array:
        return self._kinds.concreteness(lemmas, pos)

    def noun_fields(self, lemmas: pl.Series) -> Array:
        return self._kinds.fields(lemmas)

    def as_listed(self, words: pl.Expr) -> pl.Expr:
        return in_standard_spelling(words)

    def as_parsed(self, lemmas: pl.Expr, is_noun: pl.Expr) -> pl.Expr:
        cased = pl.when(is_noun).then(capitalised(lemmas)).otherwise(lemmas.str.to_lowercase())
        return in_standard_spelling(cased)

    def prepared(self, text: str) -> str:
        return without_gender_marks(super().prepared(text))

    def hints(self, tokens: pl.DataFrame) -> list[Hint]:
        return missed_numerals(tokens)

    def mended(self, tokens: pl.DataFrame) -> pl.DataFrame:
        tokens = with_missed_verbs(with_checked_pos(with_plain_forms(tokens)))
        tokens = with_missed_nouns(with_checked_roles(with_determiners(tokens)))
        return with_checked_particles(with_checked_lemmas(tokens))

    def typed_words(self, forms: Forms) -> GermanTypedWords:
        return GermanTypedWords(forms, lambda: self.entries)

    def inflector(self, forms: pl.DataFrame) -> Callable[[str, str], str]:
        return partial(inflected, gender_of=self._kinds.gender)

    def phrasing(self, forms: pl.DataFrame) -> GermanPhrasing:
        return GermanPhrasing(self.everyday, self._kinds.head, self._kinds.gender)

    def prompt(self, template: Template, form: str) -> str:
        text = template.text.format(form)
        return text[0].upper() + text[1:]

    def base_verbs(self, verb: str) -> list[str]:
        return [verb.removeprefix(particle) for particle in PARTICLES if verb.startswith(particle)]

    def splitter_of(self, parts: pl.DataFrame | None) -> GermanSplitter:
        return GermanSplitter(parts)


LANGUAGE = German
