"""From English lemmas to forms."""

import re
from functools import lru_cache

import polars as pl

_THIRD_PERSON = [(r"([^aeiou])y$", r"\1ies"), (r"(s|sh|ch|x|z)$", r"\1es"), ("$", "s")]
_SHORT = r"^([^aeiou]*[aeiou])([bdglmnprt])$"  # One short syllable: stop, stopped.
_PAST = [(r"([^aeiou])y$", r"\1ied"), ("e$", "ed"), (_SHORT, r"\1\2\2ed"), ("$", "ed")]
_GERUND = [("ie$", "ying"), (r"([^eoy])e$", r"\1ing"), (_SHORT, r"\1\2\2ing"), ("$", "ing")]
_RULES = {"NNS": _THIRD_PERSON, "VBZ": _THIRD_PERSON, "VBD": _PAST, "VBN": _PAST, "VBG": _GERUND}


@lru_cache(maxsize=4096)
def regular(lemma: str, tag: str) -> str:
    rules = (rule for rule in _RULES.get(tag, ()) if re.search(rule[0], lemma))
    return next((re.sub(pattern, ending, lemma, count=1) for pattern, ending in rules), lemma)


def irregular_forms(words: pl.DataFrame) -> pl.DataFrame:
    """Return the ``lemma``, ``pos``, ``tag`` and ``form`` where counted words break the rules."""
    forms = (
        words.filter(
            pl.col("tag").is_in(list(_RULES)),
            pl.col("pos").is_in(["n", "v"]),
            ~pl.col("form").str.contains("['’ ]"),
        )
        .group_by(pl.col("lemma").str.extract(r"^(\S+)"), "pos", "tag", "form")
        .agg(pl.col("count").sum())
        .sort("count", "form")
        .unique(["lemma", "pos", "tag"], keep="last")
        # A tagger's slip makes a bare form look like a past tense or a plural, once or twice.
        .filter((pl.col("form") != pl.col("lemma")) | (pl.col("count") > 4))
    )
    odd = [regular(lemma, tag) != form for lemma, _, tag, form, _ in forms.iter_rows()]
    return forms.filter(pl.Series(odd, dtype=pl.Boolean)).drop("count").sort(pl.all())


class Inflector:
    def __init__(self, irregular: pl.DataFrame) -> None:
        self._forms = {
            (lemma, tag): form
            for lemma, tag, form in irregular.select("lemma", "tag", "form").iter_rows()
        }

    def __call__(self, lemma: str, tag: str) -> str:
        """Return the form for a Penn tag: *took off*, *ice creams*."""
        words = lemma.split(" ")
        inflecting = -1 if tag == "NNS" else 0
        words[inflecting] = self._forms.get((words[inflecting], tag)) or regular(
            words[inflecting], tag
        )
        return " ".join(words)
