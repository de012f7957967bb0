"""Which sentences are kept as examples of a pair."""

from pathlib import Path

import polars as pl

from groundlex._corpus.grammar.sentences import Sentences, sentence_texts
from groundlex._corpus.readers.chunks import Shard
from groundlex._languages.sentence_faults import faults

EXAMPLES = 3  # Sentences kept for a pair, from each source.
_LONGEST = 60  # Tokens.


def best_examples(pairs: pl.DataFrame, sentences: Sentences, shard: Shard) -> pl.DataFrame:
    places = sentences.tokens.select("sentence", "line", "chunk")[pairs["head_token"]]
    rows = pl.concat([pairs, places], how="horizontal")
    texts = sentence_texts(sentences.tokens, rows["sentence"]).filter(pl.col("length") <= _LONGEST)
    stated = sentences.tokens.filter("start").select("sentence", "stated_text")
    texts = texts.join(stated, on="sentence").select(
        "sentence", text=pl.coalesce("stated_text", "text")
    )
    texts = texts.with_columns(
        penalty=faults(pl.col("text"), sentences.language), hash=pl.col("text").hash()
    )
    names = pl.Series([Path(chunk.file).name for chunk in shard])
    pair = ["relation", "head", "dependent"]
    rows = rows.join(texts, on="sentence").sort("penalty", "hash", "chunk", "line")
    rows = rows.unique([*pair, "hash"], keep="first", maintain_order=True)
    rows = rows.filter(pl.int_range(pl.len()).over(pair) < EXAMPLES)
    return rows.select(
        *pair, "line", "penalty", "hash", sentence="text", file=names.gather(rows["chunk"])
    )
