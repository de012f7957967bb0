"""Fit the weights of `blend` on the tuning sets, each with the same say, and save them.

Usage: python benchmarks/tune_preferences.py [MODEL]
"""

import sys

import numpy as np
import polars as pl
from common import gold, show
from scipy.optimize import minimize
from scipy.special import expit

import groundlex
from groundlex._evaluation.statistics import ranks, spearman
from groundlex._preferences import blend
from groundlex._preferences.pair_reading import read_pairs
from groundlex._relations.relation import named
from groundlex._weights import save_fitted

SCALE_SET = "preferences/sp10k-dev"  # Its ratings, from 0 to 10, give the scores their scale.
SETS = [
    SCALE_SET,
    "preferences/pado",
    "preferences/keller-lapata-adjective-noun-seen",
    "preferences/keller-lapata-adjective-noun-unseen",
    "preferences/keller-lapata-noun-noun-seen",
    "preferences/keller-lapata-noun-noun-unseen",
]
NAMES = list(blend.PART_OF)
OFFSETS = [NAMES.index(name) for name in ("constant", "subject", "modifier")]
WITH_TEACHER = [column for column in range(len(NAMES)) if column not in OFFSETS]
ALONE = [column for column in WITH_TEACHER if blend.PART_OF[NAMES[column]] != "teacher"]
EVIDENCE = ("text", "captions", "latent", "teacher")  # These must never count against a pair.
FOLDS = 4


def rated_pairs(model):
    """Return the rated pairs that a teacher knows, and a row of features for each."""
    rows = pl.concat(
        gold(name).with_columns(pl.col("rating").cast(float), set=pl.lit(name)) for name in SETS
    )
    read = read_pairs(model, rows["head"], rows["dependent"], rows["relation"])
    heads, dependents = read.head.numbers, read.dependent.numbers
    known = (heads >= 0) & (dependents >= 0)
    table, taught = np.zeros((rows.height, len(NAMES))), np.zeros(rows.height, bool)
    for relation in map(named, rows["relation"].unique()):
        chosen = np.flatnonzero((rows["relation"] == relation.name).to_numpy() & known)
        pairs = relation.oriented(heads[chosen], dependents[chosen])
        places = model.pairs(relation).find(*pairs)
        features, taught[chosen] = blend.features(model, relation, *pairs, places)
        for name, values in features.items():
            table[chosen, NAMES.index(name)] = values
    return rows.filter(taught), table[taught]


class Tuning:
    def __init__(self, model):
        self.rows, self.table = rated_pairs(model)
        self.ratings = self.rows["rating"].to_numpy()
        by_set = self.rows.with_row_index().group_by("set", "relation", maintain_order=True)
        self.groups = {key: group["index"].to_numpy() for key, group in by_set}

    def fit(self, columns, train):
        weights = self.direction(columns, train)
        scale, *offsets = self.scale(weights, train)
        weights *= scale
        weights[OFFSETS] = offsets
        return weights

    def direction(self, columns, train):
        """Find the weights that correlate best with the ranks within each set and relation."""
        spread = self.table[:, columns].std(axis=0)
        parts = []
        for (name, _), members in self.groups.items():
            share = len(members) / (self.rows["set"] == name).sum()
            used = members[train[members]]
            if len(used):
                features = self.table[np.ix_(used, columns)] / spread
                parts.append((share, features, ranks(self.ratings[used])))

        def loss(w):
            agreement = sum(share * np.corrcoef(x @ w, y)[0, 1] for share, x, y in parts)
            return -agreement + 0.3 * w @ w / (w.sum() ** 2 + 1e-9) + (w.sum() - 1) ** 2

        signs = [(0 if NAMES[column] in EVIDENCE else None, None) for column in columns]
        start = np.full(len(columns), 1 / len(columns))
        weights = np.zeros(len(NAMES))
        weights[columns] = minimize(loss, start, bounds=signs).x / spread
        return weights

    def scale(self, weights, train):
        """Return a factor for the weights, and then the offsets."""
        used = (self.rows["set"] == SCALE_SET).to_numpy() & train
        design = np.column_stack([self.table @ weights, self.table[:, OFFSETS]])[used]
        wanted = self.ratings[used] / 10

        def loss(w):
            return np.mean((expit(design @ w) - wanted) ** 2)

        return minimize(loss, [1, -1, 0, 0], tol=1e-9).x

    def cross_validated(self, columns):
        folds = (self.rows["head"].hash() % FOLDS).cast(int).to_numpy()
        scores = [self.table @ self.fit(columns, folds != fold) for fold in range(FOLDS)]
        held_out = np.choose(folds, scores)
        return [spearman(held_out[rows], self.ratings[rows]) for rows in self.groups.values()]


def main(path=None):
    tuning = Tuning(groundlex.load(path).preferences)
    figures = {
        "set": [" ".join(key) for key in tuning.groups],
        "without a teacher": tuning.cross_validated(ALONE),
        "with teachers": tuning.cross_validated(WITH_TEACHER),
    }
    show("Cross-validated by head", pl.DataFrame(figures))
    every_row = np.ones(tuning.rows.height, bool)
    both = np.column_stack([tuning.fit(ALONE, every_row), tuning.fit(WITH_TEACHER, every_row)])
    weights = dict(zip(NAMES, both.round(3).tolist(), strict=True))
    save_fitted("preferences", weights, tuner="benchmarks/tune_preferences.py", sets=SETS)


if __name__ == "__main__":
    main(*sys.argv[1:])
