"""Fit the weights of the `context` objective: for parts of speech on CommonGen's word lists, and
among a noun's senses on our own tag sets.

Each list's parts of speech are one outcome of a conditional random field, whose score is the
objective itself. The fit on one half of the lists is also tried on the other half.
"""

from itertools import combinations, product
from typing import NamedTuple

import numpy as np
import polars as pl
from common import gold, tag_sets
from scipy.optimize import minimize

from groundlex._lexicon.wordnet import lexicon
from groundlex._tags.objectives import CHOSEN, Context, sense_features
from groundlex._tags.readings import normalised
from groundlex._tags.readings import readings as entries_of
from groundlex._tags.tables import bundled_tables
from groundlex._weights import save_fitted

SET = "senses/commongen-train"
OF_WORDS = ["text", "captions", "not_noun"]
OF_PAIRS = ["pair_text", "pair_captions", "no_verb", "two_verbs"]
NAMES = OF_WORDS + OF_PAIRS


class Outcomes(NamedTuple):
    """A row for each way of reading each list."""

    features: np.ndarray
    lists: np.ndarray
    right: np.ndarray
    verbs: np.ndarray
    """How many verbs it reads rightly, how many it reads, and how many the list has."""

    def where(self, rows):
        return Outcomes(*(column[rows] for column in self))


def readings(tag):
    """Return the tag's entry as a noun and as a verb, where it has one."""
    return {pos: lexicon().index(pos)[tag] for pos in "nv" if tag in lexicon().index(pos)}


class Evidence:
    def __init__(self, tags):
        tables = bundled_tables()
        entries = sorted({entry for tag in tags for entry in readings(tag).values()})
        forms = lexicon().entries["lemma"][entries]
        bare = pl.DataFrame({"entry": entries, "form": forms, "inflected": False})
        features = Context(tables).features(bare.cast({"entry": pl.UInt32}))
        self.of_word = dict(zip(entries, features.select(OF_WORDS).to_numpy(), strict=True))
        pairs = tables.affinities().filter(
            pl.col("one").is_in(entries), pl.col("two").is_in(entries)
        )
        self.affinities = {(one, two): values for one, two, *values in pairs.rows()}

    def features(self, choice):
        """``choice`` has a part of speech and an entry for each tag."""
        of_words = sum((self.of_word[entry] for _, entry in choice), np.zeros(len(OF_WORDS)))
        of_pairs = np.zeros(len(OF_PAIRS))
        fading = 0.5 ** abs(len(choice) - 3)
        for (pos, entry), (other_pos, other) in combinations(choice, 2):
            affinities = self.affinities.get((entry, other), (0, 0))
            kinds = [fading * (pos + other_pos == kind) for kind in ("nn", "vv")]
            of_pairs += np.array([*affinities, *kinds]) / (len(choice) - 1)
        return np.concatenate([of_words, of_pairs])


def all_outcomes():
    lists = [(tags.split(), pos.split()) for tags, pos in gold(SET).rows()]
    evidence = Evidence({tag for tags, _ in lists for tag in tags})
    rows = []
    for number, (tags, truth) in enumerate(lists):
        known = [(tag, pos) for tag, pos in zip(tags, truth, strict=True) if pos in readings(tag)]
        wanted = [pos for _, pos in known]
        for choice in product(*(readings(tag).items() for tag, _ in known)):
            read = [pos for pos, _ in choice]
            hits = sum(pair == ("v", "v") for pair in zip(read, wanted, strict=True))
            verbs = [hits, read.count("v"), truth.count("v")]
            rows.append((evidence.features(choice), number, read == wanted, verbs))
    return Outcomes(*map(np.array, zip(*rows, strict=True)))


def limits(name):
    """Evidence for a reading must never count against it."""
    if name in CHOSEN:
        return CHOSEN[name], CHOSEN[name]
    return (None, 0) if name == "two_verbs" else (0, None)


def fit(outcomes):
    x, lists, right, _ = outcomes

    def loss(weights):
        score = np.exp(x @ weights)
        chance = score / np.bincount(lists, score)[lists]
        return -np.log(chance[right]).sum() + weights @ weights, (chance - right) @ x + 2 * weights

    return minimize(loss, np.zeros(len(NAMES)), jac=True, bounds=list(map(limits, NAMES))).x


def verb_f1(weights, outcomes):
    scored = pl.DataFrame({"list": outcomes.lists, "score": outcomes.features @ weights})
    best = scored.with_row_index().sort("score").unique("list", keep="last")["index"]
    hits, found, wanted = outcomes.verbs[best].sum(axis=0)
    return 2 * hits / (found + wanted)


def sense_choices():
    """Return a row for each noun sense of each labelled tag, as ``fit`` takes them."""
    net, goal, rows = lexicon(), Context(bundled_tables(), CHOSEN | {"scene": 1.0}), []
    sets = [*tag_sets("tags-tune"), *tag_sets("ambiguous-tags-tune")]
    for number, (tags, place, right) in enumerate(sets):
        forms = pl.select(normalised(pl.lit(pl.Series(tags)))).to_series()
        found = entries_of(forms)
        own = found.filter(place=place)["entry"].to_numpy().astype(np.int64)
        _, senses = net.senses.places(own[(net.entries["pos"][own] == "n").to_numpy()])
        synsets = net.senses.values[senses]
        scenes = goal.scenes(forms, found, synsets)
        others = scenes.tags[np.setdiff1d(found["place"], [place])].sum(axis=0)
        scene = (
            scenes.senses[scenes.row] @ others / (np.linalg.norm(others) + 1e-3) * (scenes.row >= 0)
        )
        is_right = net.synsets["name"][synsets].is_in(right)
        if is_right.any():
            rows.append(
                pl.DataFrame(sense_features(senses) | {"scene": scene}).with_columns(
                    item=number, right=is_right
                )
            )
    return pl.concat(rows)


def fit_senses():
    rows = sense_choices()
    names = rows.columns[:-2]
    x, item, right = (
        rows.select(names).cast(pl.Float64).to_numpy(),
        rows["item"].to_numpy(),
        rows["right"].to_numpy(),
    )

    def loss(weights):
        score = np.exp(x @ weights)
        every, any_right = np.bincount(item, score)[item], np.bincount(item, score * right)[item]
        each = 1 / np.bincount(item)[item]
        slope = (score / every - score * right / any_right) @ x
        return each @ np.log(every / any_right) + 0.02 * weights @ weights, slope + 0.04 * weights

    found = minimize(loss, np.zeros(len(names)), jac=True, bounds=list(map(limits, names))).x
    return zip(names, found.round(2).tolist(), strict=True)


def main():
    outcomes = all_outcomes()
    even = outcomes.lists % 2 == 0
    held_out = verb_f1(fit(outcomes.where(even)), outcomes.where(~even))
    print(f"Verb F1 on the half that was held out: {held_out:.3f}")
    every = [*zip(NAMES, fit(outcomes).round(2).tolist(), strict=True), *fit_senses()]
    weights = {name: weight for name, weight in every if name not in CHOSEN}
    save_fitted(
        "senses",
        weights,
        tuner="benchmarks/tune_senses.py",
        sets=[SET, "benchmarks/labels/tags-tune", "benchmarks/labels/ambiguous-tags-tune"],
    )


if __name__ == "__main__":
    main()
