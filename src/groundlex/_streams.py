"""Opening a user's file, whatever its compression."""

from __future__ import annotations

import io
import lzma
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from groundlex._errors import InputError

STDIN = "-"

_COMPRESSED = {".gz", ".bz2", ".xz", ".zst"}


def suffix(file: str) -> str:
    """Return the file's suffix, past that of its compression."""
    path = Path(file.lower())
    return (path.with_suffix("") if path.suffix in _COMPRESSED else path).suffix


@contextmanager
def open_binary(file: str) -> Iterator[tuple[BinaryIO, BinaryIO]]:
    """Give the decompressed stream, and the raw one under it, whose position shows progress."""
    from xopen import xopen

    if sys.version_info >= (3, 14):
        from compression.zstd import ZstdError
    else:
        from backports.zstd import ZstdError

    source = sys.stdin.fileno() if file == STDIN else file
    try:
        with open(source, "rb", closefd=file != STDIN) as raw:
            yield xopen(raw, "rb", threads=0), raw
    except (OSError, EOFError, lzma.LZMAError, zlib.error, ZstdError) as error:
        cause = getattr(error, "strerror", None) or f"it is truncated or damaged ({error})"
        raise InputError(f"{file} cannot be read: {cause}.") from error


def replayed(head: bytes, rest: BinaryIO) -> BinaryIO:
    """Return a stream whole, although its beginning was read: a pipe cannot be rewound."""
    return io.BufferedReader(_Replayed(head, rest), 1 << 20)


class _Replayed(io.RawIOBase):
    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
