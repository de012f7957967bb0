"""What German inflection and compounding do to a word, undone by rule.

All of this works on keys (see ``key_of``), and offers what a word list has yet to confirm.
"""

import re
from collections.abc import Mapping
from functools import cache
from itertools import product

lazy from simplemma.strategies.dictionaries import StreamDictionaryFactory

WRITTEN_OUT = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}

# What a modifier loses, what it gains, and what that costs: Sonne-n-blume, Hilf-s-mittel.
_LINKS = (
    ("s", "", 0.3), ("n", "", 0.3), ("en", "", 0.4), ("es", "", 0.5), ("e", "", 0.7),
    ("er", "", 0.7), ("ens", "", 0.8), ("ns", "", 0.8), ("nen", "", 0.8), ("s", "e", 1.5),
    ("en", "um", 1.0), ("en", "a", 1.0), ("en", "us", 1.0), ("ien", "", 1.0),
)  # fmt: skip
_LINKS_BY_LETTER = {last: [link for link in _LINKS if link[0][-1] == last] for last in "enrs"}
_LOST_E_COST, _LOST_EN_COST = 0.65, 1.5  # Schul-hof, Ost-wind.
_PLURAL_LINK_COST = 0.1  # For the umlaut of Hühner-ei, beyond its ending.
_BARE_UMLAUT_COST = 1.5  # Äpfel-wein.

# What a noun loses and gains on the way back to its lemma. A final -e or -er is more often no
# ending, but part of another noun: Marke, Spieler.
_CASE_COST, _DOUBTFUL_CASE_COST = 1.5, 2.8
_DOUBTFUL_CASES = ("e", "er", "ern")
_CASES = (
    ("n", ""), ("e", ""), ("s", ""), ("en", ""), ("es", ""), ("er", ""), ("ern", ""), ("ns", ""),
    ("ens", ""), ("innen", "in"), ("sse", "s"), ("ssen", "s"), ("sses", "s"), ("ien", ""),
    ("en", "um"), ("en", "a"), ("en", "us"), ("en", "o"), ("xen", "xis"),
)  # fmt: skip
_CASES_BY_LETTER = {last: [case for case in _CASES if case[0][-1] == last] for last in "enrs"}
_UMLAUT_PLURALS = ("e", "en", "er", "ern", "n")
INFLECTIONS = frozenset("en er ern es et est st te ten end innen".split())
NOUN_SUFFIXES = ("erin", "er", "ung", "e")

_UMLAUT = re.compile(r"e(?<=[aou]e)u?[^aeiou]+(?:e[lrn])?$")
_BACK_VOWEL = re.compile(r"(?<!e)[aou][^aeiou]*$")
_VERB_ENDING = re.compile(r"(?:e?(?:te[nt]?|test|st|t)|e)$")
_PARTICIPLE = re.compile(r"(?:ge|(?=be|er|ver|ent))(.{2,}?)(?:e?t|en)(?:e[mnrs]?)?")
_PRESENT_PARTICIPLE = re.compile(r"(?:zu)?(.{2,}n)d(?:e[mnrs]?)?")
_STRONG = re.compile(
    r"(ge|be|er|ver|ent|emp)?[^aeiou]*[aeiou]+[^aeiou]+(e[nt]?|est|e?ne[mnrs]?|e[mrs])?"
)
_DECLINED = re.compile("e[mnrs]?$")
_BOUND = re.compile(r"(?:[oi]|a[lr]|aer|iv)$")


def key_of(word: str) -> str:
    key = word.lower()
    if not key.isascii():
        for letter, written_out in WRITTEN_OUT.items():
            key = key.replace(letter, written_out)
    return key


def beginning(word: str, key: str) -> str | None:
    """Return the beginning of a word that has this key, unless that would halve a letter."""
    text = word[: len(key)]
    if text.isascii():
        return text
    while len(key_of(text)) > len(key):
        text = text[:-1]
    return text if len(key_of(text)) == len(key) else None


def without_umlaut(key: str) -> str:
    found = _UMLAUT.search(key)
    return key[: found.start()] + key[found.start() + 1 :] if found else key


def undeclined(key: str) -> str:
    """Return an adjective without its ending."""
    return _DECLINED.sub("", key)


def without_suffix(key: str) -> str:
    """Return the stem of a noun that is made from a verb or an adjective: Wickl-er, Klatsch-e."""
    stem = next((key.removesuffix(end) for end in NOUN_SUFFIXES if key.endswith(end)), key)
    return stem[:-1] + "el" if stem.endswith("l") and stem[-2:-1] not in "aeiouhl" else stem


