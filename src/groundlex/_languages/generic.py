"""What groundlex needs to know about a language, as far as it can be said of any."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

import numpy as np
import polars as pl
lazy from spacy.tokenizer import Tokenizer

from groundlex._arrays import Array
from groundlex._languages import segments
from groundlex._languages.casing import Casing
from groundlex._languages.compounds import Splitter
from groundlex._languages.entries import Entries
from groundlex._languages.everyday import Everyday
from groundlex._languages.phrasing import Phrasing
from groundlex._languages.typed import Forms, TypedWords
from groundlex._languages.variants import Variants
from groundlex._lexicon.wordnet import lexicon
from groundlex._relations.relation import Relation
from groundlex._store import BUNDLE, Kind, open_folder

COMPOUND_PARTS, SPELLINGS = Kind("parts"), Kind("spellings")


@dataclass(frozen=True)
class GrammarWords:
    """The words that extraction treats apart. All are lemmas, unless they are called forms."""

    copulas: tuple[str, ...] = ()
    auxiliaries: tuple[str, ...] = ()
    passive_auxiliaries: tuple[str, ...] = ()
    unmarked_passives: tuple[str, ...] = ()
    """Auxiliaries that make a passive with a participle, even if no label says so."""
    ambiguous_auxiliary_forms: tuple[str, ...] = ()
    """Forms of those that may as well make a perfect."""
    main_auxiliaries: tuple[str, ...] = ()
    """Verbs that tag sets call auxiliaries even where they are the only verb."""
    relative_pronouns: tuple[str, ...] = ()
    pronoun_forms: tuple[str, ...] = ()
    """Pronouns that tag sets call nouns."""
    subject_control: tuple[str, ...] = ()
    """In "she promised him to go", the object is not the one who goes."""
    causatives: tuple[str, ...] = ()
    """As in "she had her hair cut"."""
    bare_participle_forms: tuple[str, ...] = ()
    """Participles that taggers miss, since they look like the infinitive."""
    adverbial_nouns: tuple[str, ...] = ()
    """"The day we met" is not a day that is met."""
    tough_adjectives: tuple[str, ...] = ()
    """A book that is "easy to read" does not read."""
    complex_prepositions: tuple[str, ...] = ()
    """Those of two or three words, as forms."""
    agent_prepositions: tuple[str, ...] = ()
    placing_prepositions: tuple[str, ...] = ()
    """Those that bring an instrument or a place."""
    free_prepositions: tuple[str, ...] = ()
    """Those that bring a time, a cause or a likeness, which any event may have."""
    function_adverbs: tuple[str, ...] = ()
    """Negations and question words, which say nothing about the word that they go with."""


class Template(NamedTuple):
    """A question for a teacher: a text with braces for the given word, and ``_`` for the gap."""

    text: str
    given_tag: str
    gap_tags: tuple[str, ...]
    only: Literal["masked", "causal"] | None = None
    """The one kind of teacher that is asked."""


class Hint(NamedTuple):
    """How to show a parser what a word is."""

    row: int
    stand_in: str | None
    """A word to put in its place, which cannot be mistaken."""
    words: Mapping[int, str]
    """Words to add, by the row that they are to stand before."""


class Questions(NamedTuple):
    argument_gaps: Sequence[Template]
    predicate_gaps: Sequence[Template]


@dataclass(frozen=True)
class StandIns:
    """The nouns that answer for names and pronouns. The one that fits best does."""

    personal_pronouns: tuple[str, ...] = ()
    """Their forms. Any other pronoun may be a person or a thing."""
    persons: tuple[str, ...] = ()
    named_things: tuple[str, ...] = ()


class Language:
    """Any language whose text comes as CoNLL-U. A subclass says where its own differs."""

    names: ClassVar[tuple[str, ...]] = ()
    """What users may type in place of the code."""
    parser: ClassVar[str | None] = None
    """The default spaCy pipeline."""
    has_wordnet: ClassVar[bool] = False
    """Whether the bundled lexicon is this language's. Tags and paraphrases rest on it."""
    concreteness_trust: ClassVar[float] = 1.0
    """Chosen: the say of ``concreteness`` beside what counts and vectors hint at."""
    lemmatises_by_tag: ClassVar[bool] = False
    """Whether ``lemma`` stands in for the parser's lemmas, and for any that a treebank lacks."""
    participles_are_adjectives: ClassVar[bool] = False
    """Whether a participle before a noun is a word of its own, as in "broken glass"."""
    has_dative_verbs: ClassVar[bool] = False
    """Whether some verbs' only object is an indirect one."""
    has_open_compounds: ClassVar[bool] = False
    """Whether compounds of several words are usual, and so a kind of their own."""
    prefixes_particles: ClassVar[bool] = False
    """Whether a particle and its verb are written as one word."""
    form_key: ClassVar[tuple[str, ...]] = ("form", "pos")
    """The columns of ``forms`` that have one row each."""
    looking_back: ClassVar[tuple[str, ...]] = ()
    """A sentence that opens with one of these leans on the one before."""
    commonest_words: ClassVar[str] = ""
    """Function words, which no model counts, and by which a short text shows its language."""
    minor_words: ClassVar[tuple[str, ...]] = ()
    """Those that a headline may leave in lower case."""
    variants: ClassVar[Variants] = Variants()
    grammar: ClassVar[GrammarWords] = GrammarWords()
    stand_ins: ClassVar[StandIns] = StandIns()
    questions: ClassVar[Mapping[Relation, Questions]] = {}
    company_questions: ClassVar[Sequence[Template]] = ()
    like_prepositions: ClassVar[Mapping[str, str]] = {}
    """For one that teachers are not asked about, the one whose answers serve."""
    partitive: ClassVar[str] = "of"
    """The preposition after an amount: a cup *of* tea."""
    prepositions: ClassVar[frozenset[str]] = frozenset()
    """Those that are surely no parser's slip, with the cases that stand for one."""
    light_words: ClassVar[frozenset[str]] = frozenset()
    """Adjectives and adverbs that go with anything, and that no dictionary lists as partners."""
    giving_prepositions: ClassVar[tuple[str, ...]] = ()
    """Those that say what an indirect object does."""
    before_indirect_object: ClassVar[str] = ""
    """What stands before one where it is shown among the obliques."""

    def __init__(self, code: str) -> None:
        self.code = code

    def __repr__(self) -> str:
        return f"<Language: {self.code}>"

    @property
    def name(self) -> str:
        return self.names[0].title() if self.names else self.code

    def bundled(self, part: str, variety: str | None = None) -> Path | None:
        """Return a folder of this language's bundled data, such as ``model``, if there is one."""
        path = BUNDLE / "-".join(filter(None, (part, self.code, variety)))
        return path if path.exists() else None

    # What a dictionary says

    @property
    def dictionary_words(self) -> pl.DataFrame:
        """The ``pos`` and ``lemma`` of the words that are surely words, however rare."""
        return pl.DataFrame(schema={"pos": pl.String, "lemma": pl.String})

    def concreteness(self, lemmas: pl.Series, pos: pl.Series) -> Array:
        """Return how far each word stands for something physical, from 0 to 1, or NaN."""
        return np.full(len(lemmas), np.nan)

    def noun_fields(self, lemmas: pl.Series) -> Array:
        """Return each noun's place in ``NOUN_FIELDS``."""
        return np.zeros(len(lemmas), np.uint8)

    @cached_property
    def everyday(self) -> Everyday:
        return Everyday(self.bundled("everyday"))

    # Spelling and case

    def as_listed(self, words: pl.Expr) -> pl.Expr:
        """Return the words in a user's table of counts as lemmas would be written."""
        return words.str.to_lowercase()

    def as_parsed(self, lemmas: pl.Expr, is_noun: pl.Expr) -> pl.Expr:
        """The same for the lemmas of a parse."""
        return lemmas.str.to_lowercase()

    def is_one_word(self, first: str, second: str) -> bool:
        """Say whether the hyphen between these pieces is only that of a line's end."""
        return second.islower()

    # Before parsing

    def prepared(self, text: str) -> str:
        """Return a passage as the parser reads it best. Its length stays the same."""
        return self._casing(text) if self._casing else text

    @cached_property
    def _casing(self) -> Casing | None:
        if self.bundled("spellings") is None:
            return None
        return Casing(lambda: self.in_prose, self.minor_words)

    @cached_property
    def in_prose(self) -> set[str]:
        """The words that prose writes in lower case, and those that it writes in capitals."""
        path = self.bundled("spellings")
        return set(open_folder(path, SPELLINGS).frame("words")["word"].to_list() if path else ())

    def tune_tokenizer(self, tokenizer: Tokenizer) -> None:
        """Change where spaCy cuts the text into tokens."""

    # Lemmas and forms

    def lemma(self, form: str, pos: str, inflected: bool) -> str:
        """Return the lemma of a form, given a tagger's opinion of it."""
        return form

    def hints(self, tokens: pl.DataFrame) -> list[Hint]:
        """Return the words that the parser seems to have mistaken."""
        return []

    def mended(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """Return the parser's tokens, without the mistakes that it is known to make."""
        return tokens

    def unsegmented(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """Return tokens with whole lemmas, where a treebank marks their parts."""
        return segments.unsegmented(tokens)

    def forms(self, words: pl.DataFrame) -> pl.DataFrame:
        """Return what a model must remember about the forms of the ``words`` of counts."""
        # "Strahlt" alone is a form of strahlen, however often a particle follows it.
        lacks_particle = pl.col("lemma").str.len_chars() <= pl.col("form").str.len_chars() + 1
        ranked = words.sort(lacks_particle, "count", "lemma", "tag")
        likeliest = ranked.unique(["form", "pos"], keep="last")
        inflected = likeliest.filter(pl.col("form") != pl.col("lemma").str.to_lowercase())
        return inflected.select("lemma", "pos", "tag", "form").sort(pl.all())

    def typed_words(self, forms: Forms) -> TypedWords:
        """Return what reads typed words, with the help of a model's forms."""
        return TypedWords(forms)

    def inflector(self, forms: pl.DataFrame) -> Callable[[str, str], str]:
        """Return the function from a lemma and a tag to a form, which is empty if there is none."""
        return lambda lemma, tag: lemma

    def phrasing(self, forms: pl.DataFrame) -> Phrasing:
        return Phrasing(self.everyday)

    def prompt(self, template: Template, form: str) -> str:
        return template.text.format(form)

    # Particles and compounds

    def particle_verbs(self, verbs: pl.Series, particles: pl.Series) -> pl.Series:
        return particles + verbs if self.prefixes_particles else verbs + " " + particles

    def base_verbs(self, verb: str) -> list[str]:
        """Return the verbs of which this one may be a particle verb."""
        return [verb.partition(" ")[0]] if " " in verb else []

    @cached_property
    def hyphenated_adjectives(self) -> pl.Series:
        return self._listed("a", "-")

    @cached_property
    def noun_phrases(self) -> pl.Series:
        """The established nouns of several words, such as *ice cream*."""
        return self._listed("n", " ")

    def _listed(self, pos: str, joint: str) -> pl.Series:
        if not self.has_wordnet:
            return pl.Series(dtype=pl.String)
        lemmas = lexicon().entries.filter(pos=pos)["lemma"]
        return lemmas.filter(lemmas.str.contains(joint, literal=True))

    def splitter_of(self, parts: pl.DataFrame | None) -> Splitter:
        return Splitter(parts)

    @cached_property
    def splitter(self) -> Splitter:
        path = self.bundled("parts")
        return self.splitter_of(open_folder(path, COMPOUND_PARTS).frame("words") if path else None)

    @cached_property
    def entries(self) -> Entries:
        return Entries(self.bundled("compounds"), self.splitter)


def capitalised(words: pl.Expr) -> pl.Expr:
    return words.str.head(1).str.to_uppercase() + words.str.slice(1)
