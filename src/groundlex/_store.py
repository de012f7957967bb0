"""Saved folders: a JSON manifest beside Parquet and ``.npy`` files, written whole or not at all."""

from __future__ import annotations

import json
import os
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

from groundlex._errors import StoreError, listed
from groundlex._version import VERSION

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
BUNDLE = Path(__file__).parent / "data"

# Larger files are checked by size when opened, so that opening takes constant time.
_CHECKSUM_ON_OPEN = 16 << 20

PathLike: TypeAlias = str | os.PathLike[str]
Part: TypeAlias = pl.DataFrame | NDArray[Any] | str | Path
"""A frame (``NAME.parquet``), an array (``NAME.npy``), a text, or a finished file to copy."""


@dataclass(frozen=True)
class Folder:
    """An opened folder. Parts are read on request, and checked against the manifest."""

    path: Path
    manifest: dict[str, Any]

    @property
    def kind(self) -> str:
        return str(self.manifest["kind"])

    def has(self, name: str) -> bool:
        """Say whether there is a part of this name, with or without its suffix."""
        return any(name + suffix in self.manifest["files"] for suffix in ("", ".parquet", ".npy"))

    def file(self, name: str) -> Path:
        """Return the path of a file, after checking that it is as it was written."""
        self._check(name, _CHECKSUM_ON_OPEN)
        return self.path / name

    def frame(self, name: str) -> pl.DataFrame:
        return pl.read_parquet(self.file(f"{name}.parquet"), glob=False)

    def scan(self, name: str) -> pl.LazyFrame:
        return pl.scan_parquet(self.file(f"{name}.parquet"), glob=False)

    def array(self, name: str) -> NDArray[Any]:
        """Return a read-only, memory-mapped array."""
        return np.asarray(np.load(self.file(f"{name}.npy"), mmap_mode="r", allow_pickle=False))

    def files(self) -> dict[str, Path]:
        """Return every file, as parts for another folder."""
        return {name: self.file(name) for name in self.manifest["files"]}

    def verify(self) -> None:
        """Check every byte of every file."""
        for name, record in self.manifest["files"].items():
            self._check(name, record["size"])

    def _check(self, name: str, checksum_up_to: int) -> None:
        path, record = self.path / name, self.manifest["files"].get(name)
        if record is None or Path(name).name != name or not path.is_file():
            raise _damaged(self.path, f"{name} is missing")
        size = path.stat().st_size
        if size != record["size"] or (size <= checksum_up_to and _crc(path) != record["crc32"]):
            raise _damaged(self.path, f"{name} is not as it was saved")


def open_folder(path: PathLike, *kinds: str) -> Folder:
    """Open a saved folder, refusing one that is damaged, newer or of none of these kinds."""
    path, wanted = Path(path), listed(kinds or ["saved"])
    if not path.exists():
        raise StoreError(f"{path} does not exist. Give the path of a groundlex {wanted} folder.")
    if not is_saved(path):
        raise StoreError(f"{path} is not a groundlex {wanted} folder: it has no {MANIFEST}.")
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
        if (version := manifest["format_version"]) > FORMAT_VERSION:
            raise StoreError(
                f"{path} has format version {version}, which is newer than this groundlex reads "
                f"({FORMAT_VERSION}). Upgrade groundlex."
            )
        folder = Folder(path, manifest)
        if kinds and folder.kind not in kinds:
            raise StoreError(f"{path} is a {folder.kind} folder, but a {wanted} folder is needed.")
        for name in manifest["files"]:
            folder._check(name, checksum_up_to=-1)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise _damaged(path, f"{MANIFEST} cannot be read") from error
    return folder


def is_saved(path: PathLike) -> bool:
    return (Path(path) / MANIFEST).is_file()


def check_target(path: PathLike, *, force: bool) -> None:
    """Refuse a place that cannot take a folder. Long jobs ask this before they start."""
    path = Path(path)
    if any(vital.is_relative_to(path.resolve()) for vital in (Path.cwd(), Path.home())):
        raise StoreError(f"{path} holds the working or home folder. Name a new folder.")
    if not force and path.exists() and (path.is_file() or any(path.iterdir())):
        raise StoreError(f"{path} already exists. Choose another name, or replace it with --force.")
    parent = next(above for above in path.absolute().parents if above.exists())
    if not parent.is_dir() or not os.access(parent, os.W_OK):
        raise StoreError(f"{path} cannot be written: {parent} is not a folder open to writing.")


def save_folder(
    path: PathLike,
    kind: str,
    manifest: Mapping[str, Any],
    parts: Mapping[str, Part],
    *,
    force: bool = False,
    compression_level: int = 3,
) -> Folder:
    """Write a folder beside its place, then move it there in one step."""
    check_target(path, force=force)
    path = Path(path).resolve()
    with _staging(path) as stage:
        for name, part in parts.items():
            if isinstance(part, pl.DataFrame):
                with (stage / f"{name}.parquet").open("wb") as file:
                    part.write_parquet(file, compression_level=compression_level)
            elif isinstance(part, np.ndarray):
                np.save(stage / f"{name}.npy", part, allow_pickle=False)
            elif isinstance(part, Path):
                shutil.copyfile(part, stage / name)
            else:
                (stage / name).write_text(part, encoding="utf-8")
        own = {"kind": kind, "format_version": FORMAT_VERSION, "groundlex": VERSION}
        files = {
            file.name: {"size": file.stat().st_size, "crc32": _crc(file)}
            for file in sorted(stage.iterdir())
        }
        text = json.dumps({**own, **manifest, **own, "files": files}, indent=1, ensure_ascii=False)
        (stage / MANIFEST).write_text(text + "\n", encoding="utf-8", errors="replace")
        _move_into_place(stage, path, force=force)
    return Folder(path, json.loads(text))


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Give a temporary file that takes the place of ``path`` once it is written whole."""
    path = Path(path)
    if path.exists() and not path.is_file() and not path.is_dir():
        yield path  # A pipe or a device has no earlier content to protect.
        return
    with _staging(path.resolve()) as stage:
        yield stage / path.name
        (stage / path.name).replace(path.resolve())


@contextmanager
def _staging(path: Path) -> Iterator[Path]:
    stage = path.with_name(f".{path.name}.{os.urandom(6).hex()}.partial")
    try:
        stage.mkdir(parents=True)
        yield stage
    except OSError as error:
        raise StoreError(
            f"{path} could not be written: {error.strerror or error}. "
            "Whatever was there before is unchanged."
        ) from error
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def _move_into_place(stage: Path, path: Path, *, force: bool) -> None:
    # Renaming onto a folder that has files fails, so of two racing runs one wins whole.
    if not path.exists():
        stage.rename(path)
        return
    check_target(path, force=force)
    with _staging(path) as bin_:
        path.rename(bin_ / "old")
        try:
            stage.rename(path)
        except BaseException:
            (bin_ / "old").rename(path)
            raise


def _crc(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return crc


def _damaged(path: Path, cause: str) -> StoreError:
    return StoreError(f"{path} is damaged: {cause}. Copy it again, or rebuild it.")
