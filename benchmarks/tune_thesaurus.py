"""Fit the thesaurus on SimLex-999, and report it, cross-validated, beside the text vectors."""

import numpy as np
import polars as pl
from common import gold, show
from scipy.optimize import lsq_linear
from scipy.stats import spearmanr

import groundlex
from groundlex._preferences.network import CONSTANT, OUTPUT
from groundlex._profiles import thesaurus
from groundlex._profiles.word import Word, alike
from groundlex._vectors.reading import bundled_vectors
from groundlex._weights import save_fitted

PLAIN = ["vector", "partners"]
LEXICAL = ["hierarchy", "cluster", "defines", "opposite"]
FOLDS = 10


def described(name, lang="en"):
    """A pair that shares no part of speech has no features, and so the lowest score."""
    model, pairs, rows = groundlex.load(lang=lang).preferences, gold(f"similarity/{name}"), []
    for words in pairs.select("word1", "word2").iter_rows():
        try:
            one, other = alike(*(Word.readings(model, word, None, None) for word in words))
        except groundlex.GroundlexError:
            rows.append({"covered": 0.0})
            continue
        found = thesaurus.features(model, one.number, np.array([other.number]))
        rows.append({"covered": 1.0} | {key: float(value[0]) for key, value in found.items()})
    vectors = bundled_vectors(model.language)
    cosines = vectors.cosines(vectors.find(pairs["word1"]), vectors.find(pairs["word2"]))
    table = pl.DataFrame(rows, infer_schema_length=None).fill_null(0)
    return table.with_columns(pairs["rating"], cosine=np.nan_to_num(cosines))


def fit(table, names):
    """Ratings of 0 to 10 are read as log odds. Only an opposite may count against a pair."""
    design = np.column_stack([table.select(names), np.ones(table.height)])
    lowest = [-np.inf if name == "opposite" else 0 for name in names] + [-np.inf]
    return lsq_linear(design, (table["rating"] - 5) / 2.5, (lowest, np.inf)).x


def scores(table, names, weights):
    return table.select(names).to_numpy() @ weights[:-1] + weights[-1]


def row(name, table, found):
    return {
        "set": name,
        "thesaurus": spearmanr(found, table["rating"])[0],
        "text vectors": spearmanr(table["cosine"], table["rating"])[0],
        "coverage": table["covered"].mean(),
    }


if __name__ == "__main__":
    simlex = described("simlex-999")
    fold = np.random.default_rng(0).permutation(simlex.height) % FOLDS
    for saved, names, others in (
        ("thesaurus", PLAIN + LEXICAL, {"men": "en", "wordsim-353": "en"}),
        ("thesaurus-without-lexicon", PLAIN, {"wordsim-353-de": "de"}),
    ):
        held_out = np.empty(simlex.height)
        for one in range(FOLDS):
            weights = fit(simlex.filter(fold != one), names)
            held_out[fold == one] = scores(simlex.filter(fold == one), names, weights)
        weights, rows = fit(simlex, names), [row("simlex-999", simlex, held_out)]
        for name, lang in others.items():
            table = described(name, lang)
            rows.append(row(name, table, scores(table, names, weights)))
        show(saved, rows)
        entries = {
            key: [round(one, 4)]
            for key, one in zip([*names, CONSTANT], weights.tolist(), strict=True)
        }
        save_fitted(
            saved, entries | {OUTPUT: []}, tuner="benchmarks/tune_thesaurus.py", sets=["simlex-999"]
        )
