"""From English forms to lemmas: by the lexicon, the bundled corpus's usage, and a dictionary."""

import re
from collections import Counter
from functools import cache, lru_cache

lazy from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

from groundlex._languages.en.usage import usage
from groundlex._lexicon.morphology import detached, doubles, stems
from groundlex._lexicon.wordnet import POS, lexicon

_CLITICS = {"'s": "be", "'m": "be", "'re": "be", "'ve": "have", "'d": "have"}
_CLITICS |= {"s": "be", "m": "be", "re": "be", "ai": "be", "tis": "be", "twas": "be", "d": "have"}
_CLITICS |= {"dunno": "know", "ve": "have"}
_CLITICS |= {"gon": "go", "wan": "want", "gim": "give", "lem": "let", "haf": "have"}
_PLAIN = str.maketrans("’\u2010\u2011", "'--")
_BASE_USE = {"n": "singular", "v": "base", "a": "adjective"}
_FIRST_INFLECTS = re.compile(r"(\w+)(-(?:in|of|at|to|on|up|by)(?:-.+)?)")  # Mothers-in-law.
_DOUBLED = re.compile(r"(.*[aeiou]([^aeiou]))\2(?:ed|ing|er|est)")
# These are chosen. A listed plural is a word of its own if its singular is scarce beside it, or
# if WordNet's tagged texts have it so many times as often.
_FEW, _SCARCE, _OWN_SENSES = 0.35, 0.08, 4
_CLASSICAL = 0.1  # Bases and axes are mostly of base and axe, however common basis and axis are.
_ESTABLISHED = 20  # Uses of a plural that show, if it has no singular, that there is none.
_OWN_ADVERB = 20  # Uses in WordNet's tagged texts.
_HEAD = 6  # Letters in a listed plural that is taken for the head of an unknown word.
_ENDING = 6  # Letters by which an unknown verb is compared with known ones.


def is_known(form: str) -> bool:
    return any(stems(form.lower(), pos, lexicon()) for pos in POS)


@lru_cache(maxsize=1 << 19)
def lemma(form: str, pos: str, inflected: bool) -> str:
    """Return the lemma of an English form. ``inflected`` is a tagger's opinion."""
    form = form.lower().translate(_PLAIN)
    if pos == "v" and form in _CLITICS:
        return _CLITICS[form]
    if pos == "r":
        return _adverb(form)
    index = lexicon().index(pos)
    if form in index and not inflected and pos != "n":
        return form
    irregular = lexicon().exceptions.get((form, pos), [])
    if form in irregular:
        return form
    # WordNet's list also respells (co-ordinated) and explains (comics).
    irregular = [base for base in irregular if _joints(base) == _joints(form)]
    regular = _regular_bases(form, pos) if pos == "n" or not irregular else []
    if listed := [base for base in (*irregular, *regular) if base in index]:
        base = _commonest(listed, pos)
        is_plural = bool(irregular) and form.endswith("en")  # Taggers do not know oxen for one.
        is_own = (
            pos == "n" and form in index and not is_plural and _is_own_word(form, base, inflected)
        )
        return form if is_own or (form.endswith("ss") and form in index) else base
    if not inflected or (form in index and not irregular):
        return form
    return _unlisted(form, pos, [*irregular, *regular])


def _adverb(form: str) -> str:
    """Harder is hard, but later, further and rather are words of their own."""
    if form in ("n't", "nt"):
        return "not"
    index = lexicon().index("r")
    plain = lemma(form, "a", True) if form.endswith(("er", "est")) else form
    is_own = form in index and lexicon().entry_count[index[form]] > _OWN_ADVERB
    return plain if plain in index and not is_own else form


def _joints(word: str) -> int:
    return word.count(" ") + word.count("-")


