"""Placing the columns of a table that has no header, where there is only one way to."""

import re
from collections.abc import Sequence

import polars as pl

from groundlex._tables.header import Column, candidates, plain
from groundlex._tables.numbers import NO_VALUE, NUMBER

_SAMPLE = 1000
# What people call their columns. A first row that has one of these may be a header.
_LABELS = frozenset(
    """action adj adjective adjektiv arg argument col column complement compound cond condition cue
    dep dependent expression filler first governor head id item kompositum komposita label left
    lemma modifier n nomen noun o obj object objekt pair patient phrase pred predicate prime probe
    relation response right s second stim stimuli stimulus subject substantiv target term theme
    token v verb verben w word wort wörter x y""".split()
)
_EVERYDAY = frozenset(
    """action argument column complement condition cue filler first governor head label left pair
    patient probe relation response right second subject target term theme token""".split()
)


def places_by_content(frame: pl.DataFrame, columns: Sequence[Column]) -> dict[str, int] | None:
    """Return the place of each role's column, or None if the first row may be a header."""
    if any(column.chosen for column in columns) or candidates(frame.row(0), columns):
        return None
    cells = frame.head(_SAMPLE).select(pl.all().str.strip_chars())
    if (kinds := _kinds(cells, columns)) is None:
        return None
    places: dict[str, int] = {}
    for kind in {None, *(column.pattern for column in columns)}:
        wanted, found = [c for c in columns if c.pattern == kind], kinds.get(kind, [])
        if len(found) != len(wanted):
            wanted = [column for column in wanted if column.required]
        if len(found) != len(wanted):
            return None
        places |= {column.role: place for column, place in zip(wanted, found, strict=True)}
    for column in columns:
        if column.part_of and column.role in places:
            parts, wholes = (cells[:, places[role]] for role in (column.role, column.part_of))
            if not _are_parts(parts, wholes):
                return None
    words = cells[:, kinds.get(None, [])]
    holds_lists = _holds_lists(words) and not columns[0].is_prose
    return None if holds_lists or _may_be_header(words) else places


def as_list(frame: pl.DataFrame, columns: Sequence[Column]) -> pl.DataFrame | None:
    """Return one line of words as a column, if a word is all that the command needs."""
    needed = [column for column in columns if column.required]
    if frame.height > 1 or len(needed) > 1 or needed[0].chosen or needed[0].is_prose:
        return None
    words = [word.strip() for cell in frame.row(0) for word in re.split("[,;|]", cell)]
    if not all(re.fullmatch(r"[^\W\d_][^\d:]*", word) for word in filter(None, words)):
        return None
    return pl.DataFrame({needed[0].role: list(filter(None, words))})


def _kinds(cells: pl.DataFrame, columns: Sequence[Column]) -> dict[str | None, list[int]] | None:
    """Return the places of the columns that fit each pattern; under None, those of words."""
    patterns = [column.pattern for column in columns if column.pattern] + [NUMBER]
    kinds: dict[str | None, list[int]] = {}
    for place, series in enumerate(cells):
        lower = series.str.to_lowercase()
        given = ~lower.is_in(NO_VALUE)
        kind = None
        for pattern in patterns:
            fits = lower.str.contains(f"^(?:{pattern})$")
            if fits.any() and (fits | ~given)[1:].all():
                if given[0] and not fits[0]:
                    return None  # A word above numbers: this is a header, with other names.
                kind = kind or pattern
        kinds.setdefault(kind, []).append(place)
    return kinds


def _are_parts(parts: pl.Series, wholes: pl.Series) -> bool:
    beginnings = parts.str.to_lowercase().str.head(3)
    inside = pl.lit(wholes).str.to_lowercase().str.contains(pl.lit(beginnings), literal=True)
    return bool(2 * pl.select(inside.sum()).item() > len(parts))


def _may_be_header(words: pl.DataFrame) -> bool:
    first, rest = words.row(0), words[1:]
    labels = [_label(cell) for cell in first]
    if all(label in _LABELS for label in labels) and (words.width > 1 or first[0].istitle()):
        return True
    if any(label in _LABELS - _EVERYDAY for label in labels):
        return True
    if rest.is_empty():
        return False
    # A header is written otherwise than what stands under it. German nouns are all capitalised,
    # so capitals tell only where every column has them.
    shapes = [(r"[\d_#()]", any), *[(r"^\p{Lu}", all)] * (words.width > 1)]
    for shape, enough in shapes:
        has = words.select(pl.all().str.contains(shape))
        if enough(has.row(0)) and any(column[0] and not column[1:].any() for column in has):
            return True
    return False


def _label(cell: str) -> str:
    """Reduce *Target words* to ``word``, and *Item 1* to ``item``."""
    last = re.sub(r"[\d_]+$", "", plain(cell)).rpartition("_")[2]
    return last if last in _LABELS else last.removesuffix("s")


def _holds_lists(words: pl.DataFrame) -> bool:
    return words.width == 1 and words.to_series().str.contains(r"[,;|]").any()
