"""Jensen-Shannon divergence between sparse distributions (equation 1 of Shutova et al. 2015)."""

from typing import Any

import numpy as np

from groundlex._arrays import Array
from groundlex._jobs.kernels import kernel


def jensen_shannon(rows: Any, others: Any = None) -> Array:
    """Return the divergence, in nats, of each row from each other row, or from each of ``others``.

    Both are SciPy sparse arrays whose rows sum to 1. A feature that only one side has always
    adds its weight times log(2) / 2, so only the shared features need a logarithm.
    """
    rows, by_feature = rows.tocsr(), (rows if others is None else others).tocsc()
    by_feature.sort_indices()
    shared = np.zeros((rows.shape[0], by_feature.shape[0]))
    _add_shared(
        (rows.indptr, rows.indices, rows.data),
        (by_feature.indptr, by_feature.indices, by_feature.data),
        others is None,
        shared,
    )
    if others is None:
        shared += np.tril(shared, -1).T
    return np.asarray(np.maximum(np.log(2) + shared / 2, 0))


@kernel
def _add_shared(
    rows: tuple[Array, Array, Array],
    columns: tuple[Array, Array, Array],
    lower_half: bool,
    out: Array,
) -> None:
    starts, features, weights = rows
    other_starts, others, other_weights = columns
    other_terms = other_weights * np.log(other_weights)
    for row in range(len(starts) - 1):
        for cell in range(starts[row], starts[row + 1]):
            p, feature = weights[cell], features[cell]
            own_term = p * np.log(p)
            for to in range(other_starts[feature], other_starts[feature + 1]):
                if lower_half and others[to] > row:
                    break
                both = p + other_weights[to]
                out[row, others[to]] += own_term + other_terms[to] - both * np.log(both)
