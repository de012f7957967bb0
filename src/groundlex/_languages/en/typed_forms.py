"""All that a typed English form may be inflected from, whether any dictionary has it or not."""

import re
from collections.abc import Iterator

# Chosen: the share of a lemma's uses that usually has each ending.
_COMPARED = {"er": 0.04, "est": 0.03}
ENDINGS = {
    "n": {"s": 0.25, "men": 0.25, "ae": 0.25},
    "v": {"s": 0.1, "ed": 0.35, "ing": 0.2},
    "a": _COMPARED,
    "r": _COMPARED,
}
_DOUBLES = re.compile(r"[^aeiou]*[aeiou][^aeiouwxys]")  # Like hop, which gives hopping.


def regular_lemmas(form: str, pos: str) -> dict[str, float]:
    """Return each lemma, with the share of its uses that such a form usually has."""
    return {
        lemma: share
        for ending, share in ENDINGS[pos].items()
        if form.endswith(ending)
        for lemma in _without(form, ending, pos)
        if len(lemma) > 1
    }


def _without(form: str, ending: str, pos: str) -> Iterator[str]:
    stem = form.removesuffix(ending)
    if ending == "s":
        yield from _without_s(stem, pos)
    elif pos == "n":
        yield stem + {"men": "man", "ae": "a"}[ending]
    else:
        yield from _before_vowel(stem, ending)


def _without_s(stem: str, pos: str) -> Iterator[str]:
    if not stem.endswith("s"):
        yield stem
    if stem.endswith(("se", "xe", "ze", "che", "she", "oe", "ie")):
        yield stem[:-1]
    if stem.endswith(("sse", "zze")):
        yield stem[:-2]
    if stem.endswith("ie"):
        yield stem[:-2] + "y"
    if pos == "n" and stem.endswith("ve"):
        yield from (stem[:-2] + "f", stem[:-2] + "fe")
    if pos == "n" and stem.endswith("se"):
        yield stem[:-1] + "is"


def _before_vowel(stem: str, ending: str) -> Iterator[str]:
    if not re.search("[aeiouy]", stem):  # Sing and shed have no ending.
        return
    yield stem + "e"
    if not _DOUBLES.fullmatch(stem):
        yield stem
    if re.search(r"([^aeiou])\1$|ck$", stem):
        yield stem[:-1]
    if ending == "ing" and stem.endswith("y"):
        yield stem[:-1] + "ie"
    if ending != "ing" and stem.endswith("i"):
        yield stem[:-1] + "y"
