"""The text or tags, and the owner, of each record in a chunk."""

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from groundlex._corpus.readers.chunks import Chunk
from groundlex._corpus.readers.containers import all_text, pick
from groundlex._corpus.readers.formats import OWNER_COLUMNS
from groundlex._corpus.readers.lines import clean_text, skip_undecoded
from groundlex._corpus.readers.tally import Tally
from groundlex._errors import listed

# A byte that did not decode is one of these. JSON can also spell them, but they are no text.
_SURROGATE = re.compile("[\ud800-\udfff]")
_RAGGED = "it has more or fewer cells than the header (is a separator not in quotation marks?)"
_ABSENT = object()
_pick = lru_cache(maxsize=256)(pick)


class Record(NamedTuple):
    line: int
    content: str | list[str]
    owner: str | None


def read_records(chunk: Chunk, tally: Tally) -> Iterator[Record]:
    """Yield the records that have content. ``chunk.layout`` names the fields that may hold it."""
    raw = _json_lines(chunk, tally) if chunk.format == "jsonl" else _decoded(chunk, tally)
    for line, record in raw:
        fields = record if isinstance(record, dict) else {chunk.layout[0]: record}
        names = tuple(fields)
        if (content := fields.get(_pick(names, chunk.layout), _ABSENT)) is None:
            continue
        texts = content if isinstance(content, list) else [content]
        if not all(isinstance(text, str) and not _SURROGATE.search(text) for text in texts):
            cause = f"it has no {listed(chunk.layout[:2])} as plain text (see --column)"
            tally.skip(chunk.file, line, cause if fields else _RAGGED)
            continue
        texts = [unicodedata.normalize("NFC", text) for text in texts]
        owner = _owner(fields.get(_pick(names, OWNER_COLUMNS)))
        yield Record(line, texts if isinstance(content, list) else texts[0], owner)


def _owner(value: object) -> str | None:
    if value is None:
        return None
    return unicodedata.normalize("NFC", _SURROGATE.sub("", str(value)).strip()) or None


def _json_lines(chunk: Chunk, tally: Tally) -> Iterator[tuple[int, Any]]:
    for line, text in enumerate(clean_text(chunk, tally).split("\n"), chunk.line):
        if text.strip():
            try:
                yield line, json.loads(text)
            except ValueError, RecursionError:
                tally.skip(chunk.file, line, "it is not valid JSON")


def _decoded(chunk: Chunk, tally: Tally) -> list[tuple[int, Any]]:
    """Return the records that were taken out of their container, less those that are not text."""
    texts = {line: all_text(record) for line, record in chunk.records}
    accented = [line for line, text in texts.items() if not text.isascii()]
    undecoded = [line for line in accented if _SURROGATE.search(texts[line])]
    skip_undecoded(chunk, undecoded, len(accented), tally)
    lost = set(undecoded)
    return [(line, record) for line, record in chunk.records if line not in lost]
