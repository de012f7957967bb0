"""The experiments of Shutova, Tandon and de Melo (2015), on the BNC's counts and on our corpus.

With GROUNDLEX_FIGURES set to a folder, Figure 6 is drawn there.
"""

import os
from functools import cache
from itertools import product
from pathlib import Path

import baselines
import numpy as np
import polars as pl
from common import CAPTIONS, DATA, gold, main, show, with_classes

import groundlex
from groundlex._evaluation.agreement import grouped_bars
from groundlex._evaluation.statistics import pearson, spearman, with_median
from groundlex._languages.registry import language_of
from groundlex._model.info import verb_class_shares
from groundlex._preferences.pair_reading import read_pairs
from groundlex._preferences.pairs import Pairs
from groundlex._relations.relation import COOCCURRENCE, OBJ
from groundlex._tables.figures import new_figure
from groundlex._tables.norms import Norms

SETS = {kind: gold(f"preferences/keller-lapata-verb-object-{kind}") for kind in ("seen", "unseen")}

# The paper's r and ρ on seen pairs, then on unseen ones.
TABLE_1 = {
    ("vsp", None): ".180 .126 .118 .132",
    ("isp", 0.1): ".279 .532 .220 .371",
    ("isp", 0.2): ".349 .556 .278 .411",
    ("isp", 0.3): ".385 .558 .305 .423",
    ("isp", 0.4): ".410 .571 .320 .428",
    ("isp", 0.5): ".448 .579 .329 .430",
    ("isp", 0.6): ".461 .591 .330 .431",
    ("isp", 0.7): ".523 .713 .335 .431",
    ("isp", 0.8): ".540 .728 .339 .430",
    ("isp", 0.9): ".548 .699 .342 .429",
    ("isp", "predicate"): ".476 .597 .391 .551",
    ("lsp", None): ".512 .688 .412 .559",
    ("blend", None): "",
}
TABLE_2 = {
    baselines.rooth: ".455 .487 .479 .520",
    baselines.pado: ".484 .490 .398 .430",
    baselines.lda: ".520 .548 .564 .605",
}


@cache
def pictures():
    return groundlex.count(tags=DATA / "tags", captions=CAPTIONS)


@cache
def models():
    bnc = groundlex.train(counts=[DATA / "counts/bnc-verb-noun.tsv.xz", pictures()])
    return {"BNC counts": bnc, "our corpus": groundlex.load()}


def with_papers_tags():
    """Return the bundled model, with its tags read by the paper's own objective."""
    model = groundlex.Model.load(groundlex.load().folder.path)
    known, counted = (
        model.preferences,
        groundlex.count(tags=DATA / "tags", sense_method="paper").pairs_by_pos,
    )
    rows = counted.with_columns(text=0, pictures="count", users=0, users_pictures=0)
    known._pairs[COOCCURRENCE] = Pairs.numbered(rows, COOCCURRENCE, known.vocabulary)
    return model


def correlations(score):
    pairs = [(with_median(score(table)), table["rating"].to_numpy()) for table in SETS.values()]
    return " ".join(
        f"{measure(*pair):.3f}".replace("0.", ".")
        for pair in pairs
        for measure in (pearson, spearman)
    )


def choice_of_classes():
    """`isp` on each relation of each tuning set, for two seeds. Large sets count for more."""
    names = [
        f"keller-lapata-{kind}-noun-{seen}"
        for kind in ("adjective", "noun")
        for seen in ("seen", "unseen")
    ]
    tables = [
        one
        for name in ("sp10k-dev", "pado", *names)
        for one in gold(f"preferences/{name}").partition_by("relation")
    ]
    rows = []
    for features, classes in product(("text", "contexts"), (100, 200, 300, 400)):
        found = []
        for seed in range(2):
            model = with_classes(classes, features, seed)
            scores = [
                with_median(model.score(input=one, method="isp").frame["score"].to_numpy())
                for one in tables
            ]
            rhos = [
                spearman(ours, one["rating"].to_numpy())
                for ours, one in zip(scores, tables, strict=True)
            ]
            sizes = model.classes().frame["members"].list.len()
            found.append(
                [
                    np.average(rhos, weights=np.sqrt([*map(len, tables)])),
                    (sizes == 1).sum(),
                    sizes.max(),
                ]
            )
        rows.append(
            {"features": features, "classes": classes}
            | dict(zip(("ρ", "of one noun", "largest"), np.mean(found, axis=0), strict=True))
        )
    show("Noun classes", rows)


