"""Which nouns take part in one event, from clauses, and from what people say of one picture."""

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from groundlex._arrays import Array
from groundlex._preferences.factors import Factor
from groundlex._preferences.vocabulary import UNKNOWN, Vocabulary
from groundlex._training.latent import positive_pmi

_DIMENSIONS = 64
_NOUNS = 16_000  # Rarer ones meet too few others, and go by their kin.
_PARTNERS = 3


def counted_company(
    clauses: pl.DataFrame, vocabulary: Vocabulary, seed: int, *, is_users: bool
) -> dict[str, Factor]:
    """Return a table for text and one for pictures, or one for all that a user adds to a base."""
    in_text = pl.col("source") == "text"
    sources = {"users": pl.lit(True)} if is_users else {"text": in_text, "pictures": ~in_text}
    tables = {
        name: _table(clauses.filter(rows), vocabulary, seed) for name, rows in sources.items()
    }
    return {name: table for name, table in tables.items() if table}


def _table(clauses: pl.DataFrame, vocabulary: Vocabulary, seed: int) -> Factor | None:
    pairs = clauses.group_by("first", "second").agg(pl.col("count").sum()).sort(pl.all())
    first, second = (vocabulary.spelled(pairs[name], "n") for name in ("first", "second"))
    known = (first != UNKNOWN) & (second != UNKNOWN) & (first != second)
    cells = pairs["count"].to_numpy()[known].astype(np.float32), (first[known], second[known])
    counts = sparse.csr_array(cells, shape=(len(vocabulary),) * 2)
    counts = (counts + counts.T).power(0.75)
    partners: Array = np.diff(counts.indptr)
    nouns = np.sort(np.argsort(-partners, kind="stable")[:_NOUNS])
    if len(nouns := nouns[partners[nouns] >= _PARTNERS]) < _PARTNERS:
        return None
    matrix = positive_pmi(counts[nouns][:, nouns])
    dimensions = min(_DIMENSIONS, max(2, len(nouns) // 4))
    left, values, right = randomized_svd(matrix + matrix.T, dimensions, n_iter=4, random_state=seed)
    is_alike = np.einsum("ij,ji->j", left, right) > 0  # The other dimensions would part like nouns.
    return Factor.of(nouns, (left * np.sqrt(values / 2))[:, is_alike]) if is_alike.any() else None
