"""An exact solver: choose one option a tag, to maximise their own values plus those of all pairs.

``own[a]`` is the value of option ``a`` by itself, and ``pair[a, b]`` that of two chosen together.
Options ``starts[t]`` to ``starts[t + 1]`` belong to tag ``t``. Most are ruled out because another
always does as well (Goldstein's dead-end elimination). The rest are searched depth first, under a
bound that message passing has tightened (Globerson and Jaakkola's MPLP).
"""

import numpy as np

from groundlex._arrays import Array
from groundlex._jobs.kernels import part

_TOLERANCE = 1e-9
_SWEEPS = 50
_STALLED = 1e-3  # A sweep that lowers the bound by less is the last.


@part
def solve(own: Array, pair: Array, starts: Array, budget: int) -> tuple[Array, bool]:
    """Return the chosen options, and whether ``budget`` search nodes proved them the best."""
    choice = np.empty(len(starts) - 1, np.int64)
    for tag in range(len(choice)):
        choice[tag] = starts[tag] + np.argmax(own[starts[tag] : starts[tag + 1]])
    _climb(own, pair, starts, choice)
    options, ends = _survivors(own, pair, starts, choice)
    sizes = ends - starts[:-1]
    free = np.flatnonzero(sizes > 1)
    if len(free) == 0:
        return choice, True
    free = free[np.argsort(-sizes[free], kind="mergesort")]
    small_starts = np.zeros(len(free) + 1, np.int64)
    small_starts[1:] = np.cumsum(sizes[free])
    kept = np.empty(small_starts[-1], np.int64)
    for slot, free_tag in enumerate(free):
        survivors = options[starts[free_tag] : ends[free_tag]]
        kept[small_starts[slot] : small_starts[slot + 1]] = survivors
    small_own, small_pair = _restricted(own, pair, kept, choice[sizes == 1])
    best = small_starts[:-1].copy()
    _tighten(small_own, small_pair, small_starts, best)
    proved = _search(small_own, small_pair, small_starts, best, budget)
    choice[free] = kept[best]
    return choice, proved


@part
def _restricted(own: Array, pair: Array, kept: Array, settled: Array) -> tuple[Array, Array]:
    """Return the values among the kept options. Pairs with settled ones count as their own."""
    small_own, small_pair = np.empty(len(kept)), np.empty((len(kept), len(kept)))
    for a, option in enumerate(kept):
        small_own[a] = own[option]
        for other in settled:
            small_own[a] += pair[option, other]
        for b, other in enumerate(kept):
            small_pair[a, b] = pair[option, other]
    return small_own, small_pair


@part
def _climb(own: Array, pair: Array, starts: Array, choice: Array) -> None:
    """Change one tag at a time, until no change helps."""
    moved = True
    while moved:
        moved = False
        for tag in range(len(choice)):
            best = _gain(own, pair, choice, tag, choice[tag])
            for option in range(starts[tag], starts[tag + 1]):
                gain = _gain(own, pair, choice, tag, option)
                if gain > best + _TOLERANCE:
                    best, choice[tag], moved = gain, option, True


@part
def _gain(own: Array, pair: Array, choice: Array, tag: int, option: int) -> float:
    total = float(own[option])
    for other in range(len(choice)):
        if other != tag:
            total += pair[option, choice[other]]
    return total


@part
def _value(own: Array, pair: Array, choice: Array) -> float:
    total = 0.0
    for tag, option in enumerate(choice):
        total += own[option]
        for other in choice[:tag]:
            total += pair[option, other]
    return total


@part
def _survivors(own: Array, pair: Array, starts: Array, choice: Array) -> tuple[Array, Array]:
    """Return the options that may beat the choice: ``options[starts[t]:ends[t]]``, choice first."""
    options, ends = np.arange(len(own)), starts[1:].copy()
    for tag, chosen in enumerate(choice):
        options[starts[tag]], options[chosen] = chosen, starts[tag]
    shrunk = True
    while shrunk:
        shrunk = False
        for tag, chosen in enumerate(choice):
            end = starts[tag] + 1
            for place in range(end, ends[tag]):
                rival = options[place]
                lead = own[chosen] - own[rival]
                for other in range(len(choice)):
                    if other != tag:
                        least = np.inf
                        for third in range(starts[other], ends[other]):
                            option = options[third]
                            margin = np.float64(pair[chosen, option]) - pair[rival, option]
                            least = min(least, margin)
                        lead += least
                if lead < 0:
                    options[end] = rival
                    end += 1
            shrunk |= end < ends[tag]
            ends[tag] = end
    return options, ends


@part
def _tighten(own: Array, pair: Array, starts: Array, best: Array) -> None:
    """Move value from pairs to options. No total changes, and every pair ends at or below 0."""
    top, guess, last_bound = np.empty(len(own)), best.copy(), np.inf
    for _ in range(_SWEEPS):
        for first in range(len(best)):
            for second in range(first):
                rows = range(starts[first], starts[first + 1])
                columns = range(starts[second], starts[second + 1])
                for b in columns:
                    top[b] = -np.inf
                for a in rows:
                    top[a] = -np.inf
                    for b in columns:
                        pair[a, b] += own[a] + own[b]
                        top[a], top[b] = max(top[a], pair[a, b]), max(top[b], pair[a, b])
                for a in rows:
                    own[a] = top[a] / 2
                    for b in columns:
                        own[b] = top[b] / 2
                        pair[a, b] = pair[b, a] = pair[a, b] - own[a] - own[b]
        bound = 0.0
        for tag in range(len(best)):
            guess[tag] = starts[tag] + np.argmax(own[starts[tag] : starts[tag + 1]])
            bound += own[guess[tag]]
        _climb(own, pair, starts, guess)
        if _value(own, pair, guess) > _value(own, pair, best) + _TOLERANCE:
            best[:] = guess
        if bound - _value(own, pair, best) <= _TOLERANCE or last_bound - bound < _STALLED:
            return
        last_bound = bound


@part
def _search(own: Array, pair: Array, starts: Array, best: Array, budget: int) -> bool:
    """Improve ``best`` in place, and return whether the search ended within the budget."""
    tags, record = len(best), _value(own, pair, best)
    gains, totals = np.empty((tags + 1, len(own))), np.zeros(tags + 1)
    gains[0] = own
    path, depth = starts[:-1] - 1, 0
    while depth >= 0:
        path[depth] += 1
        if path[depth] == starts[depth + 1]:
            path[depth] = starts[depth] - 1
            depth -= 1
            continue
        if budget == 0:
            return False
        budget -= 1
        bound = totals[depth + 1] = totals[depth] + gains[depth, path[depth]]
        for tag in range(depth + 1, tags):
            top = -np.inf
            for option in range(starts[tag], starts[tag + 1]):
                gains[depth + 1, option] = gains[depth, option] + pair[path[depth], option]
                top = max(top, gains[depth + 1, option])
            bound += top
        if bound > record + _TOLERANCE:
            if depth + 1 == tags:
                record, best[:] = bound, path
            else:
                depth += 1
    return True
