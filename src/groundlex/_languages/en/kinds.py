"""What the lexicon says of a column of words."""

from functools import cache

import polars as pl

from groundlex._lexicon.wordnet import lexicon

_COMMON_SENSES = 2


def is_listed(words: pl.Expr, *pos: str) -> pl.Expr:
    return words.is_in(_listed(pos))


def is_noun_of(words: pl.Expr, *fields: str, senses: int = _COMMON_SENSES) -> pl.Expr:
    """Mark the nouns, singular or plural, that have one of their first senses in these fields."""
    nouns = _nouns(fields, senses)
    singulars = [words.str.strip_suffix(ending) for ending in ("s", "es")]
    return pl.any_horizontal(word.is_in(nouns) for word in (words, *singulars))


@cache
def _listed(pos: tuple[str, ...]) -> pl.Series:
    return lexicon().entries.filter(pl.col("pos").is_in(pos))["lemma"].implode()


@cache
def _nouns(fields: tuple[str, ...], senses: int) -> pl.Series:
    words = lexicon()
    in_field = words.synsets["field"].cast(pl.String).is_in([f"noun.{name}" for name in fields])
    wanted = in_field.to_numpy()[words.senses.values] & (words.sense_rank <= senses)
    return words.entries["lemma"].gather(words.sense_entry[wanted]).implode()
