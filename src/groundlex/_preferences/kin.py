"""Placing a word that a model knows little of: among its *kin*, the well-known words most like it.

A word is described by its vector, by what the lexicon says of it, and by its parts.
"""

import numpy as np
import polars as pl
from scipy import sparse

from groundlex._arrays import Array, nearest, unit
from groundlex._languages.generic import Language
from groundlex._lexicon.physical import NOUN_FIELDS
from groundlex._lexicon.wordnet import lexicon
from groundlex._preferences.factors import KIN, KIN_SAY
from groundlex._preferences.vocabulary import TELLING, UNKNOWN, Vocabulary
from groundlex._vectors.vectors import Vectors

# These are chosen, by how well the kin's mean gives back what teachers say of a word itself.
_SAY = {"vector": 1.0, "company": 0.4, "words": 0.3, "kinds": 0.22}
_MODIFIER = 0.4  # Beside the head of a word of several parts.
_ABOVE, _DEFINING = 2, 0.6  # Steps up the hierarchy, and the say of a definition's words together.
_KINDS = 160  # Dimensions.
_WELL_KNOWN = {"n": 10_000, "v": 2_500, "a": 3_000}
_BLOCK = 8192


def well_known(vocabulary: Vocabulary, numbers: Array, pos: str) -> Array:
    """Return those of some words, best known first, that may be others' kin."""
    return np.asarray(numbers[vocabulary.frequency[numbers] >= TELLING][: _WELL_KNOWN[pos]])


def with_kins_fields(fields: Array, kin: Array) -> Array:
    """Give each word whose class is unknown the one that most of its kin have."""
    rows = np.flatnonzero((fields == 0) & (kin[:, 0] != UNKNOWN))
    votes = np.zeros((len(rows), len(NOUN_FIELDS)))
    np.add.at(votes, (np.arange(len(rows))[:, None], fields[kin[rows]]), KIN_SAY)
    found = fields.copy()
    found[rows] = votes.argmax(axis=1)
    return found


class Describer:
    def __init__(self, language: Language, vectors: Vectors | None) -> None:
        self._language, self._vectors = language, vectors
        self._entries: Array | None = None

    def kin(
        self,
        words: pl.Series,
        known: pl.Series,
        pos: str,
        company: tuple[Array, Array] | None = None,
    ) -> Array:
        """Return, for each word, the places of its kin among the ``known`` ones, or ``UNKNOWN``.

        ``company`` has a vector from the model's own counts for each of the two lists.
        """
        found = np.full((len(words), KIN), UNKNOWN, np.int32)
        if len(known) <= KIN or words.is_empty():
            return found
        own, theirs = company or (np.zeros((len(words), 0)), np.zeros((len(known), 0)))
        others = self._described(known, pos, theirs)
        for start in range(0, len(words), _BLOCK):
            block = slice(start, start + _BLOCK)
            best, likeness = nearest(
                self._described(words[block], pos, own[block]), others, KIN + 1
            )
            # A well-known word finds itself, and is no kin of its own.
            is_self = known.gather(best.ravel()) == words[block].repeat_by(KIN + 1).explode()
            order = np.argsort(is_self.to_numpy().reshape(best.shape), axis=1, kind="stable")
            best = np.take_along_axis(best, order[:, :KIN], axis=1)
            found[block] = np.where(likeness[:, KIN:] > 0, best, UNKNOWN)
        return found

    def _described(self, words: pl.Series, pos: str, company: Array) -> Array:
        blocks = {"company": company}
        if self._vectors:
            blocks["vector"] = self._by_vector(self._vectors, words, pos)
        if self._language.has_wordnet:
            blocks |= self._by_lexicon(words, pos)
        scaled = [np.sqrt(_SAY[name]) * block for name, block in blocks.items()]
        return np.hstack(scaled, dtype=np.float32)

    def _by_vector(self, vectors: Vectors, words: pl.Series, pos: str) -> Array:
        rows = vectors.find(words)
        found = vectors.units(rows, centred=True)
        missed = np.flatnonzero(rows < 0)
        pieces = [self._parts(word, pos) for word in words.gather(missed).to_list()]
        for say, some in zip((_MODIFIER, 1), zip(*pieces, strict=True), strict=False):
            found[missed] += say * vectors.units(vectors.find(pl.Series(some)), centred=True)
        return unit(found)

    def _parts(self, word: str, pos: str) -> tuple[str, str]:
        """Return the part that modifies, and the one that says what kind of word the whole is."""
        if pos == "v" and (bases := self._language.base_verbs(word)):
            return "", bases[0]
        if len(pieces := word.replace("-", " ").split()) > 1:
            return pieces[0], pieces[-1]
        split = self._language.splitter(word)[0]
        return split.modifier, split.head

    def _by_lexicon(self, words: pl.Series, pos: str) -> dict[str, Array]:
        """Return the classes above each word's senses, and the mean of the words that tell them."""
        net = lexicon()
        entries = net.find(words, pos)
        listed = np.flatnonzero(entries >= 0)
        which, senses = net.senses.places(entries[listed])
        owner, synsets, share = listed[which], net.senses.values[senses], net.sense_share[senses]
        sense, places = net.ancestors.places(synsets)
        above, steps = net.ancestors.values[places], net.steps[places]
        classes, column = np.unique(above, return_inverse=True)
        weights = (share[sense], (owner[sense], column))
        kinds = sparse.csr_array(weights, shape=(len(words), len(classes))) @ _signature(classes)
        if not self._vectors:
            return {"kinds": unit(kinds)}
        near = np.flatnonzero(steps <= _ABOVE)
        of, members = net.members.items(above[near])
        as_member = (share[sense] / (1 + steps))[near][of] * net.sense_share[members]
        defined, defining = net.definitions.items(synsets)
        as_defining = _DEFINING * share[defined] / np.bincount(defined)[defined]
        owners = np.concatenate([owner[sense][near][of], owner[defined]])
        telling = np.concatenate([net.sense_entry[members], defining])
        weight = np.concatenate([as_member, as_defining]) * (telling != entries[owners])
        if self._entries is None:
            self._entries = self._vectors.find(net.entries["lemma"])
        rows, column = np.unique(self._entries[telling], return_inverse=True)
        mix = sparse.csr_array((weight, (owners, column)), (len(words), len(rows)), np.float32)
        return {"kinds": unit(kinds), "words": unit(mix @ self._vectors.units(rows, centred=True))}


def _signature(synsets: Array) -> Array:
    """Give each synset its own random direction, the same in every call."""
    mixed = synsets.astype(np.uint64)[:, None] * np.uint64(_KINDS) + np.arange(
        _KINDS, dtype=np.uint64
    )
    for _ in range(2):
        mixed = (mixed ^ (mixed >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15)
    return np.where(mixed >> np.uint64(63), np.float32(1), np.float32(-1))
