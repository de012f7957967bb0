"""The three models that Shutova et al. (2015) compare with, on scikit-learn and SciPy.

Each takes a sparse array of verbs by nouns, and returns a function that scores pairs of numbers.
"""

import numpy as np
from scipy import sparse
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.preprocessing import normalize

CLASSES = 100


def rooth(counts, rounds=40):
    """Latent classes by EM (Rooth et al. 1999): p(v, n) is the sum of p(c) p(v|c) p(n|c)."""
    rng, cells = np.random.default_rng(0), counts.tocoo()
    verbs, nouns = (rng.random((size, CLASSES), np.float32) + 0.1 for size in counts.shape)
    blocks = np.array_split(np.arange(cells.nnz), cells.nnz // 4096 + 1)
    for _ in range(rounds):
        nouns /= nouns.sum(axis=0)
        fitted = np.concatenate(
            [np.einsum("ij,ij->i", verbs[cells.row[at]], nouns[cells.col[at]]) for at in blocks]
        )
        ratio = sparse.csr_array((cells.data / fitted, (cells.row, cells.col)), counts.shape)
        verbs, nouns = verbs * (ratio @ nouns) + 1e-12, nouns * (ratio.T @ verbs) + 1e-12
    return _log_conditional(normalize(verbs, "l1"), nouns / nouns.sum(axis=0))


def pado(counts):
    """Padó et al. (2007): a noun's mean cosine to the verb's nouns, weighted by count."""
    vectors = normalize(counts.T.sqrt())
    shares = normalize(counts, "l1")
    return lambda verbs, nouns: (shares[verbs] @ vectors).multiply(vectors[nouns]).sum(axis=1)


def lda(counts):
    """Ó Séaghdha (2010): verbs are documents, and their nouns the words."""
    used = np.flatnonzero(counts.sum(axis=0)), np.flatnonzero(counts.sum(axis=1))
    model = LatentDirichletAllocation(CLASSES, max_iter=12, max_doc_update_iter=30, random_state=0)
    verbs, nouns = (
        np.full((counts.shape[0], CLASSES), 1e-12),
        np.full((counts.shape[1], CLASSES), 1e-12),
    )
    verbs[used[1]] = model.fit_transform(counts[used[1]][:, used[0]])
    nouns[used[0]] = normalize(model.components_, "l1").T
    return _log_conditional(verbs, nouns)


def _log_conditional(classes_given_verb, nouns_given_class):
    return lambda verbs, nouns: np.log(
        np.einsum("ij,ij->i", classes_given_verb[verbs], nouns_given_class[nouns])
    )
