"""A metaphor typed as it is spoken: *prices soared*, *bitter dispute*, *stir up trouble*."""

import numpy as np
import polars as pl

from groundlex._preferences.preferences import Preferences
from groundlex._preferences.scoring import score_rows
from groundlex._relations.relation import AMOD, OBJ, SUBJ

_LONGEST = 8  # Words.
_UNSEEN = 0.1  # Chosen: the count that a pair is taken to have if it was never seen.
# Chosen, in log odds: the lead of a verb before its object, and what leaving out a word costs.
_USUAL_ORDER, _PARTIAL = 2.0, 1.5


def as_pair(model: Preferences, first: str, second: str | None) -> dict[str, str]:
    """Return the likeliest ``verb``, ``noun`` and any other ``relation`` than the usual one.

    A verb and an object that were ever seen together stay so. One text is cut where that is best.
    """
    words = first.split()[:_LONGEST]
    cuts = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    readings = [
        reading
        for one, other in (cuts if second is None else [(first, second)])
        for reading in ((one, other, OBJ.name), (other, one, SUBJ.name), (other, one, AMOD.name))
    ]
    rows = pl.DataFrame(readings, ["verb", "noun", "relation"], orient="row")
    found, read = score_rows(model, *rows)
    counts, score = found["count"].fill_null(0).to_numpy(), found["score"].fill_null(0).to_numpy()
    merit = np.log(counts + _UNSEEN) + np.log((score + 1e-9) / (1.01 - score))
    merit -= _PARTIAL * (read.head.is_part.astype(int) + read.dependent.is_part)
    merit[::3] += _USUAL_ORDER
    best = 0 if second is not None and counts[0] else int(merit.argmax())
    return dict(rows.drop("relation" if best % 3 == 0 else []).row(best, named=True))
