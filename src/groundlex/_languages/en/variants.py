"""British and American spellings, and compounds with a hyphen, a space or neither."""

import re

import numpy as np

from groundlex._languages.variants import Variants
from groundlex._lexicon.wordnet import POS, lexicon

# Each of these also turns some words into others (four, filled), so the lexicon has the last word.
_ALTERNATIONS = dict(
    pair.split(":")
    for pair in """our:or oul:ol z:s ll:l ae:e oe:e tred:tered tring:tering tre:ter bre:ber vre:ver
    chre:cher agre:ager yre:ire rey:ray ough:ow aught:aft ogue:og nce:nse ice:ise mme:m que:ck sk:sc
    ph:f dge:dg eing:ing xion:ction llery:lry inium:inum ghurt:gurt key:ky pyj:paj ax:axe
    axe:axe aero:air oust:ust doughn:don elette:elet cqu:ck cue:ck tef:tif iality:ialty iquor:icor
    rore:ror yph:if yk:ik gg:g rr:r aulk:alk ttor:ter tor:ter sor:ser kerb:curb
    gaol:jail""".split()
)
_ALTERNATION = "|".join(sorted(_ALTERNATIONS, key=len, reverse=True))
# These are narrow enough for the words that the lexicon lacks.
_RULES = [
    (r"([aeiouy][^aeiou]+i?o)u(r)", r"\1\2"),
    (r"([aeiouy][^aeiou]+[iy])z(?=e|ing|ation|able)", r"\1s"),
    (r"([aeiouy][^aeiou]+[aeiou]+l)l(?=ed|er|ing|or|ist|ous|ment)", r"\1"),
    (r"(cent)r(ed|ing)", r"\1er\2"),
    (r"(cent|met|lit|theat|fib)re", r"\1er"),
    (r"(?<=[hpcn])[ao]e(?=[dmst]\w\w)", "e"),
    (r"(log)ue|(gram)me", r"\1\2"),
    (r"(fen|licen)ce", r"\1se"),
    ("grey", "gray"),
    ("mould", "mold"),
]
_SHARED = 0.125  # Chosen: *timber* can mean *timbre*, but too rarely to be that word.


class EnglishVariants(Variants):
    pattern = f"[- ]|{_ALTERNATION}"

    def key(self, word: str) -> str:
        return re.sub(_ALTERNATION, lambda found: _ALTERNATIONS[found[0]], _closed(word))

    def agree(self, first: str, second: str, pos: str) -> bool:
        if first.replace("-", " ") == second.replace("-", " "):
            return True
        if pos == "v" and (" " in first) != (" " in second):
            return False  # A particle is a word of its own: "be at" is not "beat".
        index = lexicon().index(pos)
        if first in index and second in index:
            is_regular = _by_rule(first) == _by_rule(second)
            return _overlap(index[first], index[second]) > (0 if is_regular else _SHARED)
        joins_alike = all(
            map(_may_be_closed, (first, second), (second, first), (pos, pos), strict=True)
        )
        return joins_alike and _letters_agree(_closed(first), _closed(second), pos)


def _closed(word: str) -> str:
    return word.replace("-", "").replace(" ", "")


def _overlap(first: int, second: int) -> float:
    """Return the least share of either entry's uses that are in senses of the other."""
    words = lexicon()
    entry, senses = words.senses.places(np.array([first, second]))
    shared = np.intersect1d(words.senses.row(first), words.senses.row(second))
    uses = words.sense_share[senses] * np.isin(words.senses.values[senses], shared)
    return float(np.bincount(entry, uses).min())


def _letters_agree(first: str, second: str, pos: str) -> bool:
    if _by_rule(first) == _by_rule(second):
        return True
    # The lexicon may know the two under another part of speech: to catalogue, to catalog.
    indexes = (lexicon().index(other) for other in POS)
    return any(
        first in index and second in index and _overlap(index[first], index[second]) > _SHARED
        for index in indexes
    )


def _by_rule(word: str) -> str:
    for pattern, replacement in _RULES:
        word = re.sub(pattern, replacement, word)
    return word


def _may_be_closed(word: str, other: str, pos: str) -> bool:
    """Say whether the pieces of a word mean what the other does, if that is a closed word."""
    words = lexicon()
    if other != _closed(other) or other not in words.index(pos):
        return True
    if word.startswith("re-") and not word.startswith("re-e"):
        return _is_defined_by(other, word.removeprefix("re-"), pos)  # Reopen, but not resign.
    if " " not in word:
        return True
    if word.startswith("a "):  # "A cold" is not "acold".
        return False
    # A green house is no greenhouse, but a tooth brush is a toothbrush.
    as_noun, as_adjective = (words.index(kind).get(word.partition(" ")[0]) for kind in "na")
    if as_noun is None or as_adjective is None:
        return as_noun is not None
    return bool(words.entry_count[as_noun] > words.entry_count[as_adjective])


def _is_defined_by(word: str, stem: str, pos: str) -> bool:
    """Say whether the first sense of a word is a kind of the stem, or names it."""
    words = lexicon()
    entries = [index[stem] for kind in POS if stem in (index := words.index(kind))]
    if not entries:
        return True
    synset = words.senses.row(words.index(pos)[word])[0]
    _, senses = words.senses.items(np.array(entries))
    is_named = np.isin(entries, words.definitions.row(synset)).any()
    return bool(is_named or np.isin(senses, words.ancestors.row(synset)).any())
