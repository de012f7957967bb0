"""Chunks of unparsed text as passages: paragraphs, sentences or captions."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from groundlex._corpus import vertical
from groundlex._corpus.chunks import Chunk
from groundlex._corpus.lines import clean_text, json_records, line_frame
from groundlex._corpus.tally import Tally


def passages(chunk: Chunk, tally: Tally) -> list[tuple[int, str]]:
    """Return each passage with its first line. Only a wrapped one holds line breaks."""
    found = [
        (line, passage)
        for line, text in _raw(chunk, tally)
        if (passage := text if chunk.format == "wrapped" else " ".join(text.split()))
    ]
    tally.good[chunk.file] += len(found)
    return found


def _raw(chunk: Chunk, tally: Tally) -> Iterator[tuple[int, str]]:
    if chunk.format == "jsonl":
        for line, content, _ in json_records(chunk, tally):
            for text in [content] if isinstance(content, str) else content:
                for paragraph in unicodedata.normalize("NFC", text).split("\n\n"):
                    yield line, paragraph
    elif chunk.format == "vertical":
        yield from vertical.sentences(line_frame(chunk, tally))
    elif chunk.format == "wrapped":
        yield from _paragraphs(clean_text(chunk, tally), chunk.line)
    else:
        for line, text in enumerate(clean_text(chunk, tally).split("\n"), chunk.line):
            if chunk.format == "wikiextractor":
                yield line, re.sub(r"</?(doc|a)\b[^<>]*>", "", text)
            elif chunk.format == "flickr" and text.strip() and "\t" not in text:
                tally.skip(chunk.file, line, "it has no tab between the picture and its caption")
            else:
                yield line, text.partition("\t")[2] if chunk.format == "flickr" else text


def _paragraphs(text: str, first: int) -> Iterator[tuple[int, str]]:
    held: list[str] = []
    for line, raw in enumerate([*text.split("\n"), ""], first):
        if words := raw.split():
            held.append(" ".join(words))
        elif held:
            yield line - len(held), "\n".join(held)
            held = []
