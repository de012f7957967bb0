"""The latent model, which carries what was seen over to unseen pairs.

Nouns get vectors from the predicates that they occur with. A predicate, in a relation, is the
centre of its nouns, and a pair is plausible as far as the noun lies near that centre.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from groundlex._arrays import Array, unit
from groundlex._preferences.factors import Factor
from groundlex._preferences.pairs import Pairs
from groundlex._preferences.parts import Latent
from groundlex._relations.relation import COMPOUND, Relation

_DIMENSIONS = 64  # Chosen: few enough to generalise, and to keep the bundle small.
_LARGE = 50_000  # With more slots than this, those with a single noun or two are left out.


def latent_model(relations: Mapping[Relation, Pairs], user_weight: int, seed: int) -> Latent | None:
    blocks = [pairs.matrix(pairs.weighted(user_weight)) for pairs in relations.values()]
    slots = sparse.vstack(blocks, format="csr")
    numbers = np.flatnonzero(np.diff(slots.indptr))
    contexts = [slots[numbers]]
    if COMPOUND in relations:  # A noun is also known by the nouns that it modifies.
        contexts.append(blocks[list(relations).index(COMPOUND)].T)
    counts = sparse.vstack(contexts, format="csc").T.power(0.75)
    nouns = np.flatnonzero(np.diff(counts.indptr))
    if len(nouns) < 3:
        return None
    # Few dimensions for few nouns, or nothing would be generalised.
    dimensions = min(_DIMENSIONS, max(2, len(nouns) // 8), counts.shape[1])
    left, values, _ = randomized_svd(
        positive_pmi(counts[nouns]), dimensions, n_iter=5, random_state=seed
    )
    vectors = unit(left * np.sqrt(values))
    if len(numbers) > _LARGE:
        numbers = numbers[np.diff(slots.indptr)[numbers] > 2]
    weights = slots[numbers][:, nouns].sqrt()
    usual = weights.sum(axis=0)
    vectors = unit(vectors - usual @ vectors / usual.sum())
    return Latent(Factor.of(nouns, vectors), Factor.of(numbers, unit(weights @ vectors)))


def positive_pmi(counts: Any) -> Any:
    cells = counts.tocoo()
    rows: Array = counts.sum(axis=1)
    columns: Array = counts.sum(axis=0) ** 0.75
    cells.data = np.maximum(
        np.log(cells.data * columns.sum() / rows[cells.row] / columns[cells.col]), 0
    )
    return cells.tocsr().astype(np.float32)
