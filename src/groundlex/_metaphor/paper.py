"""Paraphrases as Shutova et al. (2015, section 7) find them: ``mle``, ``lsp`` and ``isp``."""

import numpy as np

from groundlex._arrays import Array, values_at
from groundlex._metaphor.candidates import Use
from groundlex._metaphor.stand_ins import stand_ins
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.scoring import scores

_SHORT_LIST = 10  # Chosen on the tuning set, over 3, 5 and all.


def ranked(model: Preferences, use: Use, method: str) -> Array:
    """Rank by equation 11, keep the verbs that are near in WordNet, and re-rank the first few."""
    candidates = stand_ins(model, "v").related(use.word)
    frequency = np.maximum(model.vocabulary.in_text[candidates], 1)
    likelihood = 1 / frequency ** (len(use.arguments) - 1)
    for relation, noun in use.arguments:
        pairs = model.pairs(relation)
        places = pairs.find(candidates, np.full(len(candidates), noun))
        likelihood = likelihood * values_at(pairs.text, places)
    verbs = candidates[np.argsort(-likelihood, kind="stable")[: np.count_nonzero(likelihood)]]
    if method == "mle":
        return np.asarray(verbs)
    verbs = verbs[:_SHORT_LIST]
    fits = [
        scores(model, relation, verbs, np.full(len(verbs), noun), method)
        for relation, noun in use.arguments
    ]
    return np.asarray(verbs[np.argsort(-np.nansum(fits, axis=0), kind="stable")])
