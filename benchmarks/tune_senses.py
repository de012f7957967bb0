"""Fit the weights of the `context` objective on CommonGen's word lists, and print them.

Each list's parts of speech are one outcome of a conditional random field, whose score is the
objective itself. The fit on one half of the lists is also tried on the other half.
"""

from itertools import combinations, product

import numpy as np
import polars as pl
from common import gold
from scipy.optimize import minimize

from groundlex._lexicon.wordnet import lexicon
from groundlex._tags.objectives import WEIGHTS, Context
from groundlex._tags.tables import bundled_tables

NAMES = list(WEIGHTS)
words, tables = lexicon(), bundled_tables()
lists = [(tags.split(), pos.split()) for tags, pos in gold("senses/commongen-train").rows()]
entries = sorted(
    {words.index(p)[w] for tags, _ in lists for w in tags for p in "nv" if w in words.index(p)}
)
readings = pl.DataFrame(
    {"entry": entries, "form": words.entries["lemma"][entries], "inflected": False}
)
own = Context(tables).features(readings.cast({"entry": pl.UInt32}))
own = {
    entry: np.array([row.get(name, 0) for name in NAMES])
    for entry, row in zip(entries, own.to_dicts(), strict=True)
}
pairs = tables.affinities().filter(pl.col("one").is_in(entries), pl.col("two").is_in(entries))
affinity = {(one, two): values for one, two, *values in pairs.rows()}

features, owners, right, verbs = [], [], [], []
for number, (tags, truth) in enumerate(lists):
    known = [(w, t) for w, t in zip(tags, truth, strict=True) if w in words.index(t)]
    for choice in product(*([p for p in "nv" if w in words.index(p)] for w, _ in known)):
        chosen = [(words.index(p)[w], p) for p, (w, _) in zip(choice, known, strict=True)]
        fading = 0.5 ** abs(len(chosen) - 3)
        total = sum((own[entry] for entry, _ in chosen), np.zeros(len(NAMES)))
        for (a, p), (b, q) in combinations(chosen, 2):
            total[-4:] += np.array(
                [*affinity.get((a, b), (0, 0)), fading * (p + q == "nn"), fading * (p + q == "vv")]
            ) / (len(chosen) - 1)
        features.append(total)
        owners.append(number)
        right.append(all(p == t for p, (_, t) in zip(choice, known, strict=True)))
        verbs.append(
            [
                sum(p == t == "v" for p, (_, t) in zip(choice, known, strict=True)),
                choice.count("v"),
                truth.count("v"),
            ]
        )
features, owners, right, verbs = map(np.array, (features, owners, right, verbs))


def fit(rows):
    x, owner, truth = features[rows], owners[rows], right[rows]

    def loss(weights):
        score = np.exp(x @ weights)
        chance = score / np.bincount(owner, score)[owner]
        return -np.log(chance[truth]).sum() + weights @ weights, (chance - truth) @ x + 2 * weights

    # Evidence for a reading must never count against it.
    # Every list here has a verb, and few sets of photo tags do, so two biases are held back:
    # left free, they gain about .01 here and read "dog park beach" as parking.
    limits = {"not_noun": (None, -1), "no_verb": (-2, 0), "two_verbs": (None, 0)}
    signs = [limits.get(name, (0, None)) for name in NAMES]
    return minimize(loss, np.zeros(len(NAMES)), jac=True, bounds=signs).x


def verb_f1(weights, rows):
    frame = pl.DataFrame(
        {"list": owners[rows], "score": features[rows] @ weights, "at": np.flatnonzero(rows)}
    )
    hits, found, wanted = verbs[frame.sort("score").unique("list", keep="last")["at"]].sum(axis=0)
    return 2 * hits / (found + wanted)


print(
    f"Verb F1 on the half that was held out: {verb_f1(fit(owners % 2 == 0), owners % 2 == 1):.3f}"
)
print(dict(zip(NAMES, fit(owners >= 0).round(2).tolist(), strict=True)))
