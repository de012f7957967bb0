"""The user's private cache: its sections, the results that it keeps, and its size limit.

Nothing here holds a corpus's text, except ``parses``, which only ``--keep-parses`` fills, and the
folders of jobs that have not finished.
"""

import hashlib
import math
import os
import shutil
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import polars as pl
lazy import platformdirs

from groundlex import _claims
from groundlex._errors import InputError, StoreError
from groundlex._outputs import saved_files
from groundlex._store import BUNDLE, Folder, Kind, Part, is_saved, open_folder, write_folder

JOBS = "jobs"
STARTED = "started"  # In a job's folder: an empty file, touched when a run takes the folder.

_DEFAULT_LIMIT = 10  # Gigabytes.
_UNFINISHED_DAYS = 7
_KEY = "[0-9a-f]" * 32


def cache_dir() -> Path:
    """Return the cache's place, which ``GROUNDLEX_CACHE`` overrides."""
    place = os.environ.get("GROUNDLEX_CACHE") or platformdirs.user_cache_dir("groundlex")
    return Path(place).absolute()


def cache_limit() -> float:
    """Return the limit in bytes, which ``GROUNDLEX_CACHE_LIMIT`` gives in gigabytes."""
    typed = os.environ.get("GROUNDLEX_CACHE_LIMIT") or str(_DEFAULT_LIMIT)
    with suppress(ValueError):
        if (gigabytes := float(typed)) >= 0:
            return gigabytes * 1e9
    raise InputError(f'GROUNDLEX_CACHE_LIMIT must be a number of gigabytes, not "{typed}".')


def cache_section(name: str) -> Path:
    """Return a folder in the cache, which only its owner can enter."""
    section = cache_dir() / name
    with _writing():
        section.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        section.mkdir(mode=0o700, exist_ok=True)
    return section


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(
            f"The cache {cache_dir()} could not be written: {error.strerror or error}. "
            "Make room there, or set GROUNDLEX_CACHE to another folder."
        ) from error


@contextmanager
def scratch() -> Iterator[Path]:
    """Give a temporary folder on the cache's disk, since ``/tmp`` is often held in memory."""
    with _writing(), _claims.temporary(cache_section("scratch")) as folder:
        yield folder


def digest(*pieces: object) -> str:
    """Hash bytes as they are, and anything else by its ``repr``."""
    hasher = hashlib.sha256()
    for piece in pieces:
        data = piece if isinstance(piece, bytes) else repr(piece).encode(errors="replace")
        hasher.update(len(data).to_bytes(8))
        hasher.update(data)
    return hasher.hexdigest()[:32]


@cache
def code_digest(*packages: str) -> str:
    """Hash some of our own code and data, so that an upgrade never meets its old results."""
    folders = [BUNDLE.parent / package for package in packages]
    files = [
        file
        for folder in folders
        for file in sorted([*folder.rglob("*.py"), *folder.glob("*.json")])
    ]
    return digest(pl.__version__, *(file.read_bytes() for file in files))


def lookup(section: Path, key: str) -> Folder | None:
    """Return a cached result. A damaged one is removed, so that it is computed again."""
    path = section / key
    if not path.exists():
        return None
    try:
        folder = open_folder(path)
        folder.verify()
    except StoreError:
        shutil.rmtree(path, ignore_errors=True)
        return None
    with suppress(OSError):
        path.touch()  # What was used last is the last to go.
    return folder


def keep(section: Path, key: str, parts: Mapping[str, Part]) -> Folder:
    """Cache a result. If another run got there first, its equal result stands."""
    path = section / key
    with scratch() as stage:
        written = write_folder(stage / key, Kind(section.name), {}, parts)
        try:
            written.path.rename(path)
        except OSError:
            if not is_saved(path):
                raise
    return open_folder(path)


def cached(section: Path, key: str, compute: Callable[[], Mapping[str, Part]]) -> Folder:
    return lookup(section, key) or keep(section, key, compute())


def cache_size() -> int:
    """Return the bytes that count towards the limit: all but fetched packages and scratch."""
    return sum(map(_size, _entries()))


def trim(limit: float) -> None:
    """Remove what killed and forgotten jobs left, then the least recently used results."""
    for folder in _claims.working_folders(cache_dir() / "scratch"):
        _claims.remove_abandoned(folder)
    in_use_since = _oldest_running_job()
    expiry = time.time() - _UNFINISHED_DAYS * 86_400
    total = 0
    for used, entry in sorted(((_last_used(entry), entry) for entry in _entries()), reverse=True):
        total += _size(entry)
        if entry.parent.name == JOBS:
            if total > limit or used < expiry:
                _claims.remove_abandoned(entry)
        elif total > limit and used < in_use_since:
            shutil.rmtree(entry, ignore_errors=True)


def clear_cache() -> int:
    """Empty the cache, but for fetched pipelines and what a running job uses.

    Return the number of bytes that were freed.
    """
    before = cache_size()
    trim(limit=-1)
    return before - cache_size()


def _entries() -> list[Path]:
    """Return each result and job. The cache may lie in a folder that holds other things too."""
    results = [
        entry
        for entry in cache_dir().glob(f"*/{_KEY}")
        if saved_files(entry) and _kind(entry) == entry.parent.name
    ]
    return results + _claims.working_folders(cache_dir() / JOBS)


def _kind(entry: Path) -> str | None:
    with suppress(StoreError):
        return open_folder(entry).kind
    return entry.parent.name  # Ours by its manifest, but damaged.


def _oldest_running_job() -> float:
    """Return when it started: whatever has been used since then, it may still need."""
    starts = [math.inf]
    for folder in _claims.working_folders(cache_dir() / JOBS):
        with suppress(OSError), _claims.claim(folder) as abandoned:
            if not abandoned:
                starts.append((folder / STARTED).stat().st_mtime)
    return min(starts)


def _last_used(entry: Path) -> float:
    with suppress(OSError):  # Another run may remove it at any time.
        return entry.stat().st_mtime
    return 0


def _size(folder: Path) -> int:
    with suppress(OSError):
        return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    return 0
