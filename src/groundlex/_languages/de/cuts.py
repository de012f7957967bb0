"""The ways to cut a closed German compound, each with its merit."""

import re
from collections.abc import Iterator
from functools import lru_cache

from groundlex._languages.compounds import RIVALRY, Cut, Split, rivals
from groundlex._languages.de import word_forms as forms
from groundlex._languages.de.particle_verbs import PARTICLE_OF
from groundlex._languages.de.word_forms import key_of
from groundlex._languages.de.word_list import Lemmas, WordList

AFFIXES = frozenset(
    """heit keit schaft tum ion ist ent ant itaet ung chen lein nis sal ling tor ter ger ren gen ein
    erin ei bar haft los sam""".split()
)
_PREFIX_OF = {key_of(word): word for word in "binnen neben nicht rück sonder".split()}
_VOWEL = re.compile("[aeiouy]")

# All of these are chosen.
_COMMON = 4.5  # A frequency, above which a part is hardly likelier.
_BEYOND_COMMON = 0.1
_SHORT = 4  # A part with fewer letters is often an accident.
_SHORT_COST = 0.8
_TWO_LETTERS = 4.0  # The frequency that a head of two letters needs.
_AFFIX_COST = 2.0
_SHARP_S_COST = 1.0  # Whoever types "Gebirgspass" does not mean "Spaß".
_ADJECTIVE_COST = 0.6
_PARTICLE_COST = 0.6
_VERB_STEM_COST = 0.9
_CONVERSION_COST = 0.6  # For a noun that is spelled like a verb or a commoner adjective.
_FAR_COMMONER = 0.7  # Than the noun, for the verb of the same stem: Warte-zimmer.
_VERB_LINK_COST = 0.5  # Where a verb fits, an -e- is rather its than a plural's: Lande-bahn.
_HEADLESS_COST = 0.6  # A true noun also ends compounds, unlike the listed "Groß" and "Hilf".
_BOUND = 1.5  # The merit of what begins compounds but is no word: agrar-, elektro-.
_BEST_MODIFIER = 4.8  # No modifier has more merit, so that poor heads need not be tried.
_SOUND_CUT = 5.5  # Below this merit, unlisted parts are tried too. These are their merits:
_NESTED_MODIFIER = 2.0  # One that is itself two words.
_DERIVED_HEAD = 1.5  # One such as "Klatsche".
_UNKNOWN_MODIFIER = -1.0
_LETTER_GAIN = 0.2  # Beside an unknown modifier, the longer head is the surer.


