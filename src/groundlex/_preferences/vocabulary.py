"""A model's nouns, verbs and adjectives, and how to find them as people type them."""

from functools import cache, cached_property

import numpy as np
import polars as pl

from groundlex._arrays import Array, Lookup, places
from groundlex._languages.generic import Language
from groundlex._languages.typed import Forms
from groundlex._lexicon.morphology import stems
from groundlex._lexicon.wordnet import lexicon
from groundlex._preferences.spellings import Spellings
from groundlex._relations.relation import POS_NAMES

SOURCES = ("text", "captions", "tags")
UNKNOWN = -1

_IN_SENTENCES = pl.col("text") + pl.col("captions")
_ORDER = (pl.col("pos"), -_IN_SENTENCES, -pl.col("tags") * (_IN_SENTENCES == 0), pl.col("word"))
# Chosen: a known word under a new part of speech is most often a tagger's slip, so it must occur
# so many times as often as a new word. A known verb's participle may be so many times rarer.
_DOUBT = 5
TELLING = 20  # Chosen: a form that is rarer than this says little about how it divides.


def no_shares() -> pl.DataFrame:
    return pl.DataFrame(
        schema={"form": pl.String, "pos": pl.String, "lemma": pl.String, "share": pl.Float32}
    )


class Vocabulary:
    """Words are numbered by part of speech, and within it from the commonest down.

    ``frame`` has ``word``, ``pos`` and the frequency in each source. ``forms`` has the inflected
    forms that the language asks a model to remember. ``shares`` has each inflected ``form`` that
    several words have, with the ``share`` of each ``lemma``'s uses that it makes up.
    """

    def __init__(
        self, frame: pl.DataFrame, forms: Forms, language: Language, shares: Forms = no_shares
    ) -> None:
        self.frame, self.language = frame, language
        self._forms, self._shares = cache(forms), cache(shares)
        self.words = frame["word"]
        self._spellings: dict[str, Spellings] = {}

    @property
    def forms(self) -> pl.DataFrame:
        return self._forms()

    @property
    def shares(self) -> pl.DataFrame:
        return self._shares()

    @classmethod
    def learn(
        cls,
        words: pl.DataFrame,
        language: Language,
        min_count: int,
        more: pl.DataFrame | None = None,
    ) -> Vocabulary:
        """Keep the words that occur ``min_count`` times, and any that the lexicon has.

        ``more`` has a ``pos`` and ``word`` for others to keep, even if they do not occur.
        The spellings of one word count together, under the commonest.
        """
        words = words.filter(pl.col("pos").is_in(list(POS_NAMES)))
        sums = {name: pl.col("count").filter(pl.col("source") == name).sum() for name in SOURCES}
        counted = words.group_by("pos", word="lemma").agg(**sums)
        counted = counted.with_columns(listed=_is_listed(language))
        if more is not None:
            counted = pl.concat([counted, more.with_columns(listed=True)], how="diagonal")
            counted = counted.group_by("pos", "word").sum()
        counted = _with_commonest(counted, language)
        united = counted.group_by("pos", word="commonest").agg(pl.col(*SOURCES, "listed").sum())
        frame = united.filter(_is_kept(language, min_count)).drop("listed").sort(_ORDER)
        kept = counted.select("pos", "commonest", lemma="word").join(
            frame, left_on=["pos", "commonest"], right_on=["pos", "word"], how="semi"
        )
        forms = language.forms(words).join(
            kept, on=["lemma", "pos"], how="semi", maintain_order="left"
        )
        uses = words.join(kept, on=["lemma", "pos"]).with_columns(lemma="commonest")
        return cls(frame, lambda: forms, language, lambda: _shares(uses, frame["word"]))

    def added_to(self, base: Vocabulary) -> Vocabulary:
        both = pl.concat([base.frame, self.frame]).group_by("pos", "word").sum()
        both = _with_commonest(both, self.language)
        both = both.group_by("pos", word="commonest").agg(pl.col(*SOURCES).sum()).sort(_ORDER)
        forms = pl.concat([base.forms, self.forms])
        forms = forms.unique(self.language.form_key, keep="first", maintain_order=True)
        shares = pl.concat([base.shares, self.shares])
        shares = shares.unique(["form", "pos", "lemma"], keep="first", maintain_order=True)
        return Vocabulary(both, lambda: forms, self.language, lambda: shares)

    def __len__(self) -> int:
        return self.frame.height

    def span(self, pos: str) -> range:
        """Return the numbers of one part of speech."""
        return self._spans[pos]

    def pos_of(self, number: int) -> str:
        return next(pos for pos, span in self._spans.items() if span.start <= number < span.stop)

    @cached_property
    def _spans(self) -> dict[str, range]:
        kinds = self.frame["pos"]
        return {
            pos: range(kinds.search_sorted(pos, "left"), kinds.search_sorted(pos, "right"))
            for pos in POS_NAMES
        }

    @cached_property
    def frequency(self) -> Array:
        """In sentences (text and captions), or for a word that is in none, in tags. It may be 0."""
        in_sentences = (self.frame["text"] + self.frame["captions"]).to_numpy()
        return np.where(in_sentences > 0, in_sentences, self.frame["tags"].to_numpy())

    @property
    def in_text(self) -> Array:
        return self.frame["text"].to_numpy()

    @property
    def in_pictures(self) -> Array:
        return (self.frame["captions"] + self.frame["tags"]).to_numpy()

    @cached_property
    def is_mostly_tag(self) -> Array:
        return self.frame.select(pl.col("tags") > _IN_SENTENCES).to_series().to_numpy()

    def exactly(self, lemmas: pl.Series, pos: str) -> Array:
        return self._lookups[pos](lemmas)

    @cached_property
    def _lookups(self) -> dict[str, Lookup]:
        spans = self._spans.items()
        return {pos: Lookup(self.words[one.start : one.stop], one.start) for pos, one in spans}

    def spelled(self, lemmas: pl.Series, pos: str) -> Array:
        """Return the number of each lemma, under this spelling or else another, or ``UNKNOWN``."""
        numbers = self.exactly(lemmas, pos)
        missed = np.flatnonzero(numbers == UNKNOWN)
        others = lemmas.gather(missed)
        if len(distinct := others.drop_nulls().unique()):
            found = [self.spelled_one(lemma, pos) for lemma in distinct.to_list()]
            numbers[missed] = np.array([*found, UNKNOWN])[places(distinct, others)]
        return numbers

    def spelled_one(self, lemma: str, pos: str) -> int:
        index = self.index(pos)
        if lemma in index:
            return index[lemma]
        return index.get(self.spellings(pos).find(lemma) or "", UNKNOWN)

    def spellings_of(self, number: int, lemmas: pl.Series) -> list[str]:
        """Return those of some lemmas that are this word."""
        if number == UNKNOWN:
            return []
        return lemmas.filter(self.spelled(lemmas, self.pos_of(number)) == number).to_list()

    def spellings(self, pos: str) -> Spellings:
        if pos not in self._spellings:
            span, variants = self.span(pos), self.language.variants
            words = self.words[span.start : span.stop]
            self._spellings[pos] = Spellings(words, self.index(pos), pos, variants)
        return self._spellings[pos]

    @cached_property
    def listed(self) -> list[str]:
        return self.words.to_list()

    def index(self, pos: str) -> dict[str, int]:
        return self._lookups[pos].index

    def lemmas(self, numbers: Array) -> pl.Series:
        return self._padded.gather(numbers % (len(self) + 1))

    @cached_property
    def _padded(self) -> pl.Series:
        return self.words.extend_constant(None, 1).rechunk()


