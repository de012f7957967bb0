"""A word in one relation, with its best partners and classes. ``prefs`` and the page show these."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from groundlex._arrays import Array, values_at
from groundlex._preferences import scoring
from groundlex._preferences.association import (
    TEXT_WEIGHT,
    Weight,
    association,
    class_counts,
    distributions,
    strength_terms,
)
from groundlex._preferences.pairs import Pairs, Source
from groundlex._preferences.wholes import is_echo
from groundlex._profiles.labels import label
from groundlex._profiles.noise import is_noise, is_real
from groundlex._profiles.salience import salience
from groundlex._profiles.word import CANDIDATES, Word
from groundlex._relations.relation import Relation, Role

Row = dict[str, Any]

SORTS = ("salience", "count", "logdice", "plausibility")

_MEMBERS = 12  # Nouns named for a class.
_MANY = 5  # Chosen: uses in one source.
_WELL_ATTESTED = 300  # Chosen: with so many pairs, partners that were seen once say nothing.
_LIGHT = 4  # Chosen: the salience that "other" and "then" lose.
_ECHOES = 3  # Partners that are looked at, for each that is listed.
_ONCE = 100  # One meeting of two rare words has a high logDice by chance, so those come last.
_SOURCES: dict[str, Source] = {"lsp": "text", "vsp": "pictures"}


def best_first(scores: Array, counts: Array) -> Array:
    """Order the partners that have a score: by score, and then by count."""
    order = np.argsort(-scores)
    order = order[np.isfinite(scores[order])]
    # Sorting by two keys is several times slower, so it is kept for the ties.
    steps = np.diff(scores[order], prepend=np.nan, append=np.nan)
    is_tied = (steps[:-1] == 0) | (steps[1:] == 0)
    tied = np.sort(order[is_tied])
    order[is_tied] = tied[np.lexsort((-counts[tied], -scores[tied]))]
    return np.asarray(order)


class Listing(NamedTuple):
    """Which partners are asked for."""

    top: int = 10
    sort: str = "salience"
    method: str = "blend"
    weight: Weight = TEXT_WEIGHT
    inferred: bool = False
    least: int = 1
    """The lowest count."""
    text_share: float | None = None
    """For salience: from 0, pictures alone, to 1, text alone."""


@dataclass(frozen=True)
class Slot:
    """A word in one relation: as the predicate that ``selects``, or as the argument."""

    word: Word
    relation: Relation
    selects: bool

    @property
    def role(self) -> Role:
        """What the partners are."""
        return "dependent" if self.selects != self.relation.is_modifier else "head"

    @property
    def partner_pos(self) -> str | None:
        """None where it may be either of two: an adverb goes with verbs and adjectives."""
        own_role: Role = "head" if self.role == "dependent" else "dependent"
        fitting = (one for one in self.relation.variants if one.pos(own_role) == self.word.pos)
        first, *others = (one.pos(self.role) for one in fitting)
        return None if others else first

    @property
    def has_classes(self) -> bool:
        return self.selects and self.relation.modelled

    @property
    def pairs(self) -> Pairs:
        return self.word.model.pairs(self.relation)

    @cached_property
    def total(self) -> float:
        if self.selects:
            return float(self.pairs.uses(self.word.number))
        return float(self.pairs.totals().as_argument[self.word.number])

    @property
    def label(self) -> str:
        return label(self.relation, self.role, self.word.lemma)

    @cached_property
    def attested(self) -> tuple[Array, Array]:
        """The partners that are no noise, and the places of their pairs."""
        if self.selects:
            _, places = self.pairs.of_predicates(np.array([self.word.number]))
        else:
            places = self.pairs.of_argument(self.word.number)
        places = places[~is_noise(self.word.model, self.relation, places)]
        return (self.pairs.arguments if self.selects else self.pairs.predicates)[places], places

    def salience(self, places: Array, text_share: float | None = None) -> Array:
        found = salience(self.pairs, places, text_share=text_share)
        if not self.selects and self.relation.dependent_pos in "ar":
            model = self.word.model
            lemmas = model.vocabulary.lemmas(self.pairs.predicates[places])
            found -= _LIGHT * lemmas.is_in(list(model.language.light_words)).to_numpy()
        return found

    def salient(self, top: int, least: int = 1) -> tuple[Array, Array]:
        """Return the most salient partners that were seen so often, and their pairs' places."""
        partners, places = self.attested
        best = self._best(self.salience(places), partners, places, top, least)
        return partners[best], places[best]

    def _best(self, merits: Array, partners: Array, places: Array, top: int, least: int) -> Array:
        counts = values_at(self.pairs.both, places)
        order = best_first(np.where(counts >= least, merits, np.nan), counts)
        if self.selects:  # Few are echoes, so that only the first need be looked at.
            order = order[: _ECHOES * top + _ECHOES]
            order = order[~is_echo(self.word.model, self.relation, *self.oriented(partners[order]))]
        return order[:top]

    def oriented(self, partners: Array) -> tuple[Array, Array]:
        """Return the predicates and the arguments."""
        itself = np.full(len(partners), self.word.number)
        return (itself, partners) if self.selects else (partners, itself)

    def words(self, listing: Listing) -> list[Row]:
        """Return the best attested partners and, after them if asked, the best inferred ones."""
        model, pairs, (partners, places) = self.word.model, self.pairs, self.attested

        def scores(words: Array) -> Array:
            return scoring.scores(
                model, self.relation, *self.oriented(words), listing.method, listing.weight
            )

        merits: dict[str, Callable[[], Array]] = {
            "salience": lambda: self.salience(places, listing.text_share),
            "count": lambda: pairs.both[places].astype(float),
            "logdice": lambda: pairs.log_dice(places) - _ONCE * (pairs.both[places] < 2),
            "plausibility": lambda: scores(partners),
        }
        best = places[:0]
        if len(places):
            merit = merits[listing.sort]()
            if listing.text_share in (0, 1):  # Whatever the order, the other source has no say.
                merit = np.where(
                    (pairs.text if listing.text_share else pairs.pictures)[places], merit, np.nan
                )
            best = self._best(merit, partners, places, listing.top, listing.least)
        words, seen = partners[best], places[best]
        if listing.inferred and self.relation.modelled and self.relation in model.relations:
            common = np.array(model.vocabulary.span(self.relation.pos(self.role))[:CANDIDATES], int)
            others = common[pairs.find(*self.oriented(common)) < 0]
            likeliest = self._best(scores(others), others, np.full(len(others), -1), listing.top, 0)
            words = np.append(words, others[likeliest])
        if not len(words):
            return []
        columns = (
            pairs.text[seen],
            pairs.pictures[seen],
            pairs.log_dice(seen).round(2),
            self.salience(seen).round(2),
        )
        figures = [
            *zip(*(one.tolist() for one in columns), strict=True),
            *[(0, 0, None, None)] * (len(words) - len(seen)),
        ]
        rows = [
            {
                "word": model.vocabulary.listed[word],
                "score": None if math.isnan(score) else score,
                "count": text + pictures,
                "text_count": text,
                "picture_count": pictures,
                "log_dice": dice,
                "salience": salient,
                "evidence": "seen" if text or pictures else "inferred",
            }
            for word, score, (text, pictures, dice, salient) in zip(
                words.tolist(), scores(words).round(scoring.DIGITS).tolist(), figures, strict=True
            )
        ]
        return self._described(rows, self.strength())

    def classes(self, method: str, weight: Weight, top: int) -> list[Row]:
        given, prior = self._distributions(method, weight)
        scores = association(given, prior)[0]
        order = np.argsort(-scores, kind="stable")
        best = order[(given[0, order] > 0) & self._is_supported(method)[order]][:top]
        rounded = scores[best].round(scoring.DIGITS).tolist()
        rows = [
            {"class": label, "members": members, "score": score}
            for label, members, score in zip(
                best.tolist(), self._members(best, method), rounded, strict=True
            )
        ]
        return self._described(rows, float(strength_terms(given, prior).sum()))

    def _is_supported(self, method: str) -> Array:
        """Where a word has many uses, a class that rests on one of them is chance."""
        model, predicate = self.word.model, np.array([self.word.number])
        source = _SOURCES.get(method, "text")
        counts = class_counts(model, self.relation, predicate, source)[0][0]
        return np.asarray((counts > 1) | (counts.sum() < _MANY))

    def _members(self, classes: Array, method: str) -> list[list[str]]:
        """Name each class by the nouns that this word takes most, then by its commonest others."""
        model = self.word.model
        taken, _ = self._commonest(_SOURCES.get(method, "both"))
        nouns = np.concatenate([taken, model.clustered])
        labels, lemmas = model.class_of[nouns], model.vocabulary.listed
        members = (list(dict.fromkeys(nouns[labels == label].tolist())) for label in classes)
        return [[lemmas[noun] for noun in nouns[:_MEMBERS]] for nouns in members]

    def commonest(self, source: Source, top: int) -> list[Row]:
        """Return the partners that one source has most often."""
        partners, counts = self._commonest(source)
        words = self.word.model.vocabulary.lemmas(partners[:top])
        rows = zip(words, counts[:top].tolist(), strict=True)
        return [{"word": word, "score": count} for word, count in rows]

    def _commonest(self, source: Source) -> tuple[Array, Array]:
        partners, places = self.attested
        counts = self.pairs.counts(source)[places]
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return partners[order], counts[order]

    def strength(self) -> float | None:
        """Return how narrowly the word selects its nouns' classes, in nats (Resnik 1993)."""
        if not self.has_classes:
            return None
        given, prior = self._distributions("lsp" if self.pairs.has_text else "vsp", 1.0)
        return float(strength_terms(given, prior).sum()) if given.any() else None

    def _distributions(self, method: str, weight: Weight) -> tuple[Array, Array]:
        predicate = np.array([self.word.number])
        return distributions(self.word.model, self.relation, predicate, method, weight)

    def _described(self, rows: list[Row], strength: float | None) -> list[Row]:
        word = self.word
        before = {"lemma": word.lemma, "pos": word.pos, "relation": self.relation.name}
        after = {"strength": strength and round(strength, 3)}
        return [before | {"role": self.role, "label": self.label} | row | after for row in rows]


def least_count(slots: list[Slot]) -> int:
    """Return how often a partner must have been seen, in an overview of these slots."""
    return 1 + (sum(slot.total for slot in slots) > _WELL_ATTESTED)


@lru_cache(maxsize=16)
def slots_of(word: Word, relation: Relation | None) -> tuple[Slot, ...]:
    """Return the places beside a word that a relation, or any relation, offers.

    A word's lists and its uses ask for the same, and so share what a slot has found.
    """
    relation, slots = word.relation or relation, []
    real = (one for one in word.model.relations if is_real(word.model, one))
    for one in [word.model.consulted_for(relation)] if relation else real:
        is_argument = any(word.pos == kind.argument_pos for kind in one.variants)
        if is_argument and not (one.is_symmetric or word.relation):
            slots.append(Slot(word, one, selects=False))
        if any(word.pos == kind.predicate_pos for kind in one.variants):
            slots.append(Slot(word, one, selects=True))
    return tuple(slots)
