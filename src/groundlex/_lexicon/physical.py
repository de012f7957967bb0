"""What the lexicon's top-level classes say about words."""

from functools import cache

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._lexicon.wordnet import lexicon

# How far the members of a class can be seen and touched. The classes not named here count 0.
_PHYSICAL = {
    1.0: "noun.animal noun.artifact noun.body noun.food noun.object noun.plant noun.substance",
    0.7: "noun.person noun.shape verb.body verb.contact verb.motion verb.consumption verb.weather",
    0.4: "noun.location noun.phenomenon noun.group noun.Tops verb.creation verb.perception "
    "verb.competition verb.change",
}

NOUN_FIELDS = """unknown Tops act animal artifact attribute body cognition communication event
    feeling food group location motive object person phenomenon plant possession process quantity
    relation shape state substance time""".split()
"""Saved models have places in this list."""


@cache
def synset_physical() -> Array:
    values = {field: value for value, fields in _PHYSICAL.items() for field in fields.split()}
    return lexicon().synsets["field"].replace_strict(values, default=0.0).to_numpy()


def physical_share(lemmas: pl.Series, pos: pl.Series) -> Array:
    """Return how physical each noun's and verb's usual senses are, from 0 to 1, or NaN."""
    words = lexicon()
    by_sense = words.sense_share * synset_physical()[words.senses.values]
    by_entry = np.bincount(words.sense_entry, by_sense)
    entries = words.find_all(lemmas, pos)
    return np.where((entries >= 0) & (pos != "a").to_numpy(), by_entry[entries], np.nan)


def noun_fields(lemmas: pl.Series) -> Array:
    """Return the place in ``NOUN_FIELDS`` of the class that has most of each noun's uses."""
    words = lexicon()
    codes = {f"noun.{name}": code for code, name in enumerate(NOUN_FIELDS)}
    fields = words.synsets["field"].replace_strict(codes, default=0).to_numpy()
    entries = words.find(lemmas, "n")
    listed = np.flatnonzero(entries >= 0)
    which, senses = words.senses.places(entries[listed])
    shares = np.zeros((len(lemmas), len(NOUN_FIELDS)))
    np.add.at(
        shares, (listed[which], fields[words.senses.values[senses]]), words.sense_share[senses]
    )
    return np.asarray(shares.argmax(axis=1), np.uint8)


def verb_fields(lemmas: pl.Series) -> pl.Series:
    """Return the top-level class, such as ``motion``, of each verb's first sense."""
    words = lexicon()
    entries = words.find(lemmas, "v")
    first_words = lemmas.str.extract(r"^(\S+)")
    entries = np.where(entries >= 0, entries, words.find(first_words, "v"))
    known = np.flatnonzero(entries >= 0)
    first_senses = words.senses.starts[entries[known]]
    fields = words.synsets["field"].gather(words.senses.values[first_senses])
    unknown = pl.repeat(None, len(lemmas), dtype=pl.String, eager=True)
    return unknown.scatter(known, fields.str.strip_prefix("verb."))
