"""``check``: files or a text, to flagged pairs."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

import polars as pl

from groundlex._corpus import files
from groundlex._corpus.chunks import Chunk, Reading, Shard, shards
from groundlex._corpus.files import Paths
from groundlex._corpus.formats import is_wrapped
from groundlex._corpus.sentences import Reader
from groundlex._corpus.tally import Tally
from groundlex._errors import InputError
from groundlex._jobs.progress import notice, progress
from groundlex._jobs.shards import Workers
from groundlex._metaphor.flags import arguments, flags
from groundlex._preferences.preferences import Preferences
from groundlex._tables.layout import as_text
from groundlex._tables.results import Results

_COLUMNS = (
    "file",
    "line",
    "flag",
    "verb",
    "noun",
    "relation",
    "score",
    "metaphoricity",
    "suggestions",
    "head",
    "dependent",
    "sentence",
    "verb_start",
    "noun_start",
)


def check_files(
    model: Preferences, paths: Paths, parser: str | None, reading: Reading, jobs: int | None
) -> Results:
    found, tally = files.find_files(paths), Tally()
    with progress("Checking", sum(map(files.size, found))) as advance:
        results = _check(
            model, shards(found, reading, tags=False, advance=advance), parser, jobs, tally
        )
    tally.close(found)
    notice(f"Flagged {len(results):,} pairs.")
    return results


def check_text(model: Preferences, text: str, parser: str | None) -> Results:
    layout = (
        "wrapped" if is_wrapped([line for line in text.splitlines() if line.strip()]) else "text"
    )
    return _check(
        model,
        [(Chunk("text", layout, 1, "\n".join(text.splitlines()).encode(errors="replace")),)],
        parser,
        1,
        Tally(),
    )


def _check(
    model: Preferences, pieces: Iterable[Shard], parser: str | None, jobs: int | None, tally: Tally
) -> Results:
    # A text that is checked once should leave no copy in the cache.
    read, frames = partial(_read, Reader(model.lang, parser, keep_parses=False)), []
    for pairs, counted in Workers(jobs).map(read, pieces):
        tally.add(counted)
        frames.append(flags(model, pairs).select(_COLUMNS))
    if not tally.good.total() and not tally.bad:
        raise InputError("There is no text to check.")
    return Results(pl.concat(frames), show=_text)


def _read(reader: Reader, shard: Shard) -> tuple[pl.DataFrame, pl.DataFrame]:
    pairs = arguments(reader.read(shard, tally := Tally()))
    names = pl.Series([chunk.file for chunk in shard])
    return pairs.with_columns(file=names.gather(pairs["chunk"])), tally.to_frame()


def _text(frame: pl.DataFrame) -> str:
    lines = []
    for row in frame.with_columns(as_text(frame[name]) for name in ("file", "sentence")).iter_rows(
        named=True
    ):
        pair = (
            f"{row['noun']} {row['verb']}"
            if row["relation"] == "subj"
            else f"{row['verb']} {row['noun']}"
        )
        figure = (
            "" if row["metaphoricity"] is None else f", metaphoricity {row['metaphoricity']:.2f}"
        )
        lines += [
            f"{row['file']}:{row['line']}: {row['flag']}: {pair} (score {row['score']:.2f}{figure})"
            + f" → {', '.join(row['suggestions'])}" * bool(row["suggestions"]),
            f"    {row['sentence']}",
        ]
    return "\n".join(lines) or "Nothing to flag."