def _with_commonest(frame: pl.DataFrame, language: Language) -> pl.DataFrame:
    """Add the ``commonest`` spelling of each word."""
    words = Vocabulary(frame.sort(_ORDER), pl.DataFrame, language)
    commonest = words.words.to_list()
    for pos in POS_NAMES:
        for rarer, commoner in words.spellings(pos).rarer():
            commonest[words.index(pos)[rarer]] = commoner
    return words.frame.with_columns(commonest=pl.Series(commonest, dtype=pl.String))


def _is_listed(language: Language) -> pl.Expr:
    listed = language.dictionary_words.select(pl.struct("pos", word="lemma")).to_series()
    return pl.struct("pos", "word").is_in(listed.implode())


def _is_kept(language: Language, min_count: int) -> pl.Expr:
    count = pl.sum_horizontal(SOURCES)
    if min_count == 1 or not language.has_wordnet:
        return (pl.col("listed") > 0) | (count >= min_count)
    words = lexicon()
    plurals = pl.Series([form for form, pos in words.exceptions if pos == "n"])
    under_other_pos = pl.col("word").is_in(pl.concat([words.entries["lemma"], plurals]).implode())
    is_participle = (pl.col("pos") == "a") & pl.col("word").map_elements(_is_participle, pl.Boolean)
    participles = pl.when(is_participle).then(min_count / _DOUBT)
    needed = participles.when(under_other_pos).then(_DOUBT * min_count).otherwise(min_count)
    return (pl.col("listed") > 0) | (count >= needed)


def _is_participle(word: str) -> bool:
    return word.endswith(("ed", "ing")) and bool(stems(word, "v", lexicon()))


def _shares(words: pl.DataFrame, lemmas: pl.Series) -> pl.DataFrame:
    """Return ``Vocabulary.shares``, from the ``words`` of counts and a model's lemmas."""
    count, form = pl.col("count"), pl.col("form")
    in_sentences = words.filter(pl.col("source") != "tags", ~pl.col("lemma").str.contains(" "))
    uses = in_sentences.group_by("form", "pos", "lemma").agg(count.sum())
    uses = uses.with_columns(share=(count / count.sum().over("pos", "lemma")).cast(pl.Float32))
    is_inflected = form != pl.col("lemma").str.to_lowercase()
    is_shared = (pl.len().over(form) > 1) | form.is_in(lemmas.str.to_lowercase().implode())
    telling = uses.filter(is_inflected, is_shared, count.sum().over(form) >= TELLING)
    return telling.drop("count").sort(pl.all())
