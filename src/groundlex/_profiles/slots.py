"""A word in one relation, with its best partners and classes. ``prefs`` and the page show these."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from groundlex._arrays import Array, Ragged, values_at
from groundlex._preferences import scoring
from groundlex._preferences.association import Weight, association, distributions, strength_terms
from groundlex._preferences.pairs import Pairs, Source
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.wholes import is_echo
from groundlex._profiles.word import CANDIDATES, Word
from groundlex._relations.relation import Relation, Role

Row = dict[str, Any]

_MEMBERS = 12  # Nouns named for a class.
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


def first_of_each(order: Array, groups: Array, size: int, top: int) -> Ragged:
    """Return, for each of ``size`` groups, its first ``top`` items in this order."""
    # Sorting one key of the group and the rank is much quicker than a stable sort.
    keys = np.sort(groups[order] * len(order) + np.arange(len(order)))
    group, rank = np.divmod(keys, max(len(order), 1))
    sizes = np.bincount(group, minlength=size)
    place_in_group = np.arange(len(order)) - (np.cumsum(sizes) - sizes)[group]
    return Ragged.sized(np.minimum(sizes, top), order[rank[place_in_group < top]])


def partner_figures(
    pairs: Pairs, places: Array, scores: Array, digits: int, dice_digits: int
) -> Array:
    """Return a row for each pair: its score, its counts in text and pictures, and its logDice."""
    dice = np.full(len(places), np.nan)
    dice[places >= 0] = pairs.log_dice(places[places >= 0]).round(dice_digits)
    counts = (values_at(pairs.text, places), values_at(pairs.pictures, places))
    return np.column_stack([scores.round(digits), *counts, dice])


def partner_rows(lemmas: list[str], partners: Array, figures: Array) -> list[Row]:
    return [
        {
            "word": lemmas[partner],
            "score": score,
            "text_count": int(text),
            "picture_count": int(pictures),
            "log_dice": dice if text or pictures else None,
        }
        for partner, (score, text, pictures, dice) in zip(
            partners.tolist(), figures.tolist(), strict=True
        )
    ]


def _with_evidence(row: Row) -> Row:
    count = row["text_count"] + row["picture_count"]
    first = {"word": row["word"], "score": row["score"], "count": count}
    return first | row | {"evidence": "seen" if count else "inferred"}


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

    @property
    def total(self) -> float:
        totals = self.pairs.totals()
        return float(
            (totals.as_predicate if self.selects else totals.as_argument)[self.word.number]
        )

    def attested(self) -> tuple[Array, Array]:
        """Return the partners, and the places of their pairs."""
        if self.selects:
            _, places = self.pairs.of_predicates(np.array([self.word.number]))
        else:
            places = self.pairs.of_argument(self.word.number)
        return self.partners(places), places

    def partners(self, places: Array) -> Array:
        return np.asarray((self.pairs.arguments if self.selects else self.pairs.predicates)[places])

    def words(self, method: str, weight: Weight, top: int, *, inferred: bool = False) -> list[Row]:
        """Return the best attested partners and, beside them if asked, the best inferred ones."""
        model = self.word.model
        partners, places = self.attested()
        if inferred and self.relation.modelled and self.relation in model.relations:
            common = np.array(model.vocabulary.span(self.relation.pos(self.role))[:CANDIDATES], int)
            others = np.setdiff1d(common, partners)
            partners = np.append(partners, others)
            places = np.append(places, np.full(len(others), -1))
        if not len(partners):
            return []
        itself = np.full(len(partners), self.word.number)
        predicates, arguments = (itself, partners) if self.selects else (partners, itself)
        scores = scoring.scores(model, self.relation, predicates, arguments, method, weight)
        order = best_first(scores, values_at(self.pairs.both, places))
        if self.selects and method == "blend":
            order = order[~is_echo(model, self.relation, predicates, arguments)[order]]
        of_each_kind = first_of_each(order, (places >= 0).astype(int), 2, top).values
        best = order[np.isin(order, of_each_kind)]
        partners, places = partners[best], places[best]
        figures = partner_figures(self.pairs, places, scores[best], scoring.DIGITS, 2)
        rows = [
            _with_evidence(row) for row in partner_rows(model.vocabulary.listed, partners, figures)
        ]
        return self._described(rows, self.strength())

    def classes(self, method: str, weight: Weight, top: int) -> list[Row]:
        given, prior = self._distributions(method, weight)
        scores = association(given, prior)[0]
        order = np.argsort(-scores, kind="stable")
        best = order[given[0, order] > 0][:top]
        rounded = scores[best].round(scoring.DIGITS).tolist()
        rows = [
            {"class": label, "members": members, "score": score}
            for label, members, score in zip(
                best.tolist(), self._members(best, method), rounded, strict=True
            )
        ]
        return self._described(rows, float(strength_terms(given, prior).sum()))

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
        partners, places = self.attested()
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
        return [before | {"role": self.role} | row | after for row in rows]


def slots_of(word: Word, relation: Relation | None) -> Iterator[Slot]:
    """Yield the places beside a word that a relation, or any relation, offers."""
    relation = word.relation or relation
    for one in [word.model.consulted_for(relation)] if relation else word.model.relations:
        is_argument = any(word.pos == kind.argument_pos for kind in one.variants)
        if is_argument and not (one.is_symmetric or word.relation):
            yield Slot(word, one, selects=False)
        if any(word.pos == kind.predicate_pos for kind in one.variants):
            yield Slot(word, one, selects=True)


class Ranking:
    """Every word's best partners in one relation, found once, so that a view is only look-ups."""

    def __init__(self, model: Preferences, relation: Relation, top: int) -> None:
        pairs = model.pairs(relation)
        scores = scoring.scores(model, relation, pairs.predicates, pairs.arguments, "blend")
        order = best_first(scores, pairs.both)
        listed = order[~is_echo(model, relation, pairs.predicates, pairs.arguments)[order]]
        self._of_predicates = first_of_each(listed, pairs.predicates, pairs.size, top)
        self._of_arguments = first_of_each(order, pairs.arguments, pairs.size, top)
        self._figures = partner_figures(pairs, np.arange(len(scores)), scores, 3, 1)

    def words(self, slot: Slot) -> list[Row]:
        """Return the partners of ``slot.words`` by ``blend``, with fewer digits."""
        places = (self._of_predicates if slot.selects else self._of_arguments).row(slot.word.number)
        lemmas = slot.word.model.vocabulary.listed
        return partner_rows(lemmas, slot.partners(places), self._figures[places])
