import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import roc_auc_score
from support import write

import groundlex
from groundlex._evaluation import statistics
from groundlex._images.embedding import picture_vectors


@given(st.integers(0, 10**6))
def test_weighted_statistics_are_those_of_the_resample(seed):
    rng = np.random.default_rng(seed)
    x, y, weights = rng.integers(8, size=40), rng.normal(size=40), rng.integers(4, size=40)
    again = np.repeat(x, weights), np.repeat(y, weights)
    assert statistics.spearman(x, y) == pytest.approx(stats.spearmanr(x, y).statistic)
    assert statistics.weighted_spearman(x, y)(weights) == pytest.approx(
        stats.spearmanr(*again).statistic
    )
    assert statistics.pearson(x, y, weights) == pytest.approx(stats.pearsonr(*again).statistic)
    assert statistics.auc(x, y > 0)(weights) == pytest.approx(roc_auc_score(again[1] > 0, again[0]))


def test_the_interval_is_scipys_bootstrap():
    x, noise = np.random.default_rng(0).normal(size=(2, 150))
    peer = stats.bootstrap(
        (x, x + noise),
        lambda a, b, axis: stats.pearsonr(a, b, axis=axis).statistic,
        paired=True,
        method="percentile",
        rng=0,
    )
    ours = statistics.interval(lambda weights: statistics.pearson(x, x + noise, weights), 150)
    assert ours == pytest.approx(tuple(peer.confidence_interval), abs=0.015)


def test_partial_correlation_has_the_textbook_value():
    z, a, b = np.random.default_rng(0).normal(size=(3, 80))
    (_, xy, xz), (_, _, yz), _ = stats.spearmanr([z + a, z + b, z], axis=1).statistic
    assert statistics.partial_spearman(z + a, z + b, [z]) == pytest.approx(
        (xy - xz * yz) / np.sqrt((1 - xz**2) * (1 - yz**2))
    )


def test_steigers_z_is_standard_normal_when_neither_is_better():
    samples = np.random.default_rng(0).multivariate_normal(
        [0] * 3, [[1, 0.5, 0.5], [0.5, 1, 0.7], [0.5, 0.7, 1]], (2000, 100)
    )
    z, p = np.array(
        [
            statistics.steiger(*np.corrcoef(sample.T)[[0, 0, 1], [1, 2, 2]], 100)
            for sample in samples
        ]
    ).T
    assert z.std() == pytest.approx(1, abs=0.05)
    assert (p < 0.05).mean() == pytest.approx(0.05, abs=0.015)


def test_an_unknown_pair_takes_the_median(bundled):
    rows = [
        ("eat", "cake", 7),
        ("eat", "idea", 2),
        ("drink", "water", 6),
        ("drink", "chair", 1),
        ("read", "book", 5),
        ("read", "xqzzy", 0),
    ]
    gold = pl.DataFrame(rows, schema=["verb", "noun", "rating"], orient="row")
    scores = bundled.score(input=gold).frame["score"]
    first, second = groundlex.evaluate("preferences", gold, methods=["blend", "count"])
    assert first["coverage"] == pytest.approx(5 / 6)
    assert first["spearman"] == pytest.approx(
        stats.spearmanr(scores.fill_null(scores.median()), gold["rating"]).statistic
    )
    assert first["spearman_covered"] == pytest.approx(
        stats.spearmanr(scores[:5], gold["rating"][:5]).statistic
    )
    assert (second["against"], second["relation"]) == ("blend", "obj")


def test_paraphrase_measures(bundled):
    ranking = bundled.paraphrase("leak", "report").suggestions
    gold = [
        {
            "verb": "leak",
            "noun": "report",
            "paraphrases": f"{ranking[1]}; {ranking[3]};xqzzy",
            "metaphorical": 1,
        },
        {"verb": "xqzzy", "noun": "report", "paraphrases": "tell", "metaphorical": 0},
    ]
    (row,) = groundlex.evaluate("paraphrase", gold, methods="blend")
    assert (row["mrr"], row["map"], row["precision_at_1"], row["coverage"], row["auc"]) == (
        0.25,
        0.25,
        0,
        0.5,
        0.5,
    )
    assert row["map_all"] == pytest.approx(1 / 6)


def test_senses_and_similarity():
    (row,) = groundlex.evaluate(
        "senses", [{"tags": "girl eating cake xqzzy", "pos": "n v n v"}], methods="context"
    )
    assert (row["verb_f1"], row["coverage"]) == (pytest.approx(2 / 3), 0.75)
    (row,) = groundlex.evaluate(
        "similarity", [("cat", "kitten", 9), ("cat", "horse", 5), ("cat", "tariff", 1)]
    )
    assert row["spearman"] == pytest.approx(1)


def test_compose_joins_files_and_draws_the_papers_figures(tmp_path):
    words = [
        "sunlight",
        "hogwash",
        "doorbell",
        "butterfly",
        "teacup",
        "deadline",
        "raincoat",
        "ladybird",
        "toothbrush",
        "honeymoon",
    ]
    parts = groundlex.load().compose(words).frame
    files = [
        write(
            tmp_path / "heads.csv",
            "Compound;Mean head\n" + "".join(f"{word};{at},5\n" for at, word in enumerate(words)),
        ),
        write(
            tmp_path / "modifiers.tsv",
            "Compound\tMean modifier\n"
            + "".join(f"{word}\t{at}\n" for at, word in enumerate(words[::-1])),
        ),
    ]
    pictured = np.repeat(sorted({*words, *parts["head"], *parts["modifier"]}), 4)
    matrix = np.random.default_rng(0).normal(size=(len(pictured), 8)).astype(np.float32)
    vectors = picture_vectors(
        pl.DataFrame({"word": pictured, "file": "x.png"}), matrix, {"signal": "visual"}
    )
    columns = {"head_rating": "Mean head", "modifier_rating": "mean modifier"}
    results = groundlex.evaluate(
        "compose",
        files,
        columns=columns,
        image_vectors=vectors,
        methods=["blend", "text", "mid"],
        subsets=True,
        sweep=True,
    )
    parts = groundlex.load().compose(words, image_vectors=vectors).frame
    overall = {
        (row["rated"], row["method"]): row["spearman"] for row in results if row["subset"] == "all"
    }
    assert overall["head", "blend"] == pytest.approx(
        stats.spearmanr(parts["head_score"], range(10)).statistic
    )
    assert overall["modifier", "blend"] == pytest.approx(
        -stats.spearmanr(parts["modifier_score"], range(10)).statistic
    )
    assert {"ambiguity: several", "frequency: low", "compositionality: high"} <= set(
        results.frame["subset"]
    )
    sweep = results.summary.filter(rated="head")["spearman"]
    assert (sweep[0], sweep[-1]) == pytest.approx((overall["head", "text"], overall["head", "mid"]))
    assert len(results.plot(tmp_path / "figures.pdf").subfigs) == 4
