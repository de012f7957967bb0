"""The spellings of one word: regional ones, and those with a hyphen, a space or neither."""

from typing import ClassVar


class Variants:
    """For a language in which each word has one spelling."""

    pattern: ClassVar[str] = "$^"
    """Is found in each word that differs from its ``key``."""

    def key(self, word: str) -> str:
        """Return what all spellings of a word have in common. Other words may have it too."""
        return word

    def agree(self, first: str, second: str, pos: str) -> bool:
        """Say whether two lemmas with the same key are one word."""
        return first == second
