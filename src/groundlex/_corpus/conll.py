"""Parsed input: CoNLL-U, CoNLL-X, and vertical files with dependency columns."""

from __future__ import annotations

import numpy as np
import polars as pl

from groundlex._corpus import vertical
from groundlex._corpus.chunks import Chunk
from groundlex._corpus.lines import line_frame
from groundlex._corpus.tally import Tally
from groundlex._lexicon.ragged import Array

_COLUMNS = ("id", "form", "lemma", "pos", "tag", "features", "head", "label", "deps", "misc")

# Where a treebank has no tags of its own, the features give what extraction needs of them.
_TAG_FROM_FEATURES = {
    "VerbForm=Ger|Tense=Pres.*VerbForm=Part": "VBG",
    "VerbForm=Part": "VBN",
    "PronType=[^|]*Rel": "WDT",
}


def is_parsed(chunk: Chunk) -> bool:
    return chunk.format == "conll" or (chunk.format == "vertical" and bool(chunk.layout))


def read_tokens(chunk: Chunk, tally: Tally) -> pl.DataFrame:
    """Return the tokens of the well-formed sentences, with the columns of ``doc_tokens``."""
    lines = line_frame(chunk, tally)
    tokens = _conll(lines) if chunk.format == "conll" else _vertical(lines, chunk.layout)
    sentence = tokens["sentence"].to_numpy()
    start = np.diff(sentence, prepend=-1) != 0
    firsts, which = np.flatnonzero(start), np.cumsum(start) - 1
    place = np.arange(len(sentence)) - firsts[which] + 1
    length = np.diff(firsts, append=len(sentence))[which]
    head = tokens["head"].cast(pl.Int64, strict=False).fill_null(-1).to_numpy()
    outside = (head < 0) | (head > length)
    relative = np.where(outside | (head == 0), 0, head - place)
    faults = {
        "it has the wrong number of tab-separated columns": ~tokens["whole"].to_numpy(),
        "the words are not numbered 1, 2, 3 and so on": (
            tokens["id"].cast(pl.Int64, strict=False).fill_null(-1).to_numpy() != place
        ),
        "the head is not a word of the sentence": outside,
        "the heads form a cycle": (head == place) | _in_cycle(relative),
    }
    bad = np.zeros(len(firsts), bool)
    for cause, faulty in faults.items():
        for token in np.flatnonzero(faulty):
            if not bad[which[token]]:
                bad[which[token]] = True
                tally.skip(chunk.file, tokens["line"][int(token)], cause)
    tally.good[chunk.file] += int((~bad).sum())
    tokens = tokens.select(
        "form",
        "lemma",
        "pos",
        "tag",
        "label",
        "space",
        "line",
        head=relative.astype(np.int32),
        start=start,
    )
    return tokens.filter(~bad[which]) if bad.any() else tokens


def _in_cycle(relative: Array) -> Array:
    above = np.arange(len(relative)) + relative
    for _ in range(len(relative).bit_length()):  # Each round doubles the steps taken.
        if not relative[above].any():
            break
        above = above[above]
    return np.asarray(relative[above] != 0)


def _fields(lines: pl.DataFrame, names: tuple[str, ...]) -> pl.DataFrame:
    unique = [name or f"unused_{at}" for at, name in enumerate(names)]
    fields = pl.col("text").str.splitn("\t", len(names) + 1)
    return lines.with_columns(fields.struct.rename_fields([*unique, "rest"])).unnest("text")


def _conll(lines: pl.DataFrame) -> pl.DataFrame:
    text = pl.col("text")
    blank = text.str.strip_chars_start() == ""
    words = lines.with_columns(sentence=blank.cum_sum()).filter(~blank & ~text.str.starts_with("#"))
    tokens = _fields(words, _COLUMNS).filter(~pl.col("id").str.contains(r"^\d+[-.]\d+$"))
    if tokens["head"].cast(pl.Int64, strict=False).has_nulls() and _is_rasp(tokens):
        # RASP leaves roots without a head, and lists further heads after a semicolon.
        tokens = tokens.with_columns(pl.col("head").str.replace("^_$", "0").str.replace(";.*", ""))
    tag = pl.col("tag")
    if (tokens["tag"] == "_").any():
        guesses = [
            pl.when(pl.col("features").str.contains(pattern)).then(pl.lit(name))
            for pattern, name in _TAG_FROM_FEATURES.items()
        ]
        tag = pl.coalesce(tag.replace("_", None), *guesses, pl.lit(""))
    return tokens.with_columns(
        tag=tag,
        space=~pl.col("misc").str.contains("SpaceAfter=No", literal=True).fill_null(False),
        whole=(pl.col("form").str.len_bytes() > 0)
        & pl.col("label").is_not_null()
        & (pl.col("deps").is_null() == pl.col("misc").is_null())
        & (pl.col("rest").fill_null("") == ""),
    ).with_columns(pl.col("whole").fill_null(False))


def _is_rasp(tokens: pl.DataFrame) -> bool:
    return bool(tokens["label"].is_in(["ncsubj", "ncmod", "dobj"]).any())


def _vertical(lines: pl.DataFrame, layout: tuple[str, ...]) -> pl.DataFrame:
    tokens = _fields(vertical.token_lines(lines), layout)
    # Sketch Engine adds the part of speech to a lemma, and TreeTagger marks its doubts.
    lemma = pl.col("lemma").str.replace(r"-[a-z]$|\|.*|^[<(]unknown[>)]$", "")
    return tokens.with_columns(
        lemma=lemma if "lemma" in layout else pl.lit(""),
        pos=pl.lit(""),
        whole=pl.col("label").is_not_null(),
    )
