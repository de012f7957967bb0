"""The words that a mistyped one may have been meant as."""

import difflib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from groundlex._preferences.vocabulary import Vocabulary

_COMMON = 5000  # The words of each kind among which looser likenesses are sought.
_LETTERS, _LONGEST, _OFFERS = 32, 40, 3
_RARER = 30  # Chosen: a word is not offered beside one that is so many times as common.
_RAREST = 2e-7  # Chosen: a rarer word than this is seldom meant, and may be a slip itself.


class Offers:
    """``find`` gives the numbers of the words that a form may be, under one part of speech."""

    def __init__(self, vocabulary: Vocabulary, find: Callable[[str, str], list[int]]) -> None:
        self._vocabulary, self._find = vocabulary, find

    def __call__(self, typed: str, kinds: Sequence[str], *, loosely: bool) -> list[str]:
        """Return the commonest words that are one slip away, or else, ``loosely``, some alike."""
        vocabulary, typed = self._vocabulary, typed[:_LONGEST].lower()
        slips = set(self.slips(typed))
        found = {number for pos in kinds for slip in slips for number in self._find(slip, pos)}
        near = {number for number in found if vocabulary.frequency[number] >= self._rarest}
        if loosely and not near:
            common = {
                vocabulary.listed[number].lower(): number
                for pos in kinds
                for number in vocabulary.span(pos)[:_COMMON]
            }
            near = {common[word] for word in difflib.get_close_matches(typed, common, cutoff=0.75)}
        ranked = sorted(near, key=lambda number: (-vocabulary.frequency[number], number))
        least = vocabulary.frequency[ranked[0]] / _RARER if ranked else 0
        words = (vocabulary.listed[one] for one in ranked if vocabulary.frequency[one] >= least)
        return list(dict.fromkeys(words))[:_OFFERS]

    def is_slip(self, word: str, pos: str) -> bool:
        """Say whether a word is one slip from a common one: *sandwitch* is no witch."""
        index, common = self._vocabulary.index(pos), self._vocabulary.span(pos)[: 2 * _COMMON]
        return any(index.get(slip, -1) in common for slip in self.slips(word))

    def slips(self, word: str) -> Iterator[str]:
        """Yield the word with a letter dropped, added or changed, or with two swapped."""
        for cut in range(len(word) + 1):
            before, after = word[:cut], word[cut:]
            yield before + after[1:]
            yield before + after[1:2] + after[:1] + after[2:]
            for letter in self._letters:
                yield before + letter + after
                yield before + letter + after[1:]

    @cached_property
    def _rarest(self) -> float:
        return float(self._vocabulary.frequency.sum()) * _RAREST

    @cached_property
    def _letters(self) -> list[str]:
        letters = Counter("".join(self._vocabulary.listed[:: 1 + len(self._vocabulary) // _COMMON]))
        common = (letter for letter, _ in letters.most_common() if letter == letter.lower())
        return [letter for letter in common if letter.isalpha()][:_LETTERS]