class Cutter:
    def __init__(self, words: WordList) -> None:
        self._words = words
        self.modifiers = lru_cache(maxsize=1 << 17)(self._modifiers)

    def __call__(self, word: str, lemmas: Lemmas) -> list[Split]:
        """Return the best cuts through any of a typed word's lemmas."""
        found, unknown, best = [], [], 0.0
        likeliest = lemmas[0][0]
        for merit, form, first, head in sorted(self._heads(lemmas), reverse=True):
            if merit + _BEST_MODIFIER < best - RIVALRY:
                break
            if (typed_first := forms.beginning(word, first)) is None:
                continue
            merit -= _SHARP_S_COST * (("ß" in head) != ("ß" in word[len(typed_first) :]))
            lemma = self._lemma(form, typed_first, head)
            for more, modifier in (readings := self.modifiers(first)):
                found.append((merit + more, lemma, modifier, head))
                best = max(best, merit + more)
            if not readings and (form == likeliest or likeliest not in self._words.nouns):
                unknown.append((merit, lemma, typed_first, head))
        if best < _SOUND_CUT:
            found += [*self._unlisted_modifiers(unknown), *self._derived_heads(word, likeliest)]
        return rivals(found)

    def _heads(self, lemmas: Lemmas) -> Iterator[tuple[float, str, str, str]]:
        """Yield a merit, the keys of the lemma and of what precedes a head, and the head."""
        words, nouns, likeliest = self._words, self._words.nouns, lemmas[0][0]
        for form, gain in lemmas:
            heads = nouns
            if form in words.adjectives or form in words.verbs:
                heads = max(nouns, words.adjectives, words.verbs, key=lambda of: of.get(form, 0))
            end = len(form) - 1
            if form != likeliest and likeliest in nouns:
                end = len(likeliest) - 2  # The head is more than the listed word's ending.
            for cut in [cut for cut in range(2, end) if form[cut:] in heads]:
                first, last = form[:cut], form[cut:]
                is_affix, zipf = last in AFFIXES, heads[last]
                is_ending = last in forms.INFLECTIONS or (is_affix and heads is not nouns)
                is_scrap = len(last) < 3 and zipf < _TWO_LETTERS
                if not (is_ending or is_scrap) and _VOWEL.search(first) and _VOWEL.search(last):
                    head = words.spelled(last, noun=heads is nouns)
                    habit = words.firsts.get(first, 0) + words.lasts.get(last, 0)
                    cost = _AFFIX_COST * is_affix + _SHORT_COST * (len(head) < _SHORT)
                    yield _worth(zipf) + habit + gain - cost, form, first, head

    def _lemma(self, key: str, typed_first: str, head: str) -> str:
        is_noun = head[0].isupper()
        if key in self._words.nouns or not is_noun:
            return self._words.spelled(key, noun=is_noun)
        return (typed_first + head).capitalize()

    def _unlisted_modifiers(self, cuts: list[Cut]) -> Iterator[Cut]:
        for merit, lemma, first, head in cuts:
            if len(head) > 2 and (nested := self._nested(first)):
                yield merit + _NESTED_MODIFIER, lemma, nested, head
            elif len(first) > 2 and len(head) > (4 if len(first) == 3 else 3):
                gain = _UNKNOWN_MODIFIER + _LETTER_GAIN * len(head)
                yield merit + gain, lemma, first.capitalize(), head

    def _nested(self, typed: str) -> str | None:
        """Return an unlisted modifier that is itself a compound, without its linking element."""
        for cut in range(3, len(typed) - 3):
            begins_others = key_of(typed[:cut]) in self._words.firsts
            if begins_others and (ends := self.modifiers(key_of(typed[cut:]))):
                end = max(ends)[1]
                return (typed[:cut] + end if end.istitle() else typed).capitalize()
        return None

    def _derived_heads(self, word: str, key: str) -> Iterator[Cut]:
        """Yield the cuts whose head is unlisted, but made from a verb or an adjective."""
        words = self._words
        if key in words.nouns:
            word = words.spelled(key, noun=True)
        for cut in range(3, len(word) - 4) if key.endswith(forms.NOUN_SUFFIXES) else ():
            stem = forms.without_suffix(key_of(word[cut:]))
            verbs = forms.verbs_of_stem(stem)
            if stem in words.adjectives or any(verb in words.verbs for verb in verbs):
                first = key_of(word[:cut])
                for merit, modifier in self.modifiers(first):
                    merit += _DERIVED_HEAD + words.firsts.get(first, 0)
                    yield merit, word.capitalize(), modifier, word[cut:].capitalize()

    def _modifiers(self, key: str) -> tuple[tuple[float, str], ...]:
        """Return the lemmas that the beginning of a compound may stand for, with their merits."""
        if prefix := _PREFIX_OF.get(key):
            return ((_COMMON - _PARTICLE_COST, prefix),)
        short = _SHORT_COST * (len(key) < _SHORT and key not in PARTICLE_OF)
        return tuple([(merit - short, word) for merit, word in self._readings(key)])

    def _readings(self, key: str) -> Iterator[tuple[float, str]]:
        words = self._words
        adjective, verb_frequency = words.adjectives.get(key, 0), 0.0
        for verb in forms.verbs_of_stem(key):
            if zipf := words.verbs.get(verb):
                verb_frequency = max(verb_frequency, zipf)
                yield _worth(zipf) - _VERB_STEM_COST, words.spelled(verb, noun=False)
        for noun, cost in forms.unlinked(key):
            if zipf := words.nouns.get(noun):
                is_converted = (
                    noun in words.verbs
                    or (adjective > zipf and noun.startswith(key))
                    or (noun == key and verb_frequency > zipf + _FAR_COMMONER)
                )
                cost += _CONVERSION_COST * is_converted + _HEADLESS_COST * (noun not in words.lasts)
                cost += _VERB_LINK_COST * (verb_frequency > 0 and key == noun + "e")
                yield _worth(zipf) - cost, words.spelled(noun, noun=True)
        if key in PARTICLE_OF:
            yield _COMMON - _PARTICLE_COST, PARTICLE_OF[key]
        elif adjective:
            yield _worth(adjective) - _ADJECTIVE_COST, words.spelled(key, noun=False)
        elif key in words.firsts and key not in words.lasts and forms.may_be_bound(key):
            yield _BOUND + words.firsts[key], words.spelled(key, noun=True).lower()


def _worth(zipf: float) -> float:
    return zipf if zipf < _COMMON else _COMMON + _BEYOND_COMMON * (zipf - _COMMON)
