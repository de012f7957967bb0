"""Fit the weights of paraphrase's `blend`, on MUNCH's tuning verbs and on our own metaphors."""

import numpy as np
import polars as pl
from common import gold, labels
from scipy.optimize import minimize

import groundlex
from groundlex._metaphor import paraphrasing, table
from groundlex._preferences.pair_table import PairTable
from groundlex._tables.header import Choices
from groundlex._weights import save_fitted

SETS = {
    "paraphrase/munch-dev": gold("paraphrase/munch-dev"),
    "benchmarks/labels/paraphrases-tune": labels("paraphrases-tune"),
}
FOLDS, DECAY = 4, 0.5
model = groundlex.load().preferences


def evidence():
    """Return each ``item``'s candidates, whether each is ``right``, and the features' names."""
    rows = pl.concat(one.with_columns(set=pl.lit(name)) for name, one in SETS.items())
    uses, _ = table.uses(model, PairTable.read(model, rows, table.COLUMNS, Choices(), None))
    frames = []
    for pos in "va":
        items = [
            row for row, use in enumerate(uses) if use and use.word in model.vocabulary.span(pos)
        ]
        found = paraphrasing.evidence(model, [uses[item] for item in items])
        names = [
            name for name in found.columns if name not in ("use", "lemma", "number", "say", "sure")
        ]
        of = pl.Series(items).gather(found["use"])
        frames.append(
            found.with_columns(
                item=of,
                set=rows["set"].gather(of),
                fold=np.array([uses[item].word % FOLDS for item in of]),
                right=rows["paraphrases"].str.split(";").gather(of).list.contains(found["lemma"]),
            )
        )
    return pl.concat(frames, how="diagonal_relaxed"), names


def fit(rows, names):
    """Return the weights under which the right candidates are likeliest, one and all."""
    rows = rows.filter(pl.col("right").any().over("item"))
    x, right = rows.select(names).cast(pl.Float64).to_numpy(), rows["right"].to_numpy()
    item = rows["item"].rank("dense").to_numpy() - 1
    each = right / np.bincount(item, right)[item]

    def loss(w):
        score = np.exp(x @ w)
        chance = score / np.bincount(item, score)[item]
        any_right = np.bincount(item, chance * right)
        slope = (2 * chance - each - chance * right / any_right[item]) @ x
        return -each @ np.log(chance) - np.log(
            any_right
        ).sum() + DECAY * w @ w, slope + 2 * DECAY * w

    bounds = [(paraphrasing.CHOSEN.get(name),) * 2 for name in names]
    return minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds).x


def main():
    for _ in range(2):  # The short lists depend on the weights.
        rows, names = evidence()
        every = zip(names, fit(rows, names).round(2).tolist(), strict=True)
        free = {name: weight for name, weight in every if name not in paraphrasing.CHOSEN}
        save_fitted("paraphrase", free, tuner="benchmarks/tune_paraphrase.py", sets=list(SETS))
    x = rows.select(names).cast(pl.Float64).to_numpy()
    merits = [x @ fit(rows.filter(pl.col("fold") != fold), names) for fold in range(FOLDS)]
    merit = pl.col("merit")
    ranked = rows.with_columns(merit=np.choose(rows["fold"], merits)).sort(-merit)
    ranked = ranked.filter(merit > merit.max().over("item") - paraphrasing.BEHIND)
    first = ranked.group_by("set", "item").agg(rank=pl.col("right").head(10).arg_true().first() + 1)
    for name, total in first.group_by("set").agg((1 / pl.col("rank")).sum()).sort("set").rows():
        print(f"{name}: MRR@10 {total / SETS[name].height:.3f}, cross-validated by word")


if __name__ == "__main__":
    main()
