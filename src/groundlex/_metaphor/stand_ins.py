"""The verbs, or the adjectives, that may stand in for another, and how alike they are."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from groundlex._arrays import Array, Ragged, unit
from groundlex._lexicon.wordnet import lexicon
from groundlex._preferences.preferences import Preferences
from groundlex._relations.relation import AMOD, OBJ
from groundlex._vectors.reading import bundled_vectors
from groundlex._vectors.vectors import Vectors

_LEVELS = 3  # Shutova (2010): a paraphrase shares a hypernym with the metaphor within these.
_SHARE_POWER = 0.25  # A sense counts by this power of its share of its word's uses.
_BROADEST = 80  # Chosen: a kind with more words below it, such as "change", explains none.
LINKS = ("synonym", "broader", "narrower", "defining")


class _Index(NamedTuple):
    """The candidates that each key leads to, and the strength of each of those links."""

    candidates: Ragged
    strengths: Array


class Links(NamedTuple):
    """The ``candidates`` that WordNet links to each word, with ``strengths`` for each."""

    candidates: Ragged
    strengths: Array
    """A row for each of ``LINKS``, and a last one for opposites."""


@lru_cache(maxsize=4)
def stand_ins(model: Preferences, pos: str) -> StandIns:
    return StandIns(model, pos)


class StandIns:
    """The candidates are the model's words that WordNet has. All go by the model's numbers."""

    def __init__(self, model: Preferences, pos: str) -> None:
        self.model, self._pos, self._net = model, pos, lexicon()
        span = model.vocabulary.span(pos)
        self._first = span.start
        self._lemmas = model.vocabulary.words[span.start : span.stop]
        self._entries = self._net.find(self._lemmas, pos)
        is_copula = self._lemmas.is_in(model.language.grammar.copulas).to_numpy()
        is_met = model.vocabulary.frequency[span.start : span.stop] > 0
        listed = np.flatnonzero((self._entries >= 0) & is_met & ~is_copula)
        which, self._senses = self._net.senses.places(self._entries[listed])
        self._links: dict[int, tuple[Array, Array]] = {}
        self._owner = listed[which] + span.start
        self._synsets = self._net.senses.values[self._senses]

    def related(self, word: int) -> Array:
        """Return the candidates that share a hypernym with a word within three levels."""
        _, synsets, _ = self._senses_of(np.array([word]))
        _, places = self._net.ancestors.places(synsets)
        hypernyms = self._net.ancestors.values[places[self._net.steps[places] <= _LEVELS]]
        return np.setdiff1d(self._descendants.candidates.items(hypernyms)[1], [word])

    def links(self, words: Array) -> Links:
        """Return the links of some distinct words. They are remembered."""
        if len(new := np.array([one for one in words.tolist() if one not in self._links], int)):
            self._links |= zip(new.tolist(), self._linked(new), strict=True)
        candidates, strengths = zip(*(self._links[one] for one in words.tolist()), strict=True)
        return Links(
            Ragged.sized(list(map(len, candidates)), np.concatenate(candidates)),
            np.hstack(strengths),
        )

    def _linked(self, words: Array) -> Iterator[tuple[Array, Array]]:
        net, (owner, synsets, shares) = self._net, self._senses_of(words)
        below, places = net.ancestors.places(synsets)
        above, is_parent = net.ancestors.values[places], net.steps[places] == 1
        is_parent &= np.diff(self._children.candidates.starts)[above] <= _BROADEST
        own = np.arange(len(synsets)), synsets
        # Raise is no opposite of slash, but it is one of lower, which slash is a kind of.
        opposed, antonyms = net.antonyms.items(above[net.steps[places] <= 1])
        ways = {
            "synonym": (self._members, *own),
            "broader": (self._members, below[is_parent], above[is_parent]),
            "narrower": (self._children, *own),
            "defining": (self._by_entry, *net.definitions.items(synsets)),
            "opposite": (self._members, below[net.steps[places] <= 1][opposed], antonyms),
        }
        found, size = [], len(self.model.vocabulary)
        for way, (index, sense, keys) in enumerate(ways.values()):
            key, at = index.candidates.places(keys.astype(np.int64))
            pair = owner[sense[key]] * size + index.candidates.values[at]
            found.append((np.full(len(at), way), pair, shares[sense[key]] * index.strengths[at]))
        rows, pairs, values = map(np.concatenate, zip(*found, strict=True))
        distinct, column = np.unique(pairs, return_inverse=True)
        strengths = np.zeros((len(ways), len(distinct)))
        np.maximum.at(strengths, (rows, column), values)
        cuts = np.searchsorted(distinct, np.arange(1, len(words)) * size)
        return zip(np.split(distinct % size, cuts), np.split(strengths, cuts, axis=1), strict=True)

    def units(self, words: Array) -> dict[str, Array]:
        """Return the words' directions in each space."""
        found = {
            name: vectors.units(rows[words - self._first])
            for name, (vectors, rows) in self._rows.items()
        }
        if teacher := self.model.teacher(OBJ if self._pos == "v" else AMOD):
            found["teacher"] = unit(teacher.predicates.placed(words, self.model.kin).vectors)
        return found

    @cached_property
    def _rows(self) -> dict[str, tuple[Vectors, Array]]:
        bare, found = self._lemmas.str.extract(r"^(\S+)"), {}
        for name, variety in {"text": None, "corpus": "phrases"}.items():
            if vectors := bundled_vectors(self.model.language, variety):
                found[name] = vectors, vectors.find_first(self._lemmas, bare)
        return found

    def _senses_of(self, words: Array) -> tuple[Array, Array, Array]:
        """Return, for each sense of some words, the word's place, the synset, and its say."""
        entries = self._entries[words - self._first]
        listed = np.flatnonzero(entries >= 0)
        which, senses = self._net.senses.places(entries[listed])
        shares = self._net.sense_share[senses] ** _SHARE_POWER
        return listed[which], self._net.senses.values[senses], shares

    def _index(self, keys: Array, senses: Array) -> _Index:
        """Index some of the candidates' senses by a key each."""
        order = senses[np.argsort(keys, kind="stable")]
        sizes = np.bincount(keys, minlength=len(self._net.entries))
        strengths = self._net.sense_share[self._senses[order]] ** _SHARE_POWER
        return _Index(Ragged.sized(sizes, self._owner[order]), strengths)

    def _below(self, least: int, most: int) -> _Index:
        senses, places = self._net.ancestors.places(self._synsets)
        near = (self._net.steps[places] >= least) & (self._net.steps[places] <= most)
        return self._index(self._net.ancestors.values[places[near]], senses[near])

    @cached_property
    def _members(self) -> _Index:
        return self._below(0, 0)

    @cached_property
    def _children(self) -> _Index:
        return self._below(1, 1)

    @cached_property
    def _descendants(self) -> _Index:
        return self._below(0, _LEVELS)

    @cached_property
    def _by_entry(self) -> _Index:
        return self._index(self._net.sense_entry[self._senses], np.arange(len(self._synsets)))
