"""Cutting sources into shards of a fixed size, which workers can read on their own."""

import codecs
import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, BinaryIO

import polars as pl

from groundlex._corpus.readers import containers, files, formats, vertical
from groundlex._corpus.readers.files import BLOCK
from groundlex._corpus.readers.tag_lines import tag_layout
from groundlex._errors import InputError, choose
from groundlex._jobs.cache import code_digest, digest
from groundlex._streams import Source, open_binary, replayed

_SAMPLE = 1 << 16
_SMALL = BLOCK // 8  # Files under this size share a shard.
_AROUND_A_RECORD = 12

# Blocks are larger where a character costs less work, and end where a sentence does.
_BLOCKS = {
    "conll": (16 * BLOCK, ("\n\n", "\n \n")),
    "vertical": (4 * BLOCK, ("</s>\n", "\n\n", "</p>\n", "</doc>\n", "</text>\n", "\n")),
    "wrapped": (BLOCK, ("\n\n", "\n")),
    "prose": (BLOCK, (".\n", "\n")),
    "counts": (16 * BLOCK, ("\n",)),
    "yfcc": (16 * BLOCK, ("\n",)),
    "tokenized": (4 * BLOCK, ("\n", " ")),
}
_BULKY = ("conll", "yfcc", "tokenized")


@dataclass(frozen=True)
class Reading:
    """How the user asks for sources to be read."""

    encoding: str | None = None
    format: str | None = None
    column: str | None = None

    def columns(self, kind: str) -> tuple[str, ...]:
        usual = formats.TAG_COLUMNS if kind == "tags" else formats.TEXT_COLUMNS
        return (self.column,) if self.column else usual

    def format_for(self, kind: str) -> str | None:
        """Return the named format, if it is one for this kind of source."""
        if self.format in (None, "tokenized"):
            return self.format
        name = choose("The format", self.format, [*formats.NAMES, *formats.ALIASES])
        name = formats.ALIASES.get(name, name)
        return name if name in formats.of_kind(kind) else None


@dataclass(frozen=True)
class Chunk:
    """A piece of one file, from ``line`` on. ``layout`` holds what its format needs besides.

    It is whole lines as UTF-8 ``data``; or from a file that cannot be cut at any line, numbered
    ``records`` or a ``table`` of counts.
    """

    file: str
    format: str
    line: int
    data: bytes = field(default=b"", repr=False)
    layout: tuple[str, ...] = ()
    encoding_named: bool = False
    records: tuple[tuple[int, Any], ...] = field(default=(), repr=False)
    table: pl.DataFrame | None = field(default=None, repr=False)

    @property
    def size(self) -> int:
        return len(self.data) + sum(_size(record) for _, record in self.records)

    def content(self) -> object:
        """Return something that tells this chunk's content from any other."""
        return self.data or self.records if self.table is None else self.table.serialize()


Shard = tuple[Chunk, ...]


def shard_key(shard: Shard) -> str:
    """Hash a shard with the code that works on it, so that no upgrade resumes an older job."""
    return digest(code_digest(".", "data/lexicon"), shard, *(chunk.content() for chunk in shard))


def shards(
    paths: Iterable[str], reading: Reading, *, kind: str, advance: Callable[[float], None]
) -> Iterator[Shard]:
    """Yield the shards of text, captions or tags. ``advance`` is told the bytes read from disk."""
    small: list[Chunk] = []
    held = 0
    for file in paths:
        for chunk in _chunks(file, reading, kind, advance):
            shared = chunk.line == 1 and chunk.format != "counts" and chunk.size < _SMALL
            if small and (not shared or held >= BLOCK):
                yield tuple(small)
                small, held = [], 0
            if shared:
                small.append(chunk)
                held += chunk.size
            else:
                yield (chunk,)
    if small:
        yield tuple(small)


def _chunks(
    file: str, reading: Reading, kind: str, advance: Callable[[float], None]
) -> Iterator[Chunk]:
    with open_binary(file) as stream:
        done = 0
        try:
            for chunk in _cut(file, stream, reading, kind):
                yield replace(chunk, encoding_named=bool(reading.encoding))
                advance(stream.position - done)
                done = stream.position
        except UnicodeError as error:
            raise InputError(
                f"{file} is not in that encoding ({error}). Check --encoding."
            ) from error


def _cut(file: str, stream: Source, reading: Reading, kind: str) -> Iterator[Chunk]:
    head = stream.read(_SAMPLE)
    marked = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = files.codec(reading.encoding or ("utf-16" if marked else None))
    sample = formats.Sample(file, io.TextIOWrapper(io.BytesIO(head), encoding, "replace").read())
    name = _format(head, sample, encoding, reading, kind)
    whole = replayed(head, stream)
    if name == "parquet" and reading.format == "counts":
        return _tables(file, whole)
    if name in containers.READERS:
        columns = reading.columns(kind)
        container = containers.Container(sample, whole, encoding, columns)
        return _records(file, containers.READERS[name](container), columns)
    return _blocks(file, name, whole, encoding, _layout(name, sample, reading, kind))


def _format(head: bytes, sample: formats.Sample, encoding: str, reading: Reading, kind: str) -> str:
    if head.startswith(b"PAR1"):
        return "parquet"
    if (named := reading.format_for(kind)) != "parquet":
        formats.refuse_binary(sample)
        files.refuse_other_encoding(head, encoding, sample.file)
    return named or formats.recognise(sample, kind, reading.columns(kind))


def _layout(name: str, sample: formats.Sample, reading: Reading, kind: str) -> tuple[str, ...]:
    match name:
        case "jsonl":
            return reading.columns(kind)
        case "tags":
            return tag_layout(sample.file, sample.lines, named=reading.format is not None)
        case "conll":
            return formats.conll_columns(sample)
        case "vertical":
            return vertical.layout(sample.lines)
        case "counts":  # Later blocks need the header too.
            return (formats.count_header(sample.text),)
    return ()


def _blocks(
    file: str, name: str, stream: BinaryIO, encoding: str, layout: tuple[str, ...]
) -> Iterator[Chunk]:
    # Read and written as Latin-1, UTF-8 passes through untouched, at a fraction of the cost.
    untouched = name in _BULKY and encoding == "utf-8-sig"
    # Bytes that do not decode stay invalid, so that only their lines need be skipped.
    text = io.TextIOWrapper(stream, "latin-1" if untouched else encoding, "surrogateescape")
    for line, block in files.blocks(text, file, *_BLOCKS.get(name, ())):
        data = block.encode("latin-1" if untouched else "utf-8", "surrogatepass")
        yield Chunk(file, name, line, data.removeprefix(codecs.BOM_UTF8), layout)


def _records(
    file: str, records: Iterable[tuple[int, Any]], columns: tuple[str, ...]
) -> Iterator[Chunk]:
    held: list[tuple[int, Any]] = []
    first, size = 1, 0
    for line, record in records:
        held.append((line, record))
        if (size := size + _size(record)) >= BLOCK:
            yield Chunk(file, "records", first, layout=columns, records=tuple(held))
            held, first, size = [], line + 1, 0
    if held:
        yield Chunk(file, "records", first, layout=columns, records=tuple(held))


def _size(record: Any) -> int:
    """Return about as many characters as the record would take on a line of its own."""
    return _AROUND_A_RECORD + len(containers.all_text(record))


def _tables(file: str, stream: BinaryIO) -> Iterator[Chunk]:
    first = 1
    for table in containers.parquet_tables(file, stream):
        yield Chunk(file, "counts", first, table=table)
        first += table.height
