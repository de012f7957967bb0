"""What WordNet says about an expression and one of its parts."""

import math
from functools import cache

import numpy as np
import polars as pl

from groundlex._arrays import Array, Ragged, locate, unit
from groundlex._compose.items import ROLES
from groundlex._languages.generic import Language
from groundlex._lexicon.physical import synset_physical
from groundlex._lexicon.wordnet import lexicon
from groundlex._vectors.reading import bundled_vectors
from groundlex._vectors.vectors import Vectors

PAIR_FEATURES = ("kind", "mention", "definition", "nearest_word", "field")
_BLOCK = 4096
_MAX_FIELDS = 64  # More than WordNet has.
SAME_WORD = 0.7  # A word's cosine with itself is capped at that of a near synonym.


def lexical_features(items: pl.DataFrame, language: Language) -> dict[str, Array]:
    """Return what WordNet gives, with NaN where it gives nothing."""
    vectors = bundled_vectors(language)
    assert vectors
    whole = Senses(items["lemma"], items["verb"].to_numpy())
    definitions = Definitions(whole, vectors)
    found = {"living": whole.living, "physical": whole.physical}
    for role in ROLES:
        parts = items.select(word=f"{role}_lemma", verb=pl.col("verb") & (role == "head"))
        distinct = parts.unique(maintain_order=True).with_row_index()
        numbered = parts.join(distinct, ["word", "verb"], nulls_equal=True, maintain_order="left")
        which = numbered["index"].to_numpy().astype(np.int64)
        senses = Senses(distinct["word"], distinct["verb"].to_numpy())
        of_part = definitions.features(senses, which, vectors.find(distinct["word"])[which])
        of_part["senses"] = np.log(np.where(senses.count > 0, senses.count, np.nan))[which]
        of_part["physical"] = senses.physical[which]
        found |= {f"{role}_{name}": values for name, values in of_part.items()}
    return found


def _entries_of(words: pl.Series, verb: Array) -> pl.DataFrame:
    """Return each ``entry`` of the lexicon that the word in each ``row`` may be."""
    rows = pl.DataFrame({"lemma": words, "verb": verb}).with_row_index("row")
    matches = rows.join(lexicon().entries.with_row_index("entry"), on="lemma")
    # WordNet may spell a compound open, hyphenated or closed where the user does not.
    long_words = rows.filter(pl.col("lemma").str.len_bytes() > 5)
    unmatched = long_words.join(matches, on="row", how="anti")
    if unmatched.height:
        closed = pl.col("lemma").str.replace_all("[ -]", "")
        respelled = unmatched.with_columns(closed).join(lexicon().closed_entries, on="lemma")
        matches = pl.concat([matches, respelled])
    # A noun such as "take-off" is not the verb "take off", nor the other way round.
    fits = (pl.col("pos") == "v") == pl.col("verb")
    return matches.filter(fits | ~fits.any().over("row")).sort("row", "entry")


class Senses:
    """The senses of some words, each with its share of its word's uses."""

    def __init__(self, words: pl.Series, verb: Array) -> None:
        lexical = lexicon()
        matches = _entries_of(words, verb)
        which, senses = lexical.senses.places(matches["entry"].to_numpy().astype(np.int64))
        self.size = len(words)
        self.row: Array = matches["row"].to_numpy().astype(np.int64)[which]
        self.entry = lexical.sense_entry[senses]
        self.synset = lexical.senses.values[senses].astype(np.int64)
        weight = lexical.sense_count[senses] + 1 / lexical.sense_rank[senses]
        self.share = weight / np.bincount(self.row, weight, self.size)[self.row]
        self.count = np.bincount(self.row, minlength=self.size)

    def mean(self, values: Array) -> Array:
        """Average over each word's senses; NaN for a word that WordNet lacks."""
        means = np.bincount(self.row, self.share * values, self.size)
        return np.where(self.count > 0, means, np.nan)

    @property
    def physical(self) -> Array:
        return self.mean(synset_physical()[self.synset])

    @property
    def living(self) -> Array:
        """Names of plants and animals are seldom what their parts say."""
        is_living = lexicon().synsets["field"].is_in(["noun.plant", "noun.animal"]).to_numpy()
        return self.mean(is_living[self.synset])


