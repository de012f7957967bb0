"""Proper names, which counts leave out. The recipe needs them to tell a name from a noun."""

from types import SimpleNamespace

import polars as pl

from groundlex._corpus.grammar.tagsets import Pos
from groundlex._corpus.reader import Reader
from groundlex._corpus.readers.chunks import Reading, shards
from groundlex._corpus.readers.folders import find_files
from groundlex._corpus.readers.tally import Tally

KEY = ["source", "lemma", "pos", "form", "tag"]


def pieces(**sources):
    for kind, paths in sources.items():
        yield from shards(find_files(paths).files, Reading(), kind=kind, advance=lambda _: None)


def with_names(counts, parser, **sources):
    """Return the ``words`` and ``pairs`` of counts, with names under the ``pos`` "name"."""
    names = pl.concat(
        shard_names(Reader(counts.lang, parser).read(shard, Tally())).with_columns(
            source=pl.lit(kind)
        )
        for kind, paths in sources.items()
        for shard in pieces(**{kind: paths})
    )
    # Counts have them among the words without a lemma, where they must not count again.
    unnamed = names.with_columns(-pl.col("count"), **dict.fromkeys(KEY[1:], pl.lit("")))
    words = pl.concat([counts.words, names, unnamed], how="diagonal")
    return SimpleNamespace(words=words.group_by(KEY).sum().sort(KEY), pairs=counts.pairs)


def shard_names(sentences):
    tokens = sentences.tokens.select(
        pl.col("form").str.to_lowercase(), "tag", lemma=sentences.words, pos=pl.lit("name")
    )
    tokens = tokens.filter(sentences.is_word & sentences.tree.is_(Pos.PROPN)[:-1])
    return tokens.group_by(pl.all()).agg(count=pl.len().cast(pl.Int64))