def singulars(key: str) -> list[tuple[str, float]]:
    """Return the nouns of which this may be a plural or another case, each with a cost."""
    found = {without_umlaut(key): _CASE_COST} if key.endswith(("el", "er", "en")) else {}
    for lost, gained in _CASES_BY_LETTER.get(key[-1:], ()):
        if key.endswith(lost) and _can_take(stem := key.removesuffix(lost), lost):
            cost = _DOUBTFUL_CASE_COST if lost in _DOUBTFUL_CASES else _CASE_COST
            found.setdefault(stem + gained, cost)
            if lost in _UMLAUT_PLURALS:
                found.setdefault(without_umlaut(stem), cost)
    found.pop(key, None)
    return list(found.items())


def unlinked(key: str) -> list[tuple[str, float]]:
    """Return the nouns that this may be as a modifier, each with the cost of its link."""
    found = [(key, 0.0), (key + "e", _LOST_E_COST), (key + "en", _LOST_EN_COST)]
    for lost, gained, cost in _LINKS_BY_LETTER.get(key[-1:], ()):
        if key.endswith(lost) and _can_take(stem := key.removesuffix(lost), lost):
            found.append((stem + gained, cost))
            if lost in ("e", "er") and (singular := without_umlaut(stem)) != stem:
                found.append((singular, cost + _PLURAL_LINK_COST))
    if key.endswith(("el", "er", "en")) and (singular := without_umlaut(key)) != key:
        found.append((singular, _BARE_UMLAUT_COST))
    return found


def _can_take(stem: str, ending: str) -> bool:
    if ending in ("er", "ern"):  # This plural has an umlaut if it can: "Wander" is none of "Wand".
        return len(stem) > 1 and not _BACK_VOWEL.search(stem)
    if ending in ("n", "ns"):
        return stem.endswith(("e", "el", "er", "ar", "rr"))
    return len(stem) > 1 and not (ending == "s" and stem.endswith(("s", "z", "x")))


def verbs_of_stem(key: str) -> list[str]:
    """Return the verbs that this may be as a modifier: wasch-, wander-, bade-, rechen-."""
    if key.endswith("en"):
        return [key[:-2] + "nen"]
    return [key + "n", key + "en"] if key.endswith(("e", "el", "er", "tu")) else [key + "en"]


def may_be_bound(key: str) -> bool:
    """Say whether this is shaped like a combining form: elektro-, agrar-."""
    return len(key) > 2 and bool(_BOUND.search(key))


def infinitives(key: str, *, finite: bool) -> list[str]:
    """Return the verbs of which this may be a regular form, as it stands behind a particle."""
    found = [key, key.removeprefix("zu")] if key.endswith("n") else []
    stems = [match[1] for match in [_PARTICIPLE.fullmatch(key)] if match]
    if present := _PRESENT_PARTICIPLE.fullmatch(key):
        found.append(present[1])
    if finite:
        stems += [key[:end] for end in range(len(key), 1, -1) if _VERB_ENDING.match(key, end)]
    return [*found, *(stem + ending for stem in stems for ending in ("en", "n"))]


def looks_strong(key: str, finite: bool) -> bool:
    """Say whether this is shaped like a strong verb's participle, or any form if ``finite``."""
    match = _STRONG.fullmatch(key)
    return bool(match and (finite or (match[1] and key.endswith(("en", "t", "an")))))


def listed_infinitives(particle: str, key: str, *, alone: bool = True) -> list[str]:
    """Return what the dictionary has for a verb's form with its particle, and then ``alone``."""
    found = []
    for prefix, ending in product((particle, "") if alone else (particle,), (key, undeclined(key))):
        with_umlauts = re.sub("(?<![aeq])[aou]e", lambda pair: _LETTERS[pair[0]], prefix + ending)
        for form in (with_umlauts, with_umlauts.replace("ss", "ß")):
            if (lemma := key_of(_dictionary().get(form, ""))).startswith(prefix):
                found.append(lemma.removeprefix(prefix))
    return found


_LETTERS = {written_out: letter for letter, written_out in WRITTEN_OUT.items()}


@cache
def _dictionary() -> Mapping[str, str]:
    """Return the lemma of each form. This kind opens faster than a table, and serves a few."""
    return StreamDictionaryFactory().get_dictionary("de")