def _regular_bases(form: str, pos: str) -> list[str]:
    bases = detached(form, pos)
    if pos == "n":
        rarer = [("oes", "o"), ("ves", "fe"), ("children", "child")]
        bases += [form.removesuffix(old) + new for old, new in rarer if form.endswith(old)]
        return [base for base in bases if len(base) > 1 and not form.endswith("ss")]
    if form.endswith(("ed", "ing")):
        bases = [base for base in bases if base.endswith("e") or not doubles(base)]
    if form.endswith("ied"):
        bases.append(form[:-3] + "y")
    if found := _DOUBLED.fullmatch(form):
        bases.append(found[1])
    return bases


def _commonest(bases: list[str], pos: str) -> str:
    def uses(base: str) -> float:
        return usage().count(base, _BASE_USE[pos]) * (_CLASSICAL if base.endswith("is") else 1)

    return bases[0] if len(set(bases)) == 1 else max(bases, key=uses)


def _is_own_word(form: str, singular: str, inflected: bool) -> bool:
    """WordNet lists many plurals (eyes, men) for one rare sense, and others (species) rightly."""
    words, count = lexicon(), usage().count
    own, shared = (words.entry_count[words.index("n")[word]] for word in (form, singular))
    if form.endswith("s") and (own > _OWN_SENSES * (shared + 1) or len(singular) < 3):
        return True
    plurals, singulars = count(form, "plural"), count(singular, "singular")
    if count(form, "singular") > plurals:  # Physics is not many a physic.
        return True
    if not plurals:
        return not inflected
    if singulars < _FEW * plurals and singular not in words.index("a"):
        singulars -= count(singular, "modifier")  # A trouser leg shows no trouser.
    return singulars < _SCARCE * plurals


def _unlisted(form: str, pos: str, bases: list[str]) -> str:
    """Return the lemma of an inflected form whose bases the lexicon lacks."""
    count = usage().count
    if pos == "n" and (parts := _FIRST_INFLECTS.fullmatch(form)) and parts[1].endswith("s"):
        return lemma(parts[1], pos, True) + parts[2]
    if pos == "a" or form.endswith("ics"):  # Second-largest; electrodynamics.
        return form
    before, hyphen, last = form.rpartition("-")
    if pos == "v" and hyphen and stems(last, pos, lexicon()):
        return before + hyphen + lemma(last, pos, True)
    attested = [base for base in bases if count(base, "singular") + count(base, _BASE_USE[pos])]
    attested = attested or [base for base in bases if pos == "n" and count(base, "all")]
    if attested:
        return max(attested, key=lambda base: count(base, "all"))
    if hyphen and last:
        return before + hyphen + lemma(last, pos, True)
    if pos == "v" and form.endswith("in") and stems(f"{form}g", pos, lexicon()):
        return lemma(f"{form}g", pos, True)
    listed = _dictionary_lemma(form)
    if listed and (listed in (form, *bases) or listed in lexicon().index(pos)):
        return listed
    if pos == "n" and count(form, "plural") >= _ESTABLISHED:
        return form
    heads = (cut for cut in range(2, len(form) - _HEAD + 1) if form[cut:] in lexicon().index("n"))
    if pos == "n" and (cut := next(heads, None)):  # Docuseries.
        return form[:cut] + lemma(form[cut:], pos, True)
    if not bases or form.endswith(("us", "is")):
        return form
    return max(bases, key=lambda base: _likeness(base, form, pos))


def _dictionary_lemma(form: str) -> str | None:
    return DEFAULT_DICTIONARY_FACTORY.get_dictionary("en").get(form)


def _likeness(base: str, form: str, pos: str) -> list[int]:
    """Count the known words that end as this one does, from the longest shared ending down."""
    shared = len(form) - (3 if form.endswith(("ing", "ies", "ied")) else 2)
    return [_endings(pos)[base[max(start, 0) :]] for start in range(shared - _ENDING, shared)]


@cache
def _endings(pos: str) -> Counter[str]:
    words = (word for word in lexicon().index(pos) if word.isalpha())
    return Counter(word[-size:] for word in words for size in range(1, min(len(word), 9) + 1))
