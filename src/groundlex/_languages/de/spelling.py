"""One spelling for each German word: today's, with ß only after a long vowel."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

import polars as pl

from groundlex._languages.generic import COMPOUND_PARTS
from groundlex._store import BUNDLE, open_folder

# What stands before an ß: a diphthong, or one of the few roots that have a single long vowel.
_S = "(?:ß|ss)"
_LONG = (
    f"[ae]i|[äe]u|ie|au(?!{_S}e(?:[^nrs]|nde[nt]?$))|m[aä]|(?<!ng|it|on|ft|nd|rg)sp[aä]|str[aä]"
    "|fr[aä]|gefä|litfa|sä|^(?:be|da)?sa|^[aä]|verg[aä]|gr[oö]|bl[oö]|st[oö]|kl[oö]|fl[oö]"
    f"|(?<!ge)scho|so|f[uü]|gr[uü]|b[uü]|mu(?={_S}e)|mü(?={_S}ig)|(?<!d)ru(?!ßl)|sü"
)
_SHARP = re.compile(f"(?i)((?:{_LONG})ß)|ß")
_MAY_BE_SHARP = re.compile(f"(?i)({_LONG})ss")
# Here ss is ß in any word. Elsewhere it may be right: Masse, Flosse, Eisschrank, aussenden.
_SURELY_SHARP = re.compile(
    "(?i)(gr[oö](?!ss(?:ist|o|ul))|bl[oö](?!ssom)|st[oö]|stra(?=sse)|gefä|mä(?=ssig)|gemä|sü"
    "|(?:f|gr)[uü](?!sse?l)|(?:ei|ie)(?=ss(?:e?$|end?$|ig|lich))|ma(?=ssn)|(?:schl|fl|g|sch)ie"
    "|äu(?=sser)|^au(?=sse[nr](?!d)))ss(?!ch[aeiouäöülmnrw]{2}|t[aäio])"
)
# Before the reforms of 1901 and 1996. Each gives a guess, which a dictionary must confirm.
_REFORMS = [
    (re.compile(old), new)
    for old, new in {
        "([Tt])h": r"\1", "^Ae": "Ä", "^Oe": "Ö", "^Ue": "Ü", "ni(ß|ss)$": "nis", "ey": "ei",
        "(?<=[^e]i)(?=r(e|en|end|s?t|te|ung)[emnrs]?[mnrs]?$|rungen$)": "e",
        "ie(?=bs?t|ng|b$)": "i", "ph": "f",
        "c(?=[eiäy])": "z", "C(?=[eiäy])": "Z", "c(?![hkeiäy])": "k", "C(?![hkeiäy])": "K",
        r"([ao])\1": r"\1", "dt": "t", "(?<=[^f]ff)(?=ahr|l[aäu])": "f",
    }.items()
]  # fmt: skip
_MOST_GUESSES = 32
_SLIGHT = 0.3  # Chosen: a difference in Zipf frequency that means nothing.


def frequency(lemma: str) -> float:
    """Return a lemma's Zipf frequency, or 0 if it is too rare to have one."""
    return _frequencies("n", "v", "a").get(lemma, 0.0)


def name_frequency(name: str) -> float:
    return _frequencies("name").get(name, 0.0)


@cache
def _frequencies(*kinds: str) -> dict[str, float]:
    if not (path := BUNDLE / "parts-de").exists():  # It is built from counts.
        return {}
    words = open_folder(path, COMPOUND_PARTS).frame("words")
    words = words.filter(pl.col("pos").is_in(kinds)).sort("frequency")
    return {
        with_short_vowels(word): zipf for word, zipf in words.select("word", "frequency").rows()
    }


def with_short_vowels(word: str) -> str:
    """Write ss for each ß after a short vowel: *Fluß*, *daß*, but not *Fuß*."""
    return _SHARP.sub(lambda found: found[1] or "ss", word) if "ß" in word else word


def with_long_vowels(word: str) -> str:
    """Write ß for each ss after a vowel that may be long. It is a guess: *Masse* gives *Maße*."""
    return _MAY_BE_SHARP.sub(r"\1ß", word) if "ss" in word else word


def surely_respelled(word: str) -> str:
    word = with_short_vowels(word)
    return _SURELY_SHARP.sub(r"\1ß", word) if "ss" in word else word


@lru_cache(maxsize=1 << 16)
def standard(lemma: str) -> str:
    """Return a lemma with ß and ss as they are written today, outside Switzerland."""
    lemma = surely_respelled(lemma)
    if (sharp := with_long_vowels(lemma)) == lemma:
        return lemma
    # A rare compound is spelled like its head.
    before_root = len(_MAY_BE_SHARP.split(lemma)[0])
    for cut in range(before_root + 1):
        case = str.capitalize if cut and lemma[0].isupper() else str
        plain, other = frequency(case(lemma[cut:])), frequency(case(sharp[cut:]))
        if plain or other:
            return sharp if other > plain + _SLIGHT else lemma
    return lemma


def in_standard_spelling(lemmas: pl.Expr) -> pl.Expr:
    def respelled(words: pl.Series) -> pl.Series:
        old = words.filter(words.str.contains("ß|ss")).unique()
        return words.replace(old, pl.Series(map(standard, old), dtype=pl.String))

    return lemmas.map_batches(respelled, pl.String, is_elementwise=True)


def modernised(form: str) -> Iterator[str]:
    """Yield what an old or Swiss spelling may be today."""
    guesses = list(dict.fromkeys([form, with_short_vowels(form), with_long_vowels(form)]))
    for pattern, new in _REFORMS:
        if len(guesses) < _MOST_GUESSES and pattern.search(form):
            guesses += [pattern.sub(new, guess) for guess in guesses]
    yield from guesses[1:]
