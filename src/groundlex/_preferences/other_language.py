"""Whether a text seems to be in another language that has a bundled model."""

import re
from functools import cache

import polars as pl

from groundlex._languages.generic import Language
from groundlex._languages.registry import own_languages
from groundlex._preferences.parts import MODEL, Stored
from groundlex._store import open_folder

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE, _LEAD = 5000, 0.3  # Chosen: characters; the share of the words that another must add.
_COMMONER = 10  # Chosen: a word belongs to a language in which it is so many times as common.
_SHARED = 2e-5  # Chosen: unless it has this rate in both, as "die" and "team" have.
_UNCOUNTED, _COMMONEST = 1e-6, 1e-2  # Chosen: the rates of words that no model counts.


def bundled_languages() -> list[Language]:
    return [one for one in own_languages() if one.bundled("model")]


def _others(own: Language) -> list[Language]:
    return [one for one in bundled_languages() if one != own]


def likelier_language(text: str, own: Language) -> Language | None:
    words = _WORD.findall(text[:_SAMPLE].lower())

    is_name = len(words) == 1 and any(map(str.isdigit, text))  # As "COVID-19" is.
    if not words or is_name or own not in bundled_languages():
        return None

    def lead(other: Language) -> float:
        rates = [(_rates(other).get(word, 0), _rates(own).get(word, 0)) for word in words]
        telling = [(theirs, ours) for theirs, ours in rates if min(theirs, ours) < _SHARED]
        votes = ((one > _COMMONER * two) - (two > _COMMONER * one) for one, two in telling)
        return sum(votes) / len(words)

    leads = {other: lead(other) for other in _others(own)}
    best = max(leads, key=leads.__getitem__, default=None)
    return best if best and leads[best] > _LEAD else None


def foreign_rows(texts: pl.Series, own: Language) -> dict[int, Language]:
    """Find the sentences of another language. Function words show which are worth a closer look."""
    words = texts.str.to_lowercase().str.extract_all(r"\p{L}+")

    def commonest(language: Language) -> pl.Series:
        return words.list.eval(pl.element().is_in(language.commonest_words.split())).list.sum()

    ours = commonest(own)
    suspects = {row for other in _others(own) for row in (commonest(other) > ours).arg_true()}
    return {row: other for row in sorted(suspects) if (other := likelier_language(texts[row], own))}


def language_hint(text: str, own: Language) -> str | None:
    other = likelier_language(text, own)
    return f"This looks like {other.name}; give --lang {other.code}." if other else None


@cache
def _rates(language: Language) -> dict[str, float]:
    path = language.bundled("model")
    assert path
    vocabulary = Stored(open_folder(path, MODEL)).vocabulary
    rates = pl.DataFrame(
        {
            "word": vocabulary.words.str.to_lowercase(),
            "rate": vocabulary.frequency / vocabulary.frequency.sum(),
        }
    )
    counted = rates.filter(pl.col("rate") > 0).group_by("word").sum()
    return (
        dict.fromkeys(language.in_prose, _UNCOUNTED)
        | dict(counted.iter_rows())
        | dict.fromkeys(language.commonest_words.split(), _COMMONEST)
    )
