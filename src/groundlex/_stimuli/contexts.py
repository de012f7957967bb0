"""The subjects and objects that make whole events of the items."""

import numpy as np

from groundlex._arrays import Array, first_of_each
from groundlex._events.arguments import Role
from groundlex._languages.everyday import KINDS
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import OBJ, SUBJ, Relation
from groundlex._stimuli.cells import Cells
from groundlex._stimuli.events import event_odds, roles_of
from groundlex._stimuli.fitness import Fitness
from groundlex._stimuli.items import transitivity
from groundlex._stimuli.pool import NO_KIND

_PEOPLE = [KINDS.index("job"), KINDS.index("person")]
# These are chosen.
_ATTESTED = 4  # Subjects that are tried for a verb that has none listed.
_REPEATED = 0.5  # The log odds that a subject loses each time that it is used.
_ITS_OWN = 4.0  # What it gains if it was listed with that very noun.


class Contexts:
    def __init__(self, fitness: Fitness) -> None:
        self._model, self._items, self._pool = fitness.model, fitness.items, fitness.pool
        self._fitness, self._roles = fitness, roles_of(fitness.items)

    def subjects(self, rows: Array) -> tuple[Array, Array]:
        """Return rows and their possible subjects: those listed, or people seen, or any person."""
        both = (
            self._pool.fillers(name, self._items.slots[rows])
            for name in ("subjects", "item_subjects")
        )
        which, nouns = map(np.concatenate, zip(*both, strict=True))
        owners, nouns = self._allowed(rows[which], nouns)
        seen = self._seen(np.setdiff1d(rows, owners), SUBJ, _ATTESTED)
        owners, nouns = np.append(owners, seen[0]), np.append(nouns, seen[1])
        anybody = [
            self._model.vocabulary.spelled_one(one, "n")
            for one in self._model.language.stand_ins.persons[1:]
        ]
        others = np.setdiff1d(rows, owners)
        last = self._allowed(
            others.repeat(len(anybody)), np.tile(np.array(anybody, int), len(others))
        )
        return np.append(owners, last[0]), np.append(nouns, last[1])

    def objects(self, rows: Array) -> Array:
        """Return the object that each row's sentence needs beside the varied noun, if any."""
        items, found = self._items, self._items.objects.numbers.copy()
        needs = np.flatnonzero(
            np.isin(self._roles, [Role.SUBJECT, Role.OBLIQUE]) & ~items.objects.is_given
        )
        needs = np.intersect1d(needs, np.intersect1d(rows, items.open))
        which, nouns = self._pool.fillers("objects", items.slots[needs])
        owners, allowed = self._allowed(needs[which], nouns)
        found[owners] = allowed
        is_transitive = transitivity(self._model, items.verbs[needs]) > 0
        is_guessed = ~self._fitness.is_listed[needs] & is_transitive
        is_guessed[which] = found[needs[which]] == UNKNOWN
        owners, nouns = self._seen(needs[is_guessed], OBJ, 1)
        found[owners] = nouns
        return np.where(self._roles == Role.OBJECT, UNKNOWN, found)[rows]

    def complete(self, cells: Cells) -> None:
        """Give each item the subject that goes best with its plausible noun, and its object."""
        items, rows = self._items, np.flatnonzero(cells.is_complete)
        if not len(rows):
            return
        cells.objects[rows] = self.objects(rows)[:, None]
        rows = rows[(self._roles[rows] > Role.SUBJECT) & (cells.subjects[rows, 0] == UNKNOWN)]
        cells.subjects[rows] = items.subjects.numbers[rows, None]
        owners, subjects = self.subjects(rows[~items.subjects.is_given[rows]])
        nouns, objects = self._pool.numbers[cells.places[owners]], cells.objects[owners, 0]
        odds = event_odds(self._model, items, owners, nouns[:, 0], subjects, objects)
        (which, theirs), (_, typical) = (
            self._pool.fillers(f"item_{name}", items.slots) for name in ("subjects", "typical")
        )
        size = len(self._pool.place)
        is_its_own = typical == self._pool.numbers[cells.places[which, 0]]
        odds += _ITS_OWN * np.isin(owners * size + subjects, (which * size + theirs)[is_its_own])
        odds -= 100 * ((nouns == subjects[:, None]).any(axis=1) | (objects == subjects))
        uses = np.bincount(
            self._pool.numbers[cells.places[cells.is_complete]].ravel(),
            minlength=len(self._pool.place),
        )
        offers = first_of_each(np.arange(len(owners)), owners, len(items), len(owners))
        for row in np.unique(owners).tolist():
            some = offers.row(row)
            cells.subjects[row] = best = subjects[
                some[(odds[some] - _REPEATED * uses[subjects[some]]).argmax()]
            ]
            uses[best] += 1

    def _allowed(self, rows: Array, nouns: Array) -> tuple[Array, Array]:
        places = self._pool.place[nouns]
        kept = ~self._pool.is_barred[nouns] & ~(
            (places >= 0) & self._fitness.is_banned(rows, places)
        )
        return rows[kept], nouns[kept]

    def _seen(self, rows: Array, relation: Relation, top: int) -> tuple[Array, Array]:
        if not len(rows):
            return rows, rows
        pairs, pool = self._model.pairs(relation), self._pool
        which, places = pairs.of_predicates(self._items.verbs[rows])
        nouns = pairs.arguments[places]
        is_fit = np.append(pool.is_good, False)[pool.place[nouns]]
        if relation == SUBJ:
            is_fit &= np.isin(pool.kind_of[nouns], [*_PEOPLE, NO_KIND])
        order = np.argsort(-pairs.both[places], kind="stable")
        best = first_of_each(order[is_fit[order]], which, len(rows), top).values
        return self._allowed(rows[which[best]], nouns[best])
