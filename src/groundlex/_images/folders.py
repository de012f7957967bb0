"""The layout of a picture folder: ``WORD/picture``, with credits beside the pictures."""

import os
import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from groundlex._corpus.readers.folders import walk
from groundlex._errors import InputError

CREDITS = "credits.json"

_UNSAFE = re.compile(
    r'[\x00-\x1f\x7f/\\:*?"<>|%_]|^\.|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)$).', re.IGNORECASE
)


def folder_name(word: str) -> str:
    """Return a name that stays inside its parent on any system, and that ``word_of`` undoes."""
    name = _UNSAFE.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), word)
    if len(name.encode()) > 255:
        raise InputError(f'"{word[:40]}…" is too long to name a folder.')
    return name


def word_of(name: str) -> str:
    """Undo macOS's split umlauts, an old archive's Latin-1, and percent escapes."""
    try:
        name.encode()
    except UnicodeEncodeError:
        name = os.fsencode(name).decode("latin-1")
    return unicodedata.normalize("NFC", unquote(name.replace("_", " ")))


def pictures_by_word(root: Path) -> list[tuple[str, Path]]:
    """Return each file with its word, sorted. A file outside any word's folder has no word."""
    if not root.is_dir():
        raise InputError(f"{root} is not a folder. Give one that holds WORD/picture files.")
    found = []
    for file, left_out in walk(root):
        first, *rest = file.relative_to(root).parts
        if not left_out and file.name != CREDITS:
            found.append((word_of(first) if rest else "", file))
    return sorted(found)
