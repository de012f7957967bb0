"""The bundled word lists and vectors. Their words come from the corpora, the lexicon and spaCy."""

import numpy as np
import polars as pl

import groundlex
from groundlex._arrays import unit
from groundlex._compose.items import find_parts
from groundlex._compose.spaces import Space
from groundlex._languages.en.compounds import EnglishSplitter
from groundlex._languages.generic import COMPOUND_PARTS
from groundlex._languages.registry import language_of
from groundlex._lexicon.wordnet import lexicon
from groundlex._store import BUNDLE, open_folder, save_folder
from groundlex._vectors.vectors import Vectors

ORDINARY = r"^\p{L}+(['-]\p{L}+)*$"
IMAGINED_DIMENSIONS = 128


def zipf(counts):
    """Return each ``word`` and ``pos`` with its Zipf ``frequency`` in text and captions."""
    words = counts.words.filter(pl.col("source") != "tags")
    rate = pl.col("count").sum() * 1e9 / words["count"].sum()
    return (
        words.group_by("pos", word="lemma")
        .agg(frequency=rate.log10())
        .filter(pl.col("word").str.contains(ORDINARY))
    )


def save_parts(lang, words, compounds):
    """Save the parts, and how often each begins and ends a compound when they are used to split."""
    words = plain = words.select("word", "pos", "frequency")
    for _ in range(2):
        splitter = language_of(lang).splitter_of(words)
        items = find_parts(splitter, compounds).drop_nulls("head").filter(~pl.col("verb"))
        last = pl.col("head").str.to_lowercase()
        ends = items.select(
            first=pl.col("lemma").str.to_lowercase().str.strip_suffix(last).str.strip_chars(" -"),
            last=last,
        )
        habits = (
            ends.unpivot(variable_name="pos", value_name="word")
            .group_by("word", "pos")
            .agg(frequency=pl.len().log10())
        )
        words = pl.concat(
            [plain, habits.filter(pl.col("frequency") > 0.4, pl.col("word").str.len_chars() > 2)]
        )
    words = words.with_columns(pl.col("frequency").round(1).cast(pl.Float32)).sort("pos", "word")
    save_folder(
        BUNDLE / f"parts-{lang}",
        COMPOUND_PARTS,
        {"lang": lang},
        {"words": words},
        force=True,
        compression_level=19,
    )


def parts(lang):
    """Return a splitter of the parts saved last. The language's own may remember earlier ones."""
    words = open_folder(BUNDLE / f"parts-{lang}", COMPOUND_PARTS).frame("words")
    return language_of(lang).splitter_of(words)


def save_vectors(name, words, matrix, meta, **more):
    """Pack centred vectors, and record the usual cosine of a compound and its parts."""
    packed = Vectors.of(words, matrix, meta).packed()
    usual = Space(packed, parts(name[:2])).usual.round(4).tolist()
    meta = meta | {"packed": True, "dimensions": packed.dimensions, "usual": usual}
    Vectors.of(packed.words, packed.part("vectors"), meta, **more).save(
        BUNDLE / f"vectors-{name}", force=True
    )


def centred(matrix):
    return unit(matrix) - unit(matrix).mean(axis=0)


def english_parts(counts):
    counted = zipf(counts)
    entries = (
        lexicon()
        .entries.select("pos", word="lemma")
        .filter(pl.col("word").str.contains("^[a-z]+$"))
    )
    words = entries.join(counted, on=["word", "pos"], how="left").with_columns(
        pl.col("frequency").fill_null(0.5)
    )
    newer = counted.filter(
        pl.col("pos") == "n", pl.col("frequency") > 3, pl.col("word").str.len_chars() > 3
    )
    plural = pl.col("word").str.ends_with("s") & pl.col("word").str.head(-1).is_in(
        words.filter(pl.col("frequency") > 2)["word"].implode()
    )
    words = words.filter(~plural | (pl.col("frequency") > 2.5) | pl.col("word").str.ends_with("ss"))
    particles = pl.DataFrame(
        {"pos": "r", "word": sorted(EnglishSplitter.PARTICLES), "frequency": 5.0}
    )
    save_parts(
        "en",
        pl.concat([words, newer.join(entries, on="word", how="anti"), particles]).unique(
            ["word", "pos"], keep="last"
        ),
        entries.filter(pos="n")["word"],
    )


def english_compounds(words):
    """Return the words that fall into two parts which are not mere scraps, with those parts."""
    splitter = parts("en")
    items = find_parts(splitter, words).drop_nulls("head")
    common = splitter.words.filter(
        pl.col("frequency") > 2.2,
        pl.col("pos").str.len_chars() == 1,
        ~pl.col("word").is_in(list(EnglishSplitter.AFFIXES)),
    )["word"].implode()
    lemma, expression = (
        pl.col(name).str.replace_all("[ -]", "") for name in ("lemma", "expression")
    )
    return items.filter(
        pl.col("modifier").is_in(common),
        pl.col("head").is_in(common),
        lemma == expression,
    )


