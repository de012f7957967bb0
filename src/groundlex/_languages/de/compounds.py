"""The parts of German compounds, particle verbs and idioms."""

from functools import cached_property

import polars as pl

from groundlex._languages.compounds import Split, Splitter
from groundlex._languages.de import word_forms as forms
from groundlex._languages.de.cuts import AFFIXES, Cutter
from groundlex._languages.de.particle_verbs import PARTICLE_OF, particle_verb
from groundlex._languages.de.word_forms import key_of
from groundlex._languages.de.word_list import WordList

_PARTICLE_KEYS = tuple(PARTICLE_OF)


class GermanSplitter(Splitter):
    FUNCTION_WORDS = frozenset(
        """der die das den dem des am ans aufs beim im ins vom zum zur ab an auf aus bei durch für
        gegen hinter in mit nach ohne um unter über von vor zu und oder wie nicht ich du er sie es
        wir ihr man mich dich sich uns euch mir dir ihm ihn ihnen etwas jemand jemanden jemandem
        bin bist ist sind seid war waren habe hast hat haben habt hatte hatten wird werden wurde
        wurden""".split()
    ) | {
        stem + ending
        for stem in "ein kein mein dein sein ihr unser dies".split()
        for ending in ("", "e", "em", "en", "er", "es")
    }
    PREFIXES = frozenset(
        """ant be emp ent er ge miss un ur ver zer de dis ex im in inter kom kon per prae pro re sub
        trans""".split()
    )
    AFFIXES = AFFIXES
    INFLECTION = "(e[mnrs]?|[ns])$"
    REACH, PARTICLE_ENDS_CLAUSE = 12, True
    SHORTEST_HEAD = 2
    CONJUNCTIONS = ("und", "oder")
    RESPELLED = "[äöüßÄÖÜ]|[aouAOU][eE]|ss|SS"
    DERIVATIONS = (
        ("(ung|er|erin)$", "en"), ("(ung|er|erin)$", "n"), ("ation$", "ieren"),
        ("(in|heit|keit|schaft|tum|chen|lein|ling|ler|ei|ismus|ist|itaet)$", ""),
    )  # fmt: skip
    ENDINGS = (
        "(ion|[ae]n[tz]|at|ur|ie|ik|ist|itaet|or|e[lt]{2}e|[ai][dgn]e|u[ms]|[aio]|ing|erin|schaft)$"
    )

    def plain(self, words: pl.Expr) -> pl.Expr:
        return words.str.to_lowercase().str.replace_many(forms.WRITTEN_OUT)

    @cached_property
    def _list(self) -> WordList:
        return WordList(self)

    @cached_property
    def _cut(self) -> Cutter:
        return Cutter(self._list)

    def infinitives(self, word: str) -> list[str]:
        key = key_of(word)
        strong = forms.listed_infinitives("", key) if forms.looks_strong(key, True) else []
        return [*forms.infinitives(key, finite=True), *strong]

    def lemma(self, word: str) -> str:
        if word.islower() and (other := self._list.other_lemma(key_of(word))):
            return self._list.spelled(other, noun=False)
        return super().lemma(word)

    def _normal(self, part: str, head: bool) -> str:
        key, words = key_of(part), self._list
        if key in PARTICLE_OF and (part.islower() or key not in words.nouns):
            return PARTICLE_OF[key]
        if part.islower() and (key in words.verbs or key in words.adjectives):
            return words.spelled(key, noun=False)
        if part.islower() and not head and (plain := forms.undeclined(key)) in words.adjectives:
            return words.spelled(plain, noun=False)
        if key in words.nouns or head:
            lemma = words.lemmas(key)[0][0]
            return words.spelled(lemma, noun=True) if lemma in words.nouns else part
        return max(self._cut.modifiers(key), default=(0, part))[1]

    def _open(self, typed: str, pieces: list[str]) -> list[Split]:
        words = typed.split()
        if verb := self._separated(words):
            return [verb]
        if not (content := self._content(words if len(words) > 1 else pieces)):
            return [Split(typed)]
        if len(words) > 1 and len(content) == 1:
            return self(content[0])
        if len(words) == 1:
            modifier, last = "-".join(pieces[:-1]), pieces[-1]
        else:
            modifier, last = content[0], content[-1]
        head = self.normal(last, head=True)
        lemma = typed.removesuffix(last) + head if typed.endswith(last) else typed
        closed = self._list.lemmas(key_of("".join(content if len(words) > 1 else pieces)))[0][0]
        if closed in self._list.nouns:
            lemma = self._list.spelled(closed, noun=True)
        return [Split(lemma, self.normal(modifier, head=False), head)]

    def _separated(self, words: list[str]) -> Split | None:
        """Read "hört auf", "regte sich auf" and "auf zu geben", but not "ein Haus"."""
        orders = [(words[-1], words[:-1])]
        if not words[-1].istitle() and key_of(words[-1]) in self._list.verbs:
            orders.append((words[0], words[1:]))
        for particle, others in orders:
            verbs = self._content(others) or others[-1:]
            is_pair = key_of(particle) in PARTICLE_OF and len(verbs) == 1
            if is_pair and (
                verb := particle_verb(key_of(particle + verbs[0]), self._list, finite=True)
            ):
                return verb
        return None

    def _closed(self, word: str) -> list[Split]:
        key, words = key_of(word), self._list
        lemmas = words.lemmas(key)
        is_noun = lemmas[0][0] in words.nouns
        if not is_noun and not word.istitle() and (other := words.other_lemma(key)):
            lemmas = [(other, 0.0)]
        lemma, cuts = lemmas[0][0], self._cut(word, lemmas)
        if key.startswith(_PARTICLE_KEYS) and (verb := self._closed_verb(word, lemma, cuts)):
            return [verb]
        if not cuts and key in words.nouns and key.endswith("e"):  # The list has "Großstädte" too.
            singular = forms.without_umlaut(key[:-1])
            if singular != key[:-1] and singular in words.nouns:
                cuts = self._cut(word, [(singular, 0.0)])
        return cuts or [Split(words.spelled(lemma, noun=is_noun) if lemma in words else word)]

    def _closed_verb(self, word: str, lemma: str, cuts: list[Split]) -> Split | None:
        """Read a word as a particle verb, unless it is rather a noun."""
        key, words = key_of(word), self._list
        is_noun_compound = word.istitle() and bool(cuts)
        if word.istitle() and key not in words.verbs:
            # "Ausgaben" is a plural, but "Aufgeben" is the verb still.
            modifier = cuts[0].modifier if cuts else ""
            begins_with_noun = modifier.istitle() and key_of(modifier) in words.nouns
            if begins_with_noun or (lemma != key and lemma in words.nouns):
                return None
        verb = particle_verb(key, words, finite=not (key in words.nouns or is_noun_compound))
        is_listed = verb is not None and key_of(verb.lemma) in words.verbs
        return verb if is_listed or not (lemma in words or is_noun_compound) else None
