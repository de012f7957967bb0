"""Role reversals: the cat chased the mouse, and the mouse the cat."""

import numpy as np

from groundlex._arrays import Array, Ragged
from groundlex._languages.everyday import REALMS
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._stimuli.cells import Cells
from groundlex._stimuli.contexts import Contexts
from groundlex._stimuli.design import IMPLAUSIBLE, IMPOSSIBLE, PLAUSIBLE, UNLIKELY, Design
from groundlex._stimuli.events import event_odds
from groundlex._stimuli.fitness import Fitness
from groundlex._stimuli.matching import CHANCE, GAP

_ANIMATE = [list(REALMS).index(name) for name in ("person", "animal")]
# Chosen, in log odds: what a listed pair is worth, and the least that a reversal must lose.
_LISTED_PAIR, _LEAST_CONTRAST = 6.0, 0.7


def reversed_roles(fitness: Fitness, design: Design) -> Cells:
    """Between two animate nouns a reversal is unlikely. With a thing, it is impossible."""
    items, pool, condition = fitness.items, fitness.pool, design.conditions[1]
    rows, doers, nouns, costs, is_listed = _events(fitness)
    is_animate = np.isin(pool.realms[nouns], _ANIMATE)
    kept = {UNLIKELY: is_animate, IMPOSSIBLE: ~is_animate}.get(condition, True) & (doers != nouns)
    kept &= np.isfinite(costs) & ~fitness.is_banned(rows, nouns)
    rows, doers, nouns, costs, is_listed = (
        one[kept] for one in (rows, doers, nouns, costs, is_listed)
    )
    none, (subjects, objects) = np.full(len(rows), UNKNOWN), pool.numbers[[doers, nouns]]
    forward = event_odds(fitness.model, items, rows, objects, subjects, none)
    backward = event_odds(fitness.model, items, rows, subjects, objects, none)
    costs += (
        backward - 2 * forward - _LISTED_PAIR * is_listed + GAP / 2 * pool.distances(doers, nouns)
    )
    if condition == IMPLAUSIBLE:  # Such a set should not mix the two kinds more than it must.
        costs += 2 * _LISTED_PAIR * np.isin(pool.realms[nouns], _ANIMATE)
    costs += CHANCE * np.random.default_rng(design.seed).random(len(rows))
    costs[~is_listed & (forward - backward < _LEAST_CONTRAST)] = np.inf
    cells, taken = Cells.empty(len(items), 2), np.zeros(len(pool), bool)
    order = np.argsort(costs)[: np.isfinite(costs).sum()]
    for may_repeat in (False, True):  # A subject comes twice only where it must.
        for one in order.tolist():
            row, two = rows[one], [nouns[one], doers[one]]
            if cells.places[row, 0] < 0 and not taken[two[: 2 - may_repeat]].any():
                cells.places[row], cells.subjects[row] = two, pool.numbers[two[::-1]]
                cells.is_listed[row] = is_listed[one] or (
                    condition != UNLIKELY
                    and fitness.is_listed[row]
                    and pool.realms[two[0]] not in _ANIMATE
                )
                taken[two] = True
    for row in np.setdiff1d(items.open, np.flatnonzero(cells.is_complete)):
        items.reasons[row] = f"no subject and object were found whose reversal is {condition}"
    return cells


def _events(fitness: Fitness) -> list[Array]:
    """Return each event's row, its two places and its cost, and whether it is a listed pair."""
    items, pool, open_rows = fitness.items, fitness.pool, fitness.items.open
    owners, places = fitness.candidates(PLAUSIBLE, open_rows)
    costs = fitness.judged(PLAUSIBLE, owners, places).costs
    pins = pool.place[items.pins]
    pinned = open_rows[pins[open_rows, 0] >= 0]
    owners, places, costs = (
        np.append(owners, pinned),
        np.append(places, pins[pinned, 0]),
        np.append(costs, np.zeros(len(pinned))),
    )
    given = np.where(pins[:, 1] >= 0, pins[:, 1], pool.place[items.subjects.numbers])
    is_fixed = (pins[:, 1] >= 0) | items.subjects.is_given
    free, fixed = open_rows[~is_fixed[open_rows]], open_rows[is_fixed[open_rows]]
    rows, subjects = Contexts(fitness).subjects(free)
    rows, doers = np.append(rows, fixed), np.append(pool.place[subjects], given[fixed])
    order = np.argsort(rows, kind="stable")
    which, doers = Ragged.sized(np.bincount(rows, minlength=len(items)), doers[order]).items(owners)
    found = [owners[which], doers, places[which], costs[which], np.zeros(len(which), bool)]
    (slots, first), (_, second) = (
        pool.fillers(name, items.slots[open_rows]) for name in ("doers", "undergoers")
    )
    listed = [
        open_rows[slots],
        pool.place[first],
        pool.place[second],
        np.zeros(len(slots)),
        np.ones(len(slots), bool),
    ]
    rows, doers, nouns, *_ = every = [
        np.concatenate(two) for two in zip(found, listed, strict=True)
    ]
    kept = (doers >= 0) & (nouns >= 0) & (~is_fixed[rows] | (doers == given[rows]))
    kept &= (pins[rows, 0] < 0) | (nouns == pins[rows, 0])
    return [one[kept] for one in every]
