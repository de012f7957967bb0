"""A source file as a stream of text blocks."""

import codecs
from collections.abc import Iterator
from typing import TextIO

from groundlex._errors import InputError

MAX_LINE = 8 << 20  # Characters. The whole of War and Peace on one line has 3 million.
BLOCK = 1 << 20


def codec(encoding: str | None) -> str:
    """Return the codec for ``--encoding``. A byte-order mark before UTF-8 is dropped."""
    try:
        name = codecs.lookup(encoding or "utf-8").name
    except LookupError as error:
        raise InputError(
            f'The encoding "{encoding}" is unknown. Use one such as utf-8, utf-16 or latin-1.'
        ) from error
    return "utf-8-sig" if name == "utf-8" else name


def refuse_other_encoding(head: bytes, encoding: str, file: str) -> None:
    """One ``--encoding`` serves a whole job, and would garble a UTF-8 file without an error."""
    text = head.decode(errors="replace").removesuffix("\ufffd")  # It may end within a character.
    if not encoding.startswith("utf") and not text.isascii() and "\ufffd" not in text:
        raise InputError(
            f"{file} is in UTF-8, not in {encoding}. Leave out --encoding for it: count it apart, "
            "and add the counts up with --counts."
        )


def blocks(
    stream: TextIO, file: str, length: int = BLOCK, ends: tuple[str, ...] = ("\n",)
) -> Iterator[tuple[int, str]]:
    """Yield (first line's number, text) in blocks of about ``length``, cut after one of ``ends``.

    The cuts depend on the text alone, so that cached work is found again.
    """
    line, text = 1, ""
    while more := stream.read(max(length - len(text), length // 4)):
        text += more
        if len(text) < length:
            continue
        cut = next((start + len(end) for end in ends if (start := text.rfind(end)) >= 0), 0)
        if len(text) - cut > MAX_LINE:
            raise InputError(
                f"{file}, line {line}: a line or sentence runs past the limit of {MAX_LINE:,} "
                "characters. Break it into sentences or paragraphs."
            )
        if cut:
            yield line, text[:cut]
            line += text.count("\n", 0, cut)
            text = text[cut:]
    if text:
        yield line, text
