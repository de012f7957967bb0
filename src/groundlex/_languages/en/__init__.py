"""English."""

import polars as pl
lazy from spacy.tokenizer import Tokenizer

from groundlex._arrays import Array
from groundlex._languages.en import lemmas, tokenizing
from groundlex._languages.en.compounds import EnglishSplitter
from groundlex._languages.en.function_words import (
    COMPLEX_PREPOSITIONS,
    LOOSE_PREPOSITIONS,
    PREPOSITIONS,
)
from groundlex._languages.en.inflection import Inflector, irregular_forms
from groundlex._languages.en.misfits import misfits
from groundlex._languages.en.phrasing import EnglishPhrasing
from groundlex._languages.en.questions import COMPANY, LIKE_PREPOSITIONS, QUESTIONS
from groundlex._languages.en.slips import without_slips
from groundlex._languages.en.terse import missed_verbs
from groundlex._languages.en.typed import EnglishTypedWords
from groundlex._languages.en.usage import with_usage
from groundlex._languages.en.variants import EnglishVariants
from groundlex._languages.generic import GrammarWords, Hint, Language, StandIns, Template
from groundlex._languages.typed import Forms
from groundlex._lexicon.physical import noun_fields, physical_share
from groundlex._lexicon.wordnet import lexicon

_INDEFINITES = tuple(
    case(first + second)
    for first in ("some", "any", "no", "every")
    for second in ("thing", "body", "one")
    for case in (str.lower, str.capitalize)
)


class English(Language):
    names = ("english",)
    parser = "en_core_web_md"
    has_wordnet = True
    lemmatises_by_tag = True
    participles_are_adjectives = True
    has_open_compounds = True
    form_key = ("lemma", "tag")
    variants = EnglishVariants()
    questions = QUESTIONS
    company_questions = COMPANY
    like_prepositions = LIKE_PREPOSITIONS
    prepositions = PREPOSITIONS.union(
        LOOSE_PREPOSITIONS,
        COMPLEX_PREPOSITIONS,
        "aboard concerning except following including per regarding than till unlike".split(),
    )
    light_words = frozenset(
        """again also even few first here however just later many more most now only other own same
        several so still such then there therefore thus""".split()
    )
    giving_prepositions = ("to", "for")
    before_indirect_object = "to "
    stand_ins = StandIns(
        personal_pronouns=tuple(
            """i me myself you yourself yourselves he him himself she her herself we us ourselves
            who whom someone somebody anyone anybody everyone everybody nobody""".split()
        ),
        persons=("person", "man", "woman"),
        named_things=("city", "company", "ship"),
    )
    looking_back = tuple(
        "also and but however it or so such that then therefore these this those thus".split()
    )
    commonest_words = """the a an of and to in is are was were be been has have had do does did not
    it he she they we you i his her their my this that with for on at by from as but or will"""
    minor_words = tuple(
        """a about after against amid among an and as at before between but by down during for from
        in into near nor of off on onto or out over per than the through to under until up upon
        v via vs with without""".split()
    )
    grammar = GrammarWords(
        copulas=("be",),
        auxiliaries=("be", "have", "do"),
        passive_auxiliaries=("be",),
        unmarked_passives=("be",),
        ambiguous_auxiliary_forms=("'s", "’s"),
        relative_pronouns=("that", "which", "who", "whom"),
        pronoun_forms=(*_INDEFINITES, "thou", "Thou", "thee", "ye", "yourselves"),
        subject_control=("promise", "offer", "threaten"),
        causatives=("have", "get"),
        bare_participle_forms=("cut", "put", "set", "shut", "hit", "split", "hurt"),
        adverbial_nouns=tuple("way time day night year moment minute reason place".split()),
        tough_adjectives=tuple("easy hard difficult impossible tough safe fun".split()),
        complex_prepositions=COMPLEX_PREPOSITIONS,
        agent_prepositions=("by",),
        placing_prepositions=("with", "in", "at", "on"),
        free_prepositions=(
            *"""about after against amid among as before besides by concerning despite during
            except following for given including like of per regarding since than till unlike until
            upon via without""".split(),
            *(words for words in COMPLEX_PREPOSITIONS if words not in LIKE_PREPOSITIONS),
        ),
        function_adverbs=tuple("not is no never neither how when where why".split()),
    )

    @property
    def dictionary_words(self) -> pl.DataFrame:
        return lexicon().entries.select("pos", "lemma")

    def concreteness(self, lemmas: pl.Series, pos: pl.Series) -> Array:
        return physical_share(lemmas, pos)

    def noun_fields(self, lemmas: pl.Series) -> Array:
        return noun_fields(lemmas)

    def is_one_word(self, first: str, second: str) -> bool:
        if lemmas.is_known(first + second):
            return True
        return not (lemmas.is_known(first) and lemmas.is_known(second))

    def prepared(self, text: str) -> str:
        return tokenizing.spelled_out(super().prepared(text))

    def tune_tokenizer(self, tokenizer: Tokenizer) -> None:
        tokenizing.tune(tokenizer)

    def lemma(self, form: str, pos: str, inflected: bool) -> str:
        return lemmas.lemma(form, pos, inflected)

    def hints(self, tokens: pl.DataFrame) -> list[Hint]:
        tokens = with_usage(tokens).with_row_index("row")
        tokens = tokens.with_columns(sentence=pl.col("start").cum_sum())
        return [*misfits(tokens), *missed_verbs(tokens)]

    def mended(self, tokens: pl.DataFrame) -> pl.DataFrame:
        return without_slips(tokens, self.in_prose)

    def forms(self, words: pl.DataFrame) -> pl.DataFrame:
        """The lexicon finds a form's lemma, so only the way back needs a table."""
        return irregular_forms(words)

    def typed_words(self, forms: Forms) -> EnglishTypedWords:
        return EnglishTypedWords(forms, lambda: self.in_prose)

    def inflector(self, forms: pl.DataFrame) -> Inflector:
        return Inflector(forms)

    def phrasing(self, forms: pl.DataFrame) -> EnglishPhrasing:
        return EnglishPhrasing(self.everyday, Inflector(forms))

    def prompt(self, template: Template, form: str) -> str:
        text = template.text.replace(" a {", " an {") if form[0] in "aeio" else template.text
        return text.format(form)

    def splitter_of(self, parts: pl.DataFrame | None) -> EnglishSplitter:
        return EnglishSplitter(parts)


LANGUAGE = English
