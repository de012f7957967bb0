"""Signals for German particle verbs, and what each adds to spaCy's vectors and the parts.

The ratings are the dictionary's, so they are model-labelled. GhoSt-PV's verbs are left out.
"""

import zlib

import numpy as np
from common import show
from sklearn.linear_model import Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from tune_compose import FOLDS, rated_items

import groundlex
from groundlex._arrays import unit
from groundlex._compose.families import part_features
from groundlex._compose.spaces import Space, imagined_space
from groundlex._encoders.runtime import DEFAULT_ENCODER
from groundlex._evaluation.statistics import spearman, with_median
from groundlex._languages.registry import language_of
from groundlex._preferences.factors import products
from groundlex._relations.relation import OBJ, SUBJ
from groundlex._vectors.reading import bundled_vectors

GERMAN = language_of("de")
VERBS, AT_LEAST = 600, 20  # Uses in the corpus.


def alike(model, items, factor_of):
    """Return how alike the verb and its base are in the subjects and the objects that they take."""
    numbers = [model.vocabulary.spelled(items[name], "v") for name in ("lemma", "head_lemma")]
    every, cosines = np.arange(items.height), []
    for relation in (SUBJ, OBJ):
        verb, base = (factor_of(relation).placed(some, None) for some in numbers)
        found = products(unit(verb.vectors), every, unit(base.vectors), every)
        cosines.append(np.where(verb.is_placed & base.is_placed, found, np.nan))
    return np.ma.masked_invalid(cosines).mean(axis=0).filled(np.nan)


def main():
    model, items = groundlex.load(lang="de").preferences, rated_items("de").filter("verb")
    numbers = model.vocabulary.spelled(items["lemma"], "v")
    items = items.filter((numbers >= 0) & (model.vocabulary.frequency[numbers] >= AT_LEAST))
    items = items.sample(VERBS, seed=0)
    ratings = GERMAN.entries.ratings(items["entry"].to_numpy())[2]
    features = part_features(items, GERMAN) | {"whole": GERMAN.splitter.frequencies(items["lemma"])}
    features["modifier_text"], features["head_text"] = Space(
        bundled_vectors(GERMAN), GERMAN.splitter
    ).cosines(items)
    trials = {
        "nothing": features["head_text"],
        "skip-gram": Space(bundled_vectors(GERMAN, "phrases"), GERMAN.splitter).cosines(items)[1],
        "arguments": alike(model, items, model.slots),
        "teacher": alike(model, items, lambda relation: model.teacher(relation).predicates),
        "imagined": imagined_space(items, DEFAULT_ENCODER, GERMAN.splitter).standard(items)[1],
    }
    folds = PredefinedSplit([zlib.crc32(head.encode()) % FOLDS for head in items["head"]])
    known = [values for values in features.values() if np.nanstd(np.append(values, 0)) > 0]

    def with_blend(*more):
        table = np.column_stack([with_median(one.astype(float)) for one in (*known, *more)])
        table = (table - table.mean(axis=0)) / (table.std(axis=0) + 1e-9)
        return spearman(cross_val_predict(Ridge(30), table, ratings, cv=folds), ratings)

    rows = [
        {"added": name, "alone": spearman(with_median(values), ratings), "with": with_blend(values)}
        for name, values in trials.items()
    ]
    rows.append({"added": "all", "with": with_blend(*trials.values())})
    show(f"The base verb's rating for {VERBS} verbs, without their entries", rows)


if __name__ == "__main__":
    main()
