"""Designs in which the same nouns serve in every condition, so that they match by themselves."""

from collections import defaultdict
from itertools import batched

import numpy as np

from groundlex._arrays import Array, first_of_each
from groundlex._events.arguments import Role
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._stimuli.cells import Cells
from groundlex._stimuli.contexts import Contexts
from groundlex._stimuli.design import IMPOSSIBLE, PLAUSIBLE, Design
from groundlex._stimuli.events import event_odds, roles_of
from groundlex._stimuli.fitness import Fitness
from groundlex._stimuli.matching import CHANCE, GAP

# These are chosen.
_BLOCK = 40  # Items among which partners are sought at once.
_NOUNS = 8  # Plausible nouns that an item offers to the others.
_LISTED_PAIR = 2.0  # The log odds that an event gains if it is listed.
_LEAST_CONTRAST = 0.4  # In log odds, between a subject's own noun and the other's.


def crossed(fitness: Fitness, design: Design) -> Cells:
    """Two rows of one verb swap nouns between their subjects, and other rows between verbs."""
    items, pool = fitness.items, fitness.pool
    cells = Cells.empty(len(items), len(design.conditions))
    taken, random = np.zeros(len(pool), bool), np.random.default_rng(design.seed)
    by_slot = defaultdict(list)
    for row in items.open[roles_of(items)[items.open] > Role.SUBJECT].tolist():
        by_slot[items.verbs[row], items.relations[row]].append(row)
    twins = [
        two for rows in by_slot.values() for two in batched(rows, 2, strict=False) if len(two) == 2
    ]
    if IMPOSSIBLE in design.conditions:  # What one subject can do, another can.
        twins = []
    contexts = Contexts(fitness)
    for two in twins:
        _between_subjects(fitness, contexts, np.array(two), cells, taken, random)
    single, left = np.setdiff1d(items.open, twins), np.zeros(0, int)
    for start in range(0, len(single), _BLOCK):
        rows = np.concatenate([left[-_BLOCK:], single[start : start + _BLOCK]])
        _between_verbs(fitness, design, rows, cells, taken, random)
        left = rows[~cells.is_complete[rows]]
    for row in np.setdiff1d(single, np.flatnonzero(cells.is_complete)):
        items.reasons[row] = "no other row of the set can swap nouns with this one; add more verbs"
    return cells


def _plausible(fitness: Fitness, rows: Array) -> tuple[Array, Array, Array, Array]:
    """Return rows, places, costs and whether each is listed. A pinned noun has no rival."""
    owners, places = fitness.candidates(PLAUSIBLE, rows)
    pins = fitness.pool.place[fitness.items.pins[:, 0]]
    costs, _, is_listed = fitness.judged(PLAUSIBLE, owners, places)
    kept, pinned = np.isfinite(costs) & (pins[owners] < 0), rows[pins[rows] >= 0]
    return (
        np.append(owners[kept], pinned),
        np.append(places[kept], pins[pinned]),
        np.append(costs[kept], np.zeros(len(pinned))),
        np.append(is_listed[kept], np.ones(len(pinned), bool)),
    )


