"""A chunk's lines, and the records of JSON Lines."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import polars as pl

from groundlex._corpus import formats
from groundlex._corpus.chunks import Chunk
from groundlex._corpus.records import pick
from groundlex._corpus.tally import Tally
from groundlex._errors import listed

_UNDECODED = re.compile("[\0\ud800-\udfff]")
_NOT_TEXT = "it has bytes that are not text in this encoding (give --encoding, such as cp1252)"
_pick = lru_cache(maxsize=256)(pick)


def clean_text(chunk: Chunk, tally: Tally) -> str:
    """Return the chunk's text in composed form, with the lines that did not decode emptied."""
    text = chunk.text
    if "\0" in text or not _encodes(text):
        lines = text.split("\n")
        for at, line in enumerate(lines):
            if _UNDECODED.search(line):
                tally.skip(chunk.file, chunk.line + at, _NOT_TEXT)
                lines[at] = ""
        text = "\n".join(lines)
    return unicodedata.normalize("NFC", text)


def line_frame(chunk: Chunk, tally: Tally) -> pl.DataFrame:
    """Return the ``line`` and ``text`` of every line."""
    lines = pl.Series("text", clean_text(chunk, tally).split("\n"))
    return lines.to_frame().with_columns(line=pl.int_range(chunk.line, chunk.line + len(lines)))


def json_records(chunk: Chunk, tally: Tally) -> Iterator[tuple[int, str | list[str], str | None]]:
    """Yield the line, content (a text, or a list of texts) and owner of each record."""
    for line, text in enumerate(clean_text(chunk, tally).split("\n"), chunk.line):
        if not text.strip():
            continue
        try:
            record: Any = json.loads(text)
        except (ValueError, RecursionError):
            tally.skip(chunk.file, line, "it is not valid JSON")
            continue
        record = record if isinstance(record, dict) else {chunk.layout[0]: record}
        content = record.get(_pick(tuple(record), chunk.layout), 0)
        texts = content if isinstance(content, list) else [content]
        if content is None:
            continue
        if not all(isinstance(text, str) and _encodes(text) for text in texts):
            tally.skip(chunk.file, line, f"it has no {listed(chunk.layout[:2])} (see --column)")
            continue
        owner = record.get(_pick(tuple(record), formats.OWNER_COLUMNS))
        yield line, content, ascii(owner) if owner else None


def _encodes(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True