def english_text(counts):
    source, words = groundlex.load_vectors("en_core_web_lg"), lexicon()
    lemmas = words.entries["lemma"].unique()
    single = lemmas.filter(lemmas.str.contains(ORDINARY))
    web = source.words.head(150_000)
    web = english_compounds(web.filter(web.str.contains("^[a-z]{7,}$")))
    counted = zipf(counts).filter(pl.col("pos").is_in(["n", "v", "a"]))
    chosen = (
        pl.concat(
            [
                words.entries["lemma"].gather(np.unique(words.definitions.values)),
                words.entries.filter(pl.col("pos") == "v")["lemma"],
                counted.filter(
                    (pl.col("frequency") > 2.7)
                    | (pl.col("word").is_in(single.implode()) & (pl.col("frequency") > 1.7))
                )["word"],
                english_compounds(single)["expression"],
                web.filter(pl.min_horizontal(pl.col("modifier", "head").str.len_chars()) > 3)[
                    "expression"
                ],
                pl.Series(sorted(EnglishSplitter.PARTICLES)),
            ]
        )
        .unique()
        .sort()
    )
    chosen = chosen.filter(chosen.is_in(source.words.implode()))
    save_vectors(
        "en",
        chosen,
        centred(source.take(source.find(chosen))),
        {"lang": "en", "sources": [{"name": "en_core_web_lg"}]},
    )


def open_expressions(counts, at_least):
    """Return the two-word nouns that are in the lexicon and the corpus, or very common."""
    pairs = counts.pairs.filter(pl.col("relation").is_in(["amod", "compound"]))
    pairs = pairs.group_by(word=pl.concat_str("dependent", "head", separator=" ")).agg(
        pl.col("count").sum(), noun=(pl.col("relation") == "compound").any()
    )
    listed = pl.col("word").is_in(lexicon().entries["lemma"].str.replace("-", " ").implode())
    return pairs.filter(
        pl.col("count")
        >= pl.when(listed).then(at_least).when("noun").then(8 * at_least).otherwise(40 * at_least)
    )["word"].sort()


def english_phrases(counts, corpora, parser):
    expressions = open_expressions(counts, 4)
    vectors = groundlex.embed_text(
        corpora,
        dim=128,
        sample=1e-4,
        min_count=8,
        epochs=5,
        rate=0.025,
        negative=5,
        parser=parser,
        keep_parses=True,
        expressions=expressions.to_list(),
    )
    verbs = counts.words.filter(pos="v")["lemma"].unique()
    wholes = vectors.words.filter(vectors.words.str.contains(" "))
    known = verbs.filter(verbs.is_in(lexicon().entries.filter(pos="v")["lemma"].implode()))
    chosen = pl.concat([wholes, wholes.str.split(" ").explode(), known]).unique().sort()
    chosen = chosen.filter(chosen.is_in(vectors.words.implode()))
    meta = {
        "lang": "en",
        "parameters": vectors.meta["parameters"],
        "sources": [{"name": s["name"]} for s in vectors.meta["sources"]],
    }
    save_vectors("en-phrases", chosen, centred(vectors.take(vectors.find(chosen))), meta)


def imagined_words(counts):
    entries = lexicon().entries
    nouns = entries.filter(pl.col("pos") == "n", pl.col("lemma").str.contains("^[a-z]+$"))["lemma"]
    closed = english_compounds(nouns)
    phrasal = find_parts(
        parts("en"), entries.filter(pl.col("pos") == "v", pl.col("count") > 0)["lemma"]
    ).filter("verb")
    items = pl.concat([closed, find_parts(parts("en"), open_expressions(counts, 3)), phrasal])
    return (
        pl.concat([items[name] for name in ("lemma", "modifier_lemma", "head_lemma")])
        .unique()
        .sort()
    )


def english_imagined(counts):
    vectors = groundlex.embed_words(imagined_words(counts).to_list())
    matrix = vectors.units(np.arange(len(vectors)))
    centre = matrix.mean(axis=0)
    axes = np.linalg.svd(matrix - centre, full_matrices=False)[2][:IMAGINED_DIMENSIONS].T.astype(
        np.float16
    )
    meta = {"lang": "en", "signal": "imagined", "encoder": vectors.meta["encoder"]}
    save_vectors(
        "en-imagined", vectors.words, (matrix - centre) @ axes, meta, centre=centre, axes=axes
    )
