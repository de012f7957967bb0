"""From English forms to lemmas."""

from __future__ import annotations

import re
from functools import lru_cache

import polars as pl

from groundlex._lexicon.wordnet import Lexicon, lexicon

# WordNet's rules of detachment.
_ENDINGS = {
    "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_RULES = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}

# For words that the lexicon lacks: the first pattern that fits gives the lemma.
_THIRD_PERSON = [(r"(..)ies$", r"\1y"), (r"(ss|sh|ch|x)es$", r"\1"), (r"(..[^siu])s$", r"\1")]
_GUESSES = {
    "n": _THIRD_PERSON,
    "v": [
        *_THIRD_PERSON,
        (r"(..)ied$", r"\1y"),
        (r"([bdgmnpt])\1(ed|ing)$", r"\1"),
        (r"(.[^aeiou](?:at|iz|is|os|ut|ur|in|id|od|ib|ik|ak)|[cvu]|[bcdfgkpt]l)(ed|ing)$", r"\1e"),
        (r"(...)(ed|ing)$", r"\1"),
    ],
}
_DOUBLES = re.compile(r"(^|[^aeiou])[aeiou][^aeiouwxy]$")  # Like hop, which gives hopping.
_CLITICS = {"'s": "be", "'m": "be", "'re": "be", "'ve": "have", "'d": "have", "gon": "go"}


def stems(form: str, pos: str, words: Lexicon) -> list[str]:
    """Return every lemma in the lexicon that this lower-case form may be, itself first."""
    found = words.exceptions.get((form, pos)) or [
        form[: -len(ending)] + new for ending, new in _RULES[pos] if form.endswith(ending)
    ]
    index = words.index(pos)
    return [stem for stem in dict.fromkeys([form, *found]) if stem in index]


def stem_table(forms: pl.Series, entries: pl.DataFrame) -> pl.DataFrame:
    """Do what ``stems`` does, for many forms and all parts of speech at once.

    Return each form's ``place``, an ``entry`` among these, and whether the form is ``inflected``.
    """
    typed = forms.to_frame("form").with_row_index("place")
    irregular = typed.join(lexicon().folder.frame("exceptions"), on="form")
    regular = pl.concat(
        typed.filter(pl.col("form").str.ends_with(ending)).select(
            "place", pos=pl.lit(pos), lemma=pl.col("form").str.strip_suffix(ending) + new
        )
        for pos, rules in _RULES.items()
        for ending, new in rules
    ).join(irregular, on=["place", "pos"], how="anti")
    others = pl.concat([regular, irregular.select("place", "pos", lemma="lemmas").explode("lemma")])
    found = [
        typed.join(entries, left_on="form", right_on="lemma"),
        others.join(entries, on=["pos", "lemma"]),
    ]
    both = pl.concat(
        rows.select("place", "entry", inflected=bool(at)) for at, rows in enumerate(found)
    )
    return both.unique(["place", "entry"], keep="first")


def best_stem(form: str, pos: str, words: Lexicon, *, inflected: bool) -> str | None:
    """Return the likeliest lemma in the lexicon. ``inflected`` is a tagger's opinion."""
    found = stems(form, pos, words)
    if len(found) < 2:
        return found[0] if found else None

    def count(lemma: str) -> int:
        return int(words.entry_count[words.index(pos)[lemma]])

    others = [stem for stem in found if stem != form]
    others = [stem for stem in others if not (f"{stem}e" in others and _DOUBLES.search(stem))]
    stem = max(others, key=count)
    if found[0] != form:
        return stem
    if pos == "n":
        # WordNet lists many plurals (eyes, men) for one rare sense, and taggers misjudge others
        # (species), so frequency decides.
        plural = not form.endswith("ss") and len(stem) > 2
        return stem if plural and count(stem) + inflected / 2 > count(form) else form
    return stem if inflected and form not in words.exceptions.get((form, pos), ()) else form


@lru_cache(maxsize=1 << 19)
def lemma(form: str, pos: str, inflected: bool) -> str:
    """Return the lemma of an English form, by rule of thumb if the lexicon lacks it."""
    form = form.lower().replace("’", "'")
    if pos == "v" and form in _CLITICS:
        return _CLITICS[form]
    if stem := best_stem(form, pos, lexicon(), inflected=inflected):
        return stem
    for pattern, replacement in _GUESSES.get(pos, ()) if inflected else ():
        if (guess := re.sub(pattern, replacement, form)) != form:
            return guess
    return form


def readings(typed: str, pos: str) -> list[str]:
    """Return the lemmas that a person may mean by a word or phrase, likeliest first.

    A verb that is itself a lemma (*found*, *lay*) is nothing else.
    """
    words = typed.lower().split()
    if pos == "v" and len(words) > 1 and words[0] == "to":
        del words[0]
    if pos == "n" and len(words) > 1 and words[0] in ("a", "an", "the"):
        del words[0]
    at = 0 if pos == "v" else len(words) - 1  # The word that inflects: cuts off, ice creams.
    forms = [words[at], lemma(words[at], pos, False)]
    if pos == "n" or words[at] not in lexicon().index(pos):
        forms.append(lemma(words[at], pos, True))
    return [" ".join([*words[:at], form, *words[at + 1 :]]) for form in dict.fromkeys(forms)]
