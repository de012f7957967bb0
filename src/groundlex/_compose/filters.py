"""The filters of Köper and Schulte im Walde (2017): whose pictures to use, and which of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
lazy from scipy.cluster import hierarchy

from groundlex._arrays import Array, Ragged, unit
from groundlex._errors import InputError, choose
from groundlex._tables.norms import Norms
from groundlex._vectors.vectors import Vectors

_WORD_FILTERS = ("dispersion", "imageability")  # These keep all of a word's pictures, or none.
_PICTURE_FILTERS = ("clustering", "components")
FILTERS = (*_WORD_FILTERS, *_PICTURE_FILTERS)
_MAX_ROUNDS = 100
_STRICTER = 0.3  # Of the way from the threshold up to the mean of the pairs above it.


def dispersion(pictures: Array) -> float:
    """Return the mean cosine distance between a word's pictures (Kiela et al. 2014)."""
    count = len(pictures)
    if count < 2:
        return np.nan
    total = unit(pictures.astype(np.float64)).sum(axis=0)
    return float(1 - (total @ total - count) / (count * (count - 1)))


def resting_threshold(similarities: Array) -> float:
    """Start at the mean; move to the midpoint of the means above and below, until that rests."""
    threshold = float(similarities.mean())
    for _ in range(_MAX_ROUNDS):
        above = similarities >= threshold
        if above.all() or not above.any():
            break
        midpoint = float(similarities[above].mean() + similarities[~above].mean()) / 2
        if midpoint == threshold:
            break
        threshold = midpoint
    return threshold


def largest_cluster(pictures: Array, name: str) -> Array:
    """Mark the pictures in the largest cluster; of two as large, in the tighter one.

    ``components`` links any two pictures at or above the threshold, and so tends to chain them
    all. ``clustering`` asks two groups to be alike on average, and a little more than that.
    """
    if len(pictures) < 3:
        return np.ones(len(pictures), bool)
    units = unit(pictures.astype(np.float64))
    similarity = units @ units.T
    pairs = similarity[np.triu_indices(len(units), 1)]
    threshold, linkage = min(resting_threshold(pairs), pairs.max()), "single"
    if name == "clustering":
        threshold += _STRICTER * (pairs[pairs >= threshold].mean() - threshold)
        linkage = "average"
    tree = hierarchy.linkage(np.maximum(1 - pairs, 0), linkage)
    labels = hierarchy.fcluster(tree, max(1 - threshold, 0) + 1e-9, "distance")
    clusters = [labels == label for label in np.unique(labels)]
    largest: Array = max(
        clusters, key=lambda members: (members.sum(), similarity[members][:, members].sum())
    )
    return largest


@dataclass(frozen=True)
class Filtered:
    """Picture vectors, seen through some filters. Thresholds belong to the vectors or the norms."""

    vectors: Vectors
    filters: tuple[str, ...] = ()
    threshold: float | None = None
    norms: Norms | None = None

    @classmethod
    def of(
        cls,
        vectors: Vectors,
        filters: str | Sequence[str],
        threshold: float | None,
        norms: Norms | None,
    ) -> Filtered:
        typed = [filters] if isinstance(filters, str) else filters
        listed = [name for text in typed for name in text.replace("+", ",").split(",")]
        names = tuple(dict.fromkeys(choose("The filter", name, FILTERS) for name in listed))
        word_filters = [name for name in names if name in _WORD_FILTERS]
        if threshold is not None and len(word_filters) != 1:
            raise InputError("--threshold is for one of the filters dispersion and imageability.")
        if set(names) - {"imageability"} and vectors.pictures is None:
            raise InputError(
                "That filter needs each picture's vector. Give vectors from embed images."
            )
        if "imageability" in names and not imageability_column(norms):
            raise InputError(
                "The imageability filter needs --norms, with a column such as IMG or imageability."
            )
        return cls(vectors, names, threshold, norms)

    @property
    def _pictures(self) -> Ragged:
        assert self.vectors.pictures
        return self.vectors.pictures[1]

    @cached_property
    def dispersions(self) -> Array:
        return np.array([dispersion(self._pictures.row(row)) for row in range(len(self.vectors))])

    @cached_property
    def imageabilities(self) -> Array:
        assert self.norms
        column = imageability_column(self.norms) or ""
        return self.norms.numbers(self.vectors.words, column).to_numpy()

    def passes(self, name: str) -> Array:
        """Mark who passes ``dispersion`` or ``imageability``; never one with no value."""
        values = self.dispersions if name == "dispersion" else self.imageabilities
        limit = self.threshold
        if limit is None:
            known = values[np.isfinite(values)]
            limit = np.median(known) if len(known) else np.nan
        return np.asarray(values < limit if name == "dispersion" else values > limit)

    def kept(self, row: int, name: str) -> Array:
        """Mark the pictures of one word that one filter keeps."""
        pictures = self._pictures.row(row)
        if name in _WORD_FILTERS:
            return np.full(len(pictures), self.passes(name)[row])
        return largest_cluster(pictures, name)

    @cached_property
    def usable(self) -> Array:
        """Mark the words whose pictures may be used. A last item answers for missing words."""
        passed = np.ones(len(self.vectors), bool)
        for name in self.filters:
            if name in _WORD_FILTERS:
                passed &= self.passes(name)
        return np.append(passed, False)

    @property
    def picture_filters(self) -> tuple[str, ...]:
        """The filter that chooses among a word's pictures, if any: of two, the first."""
        return tuple(name for name in self.filters if name in _PICTURE_FILTERS)[:1]

    @cached_property
    def space(self) -> Vectors:
        """The mean of the pictures that each word keeps."""
        if not (names := self.picture_filters):
            return self.vectors
        means = [
            self._pictures.row(row)[self.kept(row, names[0])].mean(axis=0)
            for row in range(len(self.vectors))
        ]
        return Vectors.of(self.vectors.words, np.array(means), {"signal": "visual"})


def imageability_column(norms: Norms | None) -> str | None:
    return norms.find_column(("img", "imag")) if norms else None
