"""How the bundled corpus uses each English form: evidence against a tagger's slips."""

from functools import cache, cached_property

import polars as pl

from groundlex._store import BUNDLE, Folder, Kind, open_folder

USAGE = Kind("usage")

CLASSES = {
    "singular": ("NN",),
    "plural": ("NNS",),
    "name": ("NNP", "NNPS"),
    "base": ("VB", "VBP"),
    "finite": ("VBZ", "VBD"),
    "participle": ("VBG", "VBN"),
    "adjective": ("JJ", "JJR", "JJS"),
}
"""The Penn tags of each kind of use."""

PARTICLES = ("up", "down", "off", "out", "on", "away", "back", "over", "together", "apart")


class Usage:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    @cached_property
    def forms(self) -> pl.DataFrame:
        """Each ``word`` in lower case, with how often it is used in ``all`` and as each of
        ``CLASSES``, as a ``modifier`` before a noun, and as a verb that has an ``object``.
        """
        return self._folder.frame("forms")

    @cached_property
    def modifiers(self) -> pl.Series:
        """Pairs such as *water bottle*, whose first word could be a verb but seldom is."""
        return self._folder.frame("modifiers").to_series()

    @cached_property
    def particle_verbs(self) -> pl.DataFrame:
        """``words`` such as *turned on*, of which the second is often a particle. They are
        ``transitive`` if a noun after them is mostly the verb's object.
        """
        return self._folder.frame("particles")

    def count(self, word: str, kind: str) -> int:
        words = self.forms["word"]
        row = words.search_sorted(word)
        return int(self.forms[kind][row]) if row < len(words) and words[row] == word else 0


@cache
def usage() -> Usage:
    return Usage(open_folder(BUNDLE / "usage-en", USAGE))


def with_usage(tokens: pl.DataFrame) -> pl.DataFrame:
    """Add each token's ``word`` and its counts, which are 0 for one that the corpus lacks."""
    tokens = tokens.with_columns(word=pl.col("form").str.to_lowercase())
    forms = usage().forms.filter(pl.col("word").is_in(tokens["word"].implode()))
    tokens = tokens.join(forms, on="word", how="left", maintain_order="left")
    return tokens.with_columns(pl.col(forms.columns).exclude("word").fill_null(0))


def share(*kinds: str) -> pl.Expr:
    """The share of a word's uses that are of these kinds. A few uses say little."""
    return pl.sum_horizontal(kinds) / (pl.col("all") + 1)
