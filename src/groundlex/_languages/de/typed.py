"""German words as people type them: *die alten Häuser*, *hört auf*, *Gluehbirne*."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product

from groundlex._languages.de.particle_verbs import PARTICLES
from groundlex._languages.de.spelling import standard, surely_respelled
from groundlex._languages.de.word_forms import key_of
from groundlex._languages.entries import Entries
from groundlex._languages.typed import INFLECTED, Forms, Phrase, TypedWords
from groundlex._languages.variants import Variants
from groundlex._relations.relation import OBL
lazy from groundlex._languages.de.gender import DETERMINER, masculine
lazy from groundlex._languages.de.nouns import Features, noun_lemma
lazy from groundlex._languages.de.verbs import Use, adjective_lemma, verb_lemma

_PREPOSITIONS = {
    word: word
    for word in """ab an auf aus bei bis durch für gegen hinter in mit nach neben ohne seit über um
    unter von vor während wegen zu zwischen""".split()
} | {
    "am": "an", "ans": "an", "aufs": "auf", "beim": "bei", "durchs": "durch", "fürs": "für",
    "im": "in", "ins": "in", "übers": "über", "ums": "um", "vom": "von", "zum": "zu", "zur": "zu",
}  # fmt: skip
_PRONOUNS = frozenset(
    """ich du er sie es wir ihr man sich mich dich ihn uns euch mir dir ihm ihnen etwas jemand
    jemanden jemandem etw jdn jdm""".split()
)
_REFLEXIVES = ("sich", "mir", "dir", "uns", "euch")
_AUXILIARY = re.compile(
    "haben?|ha[st]?t|hatte[nt]?|sein|bin|b?ist|sind|seid|waren|war|werden?|wird|wurden?|worden"
)
_GENDERED = re.compile(r"(?:(?: |:|·|/-?| -)[iI]|(?<=[a-zäöüß])I)n(?:nen)?$")
_FEMININE = re.compile(r"(\w{4,})in(?:nen)?")
_WRITTEN_OUT = re.compile("(?i)((?<![aeq])ue|[ao]e)")
_UMLAUTS = {"ae": "ä", "oe": "ö", "ue": "ü"}
_MOST_UMLAUTS = 4
# Chosen: the share of a reading that needs another spelling, and of the less likely of "hören auf"
# as a particle verb and "hört auf" with a preposition.
_RESPELLED, _UNLIKELY = 0.01, 0.05


class GermanVariants(Variants):
    """Older models, and those made from a table of counts, may have *Fluß* or *Strasse*."""

    pattern = "ß"

    def key(self, word: str) -> str:
        return word.replace("ß", "ss")

    def agree(self, first: str, second: str, pos: str) -> bool:
        return standard(first) == standard(second)


class GermanTypedWords(TypedWords):
    given_names = tuple(
        """Andreas Anna Anne Ben Christian Claudia Daniel David Emil Emma Eva Felix
        Florian Frank Franz Fritz Hanna Hannah Hans Jan Jana Johanna Jonas Julia Karl
        Katja Klara Klaus Laura Lea Lena Leon Lisa Luise Lukas Maria Marie Markus Martin
        Max Mia Michael Moritz Nina Otto Paul Paula Peter Petra Sabine Sarah Simon
        Sophie Stefan Susanne Thomas Tim Tom""".split()
    )

    other_case = 0.001  # A capital tells a noun, so that spelling all but decides.
    pronouns = _PRONOUNS

    def __init__(self, forms: Forms, entries: Callable[[], Entries]) -> None:
        super().__init__(forms)
        self._entries, self._inflected = entries, cache(self._lemma_by_form)

    def is_kind_of(self, compound: str, head: str) -> bool:
        return not self._entries().is_unlike_head(key_of(compound))

    def phrases(self, text: str, pos: str) -> list[Iterable[Phrase]]:
        if not text:
            return []
        ways: list[Iterable[Phrase]]
        if pos == "n":
            ways = [_noun_phrases(text)]
        elif pos == "v":
            ways = _verb_phrases(text.split())
        else:
            ways = [[Phrase(text), Phrase(text.split()[-1], is_part=True)]]
        return [_or_by_dictionary(way, pos) for way in ways]

    def lemmas(self, words: str, pos: str) -> dict[str, float]:
        found: dict[str, float] = {}
        for spelled in _spellings(words):
            share = 1.0 if spelled == words else _RESPELLED
            for lemma, part in self._as_spelled(spelled, pos).items():
                found.setdefault(lemma, share * part)
        return found

    def _as_spelled(self, words: str, pos: str) -> dict[str, float]:
        lower = words.lower()
        verb, _, particle = lower.partition(" ")
        if pos == "v" and particle:
            return {particle + base: 1.0 for base in (verb, *self._lemmas_of(verb, pos))}
        found = dict.fromkeys(self._lemmas_of(lower, pos), INFLECTED)
        parts = re.sub(r"(?<![^-])\w", lambda first: first[0].upper(), lower)
        found |= dict.fromkeys((words, lower, lower.capitalize(), parts), 1.0)
        return {lemma: share * _case_share(words, lemma) for lemma, share in found.items()}

    def _lemmas_of(self, form: str, pos: str) -> list[str]:
        """Unlike other languages' forms, these keep ß: *Maße* is not *Masse*."""
        if (lemma := self._inflected(pos).get(form)) is None:
            return []
        return [_without_particle(lemma, form) if pos == "v" else lemma]

    def _lemma_by_form(self, pos: str) -> dict[str, str]:
        forms = self._forms().filter(pos=pos)
        return dict(zip(forms["form"].to_list(), forms["lemma"].to_list(), strict=True))


