"""Source files as streams of text blocks, whatever their compression."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO, TypeAlias, TypeVar

from groundlex._errors import InputError
from groundlex._store import PathLike
from groundlex._streams import STDIN

MAX_LINE = 8 << 20  # Characters. The whole of War and Peace on one line has 3 million.
BLOCK = 1 << 20

Item = TypeVar("Item")
Paths: TypeAlias = PathLike | Iterable[PathLike] | None


def as_list(paths: PathLike | Iterable[Item] | None) -> list[PathLike | Item]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths or [])


def find_files(paths: Paths) -> list[str]:
    """Return the files that these files and folders hold, once each, hidden ones aside."""
    found: dict[Path, str] = {}
    for path in map(Path, as_list(paths)):
        if path.is_dir():
            files = [
                file
                for file in sorted(path.rglob("*"))
                if file.is_file()
                and not any(part.startswith(".") for part in file.relative_to(path).parts)
            ]
            if not files:
                raise InputError(f"{path} holds no files.")
        elif path.exists() or str(path) == STDIN:
            files = [path]
        else:
            raise InputError(f"{path} does not exist. Check the name.")
        for file in files:
            found.setdefault(file.resolve(), str(file))
    return list(found.values())


def size(file: str) -> int:
    return 0 if file == STDIN else Path(file).stat().st_size


def codec(encoding: str | None) -> str:
    """Return the codec for ``--encoding``. A byte-order mark before UTF-8 is dropped."""
    try:
        name = codecs.lookup(encoding or "utf-8").name
    except LookupError as error:
        raise InputError(
            f'The encoding "{encoding}" is unknown. Use one such as utf-8, utf-16 or latin-1.'
        ) from error
    return "utf-8-sig" if name == "utf-8" else name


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
        cut = next((at + len(end) for end in ends if (at := text.rfind(end)) >= 0), 0)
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
