"""Fit the scorers of pairs and of events together on the tuning sets, and save them.

Usage: python benchmarks/tune_preferences.py [MODEL]
"""

import sys
import zlib

import numpy as np
import polars as pl
import torch
from common import gold, labels, show
from networks import Fitted, correlation, minimise, tensor

import groundlex
from groundlex._arrays import rows_by
from groundlex._evaluation.statistics import auc, ranks, spearman
from groundlex._events import company
from groundlex._events.arguments import Arguments
from groundlex._events.fit import Fits
from groundlex._events.parts import from_parts
from groundlex._events.scoring import SOFTNESS
from groundlex._preferences import blend, typical
from groundlex._preferences.network import CONSTANT
from groundlex._preferences.pair_reading import read_pairs
from groundlex._relations.relation import named
from groundlex._weights import save_fitted

# The say of each set. Ours, which are model-labelled, also give the scale, from 1 to 7.
PAIRS = {
    "preferences/sp10k-dev": 12,
    "preferences/pado": 1,
    "preferences/keller-lapata-adjective-noun-seen": 0.7,
    "preferences/keller-lapata-adjective-noun-unseen": 0.7,
    "preferences/keller-lapata-noun-noun-seen": 0.7,
    "preferences/keller-lapata-noun-noun-unseen": 0.7,
    "labels/pairs-tune": 3,
    "labels/common-verbs-tune": 1.3,
    "labels/phrases-tune": 0.5,
    "labels/near-misses-tune": 1,
}
EVENTS = {
    "events/dtfit-object-dev": 0.8,
    "events/dtfit-subject-dev": 0.2,
    "events/dtfit-instrument-dev": 0.3,
    "events/dtfit-location-dev": 0.6,
    "events/eventsadapt-dev": 0.6,
    "events/pep-3k-dev": 0.8,
    "events/twenty-questions-dev": 2,
    "labels/events-tune": 2,
}
SCALE = (0.02, 0.12, 0.32, 0.55, 0.78, 0.9, 0.97)  # 4 is "possible but odd".
OF_PAIRS = [name for names in blend.PARTS.values() for name in names if name != CONSTANT]
OF_COMPANY = "fit subject oblique text pictures teachers particular others_particular".split()
FROM_TEACHERS = (*blend.PARTS["teacher"], "teachers", "particular", "others_particular")
RISING = (
    "text",
    "captions",
    "latent",
    "teacher",
    "agreement",
    "field_lift",
    "pictures",
    "teachers",
)
HIDDEN, HIDDEN_FOR_COMPANY, DECAY, FOLDS = 4, 3, 0.02, 4


def rated(name):
    """Return a set's rows. ``wanted`` is the score that one of our own should have."""
    is_ours = name.startswith("labels/")
    rows = labels(name.removeprefix("labels/")) if is_ours else gold(name)
    if "plausible" in rows.columns:
        rows = rows.with_columns(rating=1.5 + 5 * pl.col("plausible"))
    if "kind" in rows.columns:  # People find both orders of these fine.
        rows = rows.filter(pl.col("kind") != "AAR")
    rating = pl.col("rating").cast(float)
    wanted = (
        pl.Series(np.interp(rows["rating"], range(1, 8), SCALE)) if is_ours else pl.lit(None, float)
    )
    return rows.with_columns(rating, set=pl.lit(name), wanted=wanted)


def pair_arguments(model, pairs, first_event):
    read = read_pairs(model, pairs["head"], pairs["dependent"], pairs["relation"])
    predicates, nouns = read.head.numbers.copy(), read.dependent.numbers.copy()
    for name, rows in read.rows.items():
        predicates[rows], nouns[rows] = named(name).oriented(predicates[rows], nouns[rows])
    zeros, numbers = np.zeros(pairs.height, int), first_event + np.arange(pairs.height)
    words = predicates, nouns, zeros, zeros - 1, pairs["dependent"], pairs["head"]
    return Arguments(numbers, zeros, read.relations, *words)


def as_arguments(model):
    """Return the rated items, and all their arguments. A pair is an event with one."""
    pairs, events = (
        pl.concat(map(rated, sets), how="diagonal_relaxed") for sets in (PAIRS, EVENTS)
    )
    of_pairs = pair_arguments(model, pairs, events.height)
    obliques = events["preposition"] + " " + events["oblique"]
    of_events = from_parts(model, events["verb"], events["subject"], events["object"], obliques)
    group = pl.when(pl.col("wanted").is_null()).then("relation").otherwise(pl.lit(""))
    items = [events.with_columns(group=pl.lit("")), pairs.with_columns(verb="head", group=group)]
    items = pl.concat(one.select("set", "group", "verb", "rating", "wanted") for one in items)
    return items, Arguments.joined([of_events, of_pairs])


