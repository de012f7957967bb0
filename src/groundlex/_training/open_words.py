"""The ordinary words that a model takes in beside those that its counts show often enough.

They come from word vectors, whose keys are taken to be in order of frequency. Such keys also hold
names, slips, inflected forms and foreign words, so each must earn its place.
"""

import re

import numpy as np
import polars as pl

from groundlex._arrays import Array, nearest
from groundlex._lexicon.wordnet import lexicon
from groundlex._preferences.offers import Offers
from groundlex._preferences.vocabulary import TELLING, Vocabulary
from groundlex._relations.relation import POS_NAMES
from groundlex._vectors.vectors import Vectors

KINDS = ("n", "v", "a")

# These are chosen.
_NEIGHBOURS = 8
_CLOSE, _VERY_CLOSE = 0.33, 0.48  # Mean cosines with the nearest words that are known.
_LEEWAY = 0.08  # So much less will do for a common key.
_ONE_WORD = 0.4  # The cosine of two forms of one word is seldom lower.
_COMMON = 60_000  # A rank up to which a key is seldom a slip.
_GENERAL = 100_000  # Keys. Fewer cannot place the lexicon's other words by their definitions.
_RARER = 4  # A slip, or a name in lower case, is at least so many times rarer than its word.
_FORMS = {"n": ("NNS",), "v": ("VBD", "VBG")}
_ORDINARY = r"^\p{L}{2,}(-\p{L}{2,})*$"
_UNNAMED = "act artifact attribute body feeling food phenomenon process state substance".split()


def open_words(known: Vocabulary, counted: pl.DataFrame, vectors: Vectors) -> pl.DataFrame:
    """Return each ``pos`` and ``word``. ``counted`` has the ``words`` of counts, however rare."""
    keys = _Keys(vectors)
    listed = known.language.dictionary_words.rename({"lemma": "word"})
    if known.language.has_wordnet:
        listed = _listed(keys)
    both = pl.concat([known.frame.select("pos", "word"), listed.select("pos", "word")])
    unlisted = _unlisted(known, both["word"], counted, keys)
    return pl.concat([listed.select("pos", "word"), unlisted])


class _Keys:
    def __init__(self, vectors: Vectors) -> None:
        self.vectors = vectors
        self.ranks = dict(zip(vectors.words.to_list(), range(len(vectors)), strict=True))

    def rank(self, word: str) -> float:
        return self.ranks.get(word, np.inf)

    def is_name(self, word: str) -> bool:
        return min(self.rank(word.capitalize()), self.rank(word.upper())) * 1.5 < self.rank(word)

    def units(self, words: list[str]) -> Array:
        rows = np.array([self.ranks.get(word, -1) for word in words], np.int64)
        return self.vectors.units(rows, centred=True)

    def are_one(self, words: list[str], forms: list[str]) -> Array:
        cosines = np.einsum("ij,ij->i", self.units(words), self.units(forms))
        return np.asarray((cosines > _ONE_WORD) & (cosines < 1 - 1e-4))


def _listed(keys: _Keys) -> pl.DataFrame:
    """The lexicon's words. It has no capitals, so a noun without a key may well be a name."""
    words = lexicon()
    fields = words.synsets["field"].gather(words.senses.values[words.senses.starts[:-1]])
    entries = words.entries.select("pos", word="lemma", field=fields.cast(pl.String))
    word, is_noun = pl.col("word"), pl.col("pos") == "n"
    adverbs = words.entries.filter(pos="r")["lemma"].implode()
    has_particle = (pl.col("pos") == "v") & word.str.extract(r"^\S+ (\S+)$").is_in(adverbs)
    entries = entries.filter(
        pl.col("pos").is_in(KINDS), word.str.contains(_ORDINARY) | has_particle
    )
    is_name = pl.Series([keys.is_name(one) for one in entries["word"].to_list()])
    has_key = word.is_in(keys.vectors.words.implode())
    is_thing = pl.col("field").str.strip_prefix("noun.").is_in(_UNNAMED)
    return entries.filter(
        ~is_noun | (~is_name & (has_key | is_thing)), has_key | (len(keys.ranks) > _GENERAL)
    )


