"""What teachers are asked in German, and the forms that words take in the questions.

Verbs stand in the infinitive, so that none is parted from its particle. An article gives a noun's
gender away, so a question that seeks a noun is put once for each article.
"""

import re
from collections.abc import Callable
from typing import Literal

from groundlex._languages.de.phrasing import THE, attributive
from groundlex._languages.generic import Questions, Template
from groundlex._relations.relation import AMOD, OBJ, SUBJ, named

_ARTICLES = {
    case: {gender: THE[case[:3]][gender] for gender in "mfn"}
    for case in ("nominative", "accusative", "dative")
}
_WEAK = re.compile(
    "(?:(?<!e)(?<![Kk]äs)e|[^zm]ent|ist|ant|(?:[Ss]old|[Kk]andid|[Aa]utom)at|ensch|är|eld)$"
)


def _seeking_nouns(masked: str, causal: str, case: str, given_tag: str = "lemma") -> list[Template]:
    """The star stands for the article. A causal model must read the given word first."""
    texts: dict[Literal["masked", "causal"], str] = {"masked": masked, "causal": causal}
    return [
        Template(worded, given_tag, (f"{case} {article}",), only=kind)
        for kind, text in texts.items()
        for article in dict.fromkeys(_ARTICLES[case].values())
        for worded in [text.replace("*", article).replace(" in dem ", " im ")]
    ]


QUESTIONS = {
    OBJ: Questions(
        _seeking_nouns("Man kann * _ {}.", "{} kann man * _.", "accusative"),
        [Template("Man kann {} _.", "accusative", ("lemma",))],
    ),
    SUBJ: Questions(
        _seeking_nouns("* _ kann {}.", "{} kann * _.", "nominative"),
        [Template("{} beginnt zu _.", "nominative", ("lemma",))],
    ),
    AMOD: Questions(
        _seeking_nouns("* {} _.", "* {} _.", "nominative", "attribute"),
        [Template("{}.", "around gap", ("attribute",), only="masked")],
    ),
    named("obl:mit"): Questions(
        _seeking_nouns("Man kann mit * _ {}.", "{} kann man mit * _.", "dative"), []
    ),
    named("obl:in"): Questions(
        _seeking_nouns("Man kann in * _ {}.", "{} kann man in * _.", "dative"), []
    ),
}

COMPANY = [Template("{} und _.", "lemma", ("lemma",))]


def inflected(lemma: str, tag: str, gender_of: Callable[[str], str]) -> str:
    """Return a word as a template's tag asks for it.

    A case gives a noun with its article. A case and an article give the noun alone, or nothing if
    it takes another article.
    """
    if tag == "attribute":
        return attributive(lemma, "e")
    if not tag.startswith(("around gap", *_ARTICLES)):
        return lemma
    gender = gender_of(lemma)
    if tag == "around gap":
        return f"{_ARTICLES['nominative'][gender]} _ {lemma}"
    case, _, wanted = tag.partition(" ")
    article = _ARTICLES[case][gender]
    if gender == "m" and case != "nominative" and _WEAK.search(lemma):
        lemma = lemma.removesuffix("e") + "en"
    if wanted:
        return lemma if article == wanted else ""
    return f"{article} {lemma}"
