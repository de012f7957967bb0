"""Which files a user means by some files and folders."""

import filecmp
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from groundlex._errors import InputError
from groundlex._jobs.progress import notice
from groundlex._outputs import PathLike, saved_files
from groundlex._streams import STDIN, uncompressed_name

type Paths = PathLike | Iterable[PathLike] | None

_LISTED = 20
_BY_NAME = {
    "hidden": r"\..*",
    "the system's": r"thumbs\.db|desktop\.ini|__macosx|lost\+found|\$recycle\.bin",
    "a backup": r".*~|#.*#|~\$.*|.*\.(bak|backup|old|orig|save|swp|tmp)(\.gz)?|.*\.~\d+~",
    "about the corpus": r"(readme|licen[cs]e(-mit|-apache|-cc-.*)?|copying|notice|authors"
    r"|changelog|citation|(md5|sha\d+)sums?)(\.(txt|md|rst|html|pdf|cff))?|.*\.(md5|sha256)",
}
# How file managers name a copy. A number alone may as well mark the next part.
_COPY = re.compile(r"(?i)^(copy of|kopie von) | -? ?(copy|kopie)( \(?\d+\)?)?(?=\.|$)")
_NUMBERED = re.compile(r" ?\(\d+\)(?=\.|$)")


@dataclass
class Found:
    files: list[str] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    """Why each other entry of a folder is not read, by its path within that folder."""

    @property
    def size(self) -> int:
        return sum(map(size, self.files))


def as_list[Item](paths: PathLike | Iterable[Item] | None) -> list[PathLike | Item]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths or [])


def size(file: str) -> int:
    return 0 if file == STDIN else Path(file).stat().st_size


def find_files(paths: Paths) -> Found:
    """Return each file once, under however many names it comes, and say what was left out."""
    found, seen = Found(), set()
    for path in map(Path, as_list(paths)):
        if path.is_dir():
            files = _corpus_files(path, found.left_out)
        elif path.exists() or str(path) == STDIN:
            files = [path]
        else:
            raise InputError(f"{path} does not exist. Check the name.")
        for file in files:
            if (identity := _identity(file)) not in seen:
                seen.add(identity)
                found.files.append(str(file))
    return found


def _identity(path: Path) -> object:
    if str(path) == STDIN:
        return STDIN
    status = path.stat()
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()


def _corpus_files(folder: Path, left_out: dict[str, str]) -> list[Path]:
    files, others = [], {}
    for path, cause in walk(folder):
        if cause := cause or _copy_of_another(path):
            others[path.relative_to(folder).as_posix()] = cause
        else:
            files.append(path)
    if others:
        shown = ", ".join(f"{name} ({cause})" for name, cause in list(others.items())[:_LISTED])
        more = f", and {len(others) - _LISTED:,} more" * (len(others) > _LISTED)
        notice(f"{folder}: left out {shown}{more}. To read such a file, give it by name.")
    if not files:
        raise InputError(f"{folder} holds no files to read.")
    left_out |= others
    return files


def walk(folder: Path, above: tuple[object, ...] = ()) -> Iterator[tuple[Path, str | None]]:
    """Yield what a folder holds, in order and through links, with any reason not to read it.

    A part that cannot be read is refused, so that nobody takes the rest for the whole.
    """
    above = (*above, _identity(folder))
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise _unreadable(folder, error) from error
    for entry in entries:
        if cause := _by_name(entry.name):
            yield entry, cause
            continue
        try:
            identity = _identity(entry)
        except OSError as error:
            raise _unreadable(entry, error) from error
        if not entry.is_dir():
            yield entry, None if entry.is_file() else "not an ordinary file"
        elif identity in above or folder.resolve().is_relative_to(entry.resolve()):
            yield entry, "a link to a folder above it"
        elif saved_files(entry):
            yield entry, "saved by groundlex"
        else:
            yield from walk(entry, above)


def _unreadable(path: Path, error: OSError) -> InputError:
    missing = isinstance(error, FileNotFoundError)
    cause = "it is a link that leads nowhere" if missing else error.strerror
    return InputError(f"{path} cannot be read: {cause}. Mend that, or move it out of the folder.")


def _by_name(name: str) -> str | None:
    matching = (cause for cause, names in _BY_NAME.items() if re.fullmatch(f"(?is){names}", name))
    return next(matching, None)


def _copy_of_another(file: Path) -> str | None:
    for name in (uncompressed_name(file.name), _COPY.sub("", file.name)):
        if name and name != file.name and file.with_name(name).is_file():
            return f"a copy of {name}"
    name = _NUMBERED.sub("", file.name)
    if name and name != file.name and (original := file.with_name(name)).is_file():
        return f"a copy of {name}" if filecmp.cmp(file, original, shallow=False) else None
    return None
