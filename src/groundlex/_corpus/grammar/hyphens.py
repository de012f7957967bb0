"""One token for each hyphenated word, in trees that come with *e*, *-* and *mail* apart."""

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._corpus.grammar.tagsets import PARTICIPLES, Pos, pos_of
from groundlex._languages.generic import Language

_HYPHENS = ["-", "\u2010", "\u2011"]
_SPELLINGS = "^(form|written)$"


def joined(tokens: pl.DataFrame, language: Language) -> pl.DataFrame:
    """Return the tokens with such words whole. ``place`` is the old row of the inflected piece."""
    tokens = tokens.with_row_index("place")
    hyphens = _inner_hyphens(tokens)
    if not len(hyphens):
        return tokens
    continues = np.zeros(tokens.height, bool)
    continues[hyphens] = continues[hyphens + 1] = True
    word = np.cumsum(~continues) - 1
    rows = np.flatnonzero(continues | np.roll(continues, -1))
    relative = tokens["head"].to_numpy()
    head = np.arange(tokens.height) + relative
    pieces = tokens[rows].with_columns(
        word=word[rows], above=word[head[rows]], depth=_depths(rows, relative)
    )
    wholes = _wholes(pieces, language)
    tokens = tokens.with_columns(head=(word[head] - word).astype(np.int32)).filter(~continues)
    changed = wholes.drop("word").cast({"head": pl.Int32})
    return tokens.with_columns(tokens[new.name].scatter(wholes["word"], new) for new in changed)


def _inner_hyphens(tokens: pl.DataFrame) -> Array:
    rows = np.flatnonzero(tokens["form"].is_in(_HYPHENS).to_numpy())
    rows = rows[(rows > 0) & (rows < tokens.height - 1)]
    near = tokens.select("form", "tag", "space", "start")
    before, hyphen, after = near[rows - 1], near[rows], near[rows + 1]
    apart = before["space"] | hyphen["space"] | hyphen["start"] | after["start"]
    is_dash = hyphen["tag"] == ","  # So treebanks mark one that stands between two clauses.
    between_words = before["form"].str.contains(r"\w$") & after["form"].str.contains(r"^\w")
    return np.asarray(rows[(between_words & ~apart & ~is_dash).to_numpy()])


def _depths(rows: Array, relative: Array) -> Array:
    depths = np.zeros(len(rows), int)
    while (steps := relative[rows]).any():
        depths += steps != 0
        rows = rows + steps
    return depths


def _wholes(pieces: pl.DataFrame, language: Language) -> pl.DataFrame:
    """A word hangs where its highest piece does, which can make no cycle."""
    typed = pieces.select(pl.when(pl.col("tag") == "").then("pos").otherwise("tag")).to_series()
    kinds = {tag: int(pos_of(tag)) for tag in typed.unique()}
    pieces = pieces.with_columns(kind=typed.replace_strict(kinds))
    place, kind = pl.col("place"), pl.col("kind")
    rank = pl.col("depth") * 2 + pl.col("form").is_in(_HYPHENS)
    is_top = place == place.filter(rank == rank.min()).max()
    pieces = pieces.with_columns(is_top=is_top.over("word"))
    top_kind = kind.filter("is_top").first()
    # Parsers take any piece of "re-elected" for the verb. In "mothers-in-law" they are right.
    like_last = (kind.last() == top_kind) & ((pl.len() == 3) | (top_kind != Pos.NOUN))
    last_inflects = like_last | pl.col("form").filter("is_top").first().is_in(_HYPHENS)
    inflects = pl.when(last_inflects).then(place == place.last()).otherwise("is_top")
    pieces = pieces.with_columns(inflects=inflects.over("word"))
    has_lemma = pl.col("inflects") & ~pl.col("lemma").is_in(["", "_", "--"])
    wholes = pieces.group_by("word").agg(
        pl.col(_SPELLINGS).str.join(""),
        pl.col("place", "pos", "tag", "features").filter("inflects").first(),
        pl.col("label").filter("is_top").first(),
        pl.col("space").last(),
        head=(pl.col("above") - pl.col("word")).filter("is_top").first(),
        lemma=pl.when(has_lemma).then("lemma").otherwise("form").str.join(""),
    )
    wholes = wholes.with_columns(pl.col("form", "lemma").str.replace_many(_HYPHENS, ["-"]))
    if language.lemmatises_by_tag:  # Then the lemma is the one that the word has in raw text.
        wholes = wholes.with_columns(lemma=pl.lit(""))
    return _with_adjectives(wholes, language)


def _with_adjectives(wholes: pl.DataFrame, language: Language) -> pl.DataFrame:
    """There is no verb to "well-known", and an "in-flight" meal has no noun before it."""
    listed = pl.col("form").str.to_lowercase().is_in(language.hyphenated_adjectives.implode())
    is_adjective = (listed & pl.col("tag").is_in(PARTICIPLES)) | (pl.col("label") == "amod")
    return wholes.with_columns(
        pos=pl.when(is_adjective).then(pl.lit(Pos.ADJ.name)).otherwise("pos"),
        tag=pl.when(is_adjective).then(pl.lit("JJ")).otherwise("tag"),
    )
