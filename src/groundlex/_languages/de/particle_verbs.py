"""German particle verbs, in whichever form they are typed."""

from __future__ import annotations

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
PARTICLE_OF = {forms.key_of(particle): particle for particle in PARTICLES}

_USUAL = 3.0  # Chosen: below this frequency, the list has many a form as a verb of its own.
_INFINITIVE_GAIN = 1.5  # Chosen: for the verb that is spelled just as typed.


def particles_of(key: str) -> list[str]:
    """Return the keys of the particles that a word begins with."""
    return [key[:end] for end in range(2, len(key)) if key[:end] in PARTICLE_OF]


def particle_verb(key: str, words: WordList, *, finite: bool) -> Split | None:
    """Read an infinitive or a participle, or any form if ``finite``."""
    verbs, ranked = words.verbs, []
    for particle in particles_of(key):
        rest = key.removeprefix(particle)
        is_infinitive = verbs.get(rest, 0) > _USUAL and not rest.startswith(("ge", "zu"))
        bases = forms.infinitives(rest, finite=finite)
        if not is_infinitive and _may_be_strong(particle, rest, bases, words, finite):
            bases = [*_strong_bases(particle, rest), *bases]
        for place, base in enumerate(bases):
            whole = verbs.get(particle + base, 0)
            if base in verbs or (whole and _is_derived(particle, base, words)):
                whole += _INFINITIVE_GAIN * (whole and is_infinitive and base == rest)
                ranked.append((whole, base in verbs, len(particle), -place, particle, base))
    if not ranked:
        return None
    *_, particle, base = max(ranked)
    particle, base = PARTICLE_OF[particle], words.spelled(base, noun=False)
    return Split(particle + base, particle, base, verb=True)


def _may_be_strong(
    particle: str, rest: str, bases: list[str], words: WordList, finite: bool
) -> bool:
    """Say whether it is worth opening the dictionary. "Fällt" looks regular, and is not."""
    is_regular = any(
        base != rest and words.verbs.get(particle + base, 0) > _USUAL for base in bases
    )
    return (not is_regular or "ae" in rest) and forms.looks_strong(rest, finite)


def _strong_bases(particle: str, rest: str) -> list[str]:
    # The dictionary gives some forms of a simple verb to one of its particle verbs.
    bases = forms.listed_infinitives(particle, rest)
    return [*bases, *(base.removeprefix(one) for base in bases for one in particles_of(base))]


def _is_derived(particle: str, base: str, words: WordList) -> bool:
    """Tell "aufheitern", from "heiter", from "ankern", which is from "Anker"."""
    stem = re.sub("e?n$", "", base)
    roots = (stem, stem + "e", forms.without_umlaut(stem))
    is_root = any(root in words.nouns or root in words.adjectives for root in roots)
    return is_root and len(stem) > 3 and particle + stem not in words.nouns
