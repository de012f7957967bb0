"""Fit the weights that tell a compound from a simple word which happens to hold two others."""

from pathlib import Path

import numpy as np
import polars as pl
from common import gold
from sklearn.linear_model import LogisticRegression

from groundlex._compose.items import readings
from groundlex._compose.splitting import best_cuts, evidence, in_doubt
from groundlex._languages.registry import language_of
from groundlex._weights import save_fitted

LABELS = Path(__file__).parent / "labels/compounds.tsv"
LADEC = "compositionality/ladec-dev"
LADEC_WEIGHT = 0.3  # Its words are all compounds, and would drown ours.


def examples(lang):
    own = pl.read_csv(LABELS, separator="\t").filter(lang=lang, use="tune")
    own = own.select("word", compound=pl.col("compound") == 1, weight=1.0)
    if lang != "en":
        return own
    rated = gold(LADEC).select(word="expression", compound=True, weight=LADEC_WEIGHT)
    return pl.concat([own, rated])


def fit(lang):
    language, rows = language_of(lang), examples(lang)
    items = best_cuts(language, readings(language.splitter, rows["word"]))
    doubtful = in_doubt(items, language.splitter)
    found, rows = evidence(items.filter(doubtful), language), rows.filter(doubtful)
    table = np.column_stack(list(found.values()))
    mean, deviation = table.mean(axis=0), table.std(axis=0) + 1e-6
    model = LogisticRegression(alpha=2)
    model.fit((table - mean) / deviation, rows["compound"], rows["weight"])
    weights = model.coef_[0] / deviation
    bias = model.intercept_[0] - weights @ mean
    return dict(zip([*found, "bias"], np.append(weights, bias).round(3).tolist(), strict=True))


if __name__ == "__main__":
    save_fitted(
        "compounds",
        {lang: fit(lang) for lang in ("de", "en")},
        tuner="benchmarks/tune_compounds.py",
        sets=["benchmarks/labels/compounds.tsv", LADEC],
    )