def table_1():
    rows, columns = [], models() | {"the paper's tag senses": with_papers_tags()}
    for (method, weight), paper in TABLE_1.items():
        row = {"model": f"{method} {weight or ''}", "paper": paper}
        for name, model in columns.items():
            options = {"method": method, "weight": weight}
            row[name] = correlations(
                lambda table, m=model, o=options: (
                    m.score(input=table, **o).frame["score"].to_numpy()
                )
            )
        rows.append(row)
    show("Table 1: r and ρ on seen pairs, then on unseen ones", rows)


def gap():
    """What `isp` loses to each cause: the pairs without a class, and the ties in last place."""
    rows = []
    for (kind, table), (name, model) in product(SETS.items(), models().items()):
        found = model.score(input=table, method="isp").frame
        score, rating = found["score"].to_numpy(), table["rating"].to_numpy()
        ranked = score > -1
        rows.append(
            {
                "pairs": kind,
                "model": name,
                "ρ": spearman(with_median(score), rating),
                "with 0 for last": spearman(with_median(np.where(score == -1, 0, score)), rating),
                "attested": (found["count"].fill_null(0) > 0).mean(),
                "no score": np.isnan(score).mean(),
                "last": (score == -1).mean(),
                "ρ of the others": spearman(score[ranked], rating[ranked]),
            }
        )
    show("isp on Keller and Lapata's verbs and objects", rows)


def table_2():
    def scorer(model, baseline):
        pairs = model.pairs(OBJ)
        score = baseline(pairs.matrix(pairs.text))

        def scores(table):
            read = read_pairs(model, table["head"], table["dependent"], table["relation"])
            verbs, nouns = read.head.numbers, read.dependent.numbers
            return np.where((verbs >= 0) & (nouns >= 0), score(verbs, nouns), np.nan)

        return scores

    rows = [
        {"model": baseline.__name__, "paper": paper}
        | {
            name: correlations(scorer(model.preferences, baseline))
            for name, model in models().items()
        }
        for baseline, paper in TABLE_2.items()
    ]
    show("Table 2: the baselines (its other rows are in Table 1)", rows)


def figures_1_to_5():
    def classes(title, model, nouns):
        print(f"\n{title}")
        for members in model.classes().frame["members"]:
            if set(members) & set(nouns.split()):
                print("  " + " ".join(members[:14]))

    classes(
        "Figure 2: classes from visual features",
        groundlex.train(counts=pictures(), class_features="visual"),
        "plane guitar beach",
    )
    listings = {
        "Figure 3": ("cut", 3, [("lsp", None), ("isp", "predicate"), ("vsp", None)]),
        "Figure 4": ("kill", 5, [("lsp", None), ("vsp", None)]),
        "Figure 5": ("drink", 5, [("isp", "predicate")]),
    }
    for name, model in models().items():
        classes(f"Figure 1, {name}: classes from text", model, "anxiety officer article")
        for figure, (verb, top, methods) in listings.items():
            for method, weight in methods:
                print(f"{figure}, {name}: {verb}, {method}")
                for row in model.prefs(verb, "obj", method=method, weight=weight, top=top):
                    print(f"  {row['score']:.3f} {' '.join(row['members'][:8])}")


def sources():
    ours = models()["our corpus"].preferences.vocabulary.frame
    bnc = models()["BNC counts"].preferences.vocabulary.frame
    return {
        "BNC counts": (bnc, "text"),
        **{name: (ours, name) for name in ("text", "captions", "tags")},
    }


def concreteness():
    norms, rows = (
        Norms(DATA / "norms/mrc.csv"),
        [
            {"source": "paper, text", "n": 433.1, "v": 363.4},
            {"source": "paper, Flickr", "n": 506.4, "v": 498.1},
        ],
    )
    for name, (words, source) in sources().items():
        rated = words.with_columns(rating=100 * norms.numbers(words["word"], "CONC")).drop_nulls(
            "rating"
        )
        rated = rated.filter(pl.col("word") != "be")
        means = rated.group_by("pos").agg(
            (pl.col("rating") * pl.col(source)).sum() / pl.col(source).sum()
        )
        rows.append({"source": name} | {pos: mean for pos, mean in means.rows() if pos in "nv"})
    show("Mean MRC concreteness of nouns and verbs", rows)


def figure_6():
    shares = pl.concat(
        verb_class_shares(*source, language_of("en")).with_columns(method=pl.lit(name))
        for name, source in sources().items()
    )
    show("Figure 6: verbs by WordNet's top-level classes", shares.pivot("method", index="field"))
    if folder := os.environ.get("GROUNDLEX_FIGURES"):
        with new_figure() as figure:
            figure.set_size_inches(10, 3.6)
            grouped_bars(axes := figure.subplots(), shares, "field", "share")
            axes.legend(frameon=False)
            figure.savefig(Path(folder) / "verb-classes.png", dpi=100)


if __name__ == "__main__":
    main(choice_of_classes, table_1, gap, table_2, figures_1_to_5, concreteness, figure_6)
