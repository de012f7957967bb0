"""German particle verbs, in whichever form they are typed."""

import re

from groundlex._languages.compounds import Split
from groundlex._languages.de import word_forms as forms
from groundlex._languages.de.word_list import WordList

PARTICLES = tuple(
    """ab an auf aus bei da dar davon dazu durch ein empor entgegen entlang fehl fern fest fort frei
    gegen gegenüber heim her herab heran herauf heraus herbei herein herüber herum herunter hervor
    hin hinab hinauf hinaus hinein hinter hinüber hinunter hinweg hinzu hoch los mit nach nieder
    raus rein rüber rum runter statt teil über um umher unter vor voran voraus vorbei vorüber weg
    weiter wider wieder zu zurecht zurück zusammen zwischen""".split()
)
# Words that stand before a verb as a particle does.
_ADVERBS = """aneinander aufeinander auseinander durcheinander übereinander aufrecht beiseite dabei
    dagegen daher dahin dahinter daran darauf dazwischen einher hinterher überein vorher vorwärts
    vorweg zufrieden zugrunde zugute zustande zuvor zuwider""".split()
PARTICLE_OF = {forms.key_of(particle): particle for particle in (*PARTICLES, *_ADVERBS)}

_USUAL = 3.0  # Chosen: below this frequency, the list has many a form as a verb of its own.
_ANOTHER_FORM = re.compile("ge.{5}|zu")  # "Gefallen" and "zuhören" are more than infinitives.
_LONG_BASE = 6  # Letters. So long a rest that begins like a verb is one.


def particles_of(key: str) -> list[str]:
    """Return the keys of the particles that a word begins with."""
    return [key[:end] for end in range(2, len(key)) if key[:end] in PARTICLE_OF]


def particle_verb(key: str, words: WordList, *, finite: bool) -> Split | None:
    """Read an infinitive or a participle, or any form if ``finite``."""
    verbs, ranked, is_infinitive = words.verbs, [], False
    for particle in particles_of(key):
        rest = key.removeprefix(particle)
        bases = forms.infinitives(rest, finite=finite)
        if verbs.get(rest, 0) > _USUAL and not _ANOTHER_FORM.match(rest):
            is_infinitive = True
        elif _may_be_strong(particle, rest, bases, words, finite):
            is_infinitive |= _conjugates(particle, rest)
            bases = [*_strong_bases(particle, rest), *bases]
        for place, base in enumerate(bases):
            whole = verbs.get(particle + base, 0)
            if base in verbs or (whole and _is_derived(particle, base, words)):
                ranked.append((whole, base in verbs, len(particle), -place, particle, base))
    if is_infinitive and key in verbs:
        ranked = [reading for reading in ranked if "".join(reading[-2:]) == key] or ranked
    if not ranked:
        return None
    *_, particle, base = max(ranked)
    whole_word, particle = words.spelled(particle + base, noun=False), PARTICLE_OF[particle]
    is_spelled = whole_word.startswith(particle) and not whole_word.removeprefix(particle).isascii()
    base = whole_word.removeprefix(particle) if is_spelled else words.spelled(base, noun=False)
    return Split(particle + base, particle, base, verb=True)


def _may_be_strong(
    particle: str, rest: str, bases: list[str], words: WordList, finite: bool
) -> bool:
    """Say whether it is worth opening the dictionary. "Fällt" looks regular, and is not."""
    if rest in words.verbs and rest.startswith("ge"):
        return True
    is_regular = any(
        base != rest and words.verbs.get(particle + base, 0) > _USUAL for base in bases
    )
    return (not is_regular or "ae" in rest) and forms.looks_strong(rest, finite)


def _conjugates(particle: str, rest: str) -> bool:
    """Tell the verb "angehören" from the participle "angefallen"."""
    persons = (rest.removesuffix("en") + ending for ending in ("st", "t"))
    return any(rest in forms.listed_infinitives(particle, form, alone=False) for form in persons)


def _strong_bases(particle: str, rest: str) -> list[str]:
    # The dictionary gives some forms of a simple verb to one of its particle verbs.
    bases = forms.listed_infinitives(particle, rest)
    return [*bases, *(base.removeprefix(one) for base in bases for one in particles_of(base))]


def _is_derived(particle: str, base: str, words: WordList) -> bool:
    """Tell "aufheitern", from "heiter", from "ankern", which is from "Anker"."""
    stem = re.sub("e?n$", "", base)
    roots = (stem, stem + "e", forms.without_umlaut(stem))
    is_root = len(stem) > 2 and any(
        root in words.nouns or root in words.adjectives for root in roots
    )
    is_like_verb = len(base) >= _LONG_BASE and base[:3] in words.verb_onsets
    return (
        is_root or (is_like_verb and not base.endswith("ieren"))
    ) and particle + stem not in words
