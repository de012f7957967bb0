"""Whether a text seems to be in another language that has a bundled model."""

import re
from functools import cache

from groundlex._languages.generic import Language
from groundlex._languages.registry import own_languages
from groundlex._preferences.parts import MODEL, Stored
from groundlex._store import open_folder

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE, _LEAD = 5000, 0.3  # Chosen: characters; the share of the words that another must add.


def bundled_languages() -> list[Language]:
    return [one for one in own_languages() if one.bundled("model")]


def likelier_language(text: str, own: Language) -> Language | None:
    words = _WORD.findall(text[:_SAMPLE].lower())

    def share(language: Language) -> float:
        return sum(map(_known(language).__contains__, words)) / len(words)

    if not words or own not in bundled_languages() or share(own) >= 1 - _LEAD:
        return None
    best = max(bundled_languages(), key=share)
    return best if share(best) > share(own) + _LEAD else None


def language_hint(text: str, own: Language) -> str | None:
    other = likelier_language(text, own)
    return f"This looks like {other.name}; give --lang {other.code}." if other else None


@cache
def _known(language: Language) -> set[str]:
    path = language.bundled("model")
    assert path
    vocabulary = Stored(open_folder(path, MODEL)).vocabulary
    return {
        *vocabulary.words.filter(vocabulary.frequency > 0).str.to_lowercase(),
        *language.in_prose,
    }
