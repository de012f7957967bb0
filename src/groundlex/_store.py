"""Saved folders: a JSON manifest beside Parquet and ``.npy`` files, written whole or not at all."""

import json
import os
import shutil
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from groundlex._errors import StoreError, listed
from groundlex._outputs import (
    MANIFEST,
    Inputs,
    PathLike,
    keep_access,
    refuse_input,
    refuse_read_only,
    saved_files,
    staging,
)
from groundlex._version import VERSION

BUNDLE = Path(__file__).parent / "data"

# Larger files are checked by size when opened, so that opening takes constant time.
_CHECKSUM_ON_OPEN = 16 << 20

type Part = pl.DataFrame | NDArray[Any] | str | Path
"""A frame (``NAME.parquet``), an array (``NAME.npy``), a text, or a finished file to copy."""


class Kind(NamedTuple):
    """A kind of folder, and the format in which it is written. Older formats are read too."""

    name: str
    version: int = 1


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


def open_folder(path: PathLike, *kinds: Kind) -> Folder:
    """Open a saved folder, refusing one that is damaged, of none of these kinds, or newer."""
    path, wanted = Path(path), listed([kind.name for kind in kinds] or ["saved"])
    if not path.exists():
        raise StoreError(f"{path} does not exist. Give the path of a groundlex {wanted} folder.")
    if not is_saved(path):
        raise StoreError(f"{path} is not a groundlex {wanted} folder: it has no {MANIFEST}.")
    try:
        folder = Folder(path, json.loads((path / MANIFEST).read_bytes()))
        newest = dict(kinds).get(folder.kind)
        if kinds and newest is None:
            raise StoreError(f"{path} is a {folder.kind} folder, but a {wanted} folder is needed.")
        if newest and (version := folder.manifest["format_version"]) > newest:
            raise StoreError(
                f"{path} has format version {version}, which is newer than this groundlex reads "
                f"({newest}). Upgrade groundlex."
            )
        for name in folder.manifest["files"]:
            folder._check(name, checksum_up_to=-1)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise _damaged(path, f"{MANIFEST} cannot be read") from error
    return folder


def is_saved(path: PathLike) -> bool:
    return (Path(path) / MANIFEST).is_file()


def check_target(path: PathLike, *, force: bool, inputs: Inputs = ()) -> None:
    """Refuse a place that cannot take a folder. Long jobs ask this before they start."""
    path = Path(path)
    if any(vital.is_relative_to(path.resolve()) for vital in (Path.cwd(), Path.home())):
        raise StoreError(f"{path} holds the working or home folder. Name a new folder.")
    refuse_input(path, inputs)
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        if (ours := saved_files(path)) is None:
            raise StoreError(
                f"{path} already exists, and is not a folder that groundlex saved, so not even "
                "--force replaces it. Choose another name."
            )
        if not force:
            raise StoreError(
                f"{path} already exists. Choose another name, or replace it with --force."
            )
        for entry in path.iterdir():
            if entry.name in ours:
                refuse_read_only(entry)
    refuse_read_only(path)
    parent = next(above for above in path.absolute().parents if above.exists())
    if not parent.is_dir() or not os.access(parent, os.W_OK):
        raise StoreError(f"{path} cannot be written: {parent} is not a folder open to writing.")


def save_folder(
    path: PathLike,
    kind: Kind,
    manifest: Mapping[str, Any],
    parts: Mapping[str, Part],
    *,
    force: bool = False,
    inputs: Inputs = (),
    compression_level: int = 3,
) -> Folder:
    """Write a folder beside its place, then move it there in one step."""
    check_target(path, force=force, inputs=inputs)
    path = Path(path).resolve()
    with staging(path) as stage:
        new = write_folder(stage / "new", kind, manifest, parts, compression_level)
        if path.exists():
            check_target(path, force=force)
            _replace(path, new.path)
        else:  # Renaming onto a folder that has files fails, so of two racing runs one wins whole.
            new.path.rename(path)
    return Folder(path, new.manifest)


def write_folder(
    path: Path,
    kind: Kind,
    manifest: Mapping[str, Any],
    parts: Mapping[str, Part],
    compression_level: int = 3,
) -> Folder:
    """Write a new folder in a place that nobody else looks at.

    It has today's format, unless the manifest says that its parts were copied from an older one.
    """
    path.mkdir()
    for name, part in parts.items():
        if isinstance(part, pl.DataFrame):
            # Through memory, since Polars reports a full disk as an error of its own.
            part.write_parquet(buffer := BytesIO(), compression_level=compression_level)
            (path / f"{name}.parquet").write_bytes(buffer.getbuffer())
        elif isinstance(part, np.ndarray):
            np.save(path / f"{name}.npy", part, allow_pickle=False)
        elif isinstance(part, Path):
            shutil.copyfile(part, path / name)
        else:
            (path / name).write_text(part, encoding="utf-8")
    version = manifest.get("format_version", kind.version)
    stamp = {"kind": kind.name, "format_version": version, "groundlex": VERSION}
    files = {
        file.name: {"size": file.stat().st_size, "crc32": _crc(file)}
        for file in sorted(path.iterdir())
    }
    text = json.dumps({**stamp, **manifest, **stamp, "files": files}, indent=1, ensure_ascii=False)
    (path / MANIFEST).write_text(text + "\n", encoding="utf-8", errors="replace")
    return Folder(path, json.loads(text))


def _replace(path: Path, new: Path) -> None:
    """Put a new folder in an old one's place, with whatever the user had put in the old one."""
    ours = saved_files(path) or set()
    theirs = [
        entry.name
        for entry in path.iterdir()
        if entry.name not in ours or entry.is_symlink() or entry.is_dir()
    ]
    if clash := next((name for name in theirs if (new / name).exists()), None):
        raise StoreError(
            f"{path / clash} is yours, and the new folder has a file of that name. Move yours."
        )
    for file in new.iterdir():
        keep_access(path / file.name, file)
    keep_access(path, new)
    # In plain sight and never swept, so that a kill at any point loses none of the user's files.
    old = path.with_name(f"{path.name[:40]}-replaced-{os.urandom(4).hex()}")
    path.rename(old)
    try:
        new.rename(path)
    except BaseException:
        old.rename(path)
        raise
    for entry in list(old.iterdir()):
        if entry.name in ours and entry.name not in theirs:
            entry.unlink()
        else:
            entry.rename(path / entry.name)
    old.rmdir()


def _crc(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            crc = zlib.crc32(block, crc)
    return crc


def _damaged(path: Path, cause: str) -> StoreError:
    return StoreError(f"{path} is damaged: {cause}. Copy it again, or rebuild it.")
