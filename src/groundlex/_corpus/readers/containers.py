"""Formats that cannot be cut at any line (CSV, Parquet, JSON, XML), as streams of records."""

import csv
import io
import json
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Any, BinaryIO, TextIO

import polars as pl
lazy from lxml import etree

from groundlex._corpus.readers import formats
from groundlex._corpus.readers.files import MAX_LINE
from groundlex._errors import InputError, listed
from groundlex._jobs.cache import scratch
from groundlex._streams import suffix
from groundlex._tables.delimited import holds_tabbed_lines
from groundlex._tables.header import plain

MAX_JSON = 256 << 20  # Characters. COCO's largest caption file has 92 million.


type Records = Iterator[tuple[int, Any]]
"""Each record with its line, or where a format has no lines, its number."""


@dataclass(frozen=True)
class Container:
    """An opened file, and the names of the fields that may hold its text or tags."""

    sample: formats.Sample
    binary: BinaryIO
    encoding: str
    columns: Sequence[str]

    @property
    def file(self) -> str:
        return self.sample.file

    def text(self) -> TextIO:
        return io.TextIOWrapper(self.binary, self.encoding, "surrogateescape")


def all_text(record: Any) -> str:
    """Return the texts in a record's fields, and in the lists that they hold, run together."""
    texts = []
    for value in record.values() if isinstance(record, dict) else (record,):
        if isinstance(value, str):
            texts.append(value)
        elif isinstance(value, list):
            texts += [item for item in value if isinstance(item, str)]
    return "".join(texts)


def pick(names: Iterable[str], wanted: Sequence[str]) -> str | None:
    """Return the name that stands for the first of the wanted columns."""
    known = {plain(name): name for name in names}
    return next((known[column] for column in map(plain, wanted) if column in known), None)


def _kept(file: str, names: Sequence[str], columns: Sequence[str]) -> list[str]:
    if (content := pick(names, columns)) is None:
        raise InputError(
            f"{file} has no column named {listed(columns[:3])}; it has: "
            f"{', '.join(names)[:200]}. Name the column with --column."
        )
    return [name for name in dict.fromkeys((content, pick(names, formats.OWNER_COLUMNS))) if name]


def _csv(container: Container) -> Records:
    sample, text, columns = container.sample, container.text(), container.columns
    separator, above, _ = formats.csv_header(sample, columns) or (",", 0, [])
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    # Tab-separated corpora are mostly unquoted, and their sentences begin with quotation marks.
    unquoted = separator == "\t" and not _quotes_close(sample.lines[above:])
    reader = csv.reader(
        islice(iter(lambda: text.readline(MAX_LINE + 1), ""), above, None),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL,
        strict=True,
    )
    done = 0
    try:
        names = next(reader, [])
        places = {name: names.index(name) for name in _kept(sample.file, names, columns)}
        for row in reader:
            done = above + reader.line_num
            if not "".join(row).strip():
                continue
            fits = max(places.values()) < len(row) and not "".join(row[len(names) :]).strip()
            yield done, {name: row[place] for name, place in places.items()} if fits else {}
    except csv.Error as error:
        raise InputError(
            f"{sample.file}, line {done + 1}: a quotation mark is misplaced or never closed, or a "
            f"cell is past the limit of {MAX_LINE:,} characters ({error}). Mend that row."
        ) from error


def _quotes_close(lines: Sequence[str]) -> bool:
    try:
        rows = list(csv.reader((f"{line}\n" for line in lines), delimiter="\t", strict=True))
    except csv.Error as error:
        return "end of data" in str(error)
    return bool(rows) and not any(map(holds_tabbed_lines, rows))


def parquet_tables(file: str, binary: IO[bytes]) -> Iterator[pl.DataFrame]:
    """Yield all the columns of a table, many rows at a time."""
    with _parquet_file(file, binary) as table:
        yield from _batches(table, 1 << 19)


def _parquet(container: Container) -> Records:
    with _parquet_file(container.file, container.binary) as table:
        kept = _kept(container.file, table.collect_schema().names(), container.columns)
        batches = _batches(table.select(kept), 1 << 14)
        yield from enumerate((row for batch in batches for row in batch.iter_rows(named=True)), 1)


def _batches(table: pl.LazyFrame, size: int) -> Iterator[pl.DataFrame]:
    return table.collect_batches(chunk_size=size, lazy=True)


@contextmanager
def _parquet_file(file: str, binary: IO[bytes]) -> Iterator[pl.LazyFrame]:
    with scratch() as folder:
        path = file
        if not Path(file).is_file() or not file.lower().endswith(suffix(file)):
            # Parquet is read from its end, which a pipe or a compressed stream does not allow.
            with (folder / "copy").open("wb") as copy:
                shutil.copyfileobj(binary, copy)
            path = copy.name
        try:
            yield pl.scan_parquet(Path(path).absolute(), glob=False, hive_partitioning=False)
        except pl.exceptions.PolarsError as error:
            raise InputError(f"{file} is a damaged Parquet file ({error}).") from error


def _json(container: Container) -> Records:
    file = container.file
    if len(content := container.text().read(MAX_JSON + 1)) > MAX_JSON:
        raise InputError(
            f"{file} is past the limit of {MAX_JSON:,} characters for one JSON document. "
            "Save it as JSON Lines."
        )
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not valid JSON: {error}.") from error
    if isinstance(document, dict):
        lists = [value for value in document.values() if isinstance(value, list)]
        document = document.get("annotations", lists[0] if len(lists) == 1 else None)
    if not isinstance(document, list):
        raise InputError(
            f"{file} holds neither one list of records nor COCO's annotations. "
            "Save it as JSON Lines, with a field text or tags."
        )
    yield from enumerate(document, 1)


def _bnc(container: Container) -> Records:
    return enumerate(_bnc_sentences(container.file, container.binary), 1)


def _bnc_sentences(file: str, binary: IO[bytes]) -> Iterator[str]:
    # libxml2 refuses nesting past 256 levels and text nodes past 10 MB unless told otherwise.
    events = etree.iterparse(binary, resolve_entities=False, load_dtd=False, no_network=True)
    try:
        for _, element in events:
            if element.tag == "s":
                yield "".join(word.text or "" for word in element.iter("w", "c"))
            if next(element.iterancestors("s"), None) is None:
                element.clear()
                while element.getparent() is not None and element.getprevious() is not None:
                    del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{file}, line {error.lineno}: the XML is damaged, or nested past the limit of 256 "
            f"levels ({error.msg})."
        ) from error


READERS: dict[str, Callable[[Container], Records]] = {
    "csv": _csv,
    "json": _json,
    "parquet": _parquet,
    "bnc": _bnc,
}