def _between_verbs(
    fitness: Fitness,
    design: Design,
    rows: Array,
    cells: Cells,
    taken: Array,
    random: np.random.Generator,
) -> None:
    """Pair the rows off, so that each takes the other's plausible noun in the other condition."""
    pool = fitness.pool
    owners, places, costs, is_listed = _plausible(fitness, rows)
    costs = costs + CHANCE * random.random(len(costs))
    order = np.argsort(costs)
    best = first_of_each(order[~taken[places[order]]], owners, len(fitness.items), _NOUNS).values
    owners, places, costs, is_listed = owners[best], places[best], costs[best], is_listed[best]
    nouns, column = np.unique(places, return_inverse=True)
    cell = np.searchsorted(rows, owners)[:, None] * len(nouns) + column
    judged = fitness.judged(
        design.conditions[1], rows.repeat(len(nouns)), np.tile(nouns, len(rows))
    )
    # What it costs that one offer's row takes another offer's noun.
    steps = judged.costs[cell] + costs + GAP / 4 * pool.distances(places[:, None], places)
    pins = fitness.items.pins[owners, 1, None]
    steps[(pins != UNKNOWN) & (pins != pool.numbers[places])] = np.inf
    steps[(owners[:, None] == owners) | (places[:, None] == places)] = np.inf
    totals = steps + steps.T
    while np.isfinite(totals).any():
        two = np.array(np.unravel_index(totals.argmin(), totals.shape))
        cells.places[owners[two]] = places[[two, two[::-1]]]
        cells.is_listed[owners[two]] = np.column_stack(
            [is_listed[two], judged.is_listed[cell[two, two[::-1]]]]
        )
        cells.groups[owners[two]], taken[places[two]] = owners[two].min(), True
        is_spent = taken[places] | np.isin(owners, owners[two])
        totals[is_spent], totals[:, is_spent] = np.inf, np.inf


def _between_subjects(
    fitness: Fitness,
    contexts: Contexts,
    two: Array,
    cells: Cells,
    taken: Array,
    random: np.random.Generator,
) -> None:
    """The mechanic checks the brakes and the journalist the spelling, or the other way round."""
    items, pool = fitness.items, fitness.pool
    agents, themes = (pool.fillers(name, items.slots[two[:1]])[1] for name in ("agents", "themes"))
    is_paired = ~pool.is_barred[agents] & (pool.place[themes] >= 0)
    agents, themes = agents[is_paired], themes[is_paired]
    offers = []
    for row in two[:, None]:
        subjects = items.subjects.numbers[row]
        if not items.subjects.is_given[row]:
            subjects = np.union1d(agents, contexts.subjects(row)[1])
        places = _plausible(fitness, row)[1]
        if items.pins[row, 0] == UNKNOWN:
            places = np.union1d(places, pool.place[themes])
            places = places[
                pool.is_usable[places] & ~taken[places] & ~fitness.is_banned(row, places)
            ]
        offers.append([one.ravel() for one in np.meshgrid(subjects, places)])
    subjects, which = np.unique(np.concatenate([one for one, _ in offers]), return_inverse=True)
    places, what = np.unique(np.concatenate([one for _, one in offers]), return_inverse=True)
    grid = subjects.repeat(len(places)), np.tile(pool.numbers[places], len(subjects))
    rows = np.full(len(grid[0]), two[0])
    odds = event_odds(fitness.model, items, rows, grid[1], grid[0], contexts.objects(rows))
    is_listed = ((grid[0][:, None] == agents) & (grid[1][:, None] == themes)).any(axis=1)
    odds = (odds + _LISTED_PAIR * is_listed).reshape(len(subjects), len(places))
    is_listed, cut = is_listed.reshape(odds.shape), len(offers[0][0])
    (s, n), (t, m) = (which[:cut, None], what[:cut, None]), (which[cut:], what[cut:])
    own, swapped = np.minimum(odds[s, n], odds[t, m]), np.maximum(odds[s, m], odds[t, n])
    merit = 2 * own - swapped - pool.distances(places[n], places[m]) / 8
    merit = np.where(
        own - swapped > _LEAST_CONTRAST, merit + CHANCE * random.random(merit.shape), -np.inf
    )
    if not np.isfinite(merit).any():
        for row in two:
            items.reasons[row] = "no two nouns were found that suit one subject each"
        return
    one, other = np.unravel_index(merit.argmax(), merit.shape)
    chosen, nouns = np.array([s[one, 0], t[other]]), np.array([n[one, 0], m[other]])
    cells.places[two] = places[[nouns, nouns[::-1]]]
    cells.subjects[two], cells.is_listed[two] = (
        subjects[chosen, None],
        is_listed[chosen, nouns].all(),
    )
    cells.groups[two], taken[places[nouns]] = two[0], True
