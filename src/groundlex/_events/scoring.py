"""The one scorer of events. ``event`` and ``check`` share it.

An argument's log odds are those of its pair, raised or lowered by the company that it is in. An
event is about as plausible as its least plausible argument.
"""

from dataclasses import dataclass

import numpy as np

from groundlex._arrays import Array, lowest
from groundlex._events import company
from groundlex._events.arguments import Arguments
from groundlex._events.fit import Fits, fits
from groundlex._preferences.network import Network
from groundlex._preferences.preferences import Preferences

# Chosen: an argument that is so much better than the weakest has a third of its say.
SOFTNESS = 1.0


@dataclass(frozen=True)
class Judged:
    fits: Fits
    log_odds: Array
    """Of each argument, or NaN."""
    which: Array
    """The place of its event in the arrays below."""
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
    which = np.arange(len(starts)).repeat(sizes)
    above = (log_odds - log_odds[weakest][which]) / SOFTNESS
    say = np.bincount(which, np.exp(-above), len(starts))
    events = log_odds[weakest] - SOFTNESS * np.log(say / sizes)
    return Judged(alone, log_odds, which, starts, weakest, events)
