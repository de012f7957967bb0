"""The matched design: other nouns in each condition, alike in their properties. None comes twice.

One condition after another is filled for all items, so that no verb takes as its impossible noun
what another needs as its plausible one. Each cell is then chosen again, in view of all the others.
"""

from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from groundlex._arrays import Array, ascending
from groundlex._stimuli.cells import Cells
from groundlex._stimuli.design import IMPOSSIBLE, PLAUSIBLE, UNLIKELY, Design
from groundlex._stimuli.fitness import Fitness
from groundlex._stimuli.pool import ABSTRACT, KIND_REALMS

# These are chosen, on the scale of the costs in fitness.py.
GAP = 2.0  # For a squared standard deviation between two nouns of an item.
_OTHER_REALM, _OTHER_WORLD = 0.4, 2.5  # A tool for a dog; a feeling for a tool.
_BALANCE = 5.0  # For the squared imbalance of a whole set, over the root of its size.
_OUT_OF_ORDER = 5.0  # For an unlikely noun that scores below the impossible one.
_OUTLYING = 0.15  # For a squared deviation from the pool's mean, where few nouns would match.
CHANCE = 0.3  # The most that the seed adds to a cost.
_NEAREST = 20  # Nouns of the right kinds that are scored for a cell.
_ROUNDS = 6  # Plausible nouns that are tried for an item.
_GOOD_ENOUGH = 10  # A noun that costs so much more than the best is not offered beside it.
_BLOCK = 256

_IS_ABSTRACT = KIND_REALMS == ABSTRACT
_KIND_COSTS = _OTHER_REALM * (KIND_REALMS[:, None] != KIND_REALMS) + _OTHER_WORLD * (
    _IS_ABSTRACT[:, None] != _IS_ABSTRACT
)
_KIND_COSTS[-1], _KIND_COSTS[:, -1] = 0, 0


class Shortlist(NamedTuple):
    places: Array
    costs: Array
    scores: Array
    is_listed: Array