def pair_features(model, arguments):
    table = {name: np.zeros(len(arguments), np.float32) for name in (*OF_PAIRS, "known", "taught")}
    for name, rows in rows_by(arguments.relation).items():
        relation = named(name)
        rows = rows[(arguments.verb[rows] >= 0) & (arguments.noun[rows] >= 0)]
        if relation.modelled and relation in model.relations and len(rows):
            pairs = arguments.verb[rows], arguments.noun[rows]
            found, taught = blend.features(
                model, relation, *pairs, model.pairs(relation).find(*pairs)
            )
            for feature, values in (found | {"known": 1, "taught": taught}).items():
                table[feature][rows] = values
    return pl.DataFrame(table)


class Tuning:
    def __init__(self, model):
        self.items, arguments = as_arguments(model)
        self.pairs, size = pair_features(model, arguments), len(arguments)
        self.event = torch.tensor(arguments.event)
        self.sizes = torch.bincount(self.event)
        usable = self.pairs.select(pl.col("known") * pl.col("taught")).to_series().to_numpy()
        self.usable = np.bincount(arguments.event, 1 - usable) == 0
        odds = np.where(usable > 0, self.pairs["teacher"].to_numpy(), np.nan)
        alone = Fits(odds, np.zeros(size), *np.zeros((2, size), bool))
        self.with_others, found = company.features(model, arguments, alone)
        self.company = pl.DataFrame({name: found[name] for name in OF_COMPANY if name in found})
        by_set = self.items.with_row_index().group_by("set", "group", maintain_order=True)
        self.groups = {key: rows["index"].to_numpy().astype(int) for key, rows in by_set}
        self.ratings, self.wanted = (self.items[name].to_numpy() for name in ("rating", "wanted"))

    def fit(self, train, *, without=()):
        """Return the networks of pairs and of company, and a function that scores all items."""
        torch.manual_seed(0)
        is_taught = "teacher" not in without
        of_pairs, of_company = (
            Fitted(table, [one for one in names if one not in without], hidden * is_taught, RISING)
            for table, names, hidden in (
                (self.pairs, [one for one in OF_PAIRS if one not in typical.FEATURES], HIDDEN),
                (self.company, self.company.columns, HIDDEN_FOR_COMPANY),
            )
        )
        pairs, others = tensor(self.pairs), tensor(self.company)
        with_others = torch.tensor(self.with_others)

        def scores():
            odds = of_pairs(pairs)
            table = torch.cat([odds[with_others, None], others[:, 1:]], 1)
            odds = odds.index_add(0, with_others, of_company(table))
            say = torch.zeros(len(self.sizes)).index_add(0, self.event, (-odds / SOFTNESS).exp())
            return -SOFTNESS * (say / self.sizes).log()

        parts = []
        for (name, _), rows in self.groups.items():
            say = (PAIRS | EVENTS)[name] * len(rows) / (self.items["set"] == name).sum()
            used = rows[(train & self.usable)[rows]]
            parts.append(
                (
                    say,
                    torch.tensor(used),
                    tensor(ranks(self.ratings[used])),
                    tensor(self.wanted[used]),
                )
            )

        def loss():
            found, total = scores(), 0
            for say, used, order, wanted in parts:
                if wanted.isnan().any():
                    total -= say * correlation(found[used].div(2).sigmoid(), order)
                else:
                    error = torch.nn.functional.binary_cross_entropy_with_logits
                    total += 2 * say * error(found[used], wanted)
            return total

        minimise(loss, [of_pairs, of_company], DECAY)
        return of_pairs, of_company, lambda: scores().detach().numpy()

    def cross_validated(self, **options):
        """Return each set's ρ, or AUC, on verbs that were held out. No score counts as middling."""
        folds = np.array([zlib.crc32(verb.encode()) % FOLDS for verb in self.items["verb"]])
        scores = np.choose(folds, [self.fit(folds != one, **options)[2]() for one in range(FOLDS)])
        figures = []
        for rows in self.groups.values():
            found, ratings, usable = scores[rows], self.ratings[rows], self.usable[rows]
            found = np.where(usable, found, np.median(found[usable]))
            if len(set(ratings)) == 2:
                figures.append(auc(found, ratings > ratings.min())(np.ones(len(rows))))
            else:
                figures.append(spearman(found, ratings))
        return figures


def main(path=None):
    tuning = Tuning(groundlex.load(path).preferences)
    ways = {"": (), "-untaught": FROM_TEACHERS}
    figures = {f"blend{end}": tuning.cross_validated(without=names) for end, names in ways.items()}
    show("Cross-validated by verb", pl.DataFrame({"set": map(" ".join, tuning.groups)} | figures))
    sets = [name.replace("labels/", "benchmarks/labels/") for name in PAIRS | EVENTS]
    for end, names in ways.items():
        networks = tuning.fit(np.ones(tuning.items.height, bool), without=names)
        for name, network in zip(("preferences", "events"), networks, strict=False):
            save_fitted(
                name + end, network.saved(), tuner="benchmarks/tune_preferences.py", sets=sets
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
