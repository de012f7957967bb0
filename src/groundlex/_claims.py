"""Working folders that a live process holds by a lock, so that a killed one's can be told."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

lazy from filelock import FileLock, Timeout

_PREFIX = ".groundlex-"
_PATTERN = _PREFIX + "[0-9a-f]" * 32


def folder_name(key: str) -> str:
    """Return the name of a working folder, for a key of 32 hexadecimal digits."""
    return _PREFIX + key


def working_folders(parent: Path) -> list[Path]:
    """Return them all, even one of which a killed run left only the lock."""
    locked = (lock.with_suffix("") for lock in parent.glob(f"{_PATTERN}.lock"))
    return sorted({*parent.glob(_PATTERN), *locked})


@contextmanager
def claim(folder: Path) -> Iterator[bool]:
    """Hold a folder's lock, unless another holds it. Give whether it is now ours."""
    lock = FileLock(f"{folder}.lock", timeout=0, thread_local=False)
    with ExitStack() as stack:
        try:
            stack.enter_context(lock)
        except Timeout:
            ours = False
        else:
            ours = True
        try:
            yield ours
        finally:
            if ours:
                with suppress(OSError):  # Windows removes the file as it is released.
                    Path(lock.lock_file).unlink()


def remove_abandoned(folder: Path) -> None:
    """Remove a working folder, unless it is in use or another user's."""
    with suppress(OSError), claim(folder) as ours:
        if ours:
            shutil.rmtree(folder)


@contextmanager
def temporary(parent: Path) -> Iterator[Path]:
    """Give a private folder for the moment, and remove those that killed runs left beside it."""
    for earlier in working_folders(parent):
        remove_abandoned(earlier)
    while True:
        folder = parent / folder_name(os.urandom(16).hex())
        with claim(folder) as ours:
            if not ours:  # Another run took the new lock for an abandoned one.
                continue
            try:
                folder.mkdir(mode=0o700)
                yield folder
            finally:
                shutil.rmtree(folder, ignore_errors=True)
            return
