"""The experiment of Köper and Schulte im Walde (2017) on LADEC and icons, and on photographs.

With GROUNDLEX_FIGURES set to a folder, the paper's figures are drawn there.
"""

import os
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from common import DATA, GOLD, gold, icons, main, pictures, show

import groundlex
from groundlex._arrays import unit
from groundlex._compose.filters import Filtered, largest_cluster
from groundlex._encoders.runtime import DEFAULT_ENCODER
from groundlex._evaluation.agreement import agreement
from groundlex._evaluation.statistics import spearman, with_median
from groundlex._images.embedding import picture_vectors
from groundlex._languages.registry import language_of
from groundlex._tables.norms import Norms
from groundlex._vectors.reading import bundled_vectors

model = groundlex.load()
PICTURED = gold("compositionality/ladec-pictured")
RATED = PICTURED["head_rating"].to_numpy()
SMALL = "facebook/dinov2-small"
NORMS = DATA / "norms/glasgow.csv"


@cache
def vectors():
    return groundlex.embed_images(icons(), encoder=SMALL)


def head_scores(method, pictures=None, **options):
    frame = model.compose(input=PICTURED, method=method, image_vectors=pictures, **options).frame
    return frame["head_score"].to_numpy()


def cross_validated(values, filters, **options):
    """Score each fifth of the heads with the threshold that did best on the other four."""
    tried = [
        head_scores("mid", vectors(), filter=filters, threshold=limit, **options)
        for limit in np.nanquantile(values, np.linspace(0, 1, 11))
    ]
    fold, scores = (PICTURED["head"].hash() % 5).to_numpy(), np.zeros(len(RATED))
    for held in (fold == part for part in range(5)):
        scores[held] = max(
            tried, key=lambda one, rest=~held: spearman(with_median(one)[rest], RATED[rest])
        )[held]
    return scores


def experiment():
    seen = Filtered(vectors(), norms=Norms(NORMS))
    files, pictures = vectors().pictures
    words = vectors().words
    swapped = files.with_columns(pl.col("word").replace(words, words.shuffle(seed=0)))
    shuffled = picture_vectors(swapped, pictures.values, {"signal": "visual"})
    scores = {
        "text": head_scores("text"),
        "visual": head_scores("visual", vectors()),
        "mid": head_scores("mid", vectors()),
        "mid, dispersion (median)": head_scores("mid", vectors(), filter="dispersion"),
        "mid, dispersion (cross-validated)": cross_validated(seen.dispersions, ["dispersion"]),
        "mid, imageability (cross-validated)": cross_validated(
            seen.imageabilities, ["imageability"], norms=NORMS
        ),
        "mid, clustering": head_scores("mid", vectors(), filter="clustering"),
        "mid, components": head_scores("mid", vectors(), filter="components"),
        "mid, clustering and imageability": cross_validated(
            seen.imageabilities, ["imageability", "clustering"], norms=NORMS
        ),
        "late": head_scores("late", vectors()),
        "late, no pictures pass": head_scores("late", vectors(), filter="dispersion", threshold=0),
        "late, dispersion (median)": head_scores("late", vectors(), filter="dispersion"),
        "late, imageability (median)": head_scores(
            "late", vectors(), filter="imageability", norms=NORMS
        ),
        "late, clustering": head_scores("late", vectors(), filter="clustering"),
        "mid, shuffled pictures": head_scores("mid", shuffled),
        "late, shuffled pictures": head_scores("late", shuffled),
        "blend": head_scores("blend"),
        "blend, with icons": head_scores("blend", vectors()),
        "blend, dispersion (median)": head_scores("blend", vectors(), filter="dispersion"),
        "blend, imageability (median)": head_scores(
            "blend", vectors(), filter="imageability", norms=NORMS
        ),
    }
    rows = pl.DataFrame(agreement(RATED, scores)).select(
        "method", "coverage", "^spearman.*$", "steiger_z", "steiger_p"
    )
    show("ladec-pictured, head ratings; Steiger's test is against text", rows)
    if folder := os.environ.get("GROUNDLEX_FIGURES"):
        options = {"image_vectors": vectors(), "norms": NORMS, "subsets": True, "sweep": True}
        groundlex.evaluate("compose", GOLD / "compositionality/ladec-pictured.tsv", **options).plot(
            Path(folder) / "koeper2017.png"
        )


def planted(seen, title):
    """Make a third of each word's pictures other words' pictures, and see which are dropped."""
    rng, pictures, rows = np.random.default_rng(0), seen.pictures[1], []
    owner = np.repeat(np.arange(len(seen)), np.diff(pictures.starts))
    for name in ("clustering", "components"):
        own, foreign = [], []
        for word in np.flatnonzero(np.diff(pictures.starts) >= 4):
            true = pictures.row(word)
            others = pictures.values[
                rng.choice(np.flatnonzero(owner != word), len(true) // 2, replace=False)
            ]
            kept = largest_cluster(np.vstack([true, others]), name)
            own, foreign = [*own, *kept[: len(true)]], [*foreign, *kept[len(true) :]]
        rows.append(
            {
                "filter": name,
                "planted, dropped": 1 - np.mean(foreign),
                "own, kept": np.mean(own),
                "pictures": len(own),
            }
        )
    show(f"Planted {title}, for words with four or more", rows)


def photographs():
    """The encoders on real photographs, and how near imagined vectors come to theirs."""
    folder, rows = pictures("photographs.tar"), []
    for encoder in (DEFAULT_ENCODER, SMALL):
        seen = groundlex.embed_images(folder, encoder=encoder)
        stored, spread = seen.pictures[1], Filtered(seen).dispersions
        owner = np.repeat(np.arange(len(seen)), np.diff(stored.starts))
        units = unit(stored.values - stored.values.mean(axis=0))
        likeness = units @ units.T - 2 * np.eye(len(units))
        order = seen.words.gather(spread.argsort()).to_list()
        print(f"{encoder}: least dispersed {order[:5]}, most {order[-5:]}")
        rows.append(
            {
                "encoder": encoder,
                "nearest is of its word": (owner[likeness.argmax(axis=1)] == owner).mean(),
                "median dispersion": np.median(spread),
            }
        )
        planted(seen, f"photographs by {encoder}")
    show("Encoders on photographs", rows)
    imagined_beside(groundlex.embed_images(folder))


def imagined_beside(seen):
    """Two spaces agree as far as they order the pairs of words alike."""
    every, pairs = np.arange(len(seen)), np.triu_indices(len(seen), 1)
    real, imagined = seen.units(every, centred=True), groundlex.embed_words(seen.words.to_list())
    spaces = {"imagined": imagined, "text": bundled_vectors(language_of("en"))}
    found = {name: one.find(seen.words) for name, one in spaces.items()}
    guessed = imagined.units(found["imagined"], centred=True) @ real.T
    shared = (found["text"] >= 0)[pairs[0]] & (found["text"] >= 0)[pairs[1]]
    row = {
        "words": len(seen),
        "own is nearest": (guessed.argmax(axis=1) == every).mean(),
        "cosine to own": guessed.diagonal().mean(),
    }
    for name, space in spaces.items():
        units = space.units(found[name], centred=True)
        row[f"ρ of pairs, {name}"] = spearman(
            (units @ units.T)[pairs][shared], (real @ real.T)[pairs][shared]
        )
    show("Imagined vectors beside the mean of a word's photographs, centred", [row])


def planted_icons():
    planted(vectors(), "icons")


if __name__ == "__main__":
    main(experiment, planted_icons, photographs)
