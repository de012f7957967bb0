"""WordNet 3.0 and VerbNet as arrays.

An *entry* is a lemma with a part of speech; its *senses* lie together, in WordNet's order, and
each points to a *synset*. Lemmas are in lower case, with spaces between their words.
"""

from functools import cache, cached_property

import numpy as np
import polars as pl

from groundlex._arrays import Array, Ragged
from groundlex._store import BUNDLE, Folder, Kind, open_folder

LEXICON = Kind("lexicon")
POS = ("n", "v", "a", "r")
NOUN, VERB, ADJECTIVE, ADVERB = range(4)


class Lexicon:
    """Each part is read when it is first used."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._by_pos: dict[str, dict[str, int]] = {}

    @cached_property
    def entries(self) -> pl.DataFrame:
        """``lemma``, ``pos`` and ``count``, its occurrences in WordNet's tagged texts."""
        return self.folder.frame("entries")

    @cached_property
    def closed_entries(self) -> pl.DataFrame:
        """The same with the number of each ``entry``, and lemmas without spaces or hyphens."""
        entries = self.entries.with_row_index("entry")
        return entries.with_columns(pl.col("lemma").str.replace_all("[ -]", ""))

    def index(self, pos: str) -> dict[str, int]:
        """Return the entry of each lemma of a part of speech."""
        if pos not in self._by_pos:
            rows = self.entries.with_row_index().filter(pl.col("pos") == pos)
            lemmas, entries = rows["lemma"].to_list(), rows["index"].to_list()
            self._by_pos[pos] = dict(zip(lemmas, entries, strict=True))
        return self._by_pos[pos]

    def find(self, lemmas: pl.Series, pos: str) -> Array:
        """Return each lemma's entry, or -1."""
        index = self.index(pos)
        return np.array([index.get(lemma, -1) for lemma in lemmas.to_list()], np.int64)

    def find_all(self, lemmas: pl.Series, pos: pl.Series) -> Array:
        """Return each lemma's entry under its own part of speech, or -1."""
        entries = [self.index(kind).get(lemma, -1) for lemma, kind in zip(lemmas, pos, strict=True)]
        return np.array(entries, np.int64)

    @cached_property
    def entry_count(self) -> Array:
        return self.entries["count"].to_numpy()

    @cached_property
    def exceptions(self) -> dict[tuple[str, str], list[str]]:
        """The lemmas of each irregular (form, part of speech)."""
        rows = self.folder.frame("exceptions").iter_rows()
        return {(form, pos): lemmas for form, pos, lemmas in rows}

    @cached_property
    def senses(self) -> Ragged:
        """The synsets of each entry."""
        return self._ragged("senses")

    @cached_property
    def sense_count(self) -> Array:
        return self.folder.array("sense_count")

    @cached_property
    def sense_entry(self) -> Array:
        return np.repeat(np.arange(len(self.senses.starts) - 1), np.diff(self.senses.starts))

    @cached_property
    def sense_rank(self) -> Array:
        """From 1, within an entry."""
        ranks: Array = np.arange(len(self.sense_entry)) - self.senses.starts[self.sense_entry] + 1
        return ranks

    @cached_property
    def sense_share(self) -> Array:
        """The estimated probability of each sense, given its entry."""
        weight = self.sense_count + 1 / self.sense_rank
        share: Array = weight / np.add.reduceat(weight, self.senses.starts[:-1])[self.sense_entry]
        return share

    @cached_property
    def members(self) -> Ragged:
        """The senses of each synset."""
        order = np.argsort(self.senses.values, kind="stable")
        return Ragged.sized(np.bincount(self.senses.values), order)

    @cached_property
    def synsets(self) -> pl.DataFrame:
        """``name`` (as NLTK has it) and ``field``, the top-level class such as ``verb.motion``."""
        return self.folder.frame("synsets")

    @cached_property
    def synset_pos(self) -> Array:
        return np.repeat(np.arange(4, dtype=np.uint8), self.folder.manifest["synsets"])

    @cached_property
    def ancestors(self) -> Ragged:
        """Each synset with all its hypernyms; ``steps`` has the distance to each."""
        return self._ragged("ancestors")

    @cached_property
    def steps(self) -> Array:
        return self.folder.array("steps")

    @cached_property
    def verb_classes(self) -> Ragged:
        """The VerbNet classes and the verb group of each synset, as sorted numbers."""
        return self._ragged("verb_classes")

    @cached_property
    def definitions(self) -> Ragged:
        """The content words of each synset's definition, as sorted entries."""
        return self._ragged("definitions")

    @cached_property
    def lesk_bags(self) -> Ragged:
        """For adjectives: the definition words of the synset and of those that it points to."""
        return self._ragged("lesk_bags")

    @cached_property
    def derived(self) -> Ragged:
        """The synsets that are derivationally related to each synset, or that it pertains to."""
        return self._ragged("derived")

    @cached_property
    def antonyms(self) -> Ragged:
        return self._ragged("antonyms")

    def _ragged(self, name: str) -> Ragged:
        return Ragged.sized(self.folder.array(f"{name}_sizes"), self.folder.array(name))


@cache
def lexicon() -> Lexicon:
    return Lexicon(open_folder(BUNDLE / "lexicon", LEXICON))
