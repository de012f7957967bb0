"""Verbs that WordNet lists together with their object: *kick the bucket*."""

from functools import cache

import polars as pl

from groundlex._lexicon.describing import other_names
from groundlex._lexicon.wordnet import lexicon

_IDIOM = r"^(?<verb>\w+) (?:(?:the|an?|one's) )?(?<noun>\w+?)s?$"


def idiom_notes(verbs: pl.Series, objects: pl.Series) -> pl.Series:
    """Say what each pair of lemmas means as a set phrase, or give null."""
    pairs = pl.DataFrame({"verb": verbs, "noun": objects.str.strip_suffix("s")}).with_row_index()
    found = pairs.join(_idioms(), on=["verb", "noun"])
    notes = pl.Series(dtype=pl.String).clear(len(verbs))
    if found.is_empty():
        return notes
    meanings = other_names(lexicon().senses.starts[found["entry"].to_numpy()])
    return notes.scatter(
        found["index"], 'the set phrase "' + found["lemma"] + '" means ' + meanings
    )


@cache
def _idioms() -> pl.DataFrame:
    entries = lexicon().entries.with_row_index("entry")
    phrases = entries.filter(pl.col("pos") == "v", pl.col("lemma").str.contains(" ", literal=True))
    parts = pl.col("lemma").str.extract_groups(_IDIOM).struct.unnest()
    return phrases.select("entry", "lemma", parts).unique(["verb", "noun"], keep="first")
