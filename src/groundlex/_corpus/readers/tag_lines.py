"""The layout of a file that has a set of tags on each line."""

import csv
import re
from collections.abc import Sequence

from groundlex._errors import InputError
from groundlex._tables.delimited import SEPARATORS

_SUFFIXES = "jpe?g|png|gif|webp|tiff?|bmp|heic|mp4"
_FILE = re.compile(rf"(?i).*\.({_SUFFIXES})|https?://\S+")
_FILE_AND_COLON = re.compile(rf"(?i)[^:,;|\t]*\.({_SUFFIXES}) ?:")
_NUMBER = re.compile(r"\S*\d\S*")


def tag_layout(file: str, lines: Sequence[str], *, named: bool) -> tuple[str, ...]:
    """Return what parts the tags. If other fields name the picture, also what parts those, and
    how many stand before the tags and after them.

    ``named`` says that the user has called this a file of tags, so that doubts are not refused.
    """
    if lines and all(map(_FILE_AND_COLON.match, lines)):
        return _separator([line.partition(":")[2] for line in lines]), ":", "1", "0"
    outer = _separator(lines)
    rows = [_fields(line, outer) for line in lines]
    columns = list(zip(*rows, strict=False))
    pictures = [place for place, column in enumerate(columns) if all(map(_FILE.fullmatch, column))]
    if not named and len(columns) > 1 and _is_header_of_single_tags(rows[0]):
        raise InputError(f"{file} has a row for each tag. Put each picture's tags on one line.")
    if len(columns) > 1 and all(len(row) == len(columns) for row in rows):
        names = [
            place for place, column in enumerate(columns) if place in pictures or _are_ids(column)
        ]
        others = [place for place in range(len(columns)) if place not in names]
        if names and len(others) == 1:
            return (
                _separator(columns[others[0]]),
                outer,
                str(others[0]),
                str(len(names) - others[0]),
            )
        if not named and any(_are_lists(column[1:] or column) for column in columns):
            raise InputError(
                f"{file} has several columns, and one of them holds lists. Put a header above "
                "them that calls it tags, or give --input-format tags if each cell is one tag."
            )
    return (outer, outer, "1", "0") if pictures[:1] == [0] else (outer,)


def _fields(line: str, separator: str) -> list[str]:
    return [field.strip() for field in next(csv.reader([line.strip()], delimiter=separator))]


def _separator(lines: Sequence[str]) -> str:
    """Tags may hold spaces, so those come last."""
    several = sum(bool(re.search(r"\S[\s,;|]+\S", line)) for line in lines)
    for separator in SEPARATORS:
        if 4 * sum(separator in line.strip() for line in lines) > several:
            return separator
    return " "


def _is_header_of_single_tags(row: Sequence[str]) -> bool:
    names = {name.lower() for name in row}
    has_tag = bool(names & {"tag", "label", "keyword"})
    return has_tag and any(
        re.fullmatch(r"(.*[_ ])?id|(photo|image|file)(_?name|id)?", n) for n in names
    )


def _are_ids(column: Sequence[str]) -> bool:
    return all(map(_NUMBER.fullmatch, column))


def _are_lists(column: Sequence[str]) -> bool:
    return 2 * sum(bool(re.search(r"\S *[,;|] *\S", cell)) for cell in column) > len(column)