class Definitions:
    """The senses of expressions, with the words that describe each: those of its definition, and
    the names of what it is a kind of.
    """

    def __init__(self, senses: Senses, vectors: Vectors) -> None:
        words, self.senses, self._vectors = lexicon(), senses, vectors
        self._descendant, places = words.ancestors.places(senses.synset)
        self._ancestor = words.ancestors.values[places]
        is_parent = words.steps[places] == 1
        parent, members = words.members.items(self._ancestor[is_parent])
        self._defined, self._defining = words.definitions.items(senses.synset)
        described = np.concatenate([self._defined, self._descendant[is_parent][parent]])
        describing = np.concatenate([self._defining, words.sense_entry[members]])

        # A sense's bag has the words that describe it and have a vector.
        distinct, index = np.unique(describing, return_inverse=True)
        rows = vectors.find(words.entries["lemma"].gather(distinct))
        with_vector = np.flatnonzero(rows[index] >= 0)
        by_sense = with_vector[np.argsort(described[with_vector], kind="stable")]
        bag_sizes = np.bincount(described[by_sense], minlength=len(senses.synset))
        self._bags = Ragged.sized(bag_sizes, index[by_sense])
        self._units = vectors.units(rows)
        self._rarity = _rarity()[distinct].astype(np.float32)

    def features(self, part: Senses, which: Array, vector_rows: Array) -> dict[str, Array]:
        """Return ``PAIR_FEATURES``. Each expression's part is word ``which`` among ``part``."""
        whole, span = self.senses, len(lexicon().entries)
        part_of_sense = which[whole.row]

        def links_to_part(senses: Array, targets: Array, part_targets: Array) -> Array:
            """Mark the senses that have a target which is also one of their part's."""
            part_keys = np.unique(part.row * span + part_targets)
            hits = locate(part_keys, part_of_sense[senses] * span + targets) >= 0
            return np.bincount(senses, hits, len(whole.row)) > 0

        fields = _fields()
        field_keys = part.row * _MAX_FIELDS + fields[part.synset]
        field_shares = np.bincount(field_keys, part.share, part.size * _MAX_FIELDS)
        by_sense = {
            "kind": links_to_part(self._descendant, self._ancestor, part.synset),
            "mention": links_to_part(self._defined, self._defining, part.entry),
            "field": field_shares[part_of_sense * _MAX_FIELDS + fields[whole.synset]],
        }
        by_sense["definition"], by_sense["nearest_word"] = self._closeness(vector_rows[whole.row])
        means = {
            name: np.where(part.count[which] > 0, whole.mean(values), np.nan)
            for name, values in by_sense.items()
        }
        for name in ("definition", "nearest_word"):
            means[name][vector_rows < 0] = np.nan
        return means

    def _closeness(self, vector_rows: Array) -> tuple[Array, Array]:
        """Return each sense's cosine to a word: that of its words' centre, and the greatest."""
        centre, nearest = np.zeros((2, len(vector_rows)))
        described = np.flatnonzero(np.diff(self._bags.starts))
        sizes = np.diff(self._bags.starts)[described]
        for size in np.unique(sizes):  # Bags of one size make one array.
            group = described[sizes == size]
            blocks = math.ceil(len(group) * size / _BLOCK)
            for senses in np.array_split(group, blocks):
                items = self._bags.values[self._bags.starts[senses][:, None] + np.arange(size)]
                vectors, target = self._units[items], self._vectors.units(vector_rows[senses])
                middle = unit((self._rarity[items][:, None] @ vectors)[:, 0])
                centre[senses] = np.einsum("ij,ij->i", middle, target)
                greatest = (vectors @ target[:, :, None]).max(axis=(1, 2))
                nearest[senses] = np.minimum(greatest, SAME_WORD)
        return centre, nearest


@cache
def _rarity() -> Array:
    """Return each entry's inverse document frequency among the definitions."""
    words = lexicon()
    mentions = np.bincount(words.definitions.values, minlength=len(words.entries))
    return np.asarray(np.log(2 * len(words.synset_pos) / (1 + mentions)))


@cache
def _fields() -> Array:
    return lexicon().synsets["field"].rank("dense").to_numpy().astype(np.int64)
