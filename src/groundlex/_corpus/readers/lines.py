"""A chunk's lines as text."""

import unicodedata
from collections.abc import Sequence

import polars as pl

from groundlex._corpus.readers.chunks import Chunk
from groundlex._corpus.readers.tally import Tally
from groundlex._errors import InputError

_NOT_TEXT = "it has bytes that are not text in this encoding (give --encoding, such as cp1252)"
_DAMAGE = 0.05  # Chosen: in another encoding nearly all accented lines fail, and in damage few.


def clean_bytes(chunk: Chunk, tally: Tally) -> bytes:
    """Return the chunk's UTF-8, with the lines that are not text emptied."""
    if _is_text(chunk.data):
        return chunk.data
    lines = dict(enumerate(chunk.data.split(b"\n"), chunk.line))
    accented = [line for line, data in lines.items() if not data.isascii()]
    undecoded = [line for line in accented if not _is_text(lines[line].replace(b"\0", b""))]
    skip_undecoded(chunk, undecoded, len(accented), tally)
    lines |= dict.fromkeys(undecoded, b"")
    for line, data in lines.items():
        if b"\0" in data:
            tally.skip(chunk.file, line, _NOT_TEXT)
            lines[line] = b""
    return b"\n".join(lines.values())


def skip_undecoded(chunk: Chunk, undecoded: Sequence[int], accented: int, tally: Tally) -> None:
    """Skip a few damaged lines among so many ``accented`` ones, but refuse another encoding.

    In that, just the lines with an accent or a curly apostrophe would be lost.
    """
    if len(undecoded) > _DAMAGE * accented and not chunk.encoding_named:
        raise InputError(
            f"{chunk.file}, line {undecoded[0]}: this is not UTF-8. Name the file's encoding with "
            "--encoding, such as cp1252 (Windows) or mac-roman; --encoding utf-8 skips such lines."
        )
    for line in undecoded:
        tally.skip(chunk.file, line, _NOT_TEXT)


def clean_text(chunk: Chunk, tally: Tally) -> str:
    return unicodedata.normalize("NFC", clean_bytes(chunk, tally).decode())


def line_frame(chunk: Chunk, tally: Tally) -> pl.DataFrame:
    """Return the ``line`` and ``text`` of every line."""
    lines = pl.read_lines(clean_bytes(chunk, tally), name="text")
    return lines.with_columns(composed(lines["text"]), line=pl.int_range(pl.len()) + chunk.line)


def composed(texts: pl.Series) -> pl.Series:
    """Return texts in composed form. Most are plain ASCII, which need no second look."""
    rows = (texts.str.len_bytes() != texts.str.len_chars()).arg_true()
    return texts.clone().scatter(rows, texts.gather(rows).str.normalize("NFC"))


def _is_text(data: bytes) -> bool:
    try:
        pl.Series([data]).cast(pl.String)  # This checks UTF-8 far faster than decoding it does.
    except pl.exceptions.ComputeError:
        return False
    return b"\0" not in data
