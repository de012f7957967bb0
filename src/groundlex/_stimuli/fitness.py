"""How well a noun would serve in a condition of an item. A cost is 0 at best, and may be infinite.

The table of everyday slots says what is typical, unlikely or impossible. The model's scores check
that, and stand in for it where a slot is not listed.
"""

from typing import NamedTuple

import numpy as np

from groundlex._arrays import Array, ascending, first_of_each, locate, rows_by, values_at
from groundlex._events.arguments import Role
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._preferences.wholes import leaning_blend
from groundlex._relations.relation import named
from groundlex._stimuli.design import CONDITIONS, IMPLAUSIBLE, IMPOSSIBLE, PLAUSIBLE, UNLIKELY
from groundlex._stimuli.events import event_odds, roles_of
from groundlex._stimuli.items import Items
from groundlex._stimuli.pool import NO_KIND, Pool

# These are chosen.
_ATTESTED, _COMPANY = 16, 40  # Nouns tried as plausible: by logDice, and for a given context.
_UNSEEN, _UNLISTED, _AMBIGUOUS, _GUESSED = 6.0, 6.0, 3.0, 100.0  # Costs. The last is a last resort.
_IN_NO_ITEM = {PLAUSIBLE: 12.0, UNLIKELY: 15.0, IMPLAUSIBLE: 15.0, IMPOSSIBLE: 30.0}
_BESIDE_CONTEXT = 0.15
_SOUND, _ODD, _ABSURD = 0.8, (0.3, 0.75), 0.3  # Scores that speak for an unlisted noun.
_COMMON = 4  # A pair seen so often is not unlikely.


class Judged(NamedTuple):
    costs: Array
    scores: Array
    is_listed: Array


