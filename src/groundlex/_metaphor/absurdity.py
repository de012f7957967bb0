"""Telling an absurd argument from one that is only unusual, figurative or wrongly parsed.

In real prose the arguments that score lowest are abstract, or far from their verbs. Absurd ones
are concrete, and plainly the verb's.
"""

import numpy as np
import polars as pl

from groundlex._arrays import Array, lowest, rows_by, values_at
from groundlex._events.arguments import Arguments, Kind, Role
from groundlex._events.scoring import Judged
from groundlex._preferences.network import Network
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import TELLING
from groundlex._relations.relation import named


def is_absurd(
    model: Preferences, found: pl.DataFrame, arguments: Arguments, judged: Judged, spared: Array
) -> Array:
    """Mark at most one argument of each clause. ``found`` has them as ``participants``."""
    rows, described = features(model, found, arguments, judged)
    sense = np.full(len(arguments), np.inf)
    sense[rows] = -Network.named("absurdity", model.language.code)(described, len(rows))
    sense[spared] = np.inf
    worst = lowest(sense, arguments.event)[1]
    marked = np.zeros(len(arguments), bool)
    marked[worst[sense[worst] < 0]] = True
    return marked


def features(
    model: Preferences, found: pl.DataFrame, arguments: Arguments, judged: Judged
) -> tuple[Array, dict[str, Array]]:
    """Return the arguments that score under a half, and what is known of each."""
    uses = np.zeros(len(arguments))
    is_doubted = (judged.log_odds < 0) & (judged.fits.log_odds < 0)
    for name, rows in rows_by(arguments.relation).items():
        if len(rows := rows[is_doubted[rows]]):
            uses[rows] = model.pairs(named(name)).totals().as_predicate[arguments.verb[rows]]
    frequency = values_at(model.vocabulary.frequency, arguments.noun)
    if "teachers" not in model.company:  # Then a word that was seldom met is merely unknown.
        is_met = (frequency >= TELLING) | (arguments.kind != Kind.NOUN)
        is_doubted &= (uses >= TELLING) & is_met & (judged.fits.counts == 0)
    rows = np.flatnonzero(is_doubted)
    some, parsed = arguments[rows], found[rows]
    is_noun = some.kind == Kind.NOUN
    has_object = np.bincount(arguments.event, arguments.role == Role.OBJECT)[some.event] > 0
    return rows, {
        "fit": judged.fits.log_odds[rows],
        "in_event": judged.log_odds[rows],
        "count": np.log1p(judged.fits.counts[rows]),
        "noun_concreteness": np.nan_to_num(model.concreteness[some.noun], nan=0.7),
        "verb_concreteness": np.nan_to_num(model.concreteness[some.verb], nan=0.5),
        "noun_frequency": np.log1p(frequency[rows]),
        "verb_frequency": np.log1p(model.vocabulary.frequency[some.verb]),
        "verb_uses": np.log1p(uses[rows]),
        "subject": some.role == Role.SUBJECT,
        "agent": (some.role == Role.SUBJECT) & has_object,
        "oblique": some.role == Role.OBLIQUE,
        "stand_in": ~is_noun,
        "direct": parsed["is_direct"].to_numpy(),
        "loose": parsed["loose"].to_numpy(),
        "distance": np.log1p(parsed["distance"].to_numpy()),
    }
