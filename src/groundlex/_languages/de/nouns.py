"""The lemma of a German noun."""

import re
from functools import cache
from typing import NamedTuple

from groundlex._languages.de.dictionary import dictionary, in_any_spelling, is_noun, is_verb, listed
from groundlex._languages.de.spelling import (
    frequency,
    standard,
    surely_respelled,
    with_long_vowels,
)

PLAIN_VOWELS = str.maketrans("äöüÄÖÜ", "aouAOU")
_SHORTEST_HEAD = 3
_SURE_HEAD = 5  # Letters. A shorter head needs a known modifier: "Solarien" are no "Arien".
# Chosen: frequencies were summed by the dictionary, so that those of "Rinde" went to "Rind".
_UNSEEN = 2.0
_ACRONYM = re.compile("[A-ZÄÖÜ]{2,4}s?")
_REGULAR = re.compile(
    "(?:(?<=ung|eit|ion|ist|ant|ent|tät|aft)en|(?<=in)nen|(?<=ie|er|el)n|(?<=[^aeiouys])s)$"
)


class Features(NamedTuple):
    """What the tagger thinks of a noun. Any of it may be wrong."""

    number: str = ""
    gender: str = ""
    case: str = ""


@cache
def features_of(text: str) -> Features:
    named = dict(item.split("=", 1) for item in text.split("|") if "=" in item)
    return Features(*(named.get(name.capitalize(), "") for name in Features._fields))


def noun_lemma(form: str, guess: str, features: Features) -> str:
    """Return the lemma of a form, given the tagger's ``guess`` at it."""
    before, hyphen, last = form.rpartition("-")
    if hyphen and last and not listed(form):
        head = noun_lemma(last, guess.rpartition("-")[2], features)
        return before + hyphen + (head.lower() if last.islower() else head)
    if _ACRONYM.fullmatch(form):
        return form.removesuffix("s")
    word = form.capitalize() if form.isupper() else form[:1].upper() + form[1:]
    word, guess = surely_respelled(word), surely_respelled(guess.capitalize())
    return (
        in_any_spelling(word, lambda spelled: _known(spelled, guess, features))
        or in_any_spelling(word, lambda spelled: _by_head(spelled, guess, features, len(spelled)))
        or _by_head(standard(word), guess, features, _SURE_HEAD)
        or _unknown(word, guess, features)
    )


def _known(form: str, guess: str, features: Features) -> str | None:
    entry = listed(form)
    if entry == form == guess and not form.endswith(("er", "es")):
        return form
    if entry and form.endswith("chen") and not _plain(entry).startswith(_plain(form[:-2])):
        entry = form  # The dictionary gives some diminutives to their base.
    # An entry's frequency includes the form's. With no more than that it is rare: "Tapet".
    is_rare = entry and entry != form and 0 < frequency(entry) <= frequency(form)
    if is_rare and form.endswith(("e", "er")) and is_noun(form):
        entry = guess = form
    others = {form, guess} if guess != entry and _inflects_to(guess, form) else {form}
    if entry and form == entry + "en":
        others.add(entry + "e")
    if entry and entry != form and features.gender == "Fem":
        others.add(with_long_vowels(form))  # In Switzerland, "eine Busse".
    lemmas = {*filter(is_noun, others - {entry}), *filter(None, [entry])}
    has_ending = form.endswith(("e", "n")) or form == f"{entry}s"
    if entry and form == guess and not has_ending and features.number == "Sing":
        lemmas.add(form)  # The dictionary takes "Pulli" for a plural.
    if entry and form == entry + "e" and features.number == "Sing" and _from_adjective(form):
        lemmas.add(form)
    if not lemmas:
        return _from_adjective(form)

    def merit(lemma: str) -> float:
        votes = (lemma == entry) + 0.6 * (lemma == guess)
        if lemma == form == guess and form.endswith("e"):
            votes += _UNSEEN
        return 1.3 * max(frequency(lemma), 2) + votes - _misfit(form, lemma, features)

    best = max(sorted(lemmas), key=merit) if len(lemmas) > 1 else lemmas.pop()
    return _without_declension(best, form)


