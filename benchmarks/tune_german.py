"""Fit the scorer of German pairs, whose corpus and teacher are smaller than the English ones."""

import zlib

import numpy as np
import polars as pl
import torch
from common import labels, show
from networks import Fitted, minimise, tensor
from tune_preferences import (
    FOLDS,
    FROM_TEACHERS,
    OF_PAIRS,
    RISING,
    SCALE,
    pair_arguments,
    pair_features,
)

import groundlex
from groundlex._evaluation.statistics import spearman
from groundlex._preferences.network import Network
from groundlex._weights import save_fitted

SETS = ("german-pairs-tune", "german-drawn-pairs-tune")
HIDDEN, DECAY = 3, 0.001


def fit(table, wanted, is_taught):
    torch.manual_seed(0)
    left_out = ("captions", *(() if is_taught else FROM_TEACHERS))
    names = [name for name in OF_PAIRS if name not in left_out]
    rising = (*RISING, "is_typical", "nearest_typical", "like_typical")
    network, error = Fitted(table, names, HIDDEN * is_taught, rising), torch.nn.BCEWithLogitsLoss()
    values, wanted = tensor(table), tensor(wanted)
    minimise(lambda: error(network(values), wanted), [network], DECAY)
    return network


def main():
    model = groundlex.load(lang="de").preferences
    rows = pl.concat(labels(name).with_columns(set=pl.lit(name)) for name in SETS)
    arguments = pair_arguments(model, rows, 0)
    folds = pl.Series([zlib.crc32(verb.tobytes()) % FOLDS for verb in arguments.verb])
    every = pair_features(model, arguments).with_columns(
        wanted=np.interp(rows["rating"], range(1, 8), SCALE), fold=folds
    )
    figures = []
    for name, is_taught in {"preferences": True, "preferences-untaught": False}.items():
        usable = every["taught" if is_taught else "known"] > 0
        table, sets = every.filter(usable), rows["set"].filter(usable)
        held_out = np.zeros(table.height)
        for fold in (table["fold"] == one for one in range(FOLDS)):
            network = fit(table.filter(~fold), table["wanted"].filter(~fold), is_taught)
            held_out[fold.to_numpy()] = network(tensor(table.filter(fold))).detach()
        english = Network.named(name)(
            {one: table[one].to_numpy() for one in OF_PAIRS}, table.height
        )
        for one in SETS:
            chosen, wanted = (sets == one).to_numpy(), table["wanted"].to_numpy()
            ours, theirs = (spearman(odds[chosen], wanted[chosen]) for odds in (held_out, english))
            figures.append({"weights": name, "set": one, "German": ours, "English": theirs})
        saved = fit(table, table["wanted"], is_taught).saved()
        saved["captions"] = saved["text"]  # The bundled model has none to fit them on.
        fitted_on = [f"benchmarks/labels/{one}" for one in SETS]
        save_fitted(f"{name}-de", saved, tuner="benchmarks/tune_german.py", sets=fitted_on)
    show("Spearman, cross-validated by predicate, beside the English weights", figures)


if __name__ == "__main__":
    main()
