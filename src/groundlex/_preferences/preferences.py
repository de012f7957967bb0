"""Everything that a model knows about arguments: its parts, and what follows from them."""

from functools import cached_property

import numpy as np
import polars as pl

from groundlex._arrays import Array, Remembered, ascending
from groundlex._languages.phrasing import Phrasing
from groundlex._lexicon.physical import NOUN_FIELDS
from groundlex._preferences.factors import Factor
from groundlex._preferences.pairs import Source
from groundlex._preferences.parts import Stored
from groundlex._preferences.reading import Reader
from groundlex._relations.relation import COOCCURRENCE, Relation
from groundlex._store import Folder
lazy from groundlex._vectors.vectors import Vectors

_FIELD_DOUBT = 3  # Chosen: pairs' worth of belief that a predicate takes whatever is common.
_LABEL_SAY = 0.85  # Chosen.


class Preferences(Stored):
    def __init__(self, folder: Folder) -> None:
        super().__init__(folder)
        self._weighted: dict[tuple[Relation, Source], Array] = {}
        self._class_totals: dict[tuple[Relation, Source], Array] = {}
        self._usual_concreteness: dict[Relation, Array] = {}
        self._usual_fields: dict[Relation, Array] = {}
        self._field_shares: dict[Relation, dict[int, Array]] = {}
        self._vector_rows: dict[Vectors, Remembered] = {}
        self._slots: dict[Relation, Factor] = {}

    @cached_property
    def reader(self) -> Reader:
        return Reader(self)

    @cached_property
    def phrasing(self) -> Phrasing:
        return self.language.phrasing(self.vocabulary.forms)

    @cached_property
    def class_of(self) -> Array:
        """Each noun's class, or -1. A last item answers for unknown words."""
        return np.append(self.classes.labels, -1)

    @cached_property
    def clustered(self) -> Array:
        """The nouns that the classes were made from, commonest first."""
        return np.flatnonzero(self.classes.clustered)

    @cached_property
    def classed_nouns(self) -> pl.DataFrame:
        """Each ``word`` that has a ``class``, commonest first, and whether it was ``clustered``."""
        labels, clustered = self.classes
        words = {"word": self.vocabulary.words, "class": labels, "clustered": clustered}
        return pl.DataFrame(words).filter(labels >= 0)

    @cached_property
    def class_count(self) -> int:
        return int(self.class_of.max()) + 1

    @cached_property
    def zipf(self) -> Array:
        """The logarithm of the frequency per billion, or NaN. A last item is for unknown words."""
        total = self.totals["text"] + self.totals["captions"] or self.totals["tags"]
        frequency = np.append(self.vocabulary.frequency, 0)
        return np.asarray(np.log10(1e9 * np.where(frequency > 0, frequency, np.nan) / total))

    @cached_property
    def stated_concreteness(self) -> Array:
        """What users are shown: ``concreteness``, and far more a label where a noun has one.

        The fitted scores keep to the former, which is on one scale for all words.
        """
        nouns, found = self.language.everyday.nouns, self.concreteness.copy()
        numbers = self.vocabulary.exactly(nouns["word"], "n")
        labels, numbers = (
            nouns["concreteness"].to_numpy()[numbers >= 0] / 100,
            numbers[numbers >= 0],
        )
        own = np.where(np.isnan(found[numbers]), labels, found[numbers])
        found[numbers] = _LABEL_SAY * labels + (1 - _LABEL_SAY) * own
        return found

    def has(self, source: Source) -> bool:
        """Say whether there are counts from ``text`` or from ``pictures``."""
        kinds = ["text"] if source == "text" else ["captions", "tags"]
        return any(self.totals[kind] for kind in kinds)

    def consulted_for(self, relation: Relation) -> Relation:
        """Return the relation that answers for one: a model of tags knows only co-occurrence."""
        only_tags = len(self.relations) == 1 and COOCCURRENCE in self.relations
        of_verbs = relation.modelled and not relation.is_modifier
        return COOCCURRENCE if only_tags and of_verbs else relation

    def counts(self, relation: Relation, source: Source) -> Array:
        """Return a source's counts as the methods take them, with the user's weighted."""
        if (key := (relation, source)) not in self._weighted:
            self._weighted[key] = self.pairs(relation).weighted(self.user_weight, source)
        return self._weighted[key]

    def class_totals(self, relation: Relation, source: Source) -> Array:
        """Return how often each class fills a relation, after the nouns that have no class."""
        if (key := (relation, source)) not in self._class_totals:
            classes = self.class_of[self.pairs(relation).arguments] + 1
            counts = self.counts(relation, source)
            self._class_totals[key] = np.bincount(classes, counts, self.class_count + 1)
        return self._class_totals[key]

    def usual_concreteness(self, relation: Relation, predicates: Array) -> Array:
        """Return the mean concreteness of each predicate's arguments, or NaN."""
        pairs = self.pairs(relation)
        if relation not in self._usual_concreteness:
            self._usual_concreteness[relation] = np.full(pairs.size, np.inf)
        means = self._usual_concreteness[relation]
        # Each is worked out when it is first asked for, so that one pair costs little.
        if len(new := ascending(predicates[np.isinf(means[predicates])])):
            which, places = pairs.of_predicates(new)
            weights = np.sqrt(pairs.both[places], dtype=np.float32)
            values = np.nan_to_num(self.concreteness[pairs.arguments[places]], nan=0.5)
            total = np.bincount(which, weights, len(new))
            sums = np.bincount(which, weights * values, len(new))
            means[new] = sums / np.where(total > 0, total, np.nan)
        return np.asarray(means[predicates])

    def field_shares(self, relation: Relation, predicates: Array) -> tuple[Array, Array]:
        """Return how each predicate's nouns divide among ``NOUN_FIELDS``, and how all nouns do."""
        pairs, width = self.pairs(relation), len(NOUN_FIELDS)
        if relation not in self._usual_fields:
            counts = np.bincount(self.fields[:-1], pairs.totals().as_argument ** 0.8, width) + 1
            self._usual_fields[relation] = counts / counts.sum()
        usual, known = self._usual_fields[relation], self._field_shares.setdefault(relation, {})
        # A common verb has thousands of pairs, and one text asks about it again and again.
        if len(new := np.array([one for one in predicates.tolist() if one not in known], int)):
            which, places = pairs.of_predicates(new)
            cells = which * width + self.fields[pairs.arguments[places]]
            counts = np.bincount(cells, np.sqrt(pairs.both[places]), len(new) * width)
            counts = counts.reshape(-1, width) + _FIELD_DOUBT * usual
            known |= zip(new.tolist(), counts / counts.sum(axis=1, keepdims=True), strict=True)
        return np.array([known[one] for one in predicates.tolist()]).reshape(-1, width), usual

    def rows_in(self, vectors: Vectors, words: Array) -> Array:
        """Return each word's row among some vectors, or else that of its nearest kin, or -1."""

        def find(new: Array) -> Array:
            lemmas = self.vocabulary.lemmas
            of_kin = [] if self.kin is None else [lemmas(self.kin[new, 0])]
            return vectors.find_first(lemmas(new), *of_kin)

        if vectors not in self._vector_rows:
            self._vector_rows[vectors] = Remembered(len(self.vocabulary) + 1, find)
        return self._vector_rows[vectors](words)

    def slots(self, relation: Relation) -> Factor | None:
        """Return the typical noun of each predicate in this relation, in the latent space."""
        if relation not in self._slots and relation in self.relations and self.latent:
            size = len(self.vocabulary)
            start = list(self.relations).index(relation) * size
            self._slots[relation] = self.latent.slots.within(start, start + size)
        return self._slots.get(relation)
