"""The one scorer of events. ``event`` and ``check`` share it.

An argument's log odds are those of its pair, raised or lowered by the company that it is in. An
event is about as plausible as its least plausible argument.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from groundlex._arrays import Array
from groundlex._events import company
from groundlex._events.arguments import Arguments
from groundlex._events.fit import Fits, fits
from groundlex._preferences.network import Network
from groundlex._preferences.preferences import Preferences

SOFTNESS = (
    1.0  # Chosen: an argument that is so much better than the weakest has a third of its say.
)


@dataclass(frozen=True)
class Judged:
    fits: Fits
    log_odds: Array
    """Of each argument, or NaN."""
    starts: Array
    """The first argument of each event that has any."""
    weakest: Array
    """Its weakest, or else the first that the model cannot judge."""
    events: Array
    """Its log odds, or NaN."""


def judged(model: Preferences, arguments: Arguments) -> Judged:
    alone = fits(model, arguments)
    rows, features = company.features(model, arguments, alone)
    log_odds = alone.log_odds.copy()
    network = Network.named("events" if "teachers" in model.company else "events-untaught")
    log_odds[rows] += network(features, len(rows))
    starts, weakest = lowest(log_odds, arguments.event)
    sizes = np.diff(starts, append=len(log_odds))
    above = (log_odds - log_odds[weakest].repeat(sizes)) / SOFTNESS
    say = np.bincount(np.arange(len(starts)).repeat(sizes), np.exp(-above), len(starts))
    events = log_odds[weakest] - SOFTNESS * np.log(say / sizes)
    return Judged(alone, log_odds, starts, weakest, events)


def lowest(values: Array, groups: Array) -> tuple[Array, Array]:
    """Return where each run of equal ``groups`` starts, and the place of its first lowest value.

    NaN is lower than any number.
    """
    is_start = np.diff(groups, prepend=-1) != 0
    starts, run = np.flatnonzero(is_start), np.cumsum(is_start) - 1
    if not len(starts):
        return starts, starts
    values = np.where(np.isnan(values), -np.inf, values)
    places = np.flatnonzero(values == np.minimum.reduceat(values, starts)[run])
    return starts, places[np.diff(run[places], prepend=-1) > 0]
