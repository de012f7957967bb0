"""How readily a dictionary would list a pair: it is common, and commoner than chance."""

import numpy as np

from groundlex._arrays import Array
from groundlex._preferences.pairs import Pairs
from groundlex._weights import fitted

_ONCE = 3  # Chosen: what a pair loses if it was seen only once, and so may be a parser's slip.


def salience(pairs: Pairs, places: Array, *, text_share: float | None = None) -> Array:
    return weighted(pairs, places, text_share=text_share, **fitted("salience"))


def weighted(
    pairs: Pairs,
    places: Array,
    *,
    information: float,
    damping: float,
    text_share: float | None = None,
) -> Array:
    """Return the binary logarithm of the count, plus a share of the pointwise mutual information.

    Captions repeat one another, so their counts are damped. With a ``text_share`` the sources count
    in that proportion, and a pair that the only source lacks is NaN.
    """
    text, pictures, (as_predicate, as_argument) = (
        pairs.text[places],
        pairs.pictures[places],
        pairs.totals(),
    )
    counts, both = text + pictures**damping, text + pictures
    if text_share is not None:
        shares = text_share * text / max(text.sum(), 1) + (1 - text_share) * pictures / max(
            pictures.sum(), 1
        )
        counts = np.where(shares > 0, shares * counts.sum(), np.nan)
    chance = (
        as_predicate[pairs.predicates[places]] * as_argument[pairs.arguments[places]] / pairs.total
    )
    return np.asarray(np.log2(counts) + information * np.log2(both / chance) - _ONCE * (both < 2))
