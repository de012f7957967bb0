"""Fit the weights of `blend` on the tuning sets, each with the same say, and save them.

Usage: python benchmarks/tune_preferences.py [MODEL]
"""

import sys

import numpy as np
import polars as pl
from common import gold, labels, show
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import groundlex
from groundlex._evaluation.statistics import ranks, spearman
from groundlex._preferences import blend
from groundlex._preferences.pair_reading import read_pairs
from groundlex._preferences.wholes import leaned_on
from groundlex._relations.relation import named
from groundlex._weights import save_fitted

SCALE_SET = "preferences/sp10k-dev"  # Its ratings, from 0 to 10, give the scores their spread.
SETS = [
    SCALE_SET,
    "preferences/pado",
    "preferences/keller-lapata-adjective-noun-seen",
    "preferences/keller-lapata-adjective-noun-unseen",
    "preferences/keller-lapata-noun-noun-seen",
    "preferences/keller-lapata-noun-noun-unseen",
]
# Our own pairs, model-labelled as plausible or not, also say where the middle of the scale lies.
LABELLED = ["phrases-tune", "near-misses-tune"]
NAMES = list(blend.PART_OF)
OFFSETS = [NAMES.index(name) for name in ("constant", "subject", "modifier", "oblique")]
WITH_TEACHER = [column for column in range(len(NAMES)) if column not in OFFSETS]
ALONE = [column for column in WITH_TEACHER if blend.PART_OF[NAMES[column]] != "teacher"]
EVIDENCE = ("text", "captions", "latent", "teacher")  # These must never count against a pair.
FOLDS = 4
FEWEST = 10  # Rows of a set and relation.


def rated_pairs(model):
    """Return the rated pairs of known words, and a row of features for each."""
    sets = {name: gold(name) for name in SETS}
    sets |= {name: labels(name).rename({"plausible": "rating"}) for name in LABELLED}
    rows = pl.concat(
        rows.select("head", "dependent", "relation", pl.col("rating").cast(float), set=pl.lit(name))
        for name, rows in sets.items()
    )
    read = read_pairs(model, rows["head"], rows["dependent"], rows["relation"])
    heads, dependents = read.head.numbers, read.dependent.numbers
    known = (heads >= 0) & (dependents >= 0)
    table, taught = np.zeros((rows.height, len(NAMES))), np.zeros(rows.height, bool)
    for name, chosen in read.rows.items():
        relation, chosen = named(name), chosen[known[chosen]]
        pairs = relation.oriented(heads[chosen], dependents[chosen])
        is_blended = relation.modelled and relation in model.relations
        known[chosen] &= (leaned_on(model, relation, *pairs) < 0) & is_blended
        if is_blended:
            places = model.pairs(relation).find(*pairs)
            features, taught[chosen] = blend.features(model, relation, *pairs, places)
            for feature, values in features.items():
                table[chosen, NAMES.index(feature)] = values
    rows = rows.with_columns(read.relations.str.replace(":.*", "").alias("relation"), taught=taught)
    return rows.filter(known), table[known]


class Tuning:
    def __init__(self, model):
        self.rows, self.table = rated_pairs(model)
        self.ratings, self.taught = self.rows["rating"].to_numpy(), self.rows["taught"].to_numpy()
        by_set = self.rows.with_row_index().group_by("set", "relation", maintain_order=True)
        self.groups = {key: group["index"].to_numpy() for key, group in by_set}

    def fit(self, train):
        """Return the weights for pairs that no teacher knows, and for those that one does."""
        both = []
        for columns, rows in ((ALONE, train), (WITH_TEACHER, train & self.taught)):
            weights = self.direction(columns, rows)
            weights *= self.spread(weights, rows)
            weights[OFFSETS] = self.middle(weights, rows)
            both.append(weights)
        return both

    def direction(self, columns, train):
        """Find the weights that correlate best with the ranks within each set and relation."""
        spread = self.table[:, columns].std(axis=0)
        parts = []
        for (name, _), members in self.groups.items():
            share = len(members) / (self.rows["set"] == name).sum()
            used = members[train[members]]
            if len(used) >= FEWEST:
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

    def spread(self, weights, train):
        used = (self.rows["set"] == SCALE_SET).to_numpy() & train
        design = np.column_stack([self.table @ weights, self.table[:, OFFSETS]])[used]
        wanted = self.ratings[used] / 10

        def loss(w):
            return np.mean((expit(design @ w) - wanted) ** 2)

        return minimize(loss, [1, -1, 0, 0, 0], tol=1e-9).x[0]

    def middle(self, weights, train):
        """Return the offsets with which a pair that scores .5 is as often plausible as not."""
        used = self.rows["set"].is_in(LABELLED).to_numpy() & train
        design = np.column_stack([self.table @ weights, self.table[:, OFFSETS]])[used]
        regression = LogisticRegression(C=100, fit_intercept=False, max_iter=1000)
        slope, *offsets = regression.fit(design, self.ratings[used]).coef_[0]
        return np.array(offsets) / slope

    def cross_validated(self):
        """Return held-out log odds without teachers, and with them where they know the pair."""
        folds = (self.rows["head"].hash() % FOLDS).cast(int).to_numpy()
        scores = [np.array(self.fit(folds != fold)) @ self.table.T for fold in range(FOLDS)]
        alone, with_teacher = np.choose(folds, scores)
        return {
            "without a teacher": alone,
            "with teachers": np.where(self.taught, with_teacher, alone),
        }


def main(path=None):
    tuning = Tuning(groundlex.load(path).preferences)
    held_out = tuning.cross_validated()
    figures = {
        name: [spearman(scores[rows], tuning.ratings[rows]) for rows in tuning.groups.values()]
        for name, scores in held_out.items()
    }
    sets = [" ".join(key) for key in tuning.groups]
    show("Cross-validated by head", pl.DataFrame({"set": sets} | figures))
    sides = tuning.rows.with_columns(high=held_out["with teachers"] >= 0)
    sides = sides.filter(pl.col("set").is_in(LABELLED)).group_by("set", "rating")
    show("The share that scores .5 or more", sides.agg(pl.col("high").mean()).sort("set", "rating"))
    both = np.column_stack(tuning.fit(np.ones(tuning.rows.height, bool)))
    weights = dict(zip(NAMES, both.round(3).tolist(), strict=True))
    save_fitted(
        "preferences",
        weights,
        tuner="benchmarks/tune_preferences.py",
        sets=[*SETS, *(f"benchmarks/labels/{name}" for name in LABELLED)],
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
