"""``check``: files or a text, to flagged pairs."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

import polars as pl

from groundlex._corpus.reader import Reader
from groundlex._corpus.readers.chunks import Chunk, Reading, Shard, shards
from groundlex._corpus.readers.folders import Found, Paths, find_files
from groundlex._corpus.readers.formats import prose_format
from groundlex._corpus.readers.tally import Tally
from groundlex._errors import InputError
from groundlex._jobs.progress import notice, progress
from groundlex._jobs.shards import Workers
from groundlex._metaphor.flags import arguments, flags
from groundlex._preferences.preferences import Preferences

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


@dataclass(frozen=True)
class Checked:
    """The flagged pairs, and what was and was not read."""

    flags: pl.DataFrame
    files: Found = field(default_factory=Found)
    skipped: int = 0


def check_files(
    model: Preferences, paths: Paths, parser: str | None, reading: Reading, jobs: int | None
) -> Checked:
    found, tally = find_files(paths), Tally()
    with progress("Checking", found.size) as advance:
        pieces = shards(found.files, reading, kind="text", advance=advance)
        frame = _check(model, pieces, parser, jobs, tally)
    tally.close(found.files)
    notice(f"Flagged {frame.height:,} pairs.")
    return Checked(frame, found, tally.bad.total())


def check_text(model: Preferences, text: str, parser: str | None) -> Checked:
    text = "\n".join(text.replace("\0", " ").splitlines())
    chunk = Chunk("text", prose_format(text), 1, text.encode(errors="replace"))
    return Checked(_check(model, [(chunk,)], parser, 1, Tally()))


def _check(
    model: Preferences, pieces: Iterable[Shard], parser: str | None, jobs: int | None, tally: Tally
) -> pl.DataFrame:
    read, frames = partial(_read, Reader(model.language.code, parser)), []
    for pairs, counted in Workers(jobs).map(read, pieces):
        tally.add(counted)
        frames.append(flags(model, pairs).select(_COLUMNS))
    if not tally.good.total() and not tally.bad:
        raise InputError("There is no text to check.")
    return pl.concat(frames)


def _read(reader: Reader, shard: Shard) -> tuple[pl.DataFrame, pl.DataFrame]:
    tally = Tally()
    pairs = arguments(reader.read(shard, tally))
    names = pl.Series([chunk.file for chunk in shard])
    return pairs.with_columns(file=names.gather(pairs["chunk"])), tally.to_frame()
