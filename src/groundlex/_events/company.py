"""How far the arguments of an event belong together: a mechanic with brakes, and in a garage."""

import numpy as np

from groundlex._arrays import Array, Distinct
from groundlex._events.arguments import Arguments, Role
from groundlex._events.fit import Fits
from groundlex._preferences.factors import products
from groundlex._preferences.preferences import Preferences

_REACH = 4  # In a long clause, an argument is set beside so many on either side.


def features(
    model: Preferences, arguments: Arguments, fits: Fits
) -> tuple[Array, dict[str, Array]]:
    """Return the nouns that have others in their event, and the features of each.

    Each table gives the mean over those others. ``particular`` says how much the teachers' table
    could have given: nothing is typical of a *person*, and much of a *cobbler*.
    """
    rows = np.flatnonzero(~fits.is_free & ~np.isnan(fits.log_odds))
    first, second = _partners(arguments.event[rows], arguments.role[rows])
    partners = np.bincount(first, minlength=len(rows)) + np.bincount(second, minlength=len(rows))
    kept = np.flatnonzero(partners)

    def mean(for_first: Array, for_second: Array) -> Array:
        total = np.bincount(first, for_first, len(rows)) + np.bincount(
            second, for_second, len(rows)
        )
        return np.asarray(total[kept] / partners[kept], np.float32)

    odds, nouns = fits.log_odds[rows], Distinct.of(arguments.noun[rows])
    roles = arguments.role[rows[kept]]
    found = {"fit": odds[kept]}
    found |= {"subject": roles == Role.SUBJECT, "oblique": roles == Role.OBLIQUE}
    one, other = nouns.which[first], nouns.which[second]
    for source, table in model.company.items() if len(kept) else ():
        vectors, scalars, _ = table.placed(nouns.values, model.kin)
        together = products(vectors, one, vectors, other)
        name = "text" if source == "users" else source
        found[name] = found.get(name, 0) + mean(together, together)
        if source == "teachers":
            lengths = scalars[:, 0]
            found["particular"] = lengths[nouns.which[kept]]
            found["others_particular"] = mean(lengths[other], lengths[one])
    return rows[kept], found


def _partners(events: Array, roles: Array) -> tuple[Array, Array]:
    """Return each two arguments of one event, unless they have one role."""
    firsts = [
        np.flatnonzero((events[:-step] == events[step:]) & (roles[:-step] != roles[step:]))
        for step in range(1, _REACH + 1)
    ]
    seconds = [some + step for step, some in enumerate(firsts, 1)]
    return np.concatenate(firsts), np.concatenate(seconds)