def _misfit(form: str, lemma: str, features: Features) -> float:
    """Say how much speaks against a lemma. The costs are chosen."""
    number, gender, case = features
    if form.replace("ß", "ss") == lemma.replace("ß", "ss"):
        same_in_plural = gender == "Masc" and case != "Dat" and not form.endswith("e")
        return 1.2 * (number == "Plur" and not same_in_plural)
    if form.endswith("e") and _has_other_plural(lemma):  # Only the old dative is left: "im Falle".
        return 0.0 if case == "Dat" and gender != "Fem" and number == "Sing" else 6.0
    if form == lemma + "en" and gender == "Masc" and case != "Dat" and _is_strong(lemma):
        return 3.0  # It has -en only in the dative plural: "Schrecken" is a noun of its own.
    if number != "Sing":
        return 0.0
    # What ending a singular can have.
    if gender == "Fem":
        return 4.0 if form.endswith("e") else 1.0
    if case == "Nom" or (case == "Acc" and (gender == "Neut" or not form.endswith("n"))):
        return 3.0
    return 1.2 * (gender == "Neut" and is_verb(form.lower()))


def _is_strong(lemma: str) -> bool:
    return listed(lemma + "e") == listed(lemma + "s") == lemma


def _has_other_plural(lemma: str) -> bool:
    umlauted = re.sub(
        "(au|[aou])(?=[^aeiouäöü]*$)",
        lambda vowel: "äöü"["aou".index(vowel[0][0])] + vowel[0][1:],
        lemma,
    )
    plurals = {umlauted + "e", umlauted + "er", lemma + "er"} - {lemma + "e"}
    return any(listed(plural) == lemma for plural in plurals)


def _plain(word: str) -> str:
    return word.translate(PLAIN_VOWELS)


def _inflects_to(lemma: str, form: str) -> bool:
    plain, stem = _plain(form), _plain(lemma)
    endings = ("", "e", "n", "en", "er", "ern", "s", "es", "ns", "ens", "nen", "se", "sen", "ses")
    return plain.startswith(stem) and plain[len(stem) :] in endings


def _without_declension(lemma: str, form: str) -> str:
    """Give a noun that declines like an adjective its form after the article: *Abgeordnete*."""
    if not (lemma.endswith(("er", "es")) or form.startswith(lemma + "e")):
        return lemma
    stem = lemma[:-2] if lemma.endswith(("er", "es")) else lemma
    has_genitive = form.startswith(lemma) and listed(lemma + "s") == lemma  # Alter, des Alters.
    if (
        stem != lemma
        and not has_genitive
        and lemma in (listed(stem + "e"), listed(stem + "en"), listed(stem + "em"))
    ):
        return stem + "e"
    participle = (lemma.endswith("end") and listed(lemma + "e") in (lemma, lemma + "e")) or (
        lemma.endswith("t") and listed(lemma.lower() + "em") is not None
    )
    declined = listed(lemma + "em") == lemma or (participle and not listed(lemma + "s"))
    return lemma + "e" if declined and form.startswith(lemma + "e") else lemma


def _from_adjective(form: str) -> str | None:
    """Adjectives and infinitives serve as nouns, and the dictionary lists few of them so."""
    word = form.lower()
    if listed(word) == word:
        return form
    if word.endswith("ns") and listed(word[:-1]) == word[:-1]:
        return form[:-1]
    stem = re.sub("e[mnrs]?$", "", word)
    return (
        stem.capitalize() + "e" if stem != word and listed(word) and listed(stem + "em") else None
    )


def _by_head(form: str, guess: str, features: Features, sure: int) -> str | None:
    """Go by the longest known head. One of under ``sure`` letters needs a known modifier too."""
    for cut in range(2, len(form) - _SHORTEST_HEAD + 1):
        modifier, head = form[:cut], form[cut:].capitalize()
        known = head in dictionary() or (len(head) >= _SURE_HEAD and head.lower() in dictionary())
        likely = known and (len(head) >= sure or _is_modifier(modifier))
        if likely and (lemma := _known(head, guess[cut:].capitalize(), features)):
            return modifier + lemma.lower()
    return None


def _is_modifier(text: str) -> bool:
    words = (text, text.removesuffix("s"), text + "e", text.lower(), text.lower() + "en")
    return len(text) > 2 and any(word in dictionary() for word in words)


def _unknown(form: str, guess: str, features: Features) -> str:
    """Take off only an ending that is sure to be one."""
    lemma = _REGULAR.sub("", form)
    agreed = lemma == guess and (features.number == "Plur" or features.case == "Gen")
    return standard(lemma if agreed or len(form) - len(lemma) > 1 else form)