def _without_particle(verb: str, form: str) -> str:
    """A model gives "fing" to *anfangen* if it never saw it alone."""
    bases = (verb.removeprefix(particle) for particle in PARTICLES if not form.startswith(particle))
    fitting = (base for base in bases if base != verb and base[:1] in (form[0], "e"))
    return min(fitting, key=len, default=verb)


def _spellings(words: str) -> list[str]:
    """Return the words as typed, and then with umlauts and ß."""
    pieces = _WRITTEN_OUT.split(words, _MOST_UMLAUTS)
    choices = [
        (piece, _umlaut(piece)) if place % 2 else (piece,) for place, piece in enumerate(pieces)
    ]
    spellings = list(map("".join, product(*choices)))
    return list(dict.fromkeys([*spellings, *map(surely_respelled, spellings)]))


def _umlaut(letters: str) -> str:
    umlaut = _UMLAUTS[letters.lower()]
    return umlaut.upper() if letters[0].isupper() else umlaut


def _noun_phrases(text: str) -> Iterator[Phrase]:
    yield Phrase(text)
    gendered = _GENDERED.search(text)
    words = (text[: gendered.start()] if gendered else text).split()
    if len(words) > 1 and words[0].lower() in _REFLEXIVES:
        del words[0]
    preposition = _PREPOSITIONS.get(words[0].lower()) if len(words) > 1 else None
    words = words[bool(preposition) :]
    while len(words) > 1 and DETERMINER.fullmatch(words[0]):
        del words[0]
    # What follows the noun begins with an article or a preposition: "das Haus am See".
    noun = words[0]
    for word in words[1:]:
        if DETERMINER.fullmatch(word) or word.lower() in _PREPOSITIONS:
            break
        if word.islower() and noun[0].isupper() and word is words[-1] and word.endswith("n"):
            break  # "Eine Rolle spielen" has no noun Spiel.
        noun = word
    if gendered and noun == words[-1]:
        noun = masculine(noun[0].upper() + noun[1:]) or noun
    relation = preposition and f"{OBL}:{preposition}"
    phrase = Phrase(noun, relation, _UNLIKELY if relation else 1.0, is_part=len(words) > 1)
    yield phrase
    if "-" in noun.strip("-"):
        yield phrase._replace(words=noun.replace("-", "").capitalize())
        yield phrase._replace(words=noun.rpartition("-")[2], is_part=True)
    elif (feminine := _FEMININE.fullmatch(noun)) and (plain := masculine(feminine[1].capitalize())):
        yield phrase._replace(words=plain, is_part=True)


def _verb_phrases(typed: list[str]) -> list[Iterable[Phrase]]:
    words = [word for word in typed if word.lower().rstrip(".") not in _PRONOUNS] or typed
    if len(words) > 1 and words[-1].islower() and any(word.istitle() for word in words[1:-1]):
        return [[Phrase(words[-1], is_part=True)]]  # "Zur Verfügung stellen".
    if len(words) > 1:
        words = [word.lower() for word in words]
        main = [word for word in words if not _AUXILIARY.fullmatch(word)]
        words = main if set(main) - {*PARTICLES, *_PREPOSITIONS} else words
    if len(words) > 1 and words[-2] == "zu":
        del words[-2]
    first, last = words[0], words[-1]
    if len(words) == 1:
        return [[Phrase(first)]]
    if first in _PREPOSITIONS or first in PARTICLES:  # "Auf jemanden warten", "auf geben".
        first, last = last, first
    if len(words) > 2 and last in _PREPOSITIONS:  # "Hört auf mit".
        return [[Phrase(f"{first} {words[1]}", f"{OBL}:{_PREPOSITIONS[last]}")]]
    if len(words) > 2:
        return []
    if last not in _PREPOSITIONS:  # Either may be the particle: "lernt kennen", "kennen lernen".
        return [[Phrase(f"{first} {last}"), Phrase(f"{last} {first}")]]
    # Only a finite verb stands before its particle.
    as_particle = _UNLIKELY if first.endswith("n") and first == words[0] else 1.0
    return [
        [Phrase(f"{first} {last}", share=as_particle)],
        [Phrase(first, f"{OBL}:{_PREPOSITIONS[last]}", _UNLIKELY / as_particle)],
    ]


def _or_by_dictionary(phrases: Iterable[Phrase], pos: str) -> Iterator[Phrase]:
    """Follow each phrase with its lemmas. The dictionary opens slowly, so only if it is needed."""
    for phrase in phrases:
        yield phrase
        word, space, particle = phrase.words.partition(" ")
        if space and pos != "v":
            continue
        lemmas = (lemma for spelled in _spellings(word) for lemma in _lemmas(spelled, pos))
        for lemma in dict.fromkeys(lemmas):
            if lemma and lemma.lower() != word.lower():
                share = phrase.share * INFLECTED * _case_share(word, lemma)
                yield phrase._replace(words=lemma + space + particle, share=share)


def _case_share(typed: str, lemma: str) -> float:
    agrees = typed.isupper() or typed[:1].isupper() == lemma[:1].isupper()
    return 1.0 if agrees else GermanTypedWords.other_case


def _lemmas(word: str, pos: str) -> list[str | None]:
    if pos == "n":
        return [noun_lemma(word, word, Features(number)) for number in ("", "Plur")]
    if pos == "v":
        return [verb_lemma(word, "", use) for use in (Use(0), Use.PARTICIPLE | Use.ACCUSATIVE)]
    return [adjective_lemma(word, "", declined=True)]
