"""Chunks of unparsed text as passages: paragraphs, sentences or captions."""

import re
from collections.abc import Iterator

from groundlex._corpus.readers import markup, vertical, wrapping
from groundlex._corpus.readers.chunks import Chunk
from groundlex._corpus.readers.lines import clean_text, line_frame
from groundlex._corpus.readers.records import read_records
from groundlex._corpus.readers.tally import Tally
from groundlex._languages.generic import Language


def passages(chunk: Chunk, tally: Tally, language: Language) -> list[tuple[int, str]]:
    """Return each passage as plain text, with its first line. It keeps the file's line breaks."""
    found = []
    for line, text in _raw(chunk, tally):
        if passage := markup.plain_text(wrapping.rejoined(text, language.is_one_word)):
            found.append((line, passage))
    tally.good[chunk.file] += len(found)
    return found


def _raw(chunk: Chunk, tally: Tally) -> Iterator[tuple[int, str]]:
    if chunk.format in ("jsonl", "records"):
        for line, content, _ in read_records(chunk, tally):
            for text in [content] if isinstance(content, str) else content:
                for paragraph in text.split("\n\n"):
                    yield line, _tidy(paragraph)
    elif chunk.format == "vertical":
        for line, text in vertical.sentences(line_frame(chunk, tally)):
            yield line, _tidy(text)
    elif chunk.format in ("wrapped", "prose"):
        lines = list(map(_tidy, markup.only_prose(clean_text(chunk, tally)).split("\n")))
        for span in wrapping.passage_lines(lines, wrapped=chunk.format == "wrapped"):
            yield chunk.line + span.start, "\n".join(lines[span.start : span.stop])
    else:
        for line, text in enumerate(clean_text(chunk, tally).split("\n"), chunk.line):
            if chunk.format == "wikiextractor":
                yield line, _tidy(re.sub(r"</?(doc|a)\b[^<>]*>", "", text))
            elif chunk.format == "flickr" and text.strip() and "\t" not in text:
                tally.skip(chunk.file, line, "it has no tab between the picture and its caption")
            else:
                yield line, _tidy(text.partition("\t")[2] if chunk.format == "flickr" else text)


def _tidy(text: str) -> str:
    return " ".join(text.split())
