"""Writing a file whole or not at all, and never over something that would be missed."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from groundlex._claims import temporary
from groundlex._errors import StoreError
from groundlex._streams import STDIN

MANIFEST = "manifest.json"

type PathLike = str | os.PathLike[str]
type Inputs = tuple[Path, ...]
"""The files and folders that something was made from. It is never written over them."""


def inputs_of(*sources: object) -> Inputs:
    """Return the paths among some arguments, which may also be lists, or things in memory."""
    found: list[Path] = []
    for source in sources:
        if isinstance(source, str | os.PathLike):
            found.append(Path(STDIN) if source == STDIN else Path(source).absolute())
        elif isinstance(source, list | tuple):
            found += inputs_of(*(one for one in source if isinstance(one, str | os.PathLike)))
    return tuple(found)


def refuse_input(output: PathLike, inputs: Iterable[Path]) -> None:
    """Refuse an output that is one of the inputs under any name, or a folder that holds one."""
    output = Path(output)
    if not (output.is_file() or output.is_dir()):
        return
    for source in inputs:
        with suppress(OSError, ValueError):  # The source is gone, or was never a path.
            piped = str(source) == STDIN
            status = os.fstat(sys.stdin.fileno()) if piped else source.stat()
            inside = not piped and source.resolve().is_relative_to(output.resolve())
            if inside or os.path.samestat(status, output.stat()):
                raise StoreError(
                    f"Writing {output} would replace the source {source.name}, which is an input. "
                    "Choose another name."
                )


def refuse_read_only(path: Path) -> None:
    # The mode is looked at too, since the system lets an administrator write anything.
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise StoreError(f"{path} is read-only. Choose another name, or make it writable.")


def saved_files(folder: Path) -> set[str] | None:
    """Return the names of what groundlex saved in a folder, or None if the folder is not ours."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        is_ours = {"groundlex", "kind", "format_version"} <= manifest.keys()
        return {MANIFEST, *manifest["files"]} if is_ours else None
    except OSError, ValueError, KeyError, TypeError, AttributeError:
        return None


def check_file(path: PathLike, inputs: Iterable[Path] = ()) -> None:
    """Refuse a place that cannot take a file. Long queries ask this before they start."""
    path = Path(path)
    if path.is_dir():
        raise StoreError(f"{path} is a folder. Name a file.")
    refuse_input(path, inputs)
    if path.is_file():
        refuse_read_only(path)
        real = path.resolve()
        if real.name in (saved_files(real.parent) or ()):
            raise StoreError(
                f"{path} is a part of the saved folder {real.parent.name}. Choose another name."
            )


@contextmanager
def replacing(path: PathLike, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Give a temporary file that takes the place of ``path`` once it is written whole."""
    check_file(path, inputs)
    path = Path(path)
    if path.exists() and not path.is_file():
        with explained(path):
            yield path  # A pipe or a device has no earlier content to protect.
        return
    real = path.resolve()
    with staging(real) as stage:
        yield (new := stage / path.name)
        keep_access(real, new)
        new.replace(real)


def keep_access(old: Path, new: Path) -> None:
    """Let the same people read the new file or folder as could read the old one."""
    if not old.exists():
        return
    if hasattr(os, "chown"):
        status = old.stat()
        for owner in (-1, status.st_uid):  # Few may give a file away; many may set its group.
            with suppress(OSError):
                os.chown(new, owner, status.st_gid)
    shutil.copymode(old, new)


@contextmanager
def staging(path: Path) -> Iterator[Path]:
    """Give a private folder beside a path, from which a rename can reach it."""
    with explained(path):
        if not path.parent.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
        with temporary(path.parent) as stage:
            yield stage


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise StoreError(
            f"{path} could not be written: {error.strerror or error}. "
            "Whatever was there before is unchanged."
        ) from error
