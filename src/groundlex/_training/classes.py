"""Noun classes by spectral clustering (Shutova et al. 2015, section 5.1)."""

import warnings
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from scipy import linalg, sparse
from sklearn.cluster import KMeans

from groundlex._arrays import Array
from groundlex._preferences.pairs import Pairs, Source
from groundlex._preferences.vocabulary import Vocabulary
from groundlex._relations.relation import CONJ, COOCCURRENCE, IOBJ, OBJ, SUBJ, Relation
from groundlex._training.divergence import jensen_shannon

FEATURES: dict[str, Callable[[Relation], bool]] = {
    "contexts": lambda one: (one.modelled and one != COOCCURRENCE) or one == CONJ,
    "text": lambda one: one in (SUBJ, OBJ, IOBJ),
    "visual": lambda one: (one.predicate_pos, one.argument_pos) == ("v", "n"),
}
"""The relations that describe a noun. The last two are the paper's."""

# Chosen on the tuning sets, as powers: that of a context's count, and that of its total, by which
# it is divided. Without them, verbs such as "have" decide most classes.
_DAMPING, _COMMON = 0.5, 0.35
CLUSTERED = 2000  # The commonest nouns are clustered; the others join the nearest class.
_RESTARTS = 10
_BLOCK = 1 << 15  # Nouns that join a class at once.
_SMALLEST = 5  # A small corpus gets fewer classes: at most one for this many nouns.


def described(
    relations: Mapping[Relation, Pairs], vocabulary: Vocabulary, features: str, user_weight: int
) -> Any:
    """Return a sparse array of words by their ``FEATURES``, which only nouns have."""
    source: Source = "pictures" if features == "visual" else "text"
    blocks = [
        pairs.matrix(pairs.weighted(user_weight, source))
        for relation, pairs in relations.items()
        if FEATURES[features](relation)
    ]
    if features == "visual" and blocks:  # Pictures know no grammar.
        blocks = [sum(blocks[1:], blocks[0])]
    nouns = sparse.diags_array((vocabulary.frame["pos"] == "n").to_numpy().astype(np.float64))
    counts = sparse.csr_array(
        nouns @ sparse.vstack(blocks or [sparse.csr_array((1, len(vocabulary)))]).T
    )
    counts.eliminate_zeros()
    if features == "contexts":
        counts.data **= _DAMPING
        counts.data *= counts.sum(axis=0)[counts.indices] ** -_COMMON
    return counts


def noun_classes(counts: Any, frequency: Array, classes: int, seed: int) -> tuple[Array, Array]:
    """Return each row's class (-1 without features), and whether it was among those clustered.

    ``counts`` is a sparse array of nouns by features.
    """
    totals = counts.sum(axis=1)
    described = np.flatnonzero(totals)
    described = described[np.argsort(-frequency[described], kind="stable")]
    labels, clustered = np.full(len(totals), -1), np.zeros(len(totals), bool)
    if not len(described):
        return labels, clustered
    features = _distributions(counts[described])
    core, rest = described[:CLUSTERED], described[CLUSTERED:]
    classes = max(1, min(classes, len(core) // _SMALLEST))
    similarity = np.exp(-jensen_shannon(features[:CLUSTERED]))
    labels[core] = _renumbered(mncut(similarity, classes, seed))
    clustered[core] = True
    members = sparse.csr_array((np.ones(len(core)), (labels[core], np.arange(len(core)))))
    centroids = _distributions(members @ features[:CLUSTERED])
    for start in range(0, len(rest), _BLOCK):
        block = features[CLUSTERED + start : CLUSTERED + start + _BLOCK]
        labels[rest[start : start + _BLOCK]] = jensen_shannon(block, centroids).argmin(axis=1)
    return labels, clustered


def _renumbered(labels: Array) -> Array:
    """Number classes by their commonest noun, so that numbers mean something and have no gaps."""
    _, first_members, class_of = np.unique(labels, return_index=True, return_inverse=True)
    ranks = np.argsort(np.argsort(first_members))
    return np.asarray(ranks[class_of])


def mncut(similarity: Array, classes: int, seed: int) -> Array:
    """Partition a graph by k-means on the leading eigenvectors of D⁻¹S (Meila and Shi 2001)."""
    # D^-½ S D^-½ has the same eigenvalues, and is symmetric.
    root = np.sqrt(similarity.sum(axis=1))[:, None]
    leading = [len(similarity) - classes, len(similarity) - 1]
    symmetric = similarity / root / root.T
    _, vectors = linalg.eigh(symmetric, subset_by_index=leading)
    if vectors.shape[1] < classes:  # LAPACK may fail to cut between equal eigenvalues.
        vectors = linalg.eigh(symmetric)[1][:, -classes:]
    with warnings.catch_warnings(action="ignore"):  # Nouns that are all alike give fewer classes.
        return np.asarray(
            KMeans(classes, n_init=_RESTARTS, random_state=seed).fit_predict(vectors / root)
        )


def _distributions(counts: Any) -> Any:
    return sparse.csr_array(sparse.diags_array(1 / counts.sum(axis=1)) @ counts)
