"""Parsed input: CoNLL-U, CoNLL-X, and vertical files with dependency columns."""

import numpy as np
import polars as pl

from groundlex._arrays import Array, spans
from groundlex._corpus.readers import vertical
from groundlex._corpus.readers.chunks import Chunk
from groundlex._corpus.readers.lines import clean_bytes, composed, line_frame
from groundlex._corpus.readers.tally import Tally

_COLUMNS = ("id", "form", "lemma", "pos", "tag", "features", "head", "label", "deps", "misc")
_NUMBERS = pl.col("id", "head").cast(pl.Int64, strict=False)
_STATED = r"^#\s*(?:text\s*=|sentence-text:)"
_SPACE = ~pl.col("misc").str.contains("SpaceAfter=No", literal=True).fill_null(False)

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
    tokens = (_conll if chunk.format == "conll" else _vertical)(chunk, tally)
    sentence = tokens["sentence"].to_numpy()
    start = np.diff(sentence, prepend=-1) != 0
    firsts, which = np.flatnonzero(start), np.cumsum(start) - 1
    place = np.arange(len(sentence)) - firsts[which] + 1
    length = np.diff(firsts, append=len(sentence))[which]
    head = tokens["head"].fill_null(-1).to_numpy()
    outside = (head < 0) | (head > length)
    relative = np.where(outside | (head == 0), 0, head - place)
    faults = {
        "it has the wrong number of tab-separated columns": ~tokens["whole"].to_numpy(),
        "the words are not numbered 1, 2, 3 and so on": tokens["id"].fill_null(-1).to_numpy()
        != place,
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
        "written",
        "stated_text",
        "features",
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
        above = above[above]
        if not (unrooted := relative[above] != 0).any():
            return np.asarray(unrooted)
    return np.asarray(relative[above] != 0)


def _conll(chunk: Chunk, tally: Tally) -> pl.DataFrame:
    names = (*(chunk.layout or _COLUMNS), "rest")
    data = "\t".join(names).encode() + b"\n" + clean_bytes(chunk, tally)
    rows = pl.read_csv(
        data,
        separator="\t",
        quote_char=None,
        infer_schema=False,
        truncate_ragged_lines=True,
        low_memory=True,
    )
    rows = rows.with_columns(
        pl.lit(None, pl.String).alias(name) for name in _COLUMNS if name not in names
    )
    numbered = rows.select(
        _NUMBERS,
        composed(rows["form"]),
        composed(_given(rows["lemma"])),
        line=pl.int_range(pl.len()) + chunk.line,
    )
    # Few lines have no plain number, so only those are looked at closely.
    others = rows.select("id", "form", "misc", numbered["line"]).with_row_index()
    others = others.filter(numbered["id"].is_null())
    start = pl.col("id").fill_null("").str.strip_chars()
    blank = others.filter(start == "", pl.col("form").fill_null("").str.strip_chars() == "")[
        "index"
    ]
    passed = others.filter(start.str.contains(r"^#|^\d+[-.]\d+$"))["index"]
    breaks, is_word = np.zeros(rows.height, np.int32), np.ones(rows.height, bool)
    breaks[blank], is_word[blank], is_word[passed] = 1, False, False
    given = {name: pl.col(name).is_not_null() for name in rows.columns}
    tokens = rows.select(
        *numbered,
        pl.col("pos", "tag", "label").fill_null(""),
        "features",
        typed_head="head",
        sentence=np.cumsum(breaks),
        space=_SPACE,
        whole=given["form"] & ~given["rest"] & (given["misc"] | (given["label"] & ~given["deps"])),
    ).filter(is_word)
    tokens = _with_contractions(others, tokens)
    tokens = tokens.with_columns(stated_text=_stated_texts(others, tokens))
    if tokens["head"].has_nulls() and tokens["label"].is_in(["ncsubj", "ncmod", "dobj"]).any():
        # RASP leaves roots without a head, and lists further heads after a semicolon.
        head = pl.col("typed_head").str.replace("^_$", "0").str.replace(";.*", "")
        tokens = tokens.with_columns(head=head.cast(pl.Int64, strict=False))
    if (tokens["tag"] == "_").any():
        guesses = [
            pl.when(pl.col("features").str.contains(pattern)).then(pl.lit(name))
            for pattern, name in _TAG_FROM_FEATURES.items()
        ]
        tokens = tokens.with_columns(
            tag=pl.coalesce(pl.col("tag").replace("_", None), *guesses, pl.lit(""))
        )
    return tokens


def _given(lemmas: pl.Series) -> pl.Series:
    """TreeTagger marks the lemmas that it lacks."""
    return lemmas.fill_null("").replace(["<unknown>", "(unknown)"], "")


def _stated_texts(comments: pl.DataFrame, tokens: pl.DataFrame) -> pl.Series:
    """Put each sentence's ``# text`` on its first token."""
    text = pl.col("id").str.replace(_STATED, "").str.strip_chars()
    # A tab in the text has been taken for the end of a column.
    stated = comments.filter(pl.col("form").is_null(), pl.col("id").str.contains(_STATED))
    stated = stated.select("line", text).filter(pl.col("id") != "")
    rows = tokens["line"].search_sorted(stated["line"].cast(pl.Int64))
    within = rows < tokens.height
    texts = pl.repeat(None, tokens.height, dtype=pl.String, eager=True)
    return texts.scatter(rows.filter(within), stated["id"].filter(within))


def _with_contractions(ranges: pl.DataFrame, tokens: pl.DataFrame) -> pl.DataFrame:
    """Write the words of "haven't" and "zum" as one, as the line that spans them does."""
    bounds = pl.col("id").str.extract_groups(r"^(\d{1,4})-(\d{1,4})$").struct.unnest()
    ranges = ranges.with_columns(bounds).drop_nulls(["1", "form"])
    first = tokens["line"].search_sorted(ranges["line"].cast(pl.Int64)).to_numpy().astype(int)
    last = first + (ranges["2"].cast(pl.Int64) - ranges["1"].cast(pl.Int64)).to_numpy()
    sentence = np.append(tokens["sentence"].to_numpy(), -1)
    sound = (last > first) & (sentence[first] == sentence.take(last, mode="clip"))
    sound &= last < tokens.height
    ranges, first, last = ranges.filter(sound), first[sound], last[sound]
    which, rows = spans(first, last + 1)
    pieces = pl.DataFrame({"which": which, "form": tokens["form"].gather(rows)})
    joined = pieces.group_by("which", maintain_order=True).agg(pl.col("form").str.join(""))
    fused = (joined["form"] != ranges["form"]).to_numpy()
    written = tokens["form"].clone().scatter(rows[fused[which]], "")
    space = tokens["space"].to_numpy().copy()
    space[rows], space[last] = False, ranges.select(_SPACE).to_series().to_numpy()
    written.scatter(first[fused], composed(ranges["form"].filter(fused)))
    return tokens.with_columns(written=written, space=space)


def _vertical(chunk: Chunk, tally: Tally) -> pl.DataFrame:
    names = [name or f"unused_{place}" for place, name in enumerate((*chunk.layout, ""))]
    fields = pl.col("text").str.splitn("\t", len(names)).struct.rename_fields(names)
    tokens = vertical.token_lines(line_frame(chunk, tally)).with_columns(fields).unnest("text")
    lemma = pl.repeat("", tokens.height, eager=True)
    if "lemma" in names:  # Sketch Engine adds the part of speech to a lemma.
        lemma = _given(tokens["lemma"]).str.replace(r"-[a-z]$", "")
    return tokens.with_columns(
        _NUMBERS,
        lemma=lemma,
        pos=pl.lit(""),
        features=pl.lit(""),
        written="form",
        stated_text=pl.lit(None, pl.String),
        whole=pl.col("label").is_not_null(),
    )
