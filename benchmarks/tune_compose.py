"""Estimate how compose's signals vary with LADEC's ratings, and write regression.json."""

import json

import numpy as np
from common import gold

from groundlex._compose import blend
from groundlex._compose.items import find_parts
from groundlex._compose.scorer import Scorer
from groundlex._evaluation.statistics import spearman

rows, scorer = gold("compositionality/ladec-dev"), Scorer("en", "blend")
features, _ = scorer.features(
    find_parts(scorer.splitter, rows["expression"], rows["modifier"], rows["head"])
)
rated = rows.select("rating", "modifier_rating", "head_rating").to_numpy() / 100
table = np.column_stack([*features.values(), rated])


def regression(part):
    mean, deviation = np.nanmean(part, axis=0), np.nanstd(part, axis=0)
    standard, known = np.nan_to_num((part - mean) / deviation), np.isfinite(part) * 1.0
    found = {
        "mean": mean,
        "deviation": deviation,
        "covariance": standard.T @ standard / (known.T @ known),
    }
    return {
        "features": list(features),
        **{name: values.round(3).tolist() for name, values in found.items()},
    }


fold, held_out = (rows["head"].hash() % 5).to_numpy(), np.zeros(rated.T.shape)
for part in range(5):
    held_out[:, fold == part] = blend.predict(features, regression(table[fold != part]))[
        :, fold == part
    ]
print(
    "Cross-validated by head:",
    {
        name: round(spearman(*pair), 3)
        for name, *pair in zip(blend.TARGETS, held_out, rated.T, strict=True)
    },
)
blend.REGRESSION.write_text(json.dumps(regression(table)) + "\n")
