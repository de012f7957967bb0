"""The user's private cache: shard results by content, and fetched packages."""

from __future__ import annotations

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from groundlex._errors import StoreError
from groundlex._store import BUNDLE, MANIFEST, Folder, Part, is_saved, open_folder, save_folder


def cache_dir() -> Path:
    """Return the cache's place, which ``GROUNDLEX_CACHE`` overrides."""
    import platformdirs

    return Path(os.environ.get("GROUNDLEX_CACHE") or platformdirs.user_cache_dir("groundlex"))


def cache_section(name: str) -> Path:
    """Return a folder in the cache. Only its owner can enter: parses hold the corpus's words."""
    section = cache_dir() / name
    try:
        section.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        section.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise StoreError(
            f"The cache {section.parent} cannot be written: {error.strerror}. "
            "Set GROUNDLEX_CACHE to another folder."
        ) from error
    return section


def cache_size() -> int:
    return sum(file.stat().st_size for file in cache_dir().rglob("*") if file.is_file())


@contextmanager
def scratch() -> Iterator[Path]:
    """Give a temporary folder on the cache's disk, since ``/tmp`` is often held in memory."""
    with TemporaryDirectory(dir=cache_section("scratch")) as name:
        yield Path(name)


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
        for file in sorted([*folder.glob("*.py"), *folder.glob(MANIFEST)])
    ]
    return digest(pl.__version__, *(file.read_bytes() for file in files))


def lookup(stage: str, key: str) -> Folder | None:
    """Return a cached result. A damaged one is removed, so that it is computed again."""
    path = cache_section(stage) / key
    if not path.exists():
        return None
    try:
        folder = open_folder(path, stage)
        folder.verify()
    except StoreError:
        shutil.rmtree(path, ignore_errors=True)
        return None
    return folder


def keep(stage: str, key: str, parts: Mapping[str, Part]) -> Folder:
    """Cache a result. If another run got there first, its equal result stands."""
    path = cache_section(stage) / key
    try:
        return save_folder(path, stage, {}, parts)
    except StoreError:
        if not is_saved(path):
            raise
    return open_folder(path, stage)


def cached(stage: str, key: str, compute: Callable[[], Mapping[str, Part]]) -> Folder:
    return lookup(stage, key) or keep(stage, key, compute())
