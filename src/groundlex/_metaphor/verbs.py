"""The verbs that may stand in for another, and how alike they are in meaning."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array, Ragged, unit
from groundlex._lexicon.wordnet import lexicon
from groundlex._preferences.preferences import Preferences
from groundlex._relations.relation import OBJ
from groundlex._vectors.reading import bundled_vectors

_LEVELS = 3  # Shutova (2010): a paraphrase shares a hypernym with the metaphor within these.
_SPACES = {"text": None, "corpus": "phrases"}  # Varieties of bundled vectors.
_SHARE_POWER = 0.25  # A sense counts by this power of its share of its verb's uses.


class _Index(NamedTuple):
    """The candidates that each key leads to, and the strength of each of those links."""

    candidates: Ragged
    strengths: Array


class Verbs:
    """The model's verbs that WordNet has, as candidates numbered from 0."""

    def __init__(self, model: Preferences) -> None:
        self.model, self._words = model, lexicon()
        span = model.vocabulary.span("v")
        self._first = span.start
        self._lemmas = model.vocabulary.words[span.start : span.stop]
        self._entries = self._words.find(self._lemmas, "v")
        is_copula = self._lemmas.is_in(model.language.grammar.copulas).to_numpy()
        is_met = model.vocabulary.frequency[span.start : span.stop] > 0
        self._listed = np.flatnonzero((self._entries >= 0) & is_met & ~is_copula)
        self.numbers: Array = self._listed + span.start
        self._owner, self._senses = self._words.senses.places(self._entries[self._listed])
        self._synsets = self._words.senses.values[self._senses]

    def __len__(self) -> int:
        return len(self.numbers)

    def same_word(self, verb: int, others: Array) -> Array:
        """Mark the verb itself, with or without a particle: *cut down* does not explain *cut*."""
        return np.asarray(self._stems[others - self._first] == self._stems[verb - self._first])

    @cached_property
    def _stems(self) -> Array:
        """One number for *realise*, *realize* and *realize in*."""
        key = self.model.language.variants.key
        stems = [key(lemma.partition(" ")[0]) for lemma in self._lemmas.to_list()]
        return pl.Series(stems, dtype=pl.String).rank("dense").to_numpy()

    def related(self, verb: int) -> Array:
        """Mark the candidates that share a hypernym with a verb within three levels."""
        synsets, _ = self._senses_of(verb)
        _, places = self._words.ancestors.places(synsets)
        near = self._words.steps[places] <= _LEVELS
        hypernyms = self._words.ancestors.values[places[near]]
        return self._best(self._descendants, hypernyms, np.ones(len(hypernyms))) > 0

    def likeness(self, verb: int) -> dict[str, Array]:
        """Return, for every candidate, each kind of evidence that it means what the verb does."""
        words = self._words
        synsets, shares = self._senses_of(verb)
        evidence = {
            name: candidates @ all_verbs[verb - self._first]
            for name, (all_verbs, candidates) in self._spaces.items()
        }
        sense, places = words.ancestors.places(synsets)
        ancestors, is_parent = words.ancestors.values[places], words.steps[places] == 1
        parents, parent_shares = ancestors[is_parent], shares[sense[is_parent]]
        evidence["synonym"] = self._best(self._members, synsets, shares)
        evidence["broader"] = self._best(self._members, parents, parent_shares)
        evidence["narrower"] = self._best(self._descendants, synsets, shares)
        sense, classes = words.verb_classes.items(synsets)
        evidence["same_class"] = self._best(self._classes, classes, shares[sense])
        sense, antonyms = words.antonyms.items(synsets)
        evidence["opposite"] = self._best(self._members, antonyms, shares[sense])
        # Increase is no opposite of cut, but it is one of decrease, which cut is a kind of.
        _, opposed = words.antonyms.items(ancestors)
        evidence["opposite_kind"] = self._best(self._descendants, opposed, np.ones(len(opposed)))
        sense, entries = words.definitions.items(synsets)
        evidence["defining"] = self._best(self._by_entry, entries, shares[sense])
        return evidence | self._constant

    def _senses_of(self, verb: int) -> tuple[Array, Array]:
        """Return a verb's synsets, and how much each counts."""
        entry = self._entries[verb - self._first : verb - self._first + 1]
        _, senses = self._words.senses.places(entry[entry >= 0])
        return self._words.senses.values[senses], self._words.sense_share[senses] ** _SHARE_POWER

    def _best(self, index: _Index, keys: Array, weights: Array) -> Array:
        """Follow keys to candidates, and keep each candidate's strongest link."""
        key, places = index.candidates.places(keys.astype(np.int64))
        strengths = (weights[key] * index.strengths[places]).astype(np.float32)
        best = np.zeros(len(self), np.float32)
        np.maximum.at(best, index.candidates.values[places], strengths)
        return best

    def _index(self, keys: Array, senses: Array) -> _Index:
        """Index some of the candidates' senses by a key each."""
        order = senses[np.argsort(keys, kind="stable")]
        sizes = np.bincount(keys, minlength=len(self._words.entries))
        strengths = self._words.sense_share[self._senses[order]] ** _SHARE_POWER
        return _Index(Ragged.sized(sizes, self._owner[order]), strengths)

    @cached_property
    def _members(self) -> _Index:
        return self._index(self._synsets, np.arange(len(self._synsets)))

    @cached_property
    def _by_entry(self) -> _Index:
        return self._index(self._words.sense_entry[self._senses], np.arange(len(self._synsets)))

    @cached_property
    def _descendants(self) -> _Index:
        senses, places = self._words.ancestors.places(self._synsets)
        near = self._words.steps[places] <= _LEVELS
        return self._index(self._words.ancestors.values[places[near]], senses[near])

    @cached_property
    def _classes(self) -> _Index:
        senses, classes = self._words.verb_classes.items(self._synsets)
        return self._index(classes, senses)

    @cached_property
    def _constant(self) -> dict[str, Array]:
        frequency = np.nan_to_num(self.model.zipf[self.numbers]) - 4
        phrasal = self._lemmas.gather(self._listed).str.contains(" ", literal=True).to_numpy()
        return {"frequency": frequency, "extreme_frequency": frequency**2, "phrasal": phrasal}

    @cached_property
    def _spaces(self) -> dict[str, tuple[Array, Array]]:
        """Unit vectors of all the model's verbs, and of the candidates, in each space."""
        spaces = {}
        for name, variety in _SPACES.items():
            if vectors := bundled_vectors(self.model.language, variety):
                rows = vectors.find(self._lemmas)
                rows = np.where(rows >= 0, rows, vectors.find(self._lemmas.str.extract(r"^(\S+)")))
                spaces[name] = vectors.units(rows)
        numbers = np.arange(len(self._lemmas)) + self._first
        teacher = self.model.teacher(OBJ)
        factors = {"objects": self.model.slots(OBJ), "teacher": teacher and teacher.predicates}
        for name, factor in factors.items():
            if factor and len(factor.numbers):
                rows = factor.rows(numbers)
                spaces[name] = unit(factor.units(rows) * (rows >= 0)[:, None])
        return {name: (units, units[self._listed]) for name, units in spaces.items()}
