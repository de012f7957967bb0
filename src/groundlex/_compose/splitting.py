"""Finding the modifier and the head of a compound or particle verb.

Of the ways to cut a closed word into two known ones, the one with the commonest parts wins
(Koehn and Knight 2003). A linking element, or a part that may be a mere affix, counts against it;
a part that begins or ends many other compounds counts for it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import polars as pl

from groundlex._corpus.german import PARTICLES
from groundlex._lexicon.morphology import readings
from groundlex._lexicon.wordnet import lexicon
from groundlex._store import BUNDLE, open_folder

LONGEST = 80  # Characters in an expression.


class Split(NamedTuple):
    lemma: str
    modifier: str
    head: str
    verb: bool = False


class Splitter:
    """For any language: it cuts at the last space or hyphen.

    ``words`` has the possible parts: ``word``, ``pos`` and Zipf ``frequency``. Under the
    ``pos`` "first" and "last" it has the logarithm of how many compounds begin and end so.
    """

    def __init__(self, words: pl.DataFrame | None = None) -> None:
        self.words = (
            pl.DataFrame(schema={"word": pl.String, "pos": pl.String, "frequency": pl.Float32})
            if words is None
            else words
        )
        self.normal = lru_cache(maxsize=1 << 16)(self._normal)

    def __call__(self, typed: str) -> Split | None:
        if not 0 < len(typed) <= LONGEST:
            return None
        pieces = typed.replace("-", " ").split() or [typed]
        return self._open(typed, pieces) if len(pieces) > 1 else self._closed(pieces[0])

    def _normal(self, part: str, head: bool) -> str:
        """Return the lemma of a modifier or a head."""
        return part

    def _open(self, typed: str, pieces: list[str]) -> Split | None:
        return Split(typed, " ".join(pieces[:-1]), pieces[-1])

    def _closed(self, word: str) -> Split | None:
        return None

    @cached_property
    def _verbs(self) -> dict[str, float]:
        return self._known("v")

    @cached_property
    def _habits(self) -> tuple[dict[str, float], dict[str, float]]:
        return self._known("first"), self._known("last")

    def _habit(self, word: str, at: int) -> float:
        return self._habits[0].get(word[:at], 0) + self._habits[1].get(word[at:], 0)

    def _known(self, *kinds: str) -> dict[str, float]:
        words = self.words.filter(pl.col("pos").is_in(kinds)).sort("frequency")
        return dict(zip(words["word"].to_list(), words["frequency"].to_list(), strict=True))


class English(Splitter):
    PARTICLES = frozenset(
        """about across after ahead along apart around aside at away back by down for forth forward
        in into of off on out over round through to together under up upon with""".split()
    )
    _SHORT = frozenset("ax by do go in no on ox up".split())
    AFFIXES = frozenset(
        """able age ally ant ate con dis ent ers ess est ful ies ing ion ism ist ity less ness
        per pre pro sub ted ter ting""".split()
    )

    @cached_property
    def _frequency(self) -> dict[str, float]:
        known = self._known("n", "v", "a", "r")
        return {word: zipf for word, zipf in known.items() if len(word) > 2 or word in self._SHORT}

    def _normal(self, part: str, head: bool) -> str:
        part = part.lower().removesuffix("'s").removesuffix("’s")
        known = self._frequency
        if part in known or not part.strip():
            return part
        return next((word for pos in "nv" for word in readings(part, pos) if word in known), part)

    def _open(self, typed: str, pieces: list[str]) -> Split | None:
        pieces = (
            typed.lower().removeprefix("to ").split()
            if " " in typed
            else [piece.lower() for piece in pieces]
        )
        if len(pieces) > 1 and " " in typed and self.PARTICLES.issuperset(pieces[1:]):
            verb = next(
                (word for word in readings(pieces[0], "v") if word in lexicon().index("v")),
                pieces[0],
            )
            return Split(" ".join([verb, *pieces[1:]]), " ".join(pieces[1:]), verb, verb=True)
        modifier, head = " ".join(pieces[:-1]) or "to", self.normal(pieces[-1], head=True)
        return Split(
            typed.lower().strip(" _-").removesuffix(pieces[-1]) + head,
            self.normal(modifier, head=False),
            head,
        )

    def _closed(self, word: str) -> Split | None:
        word = word.lower()
        forms = (
            [word]
            if word in self._frequency or not word.endswith(("s", "men"))
            else [*readings(word, "n")[::-1]]
        )
        for form in forms:
            if best := max(self._cuts(form), default=None):
                return Split(form, best[1], best[2])
        return None

    def _cuts(self, word: str) -> Iterator[tuple[float, str, str]]:
        for at in range(2, len(word) - 1):
            first, head = word[:at], word[at:]
            if (head_merit := self._merit(head)) is None:
                continue
            cost = (
                3.0 * (head in self.AFFIXES)
                + 1.5 * (first in self.AFFIXES)
                + (min(at, len(head)) < 3)
            )
            for modifier, linking in ((first, 0.0), (first.removesuffix("s"), 2.0)):
                if (merit := self._merit(modifier)) is not None:
                    yield (
                        merit + head_merit + self._habit(word, at) - cost - linking,
                        modifier,
                        head,
                    )

    def _merit(self, part: str) -> float | None:
        """Return a word's frequency, or a low one for what is made from a word, like *gazer*."""
        if (zipf := self._frequency.get(part)) is not None:
            return min(zipf, 5)
        if len(part) > 4 and part.endswith(("er", "ing", "ed")):
            stem = part.removesuffix("g")[:-2]
            if any(
                base in self._verbs
                for base in (stem, f"{stem}e", stem[: -1 if stem[-1] == stem[-2] else None])
            ):
                return 1.0
        return None