class Fitness:
    def __init__(self, model: Preferences, items: Items, pool: Pool) -> None:
        self.model, self.items, self.pool = model, items, pool
        everyday = model.language.everyday
        self._relations = rows_by(items.relations)
        self._relation = np.zeros(len(items), int)
        for number, rows in enumerate(self._relations.values()):
            self._relation[rows] = number
        self.is_listed = items.slots != everyday.unlisted
        self.impossible_kinds = np.pad(everyday.impossible(items.slots), [(0, 0), (0, 1)])
        names = dict(zip(CONDITIONS, ("typical", "unlikely", "absurd", "absurd"), strict=True))
        self._in_items = {
            key: self._keys(*pool.fillers(f"item_{name}", items.slots))
            for key, name in names.items()
        }
        """These were written with their sentences in view, and are the surest."""
        self._typical, self._unlikely, self._absurd = (
            ascending(self._keys(*pool.fillers(names[key], items.slots)), self._in_items[key])
            for key in (PLAUSIBLE, UNLIKELY, IMPOSSIBLE)
        )
        bans = [
            (row, noun) for verb, noun in items.bans for row in np.flatnonzero(items.verbs == verb)
        ]
        self.has_context, roles = np.zeros(len(items), bool), roles_of(items)
        for role, given in ((Role.SUBJECT, items.subjects), (Role.OBJECT, items.objects)):
            rows = np.flatnonzero((given.numbers != UNKNOWN) & (roles != role))
            bans += zip(rows, given.numbers[rows], strict=True)
            self.has_context[rows] = True
        self._banned = self._keys(*np.array(bans, int).reshape(-1, 2).T)
        self._attested = self._best_attested()
        self.possible_kinds = np.zeros_like(self.impossible_kinds)
        """Those of the nouns that are typical, or else attested."""
        for keys, counts in ((self._typical, self.is_listed), (self._attested, ~self.is_listed)):
            rows, places = np.divmod(keys, max(len(pool), 1))
            self.possible_kinds[rows[counts[rows]], pool.kinds[places[counts[rows]]]] = True

    def _keys(self, rows: Array, nouns: Array) -> Array:
        places = self.pool.place[nouns]
        return ascending((rows * len(self.pool) + places)[places >= 0])

    def candidates(self, condition: str, rows: Array) -> tuple[Array, Array]:
        """Return the rows and the places of the nouns that are listed or seen in a condition."""
        if condition == PLAUSIBLE:
            keys = ascending(self._typical, self._attested, self._in_company(rows))
        elif condition == UNLIKELY:
            keys = self._unlikely
        else:
            keys = self._absurd
        if condition == IMPLAUSIBLE:
            keys = ascending(
                keys,
                self._unlikely[
                    ~self.impossible_kinds.any(axis=1)[self._unlikely // max(len(self.pool), 1)]
                ],
            )
        found, places = np.divmod(keys, max(len(self.pool), 1))
        wanted = np.isin(found, rows)
        return found[wanted], places[wanted]

    def kinds(self, condition: str, rows: Array) -> Array:
        """Return what it costs to seek further nouns in each kind."""
        if condition == UNLIKELY:
            return np.where(self.possible_kinds[rows], 0, np.inf)
        stated = self.impossible_kinds[rows]
        others = ~self.possible_kinds[rows]
        others[:, NO_KIND] = True
        guessed = (
            _GUESSED
            if condition == IMPLAUSIBLE
            else np.where(stated.any(axis=1, keepdims=True), np.inf, 0)
        )
        return np.where(stated, 0, np.where(others, guessed, np.inf))

    def is_banned(self, rows: Array, places: Array) -> Array:
        return np.asarray(locate(self._banned, rows * len(self.pool) + places) >= 0)

    def scores(self, rows: Array, nouns: Array) -> tuple[Array, Array]:
        """Return the scores and the counts of items with nouns."""
        scores, counts = np.zeros((2, len(rows)))
        for number, name in enumerate(self._relations):
            if len(some := np.flatnonzero(self._relation[rows] == number)):
                relation = self.model.consulted_for(named(name))
                blended = leaning_blend(
                    self.model, relation, self.items.verbs[rows[some]], nouns[some]
                )
                scores[some] = blended.scores
                counts[some] = values_at(self.model.pairs(relation).both, blended.places)
        return scores, counts

    def judged(self, condition: str, rows: Array, places: Array) -> Judged:
        pool, keys = self.pool, rows * len(self.pool) + places
        scores, counts = self.scores(rows, pool.numbers[places])
        is_typical, is_unlikely = (
            locate(one, keys) >= 0 for one in (self._typical, self._unlikely)
        )
        is_good, is_new = pool.is_good[places], (counts == 0) & ~is_typical
        # The lists know nothing of a subject that the user gives.
        lists = np.where(self.has_context[rows] & (condition == PLAUSIBLE), _BESIDE_CONTEXT, 1)
        if condition == PLAUSIBLE:
            is_listed = is_typical
            is_sound = (scores > _SOUND) | ((counts > 0) & ~self.is_listed[rows] & (scores > 0.5))
            costs = np.select([is_listed, is_sound & ~is_unlikely], [0, _UNLISTED * lists], np.inf)
            costs += (
                _UNSEEN * lists * (counts == 0) + 4 * (1 - scores) + self._untypical(rows, places)
            )
        elif condition == UNLIKELY:
            is_listed = is_unlikely & ~is_typical & (counts < _COMMON)
            is_odd = is_new & is_good & (scores > _ODD[0]) & (scores < _ODD[1])
            is_odd &= self.possible_kinds[rows, pool.kinds[places]]
            costs = np.select([is_listed, is_odd], [0, _GUESSED], np.inf)
            costs += 15 * np.maximum(scores - _ODD[1], 0) + counts
        else:
            is_absurd = locate(self._absurd, keys) >= 0
            is_listed = is_absurd | (self.impossible_kinds[rows, pool.kinds[places]] & ~is_unlikely)
            # Where a listed slot names nothing impossible, a low score proves nothing.
            choices = [is_listed, (scores < _ABSURD) & ~self.is_listed[rows]]
            if condition == IMPLAUSIBLE:
                choices += [is_unlikely, np.ones(len(rows), bool)]
            costs = (
                np.select(choices, [0, 0, _UNLISTED, _GUESSED][: len(choices)], np.inf)
                + 10 * scores
            )
            costs[~is_new | ~(is_good | is_unlikely | is_absurd)] = np.inf
        costs += _AMBIGUOUS * ~is_good + lists * _IN_NO_ITEM[condition] * (
            locate(self._in_items[condition], keys) < 0
        )
        costs[self.is_banned(rows, places) | ~pool.is_usable[places]] = np.inf
        costs[self.items.is_plural[rows] & pool.is_mass[places]] = np.inf
        return Judged(costs, scores, is_listed)

    def _untypical(self, rows: Array, places: Array) -> Array:
        """A mechanic checks other things than a journalist does."""
        costs, items = np.zeros(len(rows)), self.items
        if len(some := np.flatnonzero(self.has_context[rows])):
            rows, nouns = rows[some], self.pool.numbers[places[some]]
            odds = event_odds(
                self.model,
                items,
                rows,
                nouns,
                items.subjects.numbers[rows],
                items.objects.numbers[rows],
            )
            best = np.full(len(items), -np.inf)
            np.maximum.at(best, rows, odds)
            costs[some] = np.where(odds > 0, 8 * (best[rows] - odds), np.inf)
        return costs

    def _best_attested(self) -> Array:
        keys = [np.zeros(0, int)]
        for name, rows in self._relations.items():
            rows = rows[self.items.verbs[rows] != UNKNOWN]
            pairs = self.model.pairs(self.model.consulted_for(named(name)))
            which, seen = pairs.of_predicates(self.items.verbs[rows])
            places = self.pool.place[pairs.arguments[seen]]
            kept = np.flatnonzero(places >= 0)
            merit = (
                pairs.log_dice(seen[kept])
                + np.log2(pairs.both[seen[kept]])
                + 3 * self.pool.is_good[places[kept]]
            )
            best = kept[first_of_each(np.argsort(-merit), which[kept], len(rows), _ATTESTED).values]
            keys.append(rows[which[best]] * len(self.pool) + places[best])
        return np.concatenate(keys)

    def _in_company(self, rows: Array) -> Array:
        """Return the keys of the nouns that go best with a given subject or object."""
        rows, model = rows[self.has_context[rows]], self.model
        if not len(rows) or not model.company:
            return np.zeros(0, int)
        table = model.company.get("teachers") or next(iter(model.company.values()))
        given = sum(
            table.placed(np.maximum(one[rows], 0), model.kin).vectors * (one[rows, None] != UNKNOWN)
            for one in (self.items.subjects.numbers, self.items.objects.numbers)
        )
        ties = given @ table.placed(self.pool.numbers, model.kin).vectors.T
        ties[~self.possible_kinds[rows][:, self.pool.kinds]] = -np.inf
        best = np.argsort(-ties, axis=1)[:, :_COMPANY]
        return np.asarray((rows[:, None] * len(self.pool) + best).ravel())
