"""Profiles: do the collocations that a dictionary would list come first? ``tune`` fits salience."""

from itertools import product

import numpy as np
from common import labels, main, show

import groundlex
from groundlex._profiles.slots import SORTS
from groundlex._weights import save_fitted

SEEN, FIRST = 5, 20


def collocations(name, lang="en"):
    """Yield each query, with all its collocates and those that the corpus has often enough."""
    model = groundlex.load(lang=lang)
    for word, pos, relation, role, collocates in labels(name).iter_rows():
        pairs = [(word, one) if role == "dependent" else (one, word) for one in collocates.split()]
        rows = model.score(
            input=[(f"{{{a}}}", f"{{{b}}}") for a, b in pairs], relation=relation, method="count"
        )
        seen = {row[f"{role}_lemma"] for row in rows if (row["count"] or 0) >= SEEN}
        yield (f"{{{word}}}", relation), pos, role, seen, len(pairs)


def found(model, queries, top, sort="salience"):
    hits = [
        seen & set(model.prefs(*query, pos=pos, top=top, sort=sort).frame.filter(role=role)["word"])
        for query, pos, role, seen, _ in queries
    ]
    return sum(map(len, hits)) / sum(len(seen) for *_, seen, _ in queries)


def tune():
    model, queries = groundlex.load(), list(collocations("collocations-tune"))

    def merit(weights):
        save_fitted("salience", weights, tuner="benchmarks/profiles.py", sets=["collocations-tune"])
        return np.mean([found(model, queries, top) for top in (10, FIRST)])

    grid = product((0.1, 0.2, 0.3, 0.4, 0.5), (0.7, 0.85, 1.0))
    best = max(({"information": one, "damping": other} for one, other in grid), key=merit)
    print(best, merit(best))


def ranking():
    rows = []
    for name, lang in (("collocations-report", "en"), ("german-collocations-report", "de")):
        model, queries = groundlex.load(lang=lang), list(collocations(name, lang))
        row = {"set": name, "written": sum(query[-1] for query in queries)}
        row["in the corpus"] = sum(len(query[-2]) for query in queries)
        rows.append(row | {sort: found(model, queries, FIRST, sort) for sort in SORTS})
    show(f"The share of the collocations seen {SEEN} times that are among the first {FIRST}", rows)


if __name__ == "__main__":
    main(tune, ranking)