class German(Splitter):
    # What a modifier loses, what it gains, and what that costs: Sonne-n-blume, Schul-e-hof.
    _LINKS = (
        ("", "", 0.0), ("s", "", 0.3), ("n", "", 0.3), ("en", "", 0.4), ("es", "", 0.5),
        ("e", "", 0.7), ("er", "", 0.7), ("", "e", 0.8), ("ens", "", 0.8), ("ns", "", 0.8),
        ("nen", "", 0.8), ("s", "e", 1.5), ("en", "um", 1.0), ("en", "a", 1.0), ("en", "us", 1.0),
        ("ien", "", 1.0), ("", "en", 1.5),
    )  # fmt: skip
    AFFIXES = frozenset(
        """Heit Keit Schaft Tum Ion Ist Ent Ant Ität Ung Chen Lein Nis Sal Ling Tor Ter Ger Ren Gen
        Ein Erin Ei""".split()
    )
    _PLAIN = str.maketrans("äöüÄÖÜ", "aouAOU")

    @cached_property
    def _nouns(self) -> dict[str, float]:
        return self._known("n")

    @cached_property
    def _others(self) -> dict[str, float]:
        return self._known("a", "name") | dict.fromkeys(PARTICLES, 4.0)

    def _normal(self, part: str, head: bool) -> str:
        known = (self._nouns, self._verbs, self._others)
        if any(part in words for words in known):
            return part
        found = max(self._modifiers(part.lower()), default=None)
        return found[1] if found and (not head or found[1].lower() == part.lower()) else part

    def _open(self, typed: str, pieces: list[str]) -> Split | None:
        if pieces[0].lower() == "sich":
            return self(" ".join(pieces[1:]))
        if len(pieces) == 2 and pieces[0] in PARTICLES and pieces[1] in self._verbs:
            return Split("".join(pieces), pieces[0], pieces[1], verb=True)
        return Split(
            typed,
            self.normal("-".join(pieces[:-1]), head=False),
            self.normal(pieces[-1], head=True),
        )

    def _closed(self, word: str) -> Split | None:
        ways = (self._verb, self._noun)
        noun_first = word[:1].isupper() and (
            word.capitalize() in self._nouns or word.lower() not in self._verbs
        )
        return next(
            filter(None, (way(word.lower()) for way in (ways[::-1] if noun_first else ways))), None
        )

    def _verb(self, word: str) -> Split | None:
        cuts = [
            (min(self._verbs.get(word[at:], -1), 3), at)
            for at in range(2, len(word) - 2)
            if word[:at] in PARTICLES
            and word.endswith("n")
            and (word[at:] in self._verbs or word in self._verbs)
        ]
        at = max(cuts, default=(0, 0))[1]
        return Split(word, word[:at], word[at:], verb=True) if at else None

    def _noun(self, word: str) -> Split | None:
        endings = ("",) if word.capitalize() in self._nouns else ("", "n", "e", "en", "s", "er")
        forms = [
            word.removesuffix(ending) for ending in endings if word.endswith(ending)
        ]  # A plural?
        cuts = (
            (merit - 1.5 * (form != word), form, modifier, head)
            for form in forms
            for merit, modifier, head in self._cuts(form)
        )
        best = max(cuts, default=None)
        return Split(best[1].capitalize(), best[2], best[3]) if best else None

    def _cuts(self, word: str) -> Iterator[tuple[float, str, str]]:
        for at in range(2, len(word) - 1):
            if (zipf := self._nouns.get(head := word[at:].capitalize())) is None:
                continue
            merit = min(zipf, 4.5) - 2.0 * (head in self.AFFIXES) - 0.8 * (len(head) < 4)
            merit += self._habit(word, at)
            if found := max(self._modifiers(word[:at]), default=None):
                yield merit + found[0], found[1], head
            elif at > 2 and len(head) > 3 + (
                at == 3
            ):  # An unknown modifier still leaves the head clear.
                yield merit - 1 + 0.2 * len(head), word[:at].capitalize(), head

    def _modifiers(self, text: str) -> Iterator[tuple[float, str]]:
        short = 0.8 * (len(text) < 4)
        for lost, gained, cost in self._LINKS:
            if text.endswith(lost) and len(stem := text[: len(text) - len(lost)]) > 1:
                noun = (stem + gained).capitalize()
                if (
                    lost in ("", "e", "er")
                    and self._nouns.get(plain := noun.translate(self._PLAIN), 0)
                    > self._nouns.get(noun, -1) + 1
                ):
                    noun, cost = plain, cost + (0.1 if lost else 1.5)  # Hühner-ei, Äpfel-wein.
                if noun in self._nouns:
                    yield min(self._nouns[noun], 4.5) - cost - short, noun
        for verb in (text + "en", text + "n", re.sub("e$", "en", text), re.sub("en$", "nen", text)):
            if verb in self._verbs and verb != text:
                yield min(self._verbs[verb], 4.5) - 0.9 - short, verb
        for other in (text, text.capitalize()):
            if other in self._others:
                yield min(self._others[other], 4.5) - 0.6 - short * (text not in PARTICLES), other


@cache
def splitter(lang: str) -> Splitter:
    kind = {"en": English, "de": German}.get(lang)
    return (
        kind(open_folder(BUNDLE / f"parts-{lang}", "parts").frame("words")) if kind else Splitter()
    )
