"""The experiment of Köper and Schulte im Walde (2017) on LADEC and icons, and `compose`'s figures.

With GROUNDLEX_FIGURES set to a folder, the paper's figures are drawn there.
"""

import os
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from common import DATA, GOLD, GROUNDLEX, WORK, fastest, gold, icons, main, read, show

import groundlex
from groundlex._compose.filters import Filtered, largest_cluster
from groundlex._encoders.runtime import DEFAULT_ENCODER
from groundlex._evaluation.agreement import agreement
from groundlex._evaluation.statistics import spearman, with_median
from groundlex._images.embedding import picture_vectors
from groundlex._languages.de.dictionary import dictionary
from groundlex._languages.registry import language_of
from groundlex._lexicon.wordnet import lexicon
from groundlex._tables.norms import Norms
from groundlex._vectors.reading import bundled_vectors

model = groundlex.load()
PICTURED = gold("compositionality/ladec-pictured")
RATED = PICTURED["head_rating"].to_numpy()
NORMS = DATA / "norms/glasgow.csv"


@cache
def vectors():
    return groundlex.embed_images(icons())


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
        "mid, shuffled pictures": head_scores("mid", shuffled),
        "late, shuffled pictures": head_scores("late", shuffled),
        "blend": head_scores("blend"),
        "blend, with icons": head_scores("blend", vectors()),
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


def planted():
    """Make a third of each word's pictures other words' pictures, and see which are dropped."""
    rng, pictures, rows = np.random.default_rng(0), vectors().pictures[1], []
    owner = np.repeat(np.arange(len(vectors())), np.diff(pictures.starts))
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
    show("Planted pictures, for words with four icons or more", rows)


def ratings():
    runs = [
        ("ladec-dev", {}),
        ("reddy", {}),
        ("composigen", {}),
        ("composigen", {"encoder": DEFAULT_ENCODER}),
        ("ghost-pv", {"lang": "de"}),
    ]
    frames = []
    for name, options in runs:
        table = gold(f"compositionality/{name}")
        listed = table["expression"].is_in(lexicon().entries["lemma"].implode())
        parts = {"all": table} | (
            {"outside WordNet": table.filter(~listed)}
            if 3 < listed.sum() < len(listed) - 3 and "lang" not in options
            else {}
        )
        for part, rows in parts.items():
            found = groundlex.evaluate("compose", rows, methods=["blend", "text"], **options).frame
            frames.append(
                found.select(
                    pl.lit(name + " with --encoder" * ("encoder" in options)).alias("set"),
                    pl.lit(part).alias("rows"),
                    "rated",
                    "method",
                    "n",
                    "coverage",
                    "^spearman.*$",
                )
            )
    show("Agreement with people", pl.concat(frames))


def parts():
    sets = {
        "germanet-splits-dev": "de",
        "ladec-dev": "en",
        "ladec-pictured": "en",
        "ghost-pv": "de",
    }
    rows = []
    for name, lang in sets.items():
        table = gold(f"compositionality/{name}")
        found = model.compose(table["expression"].to_list(), lang=lang).frame
        head = found["head"].eq_missing(table["head"])
        modifier = (
            table["modifier"].str.split("|").list.contains(found["modifier"]).fill_null(False)
        )
        split, both = found["head"].is_not_null().mean(), (head & modifier).mean()
        rows.append({"set": name, "split": split, "head": head.mean(), "both parts": both})
    show("The share of compounds with the right parts", rows)

    labels = pl.read_csv(Path(__file__).parent / "labels/compounds.tsv", separator="\t")
    answered = pl.concat(
        words.with_columns(model.compose(words["word"].to_list(), lang=lang).frame["head"])
        for (lang,), words in labels.group_by("lang")
    )
    is_compound, is_whole = pl.col("compound") == 1, pl.col("head").is_null()
    drawn = pl.when(drawn_by="frequency").then(pl.lit("by frequency")).otherwise(pl.lit("hard"))
    figures = answered.group_by("lang", "use", words=drawn).agg(
        simple=(~is_compound).sum(),
        left_whole=is_whole.filter(~is_compound).mean(),
        compounds=is_compound.sum(),
        split=(~is_whole).filter(is_compound).mean(),
    )
    show("Simple words and compounds (model-labelled)", figures.sort("lang", "words", "use"))


def german_coverage():
    """The captions are no source of the bundle, so their compounds are new to it."""
    nouns = (
        pl.Series([read(DATA / "captions/de/multi30k.txt.xz")])
        .str.extract_all(r" \p{Lu}\p{Ll}{8,}")
        .explode()
        .str.strip_chars()
    )
    lemmas = nouns.replace(
        {word: dictionary().get(word, word) for word in nouns.unique()}
    ).value_counts()
    for least in (1, 5):
        words = lemmas.filter(pl.col("count") >= least).to_series().to_list()
        found = model.compose(words, lang="de").frame.drop_nulls("head")
        print(
            f"German compounds seen {least} times or more in Multi30k: "
            f"{found['head_score'].is_not_null().mean():.1%} of {found.height:,} are scored"
        )


def speed():
    rng = np.random.default_rng(0)
    for lang in ("en", "de"):
        language = language_of(lang)
        known = bundled_vectors(language).words
        known = model.compose(known.to_list(), lang=lang).frame.drop_nulls("head")["expression"]
        usual = language.splitter.words.filter(pl.col("frequency") > 3)
        nouns = usual.filter(pos="n")["word"]
        first, second = (nouns.gather(rng.integers(len(nouns), size=120_000)) for _ in range(2))
        listed = (
            lexicon().entries["lemma"].filter(lexicon().entries["lemma"].str.contains(" "))
            if lang == "en"
            else known
        )
        words = (
            pl.concat([known, listed, first + second.str.to_lowercase()])
            .unique(maintain_order=True)
            .head(100_000)
        )
        walls = []
        for rows in (1, len(words)):
            words.head(rows).to_frame("expression").write_csv(WORK / "in.csv")
            walls.append(
                fastest(
                    3,
                    *GROUNDLEX,
                    "compose",
                    "--lang",
                    lang,
                    "--input",
                    WORK / "in.csv",
                    "-o",
                    WORK / "out.tsv",
                ).wall
            )
        print(
            f"compose --input, {lang}: one row {walls[0]:.2f} s, {len(words):,} distinct rows "
            f"{walls[1]:.2f} s ({walls[1] / walls[0]:.1f} times)"
        )


if __name__ == "__main__":
    main(experiment, planted, ratings, parts, german_coverage, speed)
