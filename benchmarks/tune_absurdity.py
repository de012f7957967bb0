"""Fit what `check` calls implausible, on our own sentences and on prose that the model never saw.

Usage: python benchmarks/tune_absurdity.py [LANGUAGE]
"""

import sys

import numpy as np
import polars as pl
import torch
from common import brown, labels, sentences_of, show
from networks import Fitted, minimise, tensor

import groundlex
from groundlex._events import scoring
from groundlex._events.clauses import from_clauses, parsed
from groundlex._metaphor import absurdity
from groundlex._preferences.network import CONSTANT
from groundlex._weights import save_fitted

WORDS, ALARMS = 150_000, 0.8  # The threshold gives so many flags in 1,000 words of prose.
SAY = {"absurd": 1.0, "prose": 0.25, "metaphor": 1.0, "literal": 1.5, "how-to": 2.0}
HIDDEN, DECAY, FOLDS = 4, 1e-3, 4


def english():
    prose = pl.DataFrame({"sentence": brown("abcfgklnp", WORDS), "kind": "prose"})
    sets = ["benchmarks/labels/sentences-tune", "the Brown corpus"]
    return pl.concat([labels("sentences-tune"), prose]), sets


def german():
    """Half of GSD is kept for the report."""
    kind = pl.col("absurd").replace_strict({1: "absurd", 0: "literal"})
    own = labels("german-sentences-tune").select("sentence", kind=kind)
    prose = [*sentences_of("de_pud"), *sentences_of("de_gsd")[::2]]
    sets = ["benchmarks/labels/german-sentences-tune", "treebanks/de_pud", "treebanks/de_gsd"]
    return pl.concat([own, pl.DataFrame({"sentence": prose, "kind": "prose"})]), sets


def doubted(model, texts):
    """Return the features of the doubtful arguments, with each one's row."""
    found = parsed(model, texts["sentence"], None, 1).filter(pl.col("relation") != "pred")
    arguments = from_clauses(model, found)
    rows, features = absurdity.features(model, found, arguments, scoring.judged(model, arguments))
    return pl.DataFrame(features), found["row"].to_numpy()[rows].astype(np.int64)


def main(lang="en"):
    texts, sets = {"en": english, "de": german}[lang]()
    features, owner = doubted(groundlex.load(lang=lang).preferences, texts)
    words = sum(len(text.split()) for text in texts.filter(kind="prose")["sentence"])
    table, kinds = tensor(features), texts["kind"].to_numpy()
    say = tensor(texts["kind"].replace_strict(SAY))
    in_prose = kinds[owner] == "prose"

    def by_sentence(values):
        lowest = torch.full((texts.height,), -20.0)
        return lowest.scatter_reduce(0, torch.tensor(owner), values, "amax")

    def fit(train):
        """A sentence is as absurd as its most absurd argument."""
        torch.manual_seed(0)
        network = Fitted(features, features.columns, HIDDEN)
        used = np.intersect1d(owner, np.flatnonzero(train))
        wanted, error = tensor(kinds == "absurd")[used], torch.nn.BCEWithLogitsLoss(say[used])
        minimise(lambda: error(by_sentence(network(table))[used], wanted), [network], DECAY)
        return network

    def threshold(values):
        return float(np.sort(values[in_prose])[-round(ALARMS * words / 1000)])

    folds = np.arange(texts.height) % FOLDS
    held_out = [fit(folds != fold)(table).detach().numpy() for fold in range(FOLDS)]
    values = np.choose(folds[owner], held_out)
    flagged = texts.with_columns(flagged=by_sentence(tensor(values)).numpy() > threshold(values))
    show("Cross-validated", flagged.group_by("kind").agg(pl.mean("flagged")).sort("kind"))
    network = fit(np.ones(texts.height, bool))
    weights = network.saved()
    weights[CONSTANT][0] = round(
        weights[CONSTANT][0] - threshold(network(table).detach().numpy()), 4
    )
    name = "absurdity" if lang == "en" else f"absurdity-{lang}"
    save_fitted(name, weights, tuner="benchmarks/tune_absurdity.py", sets=sets)


if __name__ == "__main__":
    main(*sys.argv[1:])
