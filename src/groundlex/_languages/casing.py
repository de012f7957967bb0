"""Giving headlines and text in capitals the letter case of prose, which parsers depend on."""

import re
from collections.abc import Callable, Collection, Container
from functools import cached_property

WORD = r"[^\W\d_]+(?:['’][^\W\d_]+)*"

_WORDS = re.compile(WORD)
_SENTENCES = re.compile(r"(?:[^.!?:]+|[.!?:](?![\"'”’)]* ))+")
_HAS_CAPITALS = re.compile(r"[A-ZÀ-Þ]{3}")
# Chosen: one ordinary word with a capital is as often part of a name.
_SIGNS_OF_A_HEADLINE = 2


class Casing:
    """``usual`` gives the words that prose writes in lower case, and those that it writes in
    capitals. Any other word is taken to begin with a capital. ``minor`` words stay in lower case
    even in a headline.
    """

    def __init__(self, usual: Callable[[], Container[str]], minor: Collection[str]) -> None:
        self._read_usual, self._minor = usual, frozenset(minor)

    @cached_property
    def _usual(self) -> Container[str]:
        return self._read_usual()

    def __call__(self, text: str) -> str:
        """Return a text of the same length."""
        return _SENTENCES.sub(lambda found: self._sentence(found[0]), text)

    def _sentence(self, text: str) -> str:
        if text.isupper():
            recase = self._in_prose
        elif self._is_headline(text):
            recase = self._without_initial
        elif _HAS_CAPITALS.search(text):
            recase = self._without_stress
        else:
            return text
        first = _WORDS.search(text)
        if first is None:
            return text
        recased = _WORDS.sub(lambda word: recase(word[0]), text)
        if len(recased) != len(text):  # A few letters, such as İ, are two in the other case.
            return text
        return text[: first.start() + 1] + recased[first.start() + 1 :]

    def _is_headline(self, text: str) -> bool:
        capitalised = []
        for found in _WORDS.finditer(text):
            # Many ways of capitalising miss a word after a hyphen, a slash or a bracket.
            before = text[found.start() - 1 : found.start()]
            if found[0][0].isupper():
                capitalised.append(found[0])
            elif found[0] not in self._minor and not before.strip():
                return False
        later = capitalised[1:]
        enough = _SIGNS_OF_A_HEADLINE
        return len(later) >= enough and sum(map(self._is_ordinary, later)) >= enough

    def _is_ordinary(self, word: str) -> bool:
        return word.lower().replace("’", "'") in self._usual

    def _in_prose(self, word: str) -> str:
        if self._is_ordinary(word):
            return word.lower()
        stem, *clitic = re.split("(['’])", word, maxsplit=1)
        if clitic:
            return self._in_prose(stem) + "".join(clitic).lower()
        return word if word.upper() in self._usual else word.capitalize()

    def _without_initial(self, word: str) -> str:
        if len(word) > 1 and word.isupper():
            return self._without_stress(word)
        return self._in_prose(word)

    def _without_stress(self, word: str) -> str:
        """Lower a word that is in capitals for emphasis, and is no abbreviation."""
        stressed = len(word) > 2 and word.isupper() and word not in self._usual
        return word.lower() if stressed and self._is_ordinary(word) else word
