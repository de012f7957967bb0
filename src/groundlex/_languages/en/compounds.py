"""The parts of English compounds, phrasal verbs and idioms."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from itertools import islice, product

import polars as pl

from groundlex._languages.compounds import HABITS, Cut, Split, Splitter, rivals
from groundlex._languages.en.variants import EnglishVariants
from groundlex._lexicon.morphology import bases
from groundlex._lexicon.wordnet import POS, lexicon

_COMMON = 5.0  # The frequency above which a part is no likelier.
_USUAL = 2.5  # That above which a word may be another's commoner spelling.
_DERIVED = 1.0  # The frequency given to an unlisted word that is made from a verb, like "gazer".
_SUFFIX_COST = 3.0
_PREFIX_COST = 1.5
_TWO_LETTER_COST = 1.0
_LINK_COST = 2.0  # Craft-s-man.
_SPELLINGS = 8  # So many are tried for one expression.

_DETERMINERS = frozenset("a an the this that these those some".split())
_POSSESSIVES = frozenset("my your his her its our their one's someone's somebody's".split())
_IRREGULAR_ENDS = ("children", "feet", "teeth", "geese", "mice", "lice", "ves")
_VARIANTS = EnglishVariants()
_INFLECTED = ("s", "men", "ed", "ing", *_IRREGULAR_ENDS)
_JOINERS = re.compile("[ -]")


class EnglishSplitter(Splitter):
    PARTICLES = frozenset(
        """about across after ahead along apart around aside at away back by down for forth forward
        in into of off on out over round through to together under up upon with""".split()
    )
    FUNCTION_WORDS = (
        (PARTICLES - {"back", "round"})
        | _DETERMINERS
        | _POSSESSIVES
        | set(
            """above against as before behind below between beyond from onto than without and but or
            nor not no all any so too i you he she it we they me him us them oneself someone
            somebody something am is are was were be been""".split()
        )
    )
    _SHORT = frozenset("ax by do go in no on ox up".split())
    PREFIXES = frozenset(
        "a be com con de dis en ex im in inter mis non per pre pro re sub un".split()
    )
    AFFIXES = frozenset(
        """able age ally ant ate con dis ent ers ess est ful ies ing ion ism ist ity less ness
        per pre pro sub ted ter ting""".split()
    )
    DERIVATIONS = (
        ("(ing|ion|ation|age|ist|ism|ic|ity|ness|ment|ship|hood|dom|ling|let|ess|ee|ade)$", ""),
        ("(ing|ion|ation|age|ist|ism|ic|ity)$", "e"), (".(ing|age|ist)$", ""), ("ility$", "le"),
    )  # fmt: skip
    INFLECTION = "(ing|e[ds]?|s)$"
    REACH = 3
    ENDINGS = "(ion|[ae]n(t|ce|cy)|age|ate|ure|ic|ity|is[mt]|o[rg]y|et|ine|u[ms]|[aio]|ship|hood)$"

    def __init__(self, words: pl.DataFrame | None = None) -> None:
        super().__init__(words)
        self._spellings = cache(self._spellings_from)
        self._variants = lru_cache(maxsize=1 << 16)(self._variants_of)

    @cached_property
    def _frequency(self) -> dict[str, float]:
        key = pl.col("key")
        return self.known(*POS, where=(key.str.len_bytes() > 2) | key.is_in(list(self._SHORT)))

    @cached_property
    def _nouns(self) -> dict[str, float]:
        return self.known("n")

    @cached_property
    def _verbs(self) -> dict[str, float]:
        return self.known("v")

    @cached_property
    def _habits(self) -> list[dict[str, float]]:
        return [self.known(habit) for habit in HABITS]

    @cached_property
    def _phrases(self) -> dict[str, str]:
        """The lexicon's entries of several words, other than verbs, under their closed spelling."""
        return _by_closed_spelling(pl.col("pos") != "v")

    @cached_property
    def _verb_phrases(self) -> dict[str, str]:
        return _by_closed_spelling(pl.col("pos") == "v")

    def listed(self, part: str) -> str:
        return self._variants(part)[0] if part.isalpha() else self._listed([part]) or part

    def _variants_of(self, word: str) -> tuple[str, ...]:
        """Return a word's British and American spellings, commonest first."""
        alike = self._spellings(word[:1]).get(_VARIANTS.key(word), ())
        agreeing = (one for one, pos in alike if one == word or _VARIANTS.agree(word, one, pos))
        return tuple(dict.fromkeys([*agreeing, word]))

    def _spellings_from(self, initial: str) -> dict[str, list[tuple[str, str]]]:
        """Return the usual words with this initial, commonest first, by what variants share."""
        found = defaultdict(list)
        usual = self.keyed.filter(
            pl.col("frequency") > _USUAL,
            pl.col("pos").is_in(POS),
            pl.col("key").str.starts_with(initial),
        )
        for word, pos in usual.select("word", "pos").reverse().rows():
            found[_VARIANTS.key(word)].append((word, pos))
        return found

    def _listed(self, spellings: list[str], *, verbs: bool = False) -> str | None:
        """Return the first of these that is an established word, however it is spelled."""
        for spelling in spellings:
            words = spelling.replace("-", " ").split()
            for closed in map("".join, islice(product(*map(self._variants, words)), _SPELLINGS)):
                if phrase := self._phrases.get(closed) or (
                    verbs and self._verb_phrases.get(closed)
                ):
                    return phrase
                if closed in self._frequency:
                    return closed
        return None

    def _normal(self, part: str, head: bool) -> str:
        part = part.lower().replace("’", "'").removesuffix("'s").removesuffix("'")
        if (part in self._frequency and not head) or not part.strip():
            return part
        singular = self._singulars(part)[0]
        return singular if singular in self._frequency else self.infinitives(part)[0]

    def _singulars(self, word: str) -> list[str]:
        """Return the nouns that a word may be, likeliest first."""
        if word.endswith("ss") or (word in self._frequency and word not in self._nouns):
            return [word]
        forms = [word, *bases(word, "n", lexicon())]
        if len(forms) > 1:
            forms.sort(key=lambda form: -self._nouns.get(form, 0))
        return forms

    def infinitives(self, word: str) -> list[str]:
        """Return the verbs that a word may be, likeliest first, and else the word."""
        word = word.lower()
        verbs = [form for form in bases(word, "v", lexicon()) if form in self._verbs]
        verbs.sort(key=self._verb_frequency, reverse=True)
        return [word, *verbs] if word in self._verbs else [*verbs, word]

    def roots(self, part: str) -> list[str]:
        return [*super().roots(part), *self.infinitives(re.sub("er$", "ed", part))]

    def _verb_frequency(self, word: str) -> float:
        return self._verbs.get(word, 0)

    def _open(self, typed: str, pieces: list[str]) -> list[Split]:
        text = typed.lower().replace("’", "'").strip(" _-")
        words = text.split()
        if len(words) > 1 and (words[0] == "to" or words[0] in _DETERMINERS | _POSSESSIVES):
            return self(" ".join(words[1:])) if self._content(words) else [Split(text)]
        if verb := self._phrasal_verb(words):
            return [verb]
        words = [word for word in words if word.strip("-")]
        if len(words) == 1:
            words = words[0].replace("-", " ").split()
        content = self._content(words)
        if not content:
            return [Split(text)]
        if len(words) == 2:
            content = words
        if len(content) == len(words):
            return [self._compound(words)]
        return [self._idiom(words, content)]

    def _phrasal_verb(self, words: list[str]) -> Split | None:
        """Read "gave up" and "put up with", and "give it up" without its object."""
        particles = [word for word in words[1:] if word in self.PARTICLES]
        objects = [word for word in words[1:] if word not in self.PARTICLES]
        if not particles or self._content(objects) or words[-1] not in self.PARTICLES:
            return None
        modifier, verbs = " ".join(particles), self.infinitives(words[0])
        if verbs[0] not in self._verbs and words[0] in self._frequency:
            return None
        listed = (verb for verb in verbs if "".join([verb, *particles]) in self._verb_phrases)
        verb = next(listed, verbs[0])
        return Split(f"{verb} {modifier}", modifier, verb, verb=True)

    def _compound(self, words: list[str]) -> Split:
        *firsts, last = words
        head = self.normal(last, head=True)
        spellings = [" ".join([*firsts, form]) for form in dict.fromkeys((head, last))]
        if last in self.PARTICLES:  # Passers-by.
            spellings.append(f"{self.normal(words[0], head=True)} {last}")
        lemma = self._listed(spellings)
        if not lemma and (verb := self._listed(self._verb_spellings(words), verbs=True)):
            return self._idiom(words, words)._replace(lemma=verb)
        modifier = " ".join(firsts)
        if len(firsts) > 1 and not self._listed([modifier]):
            modifier = self._most_telling(firsts)
        return Split(lemma or " ".join([*firsts, head]), self.normal(modifier, head=False), head)

    def _idiom(self, words: list[str], content: list[str]) -> Split:
        """Of an expression with function words, take the last content word and one before it."""
        typed_first = words[0]
        first, last = self.normal(words[0], head=True), self.normal(words[-1], head=True)
        spellings = [
            " ".join([*words[:-1], last]),
            " ".join([first, *words[1:]]),
            *self._verb_spellings(words),
        ]
        if words[1] in _DETERMINERS | _POSSESSIVES:
            words = [max(self.infinitives(words[0]), key=self._verb_frequency), *words[1:]]
        lemma = self._listed(spellings, verbs=True) or " ".join(words)
        modifier = self._most_telling(content[:-1]) if len(content) > 1 else ""
        if modifier == typed_first and modifier != (base := _JOINERS.split(lemma)[0]):
            modifier = base if base in self._frequency else modifier
        return Split(lemma, self.normal(modifier, head=False), self.normal(content[-1], head=True))

    def _verb_spellings(self, words: list[str]) -> list[str]:
        """Return "pulled my leg" as the lexicon may have it: "pull someone's leg"."""
        owners = ("one's", "someone's") if _POSSESSIVES.intersection(words) else ()
        rests = [
            words[1:],
            *([owner if word in _POSSESSIVES else word for word in words[1:]] for owner in owners),
        ]
        return [" ".join([verb, *rest]) for verb in self.infinitives(words[0]) for rest in rests]

    def _most_telling(self, words: list[str]) -> str:
        """Return the rarest word that is known."""
        return min(
            words, key=lambda word: self._frequency.get(self.normal(word, head=False), float("inf"))
        )

    def _closed(self, word: str) -> list[Split]:
        word = word.lower().replace("’", "'").removesuffix("'s")
        forms = self._base_forms(word) if word.endswith(_INFLECTED) else [word]
        for form in forms:
            if cuts := rivals(self._cuts(form)):
                # "Headquarters" is cut like its singular, but is a word of its own.
                lemma = forms[0] if forms[0] in self._frequency else form
                lemma = self._in_shared_spelling(lemma, cut=len(form) - len(cuts[0].head))
                return cuts if lemma == form else [cut._replace(lemma=lemma) for cut in cuts]
        return [Split(forms[0] if forms[0] in self._frequency else word)]

    def _base_forms(self, word: str) -> list[str]:
        """Return what a closed word may be a form of, likeliest first."""
        forms = [*self._irregular_singulars(word), *self._singulars(word)]
        if word not in self._nouns:
            forms = [*(verb for verb in self.infinitives(word) if verb in self._verbs), *forms]
        return sorted(forms, key=lambda form: 0 if form in self._frequency else 1 + (form == word))

    def _in_shared_spelling(self, word: str, cut: int) -> str:
        """Return the spelling that a closed word shares with its open and regional variants."""
        pieces = self._variants(word[:cut]), self._variants(word[cut:])
        if len(pieces[0]) + len(pieces[1]) > 2:
            regional = map("".join, product(*pieces))
            word = next(
                (one for one in regional if one in self._frequency or one in self._phrases), word
            )
        phrase = self._phrases.get(word, word)
        if phrase == word or word not in self._frequency:
            return phrase
        return (
            phrase if _VARIANTS.agree(word, phrase, "n" if word in self._nouns else "a") else word
        )

    def _irregular_singulars(self, word: str) -> Iterator[str]:
        for cut in range(2, len(word) - 2) if word.endswith(_IRREGULAR_ENDS) else ():
            yield from (word[:cut] + end for end in lexicon().exceptions.get((word[cut:], "n"), ()))

    def _cuts(self, word: str) -> Iterator[Cut]:
        firsts, lasts = self._habits
        for cut in range(2, len(word) - 1):
            first, head = word[:cut], word[cut:]
            if (head_merit := self._merit(head)) is None:
                continue
            cost = _SUFFIX_COST * (head in self.AFFIXES) + _PREFIX_COST * (first in self.AFFIXES)
            cost += _TWO_LETTER_COST * (min(cut, len(head)) < 3)
            gain = head_merit + firsts.get(first, 0) + lasts.get(head, 0) - cost
            for modifier, link in {first.removesuffix("s"): _LINK_COST, first: 0.0}.items():
                if (merit := self._merit(modifier)) is not None:
                    yield gain + merit - link, word, modifier, head

    def _merit(self, part: str) -> float | None:
        if (zipf := self._frequency.get(part)) is not None:
            return min(zipf, _COMMON)
        if len(part) > 4 and part.endswith(("er", "ing", "ed")):
            stem = part.removesuffix("g")[:-2]
            undoubled = stem[:-1] if stem[-1] == stem[-2] else stem
            if any(base in self._verbs for base in (stem, f"{stem}e", undoubled)):
                return _DERIVED
        return None


def _by_closed_spelling(chosen: pl.Expr) -> dict[str, str]:
    phrases = lexicon().entries.filter(chosen, pl.col("lemma").str.contains(_JOINERS.pattern))
    lemmas = phrases.sort("count", maintain_order=True)["lemma"]
    closed = lemmas.str.replace_many([" ", "-"], [""])
    return dict(zip(closed.to_list(), lemmas.to_list(), strict=True))