class Matcher:
    def __init__(self, fitness: Fitness, design: Design) -> None:
        self._fitness, self._design, self._pool = fitness, design, fitness.pool
        self._random = np.random.default_rng(design.seed)
        self._cells = Cells.empty(len(fitness.items), len(design.conditions))
        self._places, self._pins = self._cells.places, fitness.pool.place[fitness.items.pins]
        self._places[:] = self._pins
        self._scores = np.full(self._places.shape, np.nan)
        self._taken = np.zeros(len(self._pool) + 1, bool)
        self._taken[self._pins] = True
        self._latest: dict[tuple[int, int], Array] = {}
        """The costs by which each cell was last chosen."""
        self._lists: list[dict[int, Shortlist]] = [{} for _ in design.conditions]

    def cells(self) -> Cells:
        items, rows = self._fitness.items, self._fitness.items.open
        columns = range(len(self._design.conditions))
        self._list_plausible(rows)
        for attempt in range(_ROUNDS):
            for column in columns:
                rows = rows[(self._places[rows, :column] >= 0).all(axis=1)]
                if column:
                    self._list(column, rows, self._sought(column, rows, _NEAREST * (1 + attempt)))
                self._choose(column, rows)
                self._explain(column, rows[self._places[rows, column] < 0], attempt)
            rows = self._released()
        complete = np.flatnonzero(self._cells.is_complete)
        for row in complete:
            items.reasons[row] = None if row in self._lists[0] else items.reasons[row]
        complete = np.intersect1d(complete, items.open)
        passes = 2 * len(columns) - 3  # Three conditions take longer to settle.
        for column in [*columns] * passes:
            self._choose(column, complete)
        self._offer(complete)
        return self._cells

    def _list_plausible(self, rows: Array) -> None:
        """A plausible noun is the better for having a match among the few unlikely ones."""
        fitness, pool = self._fitness, self._pool
        self._list(0, rows, fitness.candidates(PLAUSIBLE, rows))
        unlikely = {}
        if UNLIKELY in self._design.conditions:
            owners, places = fitness.candidates(UNLIKELY, rows)
            unlikely = {row: places[part] for row, part in _parts(owners)}
        outlying = _OUTLYING * np.square(pool.scaled).sum(axis=1)
        for row, (places, costs, _, _) in self._lists[0].items():
            costs += outlying[places]
            if row in unlikely and self._pins[row, 1] < 0:
                costs += GAP * np.minimum(
                    pool.distances(places[:, None], unlikely[row]).min(axis=1), 4
                )

    def _sought(self, column: int, rows: Array, count: int) -> tuple[Array, Array]:
        """Return the listed nouns, and those of the right kinds most like the plausible one."""
        fitness, pool, condition = self._fitness, self._pool, self._design.conditions[column]
        owners, places = fitness.candidates(condition, rows)
        keys = [owners * len(pool) + places]
        free = np.flatnonzero(pool.is_good & ~self._taken[:-1])
        count = min(count, len(free))
        slopes, squares = (
            -2 * GAP * pool.scaled[free].T,
            GAP * np.square(pool.scaled[free]).sum(axis=1),
        )
        for start in range(0, len(rows) if count else 0, _BLOCK):
            some = rows[start : start + _BLOCK]
            anchors = self._places[some, 0]
            by_kind = fitness.kinds(condition, some) + _KIND_COSTS[pool.kinds[anchors]]
            costs = by_kind.astype(np.float32).take(pool.kinds[free], axis=1)
            costs += pool.scaled[anchors] @ slopes
            costs += squares
            # Each row has the same chances, shifted, which saves drawing millions.
            chances = CHANCE * self._random.random(len(free) + len(some) - 1, np.float32)
            costs += np.lib.stride_tricks.sliding_window_view(chances, len(free))
            if self._design.tolerances:
                costs[~pool.are_alike(anchors[:, None], free)] = np.inf
            nearest = np.argpartition(costs, count - 1, axis=1)[:, :count]
            is_fit = np.isfinite(np.take_along_axis(costs, nearest, axis=1))
            keys.append((some[:, None] * len(pool) + free[nearest])[is_fit])
        return np.divmod(ascending(*keys), max(len(pool), 1))

    def _list(self, column: int, rows: Array, candidates: tuple[Array, Array]) -> None:
        owners, places = candidates
        costs, scores, is_listed = self._fitness.judged(
            self._design.conditions[column], owners, places
        )
        kept = np.isfinite(costs)
        found = Shortlist(
            places,
            costs + CHANCE * self._pool.chances(self._fitness.items.verbs[owners], places),
            scores,
            is_listed,
        )
        found = Shortlist(*(one[kept] for one in found))
        self._lists[column] |= dict.fromkeys(rows.tolist(), Shortlist(*(one[:0] for one in found)))
        for row, part in _parts(owners[kept]):
            self._lists[column][row] = Shortlist(*(one[part] for one in found))

    def _costs(self, row: int, column: int) -> Array:
        """Return the cost of each noun on a cell's list, beside the item's other nouns."""
        pool, (places, costs, scores, _) = self._pool, self._lists[column][row]
        costs = np.where(self._taken[places], np.inf, costs)
        for other, place in enumerate(self._places[row].tolist()):
            if other != column and place >= 0:
                costs += (
                    GAP * pool.distances(places, np.array(place))
                    + _KIND_COSTS[pool.kinds[place], pool.kinds[places]]
                )
                # The model, too, must find the plausible noun the best.
                if not column:
                    costs[scores <= self._scores[row, other]] = np.inf
                elif not other:
                    costs[scores >= self._scores[row, 0]] = np.inf
                else:
                    costs += _OUT_OF_ORDER * (
                        (other - column) * (scores - self._scores[row, other]) < 0
                    )
        return costs

    def _choose(self, column: int, rows: Array) -> None:
        """Each noun should also lean against whatever imbalance the other items have."""
        scaled, places = self._pool.scaled, self._places
        if not len(scaled):
            return
        is_beside = (places >= 0) & (np.arange(places.shape[1]) != column)
        counts = is_beside.sum(axis=1, keepdims=True)
        centres = (scaled[places] * is_beside[:, :, None]).sum(axis=1) / np.maximum(counts, 1)
        gaps = (scaled[places[:, column]] - centres) * (counts > 0) * (places[:, [column]] >= 0)
        drift, say = gaps.sum(axis=0), _BALANCE / np.sqrt(len(places))
        rows = rows[self._pins[rows, column] < 0].tolist()
        # Those with few nouns to choose from go first.
        for row in sorted(rows, key=lambda row: len(self._lists[column][row].places)):
            shortlist = self._lists[column][row]
            self._taken[places[row, column]] = False
            self._latest[row, column] = costs = self._costs(row, column)
            drift -= gaps[row]
            if counts[row]:
                costs = costs + say * np.square(
                    scaled[shortlist.places] + (drift - centres[row])
                ).sum(axis=1)
            if len(costs) and costs[best := costs.argmin()] < np.inf:
                places[row, column], self._scores[row, column] = (
                    shortlist.places[best],
                    shortlist.scores[best],
                )
                self._cells.is_listed[row, column] = shortlist.is_listed[best]
            self._taken[places[row, column]] = True
            if counts[row] and places[row, column] >= 0:
                drift += scaled[places[row, column]] - centres[row]

    def _explain(self, column: int, rows: Array, attempt: int) -> None:
        """The first failure is the one that tells."""
        condition, fitness = self._design.conditions[column], self._fitness
        for row in rows.tolist() if not attempt else ():
            if column and self._design.tolerances:
                reason = f"no {condition} noun is within the tolerance"
            elif not column and fitness.has_context[row]:
                reason = "no noun is plausible with the rest of this event"
            elif condition == IMPOSSIBLE and not fitness.impossible_kinds[row].any():
                reason = "no noun is surely impossible with this word"
            else:
                reason = f"no {condition} noun is left among the {len(self._pool):,} usable ones"
            fitness.items.reasons[row] = reason

    def _released(self) -> Array:
        """Empty the items that lack a noun. Return those that can try another plausible one."""
        again = []
        for row in np.flatnonzero(~self._cells.is_complete).tolist():
            tried = self._places[row, 0]
            self._taken[self._places[row][self._pins[row] < 0]] = False
            self._places[row], self._scores[row] = self._pins[row], np.nan
            if tried >= 0 and (shortlist := self._lists[0].get(row)):
                shortlist.costs[shortlist.places == tried] = np.inf
                again.append(row)
        return np.array(again, int)

    def _offer(self, rows: Array) -> None:
        wanted = set(rows.tolist())
        for (row, column), costs in self._latest.items() if self._design.candidates else ():
            if row in wanted:
                best = costs.argsort()
                places = self._lists[column][row].places[
                    best[costs[best] < costs.min(initial=np.inf) + _GOOD_ENOUGH]
                ]
                self._cells.others[row, column] = places[~self._taken[places]][
                    : self._design.candidates
                ]


def _parts(owners: Array) -> list[tuple[int, slice]]:
    """Return each of some sorted rows, and where it lies."""
    rows, starts = np.unique(owners, return_index=True)
    bounds = [*starts.tolist(), len(owners)]
    return list(zip(rows.tolist(), starmap(slice, pairwise(bounds)), strict=True))