def _unlisted(
    known: Vocabulary, taken: pl.Series, counted: pl.DataFrame, keys: _Keys
) -> pl.DataFrame:
    """The other keys, under each part of speech that their forms, uses and neighbours show."""
    words = _candidates(known, taken, keys)
    common = known.frame.filter(known.frequency >= TELLING, pl.col("word").is_in(keys.ranks))
    if len(sure := known.language.dictionary_words["lemma"]):
        # A corpus has some foreign words, which would vouch for more.
        common = common.filter(pl.col("word").is_in(sure.implode()))
    if not words or common.height < _NEIGHBOURS:
        return known.frame.clear().select("pos", "word")
    near, cosines = nearest(keys.units(words), keys.units(common["word"].to_list()), _NEIGHBOURS)
    kinds = common["pos"].to_numpy()[near]
    closeness, ranks = cosines.mean(axis=1), np.array([keys.ranks[word] for word in words])
    leeway = _LEEWAY * (ranks < _COMMON)
    inflect = known.language.inflector(known.forms)
    found = []
    for pos in KINDS:
        votes = (kinds == pos).mean(axis=1)
        forms = ([inflect(word, tag) for word in words] for tag in _FORMS.get(pos, ()))
        inflects = np.all([keys.are_one(words, some) for some in forms], axis=0) & (pos in _FORMS)
        uses = counted.filter(pos=pos).group_by("lemma").agg(pl.col("count").sum())
        is_used = pl.Series(words).is_in(uses.filter(pl.col("count") > 1)["lemma"].implode())
        is_shown = (inflects & (votes > (pos == "n") / 4)) | (is_used.to_numpy() & (votes >= 0.5))
        is_typical = (votes >= 0.75) & (closeness + leeway > _VERY_CLOSE)
        kept = (is_shown & (closeness + leeway > _CLOSE)) | (is_typical & (pos != "v"))
        if pos == "n":  # A phrase that stands before nouns is no noun: a two-car garage.
            kept &= inflects | np.array(["-" not in word for word in words])
        found.append(pl.DataFrame({"pos": pos, "word": words}).filter(kept))
    return _without_slips(pl.concat(found), known, keys)


def _candidates(known: Vocabulary, taken: pl.Series, keys: _Keys) -> list[str]:
    language, words = known.language, keys.vectors.words
    taken = pl.concat([taken, language.dictionary_words["lemma"]])
    words = words.filter(
        words.str.contains(_ORDINARY)
        & (words.str.len_chars() > 3)
        & (words == pl.select(language.as_listed(pl.lit(words))).to_series())
        & ~words.is_in(taken.implode())
    )
    typed = language.typed_words(lambda: known.forms)
    lemmas = set(taken.to_list())

    def is_inflected(word: str) -> bool:
        bases = (base for pos in POS_NAMES for base in typed.lemmas(word, pos) if base != word)
        is_plain = word.endswith("er")  # More often a doer than a comparative.
        return not is_plain and any(base in lemmas or base in keys.ranks for base in bases)

    return [
        word
        for word in words.to_list()
        if word not in typed.pronouns
        and not (word.islower() and keys.is_name(word))
        and not any(a == b == c for a, b, c in zip(word, word[1:], word[2:], strict=False))
        and not is_inflected(word)
    ]


def _without_slips(words: pl.DataFrame, known: Vocabulary, keys: _Keys) -> pl.DataFrame:
    """A slip must stay unknown, so that the user is asked what was meant."""
    offers, lemmas = Offers(known, lambda form, pos: []), set(known.listed)

    by_sound = {_sound(one): one for one in sorted(lemmas, key=lambda one: (-keys.rank(one), one))}

    def is_slip(word: str) -> bool:
        if (rank := keys.rank(word)) < _COMMON and len(word) < 7:  # Short words are all alike.
            return False
        alike = lemmas.intersection(offers.slips(word)) | {by_sound.get(_sound(word), word)}
        alike -= {word[:-1]} if word.endswith(("er", "y")) else set()  # An influencer.
        return any(keys.rank(one) * _RARER < rank for one in alike)

    return words.filter(
        ~pl.Series([is_slip(word) for word in words["word"].to_list()], dtype=pl.Boolean)
    )


def _sound(word: str) -> str:
    """Return what stays when people misjudge a vowel or a double letter."""
    return re.sub(r"(.)\1", r"\1", re.sub("[aei]", "a", word))
