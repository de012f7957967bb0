"""Common nouns that the tagger takes for names, or for words that have no capital."""

from functools import lru_cache

import polars as pl

from groundlex._languages.de.dictionary import is_adjective, listed
from groundlex._languages.de.nouns import Features, noun_lemma
from groundlex._languages.de.revision import revised
from groundlex._languages.de.spelling import frequency, name_frequency

_BEFORE_NOUNS = ("ART", "APPRART", "ADJA", "PPOSAT", "PDAT", "PIAT")
_ENDINGS = ("e", "n", "en", "ern", "s", "es")
_SHORT, _LONGEST_ACRONYM = 3, 4  # Letters.


def with_missed_nouns(tokens: pl.DataFrame) -> pl.DataFrame:
    pos, label, start, introduced = map(pl.col, ("pos", "label", "start", "introduced"))
    after_article = pl.col("tag").is_in(_BEFORE_NOUNS).shift(1, fill_value=False) & ~start
    tokens = tokens.with_columns(introduced=after_article, tagged_as=pos)
    capital = pl.col("form").str.contains(r"^\p{Lu}\p{L}{2}")
    before_capital = (capital & ~start).shift(-1, fill_value=False)
    after_capital = (capital & ~start).shift(1, fill_value=False) & ~start

    in_longer_name = (after_capital & ~introduced) | (before_capital & (label == "pnc"))
    is_owner = before_capital & ~introduced  # As in "Müllers Haus".
    name = (pos == "PROPN") & capital & ~in_longer_name & ~is_owner
    tokens = revised(tokens, name, ("form", "introduced"), _name, "pos")

    # Adjectives from places look like nouns: "Berliner Mauer".
    attribute = before_capital | (pl.col("tag") == "ADJA").shift(-1, fill_value=False)
    of_place = pl.col("form").str.contains("(?i)(er|sche[mnrs]?)$") & attribute
    other = pos.is_in(["ADJ", "ADV", "VERB", "AUX", "X"]) & (pl.col("tag") != "TRUNC")
    other &= capital & ~of_place
    tokens = revised(tokens, other, ("form", "pos", "introduced"), _other, "pos")

    # The tagger's number and gender were those of another kind of word.
    features = pl.when(pos == pl.col("tagged_as")).then("features").otherwise(pl.lit(""))
    return tokens.with_columns(features).drop("introduced", "tagged_as")


@lru_cache(maxsize=1 << 16)
def _name(form: str, introduced: bool) -> str:
    """A surname may be a noun too, so it takes an article, an ending or capitals to tell."""
    noun = _common_noun(form)
    # A final -e is more often part of the name, and so is any ending after a very short noun.
    if noun is None or form == noun + "e" or len(noun) <= _SHORT < len(form):
        return "PROPN"
    inflected = form[len(noun) :] in _ENDINGS
    return "NOUN" if introduced or inflected or form.isupper() else "PROPN"


@lru_cache(maxsize=1 << 16)
def _other(form: str, pos: str, introduced: bool) -> str:
    word = form.lower()
    may_be_right = is_adjective(word) or (listed(word) and not (introduced or pos == "ADJ"))
    return pos if may_be_right or not _common_noun(form) else "NOUN"


def _common_noun(form: str) -> str | None:
    if form.isupper() and len(form) <= _LONGEST_ACRONYM:
        return None
    noun = noun_lemma(form, form, Features())
    is_name = name_frequency(form.capitalize()) or name_frequency(noun)
    return noun if frequency(noun) and not is_name else None
