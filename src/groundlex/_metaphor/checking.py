"""``check``: files or a text, to flagged words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

import polars as pl

from groundlex._corpus.reader import Reader
from groundlex._corpus.readers.chunks import Chunk, Reading, Shard, shards
from groundlex._corpus.readers.conll import is_parsed
from groundlex._corpus.readers.folders import Found, Paths, find_files
from groundlex._corpus.readers.formats import prose_format
from groundlex._corpus.readers.tally import Tally
from groundlex._errors import InputError
from groundlex._jobs.progress import notice, progress
from groundlex._jobs.shards import Workers
from groundlex._metaphor.flags import flags
from groundlex._metaphor.text import Text
from groundlex._preferences.preferences import Preferences

_COLUMNS = """file line flag verb noun relation score metaphoricity suggestions head dependent
    sentence verb_start noun_start start end pos lemma particle reason
    phrase noun_line noun_column""".split()


@dataclass(frozen=True)
class Checked:
    """The rows, and what was and was not read."""

    flags: pl.DataFrame
    files: Found = field(default_factory=Found)
    skipped: int = 0


def check_files(
    model: Preferences,
    paths: Paths,
    parser: str | None,
    reading: Reading,
    jobs: int | None,
    *,
    every: bool,
) -> Checked:
    found, tally = find_files(paths), Tally()
    with progress("Checking", found.size) as advance:
        pieces = shards(found.files, reading, kind="text", advance=advance)
        frame = checked(model, texts(model, pieces, parser, jobs, tally), every=every)
    tally.close(found.files)
    notice(f"Flagged {frame['flag'].count():,} words.")
    return Checked(frame, found, tally.bad.total())


def check_text(model: Preferences, text: str, parser: str | None, *, every: bool) -> Checked:
    text = "\n".join(text.replace("\0", " ").splitlines())
    chunk = Chunk("text", prose_format(text), 1, text.encode(errors="replace"))
    return Checked(checked(model, texts(model, [(chunk,)], parser, 1, Tally()), every=every))


def checked(model: Preferences, parsed: Iterable[Text], *, every: bool) -> pl.DataFrame:
    return pl.concat(flags(model, text, every=every).select(_COLUMNS) for text in parsed)


def texts(
    model: Preferences, pieces: Iterable[Shard], parser: str | None, jobs: int | None, tally: Tally
) -> Iterator[Text]:
    read = partial(_read, Reader(model.language.code, parser))
    for text, counted in Workers(jobs).map(read, pieces):
        tally.add(counted)
        yield text
    if not tally.good.total() and not tally.bad:
        raise InputError("There is no text to check.")


def _read(reader: Reader, shard: Shard) -> tuple[Text, pl.DataFrame]:
    tally = Tally()
    lines = [
        {}
        if is_parsed(one)
        else dict(enumerate(one.data.decode(errors="replace").split("\n"), one.line))
        for one in shard
    ]
    text = Text.of(reader.read(shard, tally), lines)
    files = pl.Series([chunk.file for chunk in shard]).gather(text.tokens["chunk"])
    return text._replace(tokens=text.tokens.with_columns(file=files)), tally.to_frame()
