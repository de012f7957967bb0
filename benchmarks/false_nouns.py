"""The test in which a verb's true object must score above a false one."""

import numpy as np
import polars as pl

NEAR = 15  # Places in the order of frequency.


def with_false_nouns(held, source):
    """Give each pair a noun about as common in the source, and never this verb's object there."""
    totals = source.group_by("dependent").agg(pl.col("count").sum())
    # Nouns that are equally common must not be neighbours by their spelling.
    totals = totals.sort("dependent").sample(fraction=1, shuffle=True, seed=0)
    ranked = totals.sort("count", maintain_order=True)["dependent"].to_list()
    place = {noun: at for at, noun in enumerate(ranked)}
    attested, rng, triples = (
        set(source.select("head", "dependent").rows()),
        np.random.default_rng(0),
        [],
    )
    for verb, noun in held.select("head", "dependent").rows():
        near = ranked[max(0, place[noun] - NEAR) : place[noun] + NEAR + 1]
        if false := [other for other in near if (verb, other) not in attested]:
            triples.append({"head": verb, "true": noun, "false": str(rng.choice(false))})
    return pl.DataFrame(triples)


def scores(judge, triples, **options):
    return [
        judge.score(input=triples.select("head", dependent=name), **options).frame["score"]
        for name in ("true", "false")
    ]


def told_apart(judge, triples, **options):
    """Return how often the true noun scores above the false one. A tie counts half.

    So does a triple that lacks a score, as if it were guessed.
    """
    true, false = scores(judge, triples, **options)
    return ((true > false) + (true == false) / 2).fill_null(0.5).mean()
