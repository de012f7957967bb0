"""The figures of `compose` on the bundled data."""

import numpy as np
import polars as pl
from common import DATA, GROUNDLEX, WORK, fastest, gold, labels, main, read, show
from tune_compose import EXAMPLES, is_of_whole, learned, rated_items

import groundlex
from groundlex._compose import blend
from groundlex._compose.scorer import Scorer
from groundlex._compose.splitting import split
from groundlex._evaluation.statistics import spearman
from groundlex._languages.de.dictionary import dictionary
from groundlex._languages.registry import language_of
from groundlex._lexicon.wordnet import lexicon
from groundlex._vectors.reading import bundled_vectors

model = groundlex.load()
SETS = {"ladec-dev": "en", "reddy": "en", "composigen": "en", "ghost-pv": "de"}
RATED = dict(zip(("rating", "modifier_rating", "head_rating"), blend.TARGETS, strict=True))


def without_entries(lang, items):
    """Return the scores that these would have if the dictionary had not rated them."""
    language = language_of(lang)
    features, _ = Scorer(language, "blend").features(items)
    unrated = np.full((len(blend.TARGETS), items.height), np.nan)
    return blend.predict(features, blend.kinds_of(items, language), unrated).scores


def ratings():
    frames = []
    for name, lang in SETS.items():
        table = gold(f"compositionality/{name}")
        items = split(language_of(lang), table["expression"], table["modifier"], table["head"])
        signals = model.compose(input=table, lang=lang).frame["signals"]
        unrated = dict(zip(RATED, without_entries(lang, items), strict=True))
        found = groundlex.evaluate("compose", table, methods=["blend", "text"], lang=lang).frame
        cosines = found.filter(method="text")["spearman"]
        found = found.filter(method="blend")
        frames.append(
            found.select(
                "rated", "n", "coverage", "spearman", "^spearman_(low|high)$"
            ).with_columns(
                set=pl.lit(name),
                entered=signals.list.contains("dictionary").mean(),
                without_entries=pl.Series(
                    spearman(unrated[one], table[one].to_numpy()) for one in found["column"]
                ),
                cosine=cosines,
            )
        )
    show("Agreement with people", pl.concat(frames))


def spread():
    words = labels("german-transparency-report")
    found = model.compose(words["expression"].to_list(), lang="de").frame
    items = split(language_of("de"), words["expression"])
    scores = {
        "blend": found["score"],
        "without entries": pl.Series(without_entries("de", items)[0]),
    }
    rows = []
    for way, score in scores.items():
        filled = score.set(found["score"].is_null(), None).fill_null(score.mean())
        clear, opaque = (filled.filter(words["transparent"] == one).mean() for one in (1, 0))
        rows.append({"way": way, "transparent": clear, "opaque": opaque, "gap": clear - opaque})
    show(f"German nouns (model-labelled), {found['score'].count()} of {len(found)} scored", rows)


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
        cut, both = found["head"].is_not_null().mean(), (head & modifier).mean()
        scored = found["score"].is_not_null().mean()
        rows.append(
            {"set": name, "split": cut, "head": head.mean(), "both": both, "scored": scored}
        )
    show("The share of compounds with the right parts", rows)

    answered = pl.concat(
        words.with_columns(model.compose(words["word"].to_list(), lang=lang).frame["head"])
        for (lang,), words in labels("compounds").group_by("lang")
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


def coverage():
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
            f"German compounds seen {least} times or more in Multi30k: of {found.height:,}, "
            f"{found['score'].is_not_null().mean():.1%} are scored, and "
            f"{(found['evidence'] == 'seen').mean():.1%} seen"
        )


def from_examples():
    """Hide all that is known of a whole, and learn it from its first ten mentions in the corpus."""
    rows = []
    for lang in ("en", "de"):
        language, items = language_of(lang), rated_items(lang).sample(4000, seed=0)
        learner, scorer = learned(lang, items), Scorer(language, "blend")
        features, signals = scorer.features(items)
        kinds, unrated = blend.kinds_of(items, language), np.full((3, items.height), np.nan)
        of_parts = {name: values for name, values in features.items() if not is_of_whole(name)}
        seen = {"seen": scorer.score(items).scores, "vector": without_entries(lang, items)}
        hidden = {
            "parts": blend.predict(of_parts, kinds, unrated).scores,
            "examples": blend.predict(of_parts, kinds, unrated, learner.learned).scores,
        }
        is_used = (learner.counts == EXAMPLES) & np.isfinite(signals["text"]).all(axis=0)
        for kind in [*kinds.unique().sort(), lang]:
            chosen = is_used & kinds.str.starts_with(kind).to_numpy()
            rhos = {
                f"{way} to {aim}": spearman(found[0, chosen], wanted[0, chosen])
                for aim, wanted in seen.items()
                for way, found in hidden.items()
            }
            rows.append({"kind": kind, "n": chosen.sum(), **rhos})
    show("The whole's score when hidden, against that when seen, and without its entry", rows)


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
    main(ratings, spread, parts, coverage, from_examples, speed)
