"""Fit the weights of `blend` on the tuning sets, each with the same say, and print them.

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
from groundlex._preferences import blend, scoring
from groundlex._preferences.pairs import oriented

SETS = [
    "sp10k-dev",
    "pado",
    *(
        f"keller-lapata-{kind}-noun-{seen}"
        for kind in ("adjective", "noun")
        for seen in ("seen", "unseen")
    ),
]
NAMES = list(blend.WEIGHTS)
OFFSETS = [NAMES.index(name) for name in ("constant", "subject", "modifier")]
EVIDENCE = ("text", "captions", "latent", "teacher")  # These must never count against a pair.

model = groundlex.load(sys.argv[1] if len(sys.argv) > 1 else None).preferences
rows = pl.concat(
    gold(f"preferences/{name}").with_columns(pl.col("rating").cast(float), set=pl.lit(name))
    for name in SETS
)
numbers = scoring.numbered(model, rows["head"], rows["dependent"], rows["relation"])
x, taught = np.zeros((rows.height, len(NAMES))), np.zeros(rows.height, bool)
for relation in rows["relation"].unique():
    at = np.flatnonzero(
        (rows["relation"] == relation).to_numpy() & (numbers[0] >= 0) & (numbers[1] >= 0)
    )
    pair = oriented(relation, numbers[0][at], numbers[1][at])
    features, taught[at] = blend.features(model, relation, *pair, model.pairs(relation).find(*pair))
    for name, values in features.items():
        x[at, NAMES.index(name)] = values
rows, x = rows.filter(taught), x[taught]
rating, large = rows["rating"].to_numpy(), (rows["set"] == "sp10k-dev").to_numpy()
groups = {
    key: group["index"].to_numpy()
    for key, group in rows.with_row_index().group_by("set", "relation", maintain_order=True)
}
share = {key: len(at) / (rows["set"] == key[0]).sum() for key, at in groups.items()}


def fit(columns, train):
    """Find the direction by correlation within sets, then the scale on SP-10K's 0 to 10."""
    spread = x[:, columns].std(axis=0)
    parts = [
        (share[key], x[np.ix_(own, columns)] / spread, ranks(rating[own]))
        for key, at in groups.items()
        if len(own := at[train[at]])
    ]

    def loss(w):
        return (
            -sum(weight * np.corrcoef(part @ w, target)[0, 1] for weight, part, target in parts)
            + 0.3 * w @ w / (w.sum() ** 2 + 1e-9)
            + (w.sum() - 1) ** 2
        )

    limits = [(0, None) if NAMES[at] in EVIDENCE else (None, None) for at in columns]
    weights = np.zeros(len(NAMES))
    weights[columns] = (
        minimize(loss, np.full(len(columns), 1 / len(columns)), bounds=limits).x / spread
    )
    design = np.column_stack([x @ weights, x[:, OFFSETS]])[large & train]
    scale, *offsets = minimize(
        lambda w: np.mean((expit(design @ w) - rating[large & train] / 10) ** 2),
        [1, -1, 0, 0],
        tol=1e-9,
    ).x
    weights *= scale
    weights[OFFSETS] = offsets
    return weights


alone = [
    at for at, name in enumerate(NAMES) if blend.WEIGHTS[name][0] not in ("teacher", "baseline")
]
everything = [at for at in range(len(NAMES)) if at not in OFFSETS]
fold, table = (rows["head"].hash() % 4).cast(int).to_numpy(), {}
for title, columns in {"without a teacher": alone, "with teachers": everything}.items():
    held_out = np.choose(fold, [x @ fit(columns, fold != part) for part in range(4)])
    table[title] = [spearman(held_out[at], rating[at]) for at in groups.values()]
show("Cross-validated by head", pl.DataFrame({"set": [" ".join(key) for key in groups], **table}))
fitted = [fit(columns, fold >= 0).round(3).tolist() for columns in (alone, everything)]
print({name: (blend.WEIGHTS[name][0], *pair) for name, *pair in zip(NAMES, *fitted, strict=True)})
