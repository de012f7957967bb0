"""Opening a user's file, whatever its compression."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

lazy from xopen import xopen

from groundlex._errors import InputError

STDIN = "-"

_COMPRESSED = {".gz", ".bz2", ".xz", ".zst"}


def suffix(file: str) -> str:
    """Return the file's suffix, past that of its compression."""
    return Path(uncompressed_name(file)).suffix.lower()


def uncompressed_name(name: str) -> str:
    path = Path(name)
    return path.stem if path.suffix.lower() in _COMPRESSED else name


class Source:
    """A file's decompressed bytes. Whatever goes wrong in reading them names the file."""

    def __init__(self, file: str, stream: BinaryIO, raw: BinaryIO) -> None:
        self._file, self._stream, self._raw = file, stream, raw

    def read(self, size: int = -1) -> bytes:
        with _explained(self._file):
            return self._stream.read(size)

    @property
    def position(self) -> int:
        """How far the file on disk has been read; 0 for a pipe."""
        return self._raw.tell() if self._raw.seekable() else 0


@contextmanager
def open_binary(file: str) -> Iterator[Source]:
    with ExitStack() as stack:
        with _explained(file):
            place = sys.stdin.fileno() if file == STDIN else file
            raw = stack.enter_context(open(place, "rb", closefd=file != STDIN))
            stream = xopen(raw, "rb", threads=0)
        yield Source(file, stream, raw)


@contextmanager
def _explained(file: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each decompressor has errors of its own, with no common base.
        cause = getattr(error, "strerror", None) or f"it is truncated or damaged ({error})"
        raise InputError(f"{file} cannot be read: {cause}.") from error


def replayed(head: bytes, rest: Source) -> BinaryIO:
    """Return a stream whole, although its beginning was read: a pipe cannot be rewound."""
    return io.BufferedReader(_Replayed(head, rest), 1 << 20)


class _Replayed(io.RawIOBase):
    def __init__(self, head: bytes, rest: Source) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
