"""``match``: balance on human norms, the share of usable items, and speed."""

import time

import numpy as np
import polars as pl
from common import DATA, labels, main, show

import groundlex
from groundlex._relations.relation import OBJ


def verbs(model, first, last, size, seed=0):
    """Draw from the verbs that most often have an object."""
    known = model.preferences
    ranked = np.argsort(-known.pairs(OBJ).totals().as_predicate, kind="stable")[first:last]
    return known.vocabulary.lemmas(np.random.default_rng(seed).permutation(ranked)[:size]).to_list()


def concreteness():
    """No norms are given to ``match``, and nothing was fitted on them."""
    model, rows = groundlex.load(), []
    for conditions in (2, 3):
        for on in ("frequency,length", "frequency,length,concreteness"):
            for name, some in (
                ("commonest", verbs(model, 0, 100, 100)),
                ("of 1,000", verbs(model, 0, 1000, 100)),
            ):
                made = model.match(some, conditions=conditions, on=on)
                trials = made.lists.frame.select("condition", "noun")
                summary = model.balance(
                    trials, norms=DATA / "norms/brysbaert.txt", on="Conc.M,frequency,length"
                ).summary
                row = {
                    "conditions": conditions,
                    "on": on,
                    "verbs": name,
                    "items": made.frame["plausible"].count(),
                }
                row |= {"rated": summary["nouns"][0] / trials.height}
                rows.append(
                    row | dict(summary.select("property", "standardised_difference").rows())
                )
    show("The largest standardised difference between two conditions, on 100 verbs", rows)


def usable():
    """Judgements are model-labelled. A missing item, or one that has changed, is unusable."""
    rows = []
    for lang in ("en", "de"):
        judged = labels("stimuli-report").filter(lang=lang)
        made = groundlex.load(lang=lang).match(judged["verb"].to_list(), conditions=3).frame
        same = pl.select(
            pl.all_horizontal(
                made[name].eq_missing(judged[name])
                for name in ("plausible", "unlikely", "impossible")
            )
        ).to_series()
        rows.append(
            {
                "lang": lang,
                "verbs": judged.height,
                "items": made["plausible"].count(),
                "as judged": same.sum(),
                "usable": (same & judged["usable"].eq(1)).sum(),
            }
        )
    show("Items in three conditions", rows)


def speed():
    model, rows = groundlex.load(), []
    for conditions in (2, 3):
        for size in (100, 1000):
            times = []
            for seed in range(4):
                some, start = verbs(model, 0, 2000, size, seed), time.perf_counter()
                made = model.match(some, conditions=conditions)
                times.append(time.perf_counter() - start)
            rows.append(
                {
                    "conditions": conditions,
                    "verbs": size,
                    "items": made.frame["plausible"].count(),
                    "seconds": np.median(times),
                }
            )
    show("match, warm", rows)


if __name__ == "__main__":
    main(concreteness, usable, speed)
