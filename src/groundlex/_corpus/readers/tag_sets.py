"""Reading tag sets: lists, records, and both layouts of YFCC100M."""

import re
from urllib.parse import unquote_plus

import polars as pl

from groundlex._corpus.readers.chunks import Chunk
from groundlex._corpus.readers.lines import line_frame
from groundlex._corpus.readers.records import read_records
from groundlex._corpus.readers.tally import Tally

MAX_TAGS = 256  # The largest real set that we have seen has 127.
TOO_MANY = f"it has more than {MAX_TAGS} tags, which is the limit for one set"

_YFCC_OWNER = {23: 1, 25: 3}  # By the number of columns. The tags are seven columns further on.
_SCHEMA = pl.Schema({"line": pl.Int64(), "owner": pl.String(), "tags": pl.List(pl.String)})


def read_sets(chunk: Chunk, tally: Tally) -> pl.DataFrame:
    """Return the ``line``, ``owner`` and ``tags`` of each item that has tags."""
    if chunk.format in ("jsonl", "records"):
        rows = [(line, owner, split_tags(tags)) for line, tags, owner in read_records(chunk, tally)]
        sets = pl.DataFrame(rows, schema=_SCHEMA, orient="row")
    else:
        lines = line_frame(chunk, tally).filter(pl.col("text").str.contains(r"\S"))
        if chunk.format == "yfcc":
            sets = _yfcc(lines, chunk, tally)
        else:
            tags = _tag_field(*chunk.layout[1:]).str.split(chunk.layout[0])
            sets = lines.select("line", owner=pl.lit(None, pl.String), tags=tags)
    trimmed = pl.element().str.strip_chars(' \t\xa0"')
    sets = sets.with_columns(pl.col("tags").list.eval(trimmed).list.filter(pl.element() != ""))
    size = sets["tags"].list.len()
    for line in sets.filter(size > MAX_TAGS)["line"]:
        tally.skip(chunk.file, line, TOO_MANY)
    tally.good[chunk.file] += int((size <= MAX_TAGS).sum())
    return sets.filter(size.is_between(1, MAX_TAGS))


def _tag_field(separator: str | None = None, before: str = "0", after: str = "0") -> pl.Expr:
    """Leave out the fields that name the picture."""
    if separator is None:
        return pl.col("text")
    fields = pl.col("text").str.strip_chars().str.split(separator)
    rest = fields.list.slice(int(before))
    kept = (rest.list.len().cast(pl.Int64) - int(after)).clip(0)
    return rest.list.head(kept).list.join(separator)


def split_tags(tags: str | list[str]) -> list[str]:
    if isinstance(tags, list):
        return tags
    if re.fullmatch(r"\[.*\]", tags):  # A list that pandas wrote into a cell.
        return [tag.strip(" '") for tag in tags[1:-1].split(",")]
    separator = r"[\t,;|]" if re.search(r"[\t,;|]", tags) else r"\s"
    return [tag.strip() for tag in re.split(separator, tags) if tag.strip()]


def _yfcc(lines: pl.DataFrame, chunk: Chunk, tally: Tally) -> pl.DataFrame:
    width = pl.col("text").str.count_matches("\t", literal=True) + 1
    lines = lines.with_columns(place=width.replace_strict(_YFCC_OWNER, default=None))
    for line in lines.filter(pl.col("place").is_null())["line"]:
        tally.skip(chunk.file, line, "it has neither 23 nor 25 tab-separated columns")
    cells = lines.drop_nulls("place").with_columns(pl.col("text").str.split("\t"))
    sets = cells.select(
        "line",
        owner=pl.col("text").list.get(pl.col("place")).replace("", None),
        tags=pl.col("text").list.get(pl.col("place") + 7).str.split(","),
    )
    # A comma inside a tag is encoded, so decoding comes after splitting.
    tags = sets["tags"].explode().unique()
    decoded = {tag: unquote_plus(tag) for tag in tags.filter(tags.str.contains("[%+]"))}
    return (
        sets.with_columns(pl.col("tags").list.eval(pl.element().replace(decoded)))
        if decoded
        else sets
    )
