import numpy as np
import polars as pl
import pytest
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cosine, pdist, squareform

import groundlex
from groundlex._compose.filters import dispersion, largest_cluster, resting_threshold
from groundlex._images.embedding import picture_vectors
from groundlex._vectors.vectors import Vectors

WORDS = ["sunflower", "sun", "flower", "doorbell", "door", "bell", "hogwash", "hog", "wash"]
RNG = np.random.default_rng(0)
TEXT = Vectors.of(pl.Series(WORDS), RNG.normal(size=(9, 8)).astype(np.float32), {})
SPREAD = {"sunflower": 0.1, "sun": 2, "flower": 0.1, "doorbell": 3, "door": 3, "bell": 0.2}
PICTURES = {
    word: (RNG.normal(size=8) + spread * RNG.normal(size=(6, 8))).astype(np.float32)
    for word, spread in SPREAD.items()
}
VISUAL = picture_vectors(
    pl.DataFrame({"word": np.repeat(list(PICTURES), 6), "file": "x.png"}),
    np.concatenate(list(PICTURES.values())),
    {"signal": "visual"},
)


@pytest.mark.parametrize(
    ("lang", "expression", "modifier", "head"),
    [
        ("en", "Butterflies", "butter", "fly"),
        ("en", "couch potatoes", "couch", "potato"),
        ("en", "ice-cream", "ice", "cream"),
        ("en", "battleship", "battle", "ship"),
        ("en", "gave up", "up", "give"),
        ("en", "craftsman", "craft", "man"),
        ("de", "Feuerwerk", "Feuer", "Werk"),
        ("de", "Hühnerei", "Huhn", "Ei"),
        ("de", "Arbeitsamt", "Arbeit", "Amt"),
        ("de", "Schulhof", "Schule", "Hof"),
        ("de", "Sonnenblumen", "Sonne", "Blume"),
        ("de", "anstrahlen", "an", "strahlen"),
        ("de", "herunterladen", "herunter", "laden"),
        ("de", "Waschmaschine", "waschen", "Maschine"),
    ],
)
def test_the_parts_are_found_and_scored(bundled, lang, expression, modifier, head):
    found = bundled.compose(expression, lang=lang)
    assert (found.modifier, found.head) == (modifier, head)
    assert 0 < found.head_score < 1


@pytest.mark.parametrize(
    ("lang", "clear", "opaque"),
    [
        ("en", "sunlight", "hogwash"),
        ("en", "apple juice", "couch potato"),
        ("de", "Apfelsaft", "Löwenzahn"),
        ("de", "aufessen", "aufhören"),
    ],
)
def test_transparent_expressions_score_above_opaque_ones(bundled, lang, clear, opaque):
    assert (
        bundled.compose(clear, lang=lang).head_score > bundled.compose(opaque, lang=lang).head_score
    )


def test_what_cannot_be_known_has_a_reason(bundled):
    rows = bundled.compose(
        input=[{"expression": text} for text in ("xqzzy", "xqzzy qzzyx", None)]
    ).frame
    assert rows["score"].null_count() == 3
    assert [
        word in reason
        for word, reason in zip(
            ("parts", "not known words", "missing"), rows["reason"], strict=True
        )
    ] == [True] * 3


def test_the_users_parts_are_used_and_not_repeated(bundled):
    frame = bundled.compose(
        input=[{"expression": "seashore", "modifier": "seas", "head": "hog"}]
    ).frame
    assert not any(name.startswith("groundlex_") for name in frame.columns)
    assert frame["head_score"][0] < bundled.compose("seashore").head_score


@pytest.mark.parametrize("method", ["blend", "text", "visual", "mid", "late"])
def test_a_row_scores_the_same_alone(bundled, method):
    options = {
        "method": method,
        "text_vectors": TEXT,
        "image_vectors": VISUAL,
        "filter": "dispersion",
    }
    together = bundled.compose(WORDS[::3], **options).frame["head_score"].to_list()
    assert together == pytest.approx(
        [bundled.compose(word, **options).head_score for word in WORDS[::3]], abs=2e-6
    )


def test_the_papers_methods_are_cosines(bundled, capsys):
    def fused(word):
        halves = TEXT[word], PICTURES[word].mean(axis=0)
        return np.concatenate([half / np.linalg.norm(half) for half in halves])

    def head(method, word="sunflower"):
        return bundled.compose(word, method=method, text_vectors=TEXT, image_vectors=VISUAL)

    assert head("text").head_score == pytest.approx(
        1 - cosine(TEXT["sunflower"], TEXT["flower"]), abs=1e-5
    )
    assert head("visual").head_score == pytest.approx(
        1 - cosine(VISUAL["sunflower"], VISUAL["flower"]), abs=1e-5
    )
    assert head("mid").head_score == pytest.approx(
        1 - cosine(fused("sunflower"), fused("flower")), abs=1e-5
    )
    assert head("mid").signals == ["text", "visual"]
    assert (head("mid", "hogwash").head_score, head("mid", "hogwash").signals) == (
        head("text", "hogwash").head_score,
        ["text"],
    )
    assert "no pictures: hogwash, hog, wash" in capsys.readouterr().err


def test_filters_keep_alike_pictures_and_imageable_words(bundled):
    def used(**options):
        rows = bundled.compose(
            ["sunflower", "doorbell"], method="visual", image_vectors=VISUAL, **options
        ).frame
        return rows["head_score"].is_not_null().to_list()

    norms = pl.DataFrame({"Word": list(SPREAD), "AbstConc": 5, "IMG": [1, 2, 3, 9, 8, 7]})
    assert used(filter="dispersion") == [True, False]
    assert used(filter="dispersion", threshold=2) == [True, True]
    assert used(filter="imageability", norms=norms) == [False, True]
    assert used(filter=["imageability", "dispersion", "clustering"], norms=norms) == [False, False]
    with pytest.raises(groundlex.GroundlexError, match="--norms"):
        used(filter="imageability")


def test_dispersion_is_the_mean_cosine_distance():
    assert dispersion(PICTURES["sun"]) == pytest.approx(pdist(PICTURES["sun"], "cosine").mean())
    assert np.isnan(dispersion(PICTURES["sun"][:1]))


@pytest.mark.parametrize("seed", range(8))
def test_components_are_the_connected_ones(seed):
    rng = np.random.default_rng(seed)
    pictures = rng.normal(size=(4, 20))[rng.integers(4, size=12)] + 0.3 * rng.normal(size=(12, 20))
    similarity = 1 - pdist(pictures, "cosine")
    threshold = resting_threshold(similarity)
    assert threshold == pytest.approx(
        (similarity[similarity >= threshold].mean() + similarity[similarity < threshold].mean()) / 2
    )
    labels = connected_components(squareform(similarity >= threshold))[1]
    kept = largest_cluster(pictures, "components")
    assert kept.sum() == np.bincount(labels).max()
    assert len(set(labels[kept])) == 1


def test_clustering_drops_planted_pictures():
    pictures = np.vstack(
        [
            np.tile(RNG.normal(size=30), (8, 1)) + 0.4 * RNG.normal(size=(8, 30)),
            RNG.normal(size=(4, 30)),
        ]
    )
    assert largest_cluster(pictures, "clustering").tolist() == [True] * 8 + [False] * 4
