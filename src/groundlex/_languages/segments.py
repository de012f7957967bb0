"""Lemmas in which a treebank marks the parts: *straat_naam*, *tieto#suoja*, *meg+ad*."""

import re
from functools import lru_cache
from itertools import takewhile

import polars as pl

_MARKS = "_#+=|"
_JOINT = re.compile(rf"(?<=[^\W_])[{_MARKS}](?=[^\W_])")
_LINK = 4  # Letters by which a form may put its last part later than the lemma does.
_SURE = 3  # Letters of the last part that show a compound.


def unsegmented(tokens: pl.DataFrame) -> pl.DataFrame:
    """Return the tokens with such lemmas written as the words are."""
    rows = tokens["lemma"].str.contains_any(list(_MARKS)).arg_true()
    marked = tokens[rows].select("lemma", "form", pl.col("pos") == "VERB")
    lemmas = pl.Series([_whole(*row) for row in marked.iter_rows()], dtype=pl.String)
    return tokens.with_columns(tokens["lemma"].clone().scatter(rows, lemmas))


@lru_cache(maxsize=1 << 16)
def _whole(lemma: str, form: str, is_verb: bool) -> str:
    parts = _JOINT.split(lemma)
    if len(parts) == 1 or any(mark in form for mark in _MARKS[1:]):
        return lemma
    if "_" in form or " " in form:
        return " ".join(parts)
    start, shared = _last_part(parts, form.lower())
    if "|" in lemma and shared < _SURE and not _lacks_particle(parts, form.lower()):
        return parts[0]  # TreeTagger lists the lemmas between which it cannot choose.
    # The form has the linking letters and hyphens of a compound, but a verb's has infixes too.
    return form[:start] + parts[-1] if shared and not is_verb else "".join(parts)


def _last_part(parts: list[str], form: str) -> tuple[int, int]:
    """Return where the last part begins in the form, and how many of its letters stand there."""
    expected, last = sum(map(len, parts[:-1])), parts[-1].lower()
    starts = [*range(expected, expected + _LINK + 1), *range(expected - 1, expected // 2, -1)]
    shared = {start: _shared(form[start:], last) for start in starts}
    return max(shared.items(), key=lambda place: place[1])


def _shared(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other, strict=False)))


def _lacks_particle(parts: list[str], form: str) -> bool:
    first, last = parts[0].lower(), parts[-1].lower()
    return 2 * len(first) <= len(last) and form[0] == last[0] != first[0]
