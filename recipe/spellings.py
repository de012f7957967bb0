"""Which words prose writes in lower case, and which in capitals."""

import polars as pl

from groundlex._corpus.readers.folders import find_files
from groundlex._languages.generic import SPELLINGS
from groundlex._store import BUNDLE, save_folder
from groundlex._streams import open_binary

AT_LEAST = 4  # Uses of a word.
IN_LOWER_CASE = 0.25  # The share that makes a word an ordinary one, though it may be a name too.
IN_CAPITALS = 0.03  # With this share of its uses in capitals, a word is an abbreviation too.
# After a word in lower case, a capital is no sign of a sentence's start or of a headline.
INSIDE = r"\b\p{Ll}+,? \p{L}+(?:['’]\p{L}+)*"


def build(lang, corpus):
    forms = pl.concat(map(form_counts, find_files(corpus).files)).group_by("word").sum()
    word, count = pl.col("word"), pl.col("count")
    share = count / count.sum().over(word.str.to_lowercase())
    lower = (word == word.str.to_lowercase()) & (share >= IN_LOWER_CASE)
    capitals = (word == word.str.to_uppercase()) & (share >= IN_CAPITALS)
    words = forms.filter(lower | capitals).filter(count >= AT_LEAST).select("word").sort("word")
    path = BUNDLE / f"spellings-{lang}"
    save_folder(path, SPELLINGS, {"lang": lang}, {"words": words}, force=True, compression_level=19)


def form_counts(file):
    with open_binary(file) as stream:
        lines = pl.Series("word", stream.read().decode().replace("’", "'").splitlines())
    words = lines.str.extract_all(INSIDE).explode().drop_nulls().str.extract(r" (.*)")
    return words.value_counts()
