"""The bundled parts that are compiled from the model-labelled tables in ``labels``."""

from pathlib import Path

import polars as pl

import groundlex
from groundlex._metaphor.uses import USES, Level
from groundlex._store import BUNDLE, save_folder


def table(name):
    return pl.read_csv(
        Path(__file__).with_name("labels") / f"{name}.tsv",
        separator="\t",
        quote_char=None,
        infer_schema_length=None,
    )


def uses():
    """A noun is an object or an adjective's noun, unless it follows "s:" or a preposition."""
    model, words = groundlex.load().preferences, table("figurative-shares")
    senses = (
        table("uses")
        .join(words.with_row_index("entry"), on=["word", "pos"])
        .sort("entry", "use", "nouns")
    )
    examples = (
        senses.with_row_index("sense")
        .select("sense", "pos", pl.col("nouns").str.split(" "))
        .explode("nouns")
    )
    typed = pl.col("nouns").str.replace_all("_", " ")
    mark = typed.str.extract("^(.+):")
    plain = (
        pl.when(pl.col("pos") == "a").then(pl.lit("amod")).when(mark.is_null()).then(pl.lit("obj"))
    )
    examples = examples.select(
        "sense",
        relation=plain.when(mark == "s").then(pl.lit("subj")).otherwise("obl:" + mark),
        noun=typed.str.replace("^.+:", ""),
    )
    numbers = model.vocabulary.spelled(examples["noun"], "n")
    examples = examples.with_columns(
        noun=model.vocabulary.lemmas(numbers).fill_null(examples["noun"]),
        concreteness=pl.Series(model.concreteness[numbers], dtype=pl.Float32)
        .fill_nan(0.5)
        .round(2),
    )
    levels = {level.name.lower(): level.value for level in Level}
    senses = senses.select(
        "entry",
        level=pl.col("use").replace_strict(levels, return_dtype=pl.UInt8),
        paraphrases=pl.col("paraphrases").str.split(";").fill_null([]),
    )
    parts = {"words": words, "senses": senses, "examples": examples}
    save_folder(BUNDLE / "uses-en", USES, {}, parts, force=True, compression_level=19)
