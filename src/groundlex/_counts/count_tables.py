"""Ready-made tables of counts: head, dependent, relation and count."""

from dataclasses import replace

import polars as pl

from groundlex._corpus.readers.chunks import Chunk
from groundlex._corpus.readers.formats import COUNT_COLUMNS
from groundlex._corpus.readers.lines import clean_text, composed
from groundlex._corpus.readers.tally import Tally
from groundlex._jobs.progress import notice
from groundlex._languages.generic import Language
from groundlex._relations.columns import relation_column, with_relation_column
from groundlex._relations.relation import COOCCURRENCE, ROLES, named, pos_by_row
from groundlex._tables.header import Choices, Column
from groundlex._tables.reading import parse_table
from groundlex._tables.table import Table

SOURCES = ("text", "captions", "tags")

_COLUMNS = (
    *COUNT_COLUMNS,
    Column("source", required=False, pattern="|".join(SOURCES)),
    Column("head_pos", required=False),
)
_MAX_COUNT = 1e15
_UNSOUND = "it lacks a word, or its count is not a whole number from 0 up"


def table_counts(
    chunk: Chunk, source: str, language: Language, tally: Tally
) -> dict[str, pl.DataFrame]:
    """Return ``pairs``, and ``words`` with each word's pairs summed as its frequency."""
    table = _table(chunk, tally)
    if chunk.line == 1 and "relation" not in table.roles:
        notice(f"{chunk.file} has no column of relations, so its pairs count as obj.")
    rows, count = _rows(table, source), pl.col("count")
    complete = pl.all_horizontal(pl.all().is_not_null())
    good = rows.select(complete & count.is_between(0, _MAX_COUNT) & (count % 1 == 0)).to_series()
    for line in table.lines.filter(~good):
        tally.skip(chunk.file, line, _UNSOUND)
    tally.good[chunk.file] += int(good.sum())
    tagged = (pl.col("source") == "tags") | (pl.col("relation") == COOCCURRENCE.name)
    pairs = rows.filter(good, count > 0).with_columns(
        count.cast(pl.Int64),
        language.as_listed(pl.col(*ROLES)),
        source=pl.when(tagged).then(pl.lit("tags")).otherwise("source"),
        relation=pl.when(tagged).then(pl.lit(COOCCURRENCE.name)).otherwise("relation"),
    )
    pairs = _with_parts_of_speech(pairs, table.words("head_pos").filter(good & (rows["count"] > 0)))
    return {"pairs": pairs.drop("dependent_pos"), "words": _words(pairs)}


def _with_parts_of_speech(pairs: pl.DataFrame, given: pl.Series) -> pl.DataFrame:
    """A head is of the kind that is usual in its relation, unless another possible one is given."""
    variants = pl.DataFrame(
        [
            (name, one.head_pos, one.dependent_pos)
            for name in pairs["relation"].unique()
            for one in named(name).variants
        ],
        dict.fromkeys(("relation", "head_pos", "dependent_pos"), pl.String),
        orient="row",
    )
    found = pairs.with_columns(head_pos=given).join(
        variants, on=["relation", "head_pos"], how="left", maintain_order="left"
    )
    is_given = found["dependent_pos"].is_not_null()
    return found.with_columns(
        found[f"{role}_pos"].zip_with(is_given, pos_by_row(found["relation"], role))
        for role in ROLES
    )


def _table(chunk: Chunk, tally: Tally) -> Table:
    """Return the chunk's rows, numbered as in the whole file."""
    header = chunk.layout[0] if chunk.layout and chunk.line > 1 else ""
    content = header + clean_text(chunk, tally) if chunk.table is None else chunk.table
    table = with_relation_column(parse_table(content, chunk.file, _COLUMNS, Choices()), None)
    lines_before = chunk.line - 1 - header.count("\n")
    return replace(table, lines=table.lines + lines_before)


def _rows(table: Table, default_source: str) -> pl.DataFrame:
    sources = table.words("source").str.to_lowercase().fill_null(default_source)
    unknown = 'the source "{}" is not text, captions or tags. Mend it, or rename the column.'
    table.refuse(~sources.is_in(SOURCES), sources, unknown)
    words = [composed(table.words(role)) for role in ROLES]
    rows = pl.DataFrame([*words, relation_column(table, None), sources])
    return rows.with_columns(count=table.numbers("count", "count"))


def _words(pairs: pl.DataFrame) -> pl.DataFrame:
    uses = pl.concat(
        pairs.select("source", "count", lemma=role, pos=f"{role}_pos") for role in ROLES
    )
    words = uses.group_by("source", "lemma", "pos").agg(pl.col("count").sum())
    return words.with_columns(form=pl.col("lemma").str.to_lowercase(), tag=pl.lit(""))
