"""Forms that name all genders at once: *Kund:innen*, *Lehrer*in*, *ÄrztInnen*, *Lehrer(innen)*."""

import re
from functools import lru_cache

import numpy as np
import polars as pl

from groundlex._languages.compounds import LONGEST
from groundlex._languages.de.dictionary import is_noun, listed
from groundlex._languages.de.nouns import PLAIN_VOWELS
from groundlex._languages.de.spelling import frequency

_COLUMNS = ("form", "lemma", "pos", "tag", "features")
_LOWER = "[a-zäöüß]"
_MARK = r"(?:[:*_·]|/-?)"
_ENDING = rf"(?:{_MARK}[iI]n(?:nen)?|In(?:nen)?|\(-?in(?:nen)?\))"
_NOUN = re.compile(rf"\b([A-ZÄÖÜ][^\W\d_]*{_LOWER})({_ENDING})(?:(?<=nnen)|(?![^\W_]))")
_DECLINED = re.compile(
    rf"\b([^\W\d_]+{_LOWER}{{2}})(?:{_MARK}(e[mnrs]?|[mnr])\b|\((e[mnrs]?|[mnr])\))"
)
_ARTICLES = re.compile(rf"\b([Dd](?:e[mnrs]|ie)){_MARK}d(?:e[mnrs]|ie)\b")
DETERMINER = re.compile(
    "(?i)d(?:e[mnrs]|ie|as)|(?:[kmds]?ein|ihr|unser|eur|jed|dies|welch)(?:e[mnrs]?)?"
)
_HINT = re.compile(rf"[:*_·/(I](?<={_LOWER}.)[-a-zI]")


def without_gender_marks(text: str) -> str:
    """Give the parser plain words, whose second letter is repeated to keep their length."""
    for hint in _HINT.finditer(text):
        start = text.rfind(" ", 0, hint.start()) + 1
        end = len(text) if (space := text.find(" ", hint.end())) < 0 else space
        if end - start <= LONGEST:
            text = text[:start] + _stretched(text[start:end]) + text[end:]
    return text


@lru_cache(maxsize=1 << 12)
def _stretched(text: str) -> str:
    def stretched(found: re.Match[str]) -> str:
        word = _unmarked(found)
        return word[0] + word[1:].rjust(len(found[0]) - 1, word[1])

    text = _NOUN.sub(lambda found: stretched(found) if masculine(found[1]) else found[0], text)
    return _DECLINED.sub(stretched, _ARTICLES.sub(stretched, text))


def _unmarked(found: re.Match[str]) -> str:
    stem, *endings = found.groups("")
    return stem + re.sub(r"[\W_]", "", "".join(endings)).lower()


@lru_cache(maxsize=1 << 12)
def masculine(stem: str) -> str | None:
    """Return the masculine noun. *Kund* lacks its -e, and *Ärzt* has the feminine's umlaut."""
    for cut in range(len(stem) - 2):
        head = stem[cut:].capitalize()
        plain = re.sub("[äöüÄÖÜ](?=[^äöü]*$)", lambda found: found[0].translate(PLAIN_VOWELS), head)
        nouns = [word for one in (head, plain) for word in (one + "e", one) if is_noun(word)]
        if nouns and listed(head + "in"):
            weak = [word for word in nouns if listed(word + "n") == word and word.endswith("e")]
            noun = max(weak or nouns, key=lambda word: (word.startswith(head), frequency(word)))
            return stem[:cut] + noun.lower() if cut else noun
    return stem if stem.endswith(("er", "ist", "ent", "ant", "or", "eur", "är")) else None


def with_plain_forms(tokens: pl.DataFrame) -> pl.DataFrame:
    """Replace the words that the parser was given with real ones. A noun becomes the masculine."""
    written = tokens["written"]
    rows = np.flatnonzero(written.str.contains(r"\p{L}[:*_·/(]-?\p{L}|\p{Ll}In").to_numpy())
    mended = [_plain(*row) for row in tokens[rows].select("written", *_COLUMNS).iter_rows()]
    changed = pl.DataFrame(mended, dict.fromkeys(_COLUMNS, pl.String), orient="row")
    return tokens.with_columns(tokens[new.name].clone().scatter(rows, new) for new in changed)


def _plain(
    written: str, form: str, lemma: str, pos: str, tag: str, features: str
) -> tuple[str, ...]:
    written = written.capitalize() if written.isupper() else written
    found = _NOUN.search(written)
    if found and (person := masculine(found[1])):
        if found.end() == len(written):
            person = written[: found.start()] + person
            return person, person, "NOUN", "NN", "Gender=Masc|Number=Sing"
        form = lemma = _NOUN.sub(_unmarked, written)
    elif (plain := _DECLINED.sub(_unmarked, _ARTICLES.sub(_unmarked, written))) != written:
        form = lemma = plain
        if DETERMINER.fullmatch(plain):
            pos, tag = "DET", "ART"
    return form, lemma, pos, tag, features
