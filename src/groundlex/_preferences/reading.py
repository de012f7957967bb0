"""The one way from a typed word or phrase to a model's words. Every query takes it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array, Distinct, Ragged, places
from groundlex._errors import listed
from groundlex._languages.typed import Phrase, tidied
from groundlex._preferences.offers import Offers
from groundlex._preferences.parts import Stored
from groundlex._preferences.vocabulary import TELLING, UNKNOWN
from groundlex._relations.relation import NMOD, OBJ, POS_NAMES, Relation, named

_LONGEST = 200  # Characters in a phrase.
_FEW_ROWS = 200  # An offer takes milliseconds.
_SHORTEST_PART = 3
_REMEMBERED = 1 << 15
# Chosen: a form that a model never saw for a lemma keeps this much of its usual share, since
# taggers give all of "axes" to one lemma.
_UNSEEN_FORM = 0.02


class Reading(NamedTuple):
    number: int
    share: float = 1.0
    """The share of the word's uses that people would type in this way."""
    relation: str | None = None
    """The relation that a preposition typed with the word stands for."""
    is_part: bool = False
    """Whether the word is only the head of what was typed."""

    @property
    def governs_noun(self) -> bool:
        """Whether this is a noun or an adjective with the preposition that follows it."""
        return bool(self.relation and named(self.relation).family == NMOD.name)

    def in_place_of(self, relation: Relation) -> Relation:
        """A head's preposition replaces only the default relation."""
        return named(self.relation) if self.relation and relation == OBJ else relation


class Readings(NamedTuple):
    """The readings of a column of words. Each row has one at least, if only of ``UNKNOWN``."""

    first: Array
    """The place of each row's likeliest reading in the arrays below. Its others follow it."""
    sizes: Array
    numbers: Array
    shares: Array
    relations: pl.Series
    is_part: Array

    @classmethod
    def certain(cls, numbers: Array) -> Readings:
        ones, none = np.ones(len(numbers), int), pl.Series(dtype=pl.String).clear(len(numbers))
        return cls(np.arange(len(numbers)), ones, numbers, ones, none, ones == 0)

    @property
    def likeliest(self) -> Array:
        """The number of each row's likeliest reading."""
        return np.asarray(self.numbers[self.first])


def exact(lemma: str) -> str:
    """Return what to type for this lemma and no other."""
    return f"{{{lemma}}}"


class Reader:
    def __init__(self, model: Stored) -> None:
        self._model, self._vocabulary = model, model.vocabulary
        self._typed = model.language.typed_words(lambda: model.vocabulary.forms)
        self._again = lru_cache(_REMEMBERED)(self.one)  # Subjects and objects are the same words.
        self._offers = Offers(model.vocabulary, self._exactly)

    def one(self, typed: str, kinds: Iterable[str]) -> list[Reading]:
        """Return the readings under some parts of speech, likeliest first.

        A word in braces is that lemma and no other.
        """
        if typed.startswith("{") and typed.endswith("}"):
            numbers = (self._vocabulary.spelled_one(typed[1:-1], pos) for pos in kinds)
            found = [Reading(number) for number in numbers if number != UNKNOWN]
            return sorted(found, key=self.uses, reverse=True)
        text = tidied(typed)
        if len(text) > _LONGEST or self.is_pronoun(text):
            return []
        by_kind = [list(self._options(text, pos)) for pos in kinds]
        # "Look after" is not the noun "look" with a word too many.
        in_full = [some for some in by_kind if any(not one.is_part for one, _, _ in some)]
        options = [option for some in in_full or by_kind for option in some]
        if any(one.governs_noun for one, _, _ in options):  # Then the preposition is no stray word.
            options = [one for one in options if one[0].governs_noun or not one[0].is_part]
        if options and all(self._is_tagged_name(text, reading.number) for reading, _, _ in options):
            return []
        if len(options) < 2:  # As most are, and then nothing need be read to weigh them.
            return [reading for reading, _, _ in options]
        weighed = sorted((self._weighed(*option) for option in options), key=self._order)
        distinct = {(one.number, one.relation): one for one in reversed(weighed)}
        return sorted(distinct.values(), key=self._order)

    def many(
        self, typed: pl.Series, kinds: Sequence[str], *, or_governing: bool = False
    ) -> Readings:
        """Read a column. Only words that may be more than they seem are read one by one.

        With ``or_governing``, a verb may also be an adjective or a noun with its preposition.
        """
        pos, *other_kinds = kinds
        after, keys = Distinct.of(self._vocabulary.exactly(typed, pos) - UNKNOWN)
        used, size = after + UNKNOWN, len(after)
        is_plain = (used != UNKNOWN) & (not other_kinds)
        words = self._vocabulary.words.gather(used[is_plain])
        is_plain[is_plain] = ~self._typed.may_be_others(words, pos).to_numpy()
        rows = np.flatnonzero(~is_plain[keys])
        others = typed.gather(rows).cast(pl.String).fill_null("")
        distinct = others.unique()
        read = self._verb_or_governing if or_governing else partial(self._again, kinds=tuple(kinds))
        found = [read(word) or [Reading(UNKNOWN)] for word in distinct.to_list()]
        if found:
            keys[rows] = places(distinct, others, size)
        flat = [reading for readings in found for reading in readings]
        sizes = np.append(np.ones(size, int), np.array([len(one) for one in found], int))
        relations = pl.Series([one.relation for one in flat], dtype=pl.String)
        return Readings(
            Ragged.sized(sizes, sizes).starts[keys],
            sizes[keys],
            np.append(used, np.array([one.number for one in flat], int)),
            np.append(np.ones(size), [one.share for one in flat]),
            pl.concat([relations.clear(size), relations]),
            np.append(np.zeros(size, bool), np.array([one.is_part for one in flat], bool)),
        )

    def _verb_or_governing(self, typed: str) -> list[Reading]:
        others = self.one(typed, "na") if " " in typed else []
        readings = [*self.one(typed, "v"), *(one for one in others if one.governs_noun)]
        return sorted(readings, key=self._order) if others else readings

    def uses(self, reading: Reading) -> float:
        """Return how often the model has met what was typed, in this reading."""
        is_head = reading.governs_noun or self._vocabulary.pos_of(reading.number) == "v"
        if reading.relation and is_head:
            totals = self._model.pairs(named(reading.relation)).totals()
            return reading.share * float(totals.as_predicate[reading.number])
        return reading.share * float(self._vocabulary.frequency[reading.number])

    def uses_in(self, reading: Reading, relation: Relation) -> float:
        """The same for a predicate in one relation. Its other uses only break a tie."""
        totals = self._model.pairs(reading.in_place_of(relation)).totals()
        return reading.share * float(totals.as_predicate[reading.number]) + 1e-3 * self.uses(
            reading
        )

    def why_unknown(self, typed: str | None, kinds: Sequence[str]) -> str:
        kind = f"the {POS_NAMES[kinds[0]] if len(kinds) == 1 else 'word'}"
        if typed is None:
            return f"{kind} is missing"
        text = tidied(typed)
        if self.is_pronoun(text):
            return f'"{typed}" is a pronoun, and a model holds none; give the noun it stands for'
        reason = f'{kind} "{typed}" is not in the model'
        if other := self._other_kind(text, kinds):
            return f"{reason}, but the {POS_NAMES[other]} is; check the order and the relation"
        if "n" in kinds and self.is_name(text):
            return f"{reason}, which leaves out names; for a name, give a noun such as man or city"
        return reason

    def why_with_offer(self, typed: str | None, kinds: Sequence[str], rows: int) -> str:
        """The same, with what may have been meant, unless a table has too many ``rows`` for it."""
        reason = self.why_unknown(typed, kinds)
        near = self.offers(typed, kinds, loosely=rows == 1) if typed and rows <= _FEW_ROWS else []
        return f"{reason}; did you mean {listed(near)}?" if near else reason

    def offers(self, typed: str, kinds: Sequence[str], *, loosely: bool = True) -> list[str]:
        """Return the words that an unknown one may have been meant as."""
        text = tidied(typed)
        if self.is_pronoun(text) or len(text) > _LONGEST or self._other_kind(text, kinds):
            return []
        ways = self._typed.phrases(text, kinds[0])
        words = min((one.words for way in ways for one in way), key=len, default="")
        # "Because" is no slip for "cause", nor "York" for "work".
        if not words or text.lower() in self._model.language.in_prose or self._is_real_name(text):
            return []
        near = self._offers(words, kinds, loosely=loosely)
        return [one for one in near if one.lower() != text.lower()]

    def _is_real_name(self, text: str) -> bool:
        is_known = text in self.given_names or self._typed.is_listed_name(text.lower())
        return self.is_name(text) and (is_known or (" " in text and text.istitle()))

    def _other_kind(self, text: str, kinds: Sequence[str]) -> str | None:
        """Return what a common word is instead: *strong* is no mistyped verb."""
        vocabulary = self._vocabulary
        numbers = {pos: vocabulary.index(pos).get(text) for pos in POS_NAMES if pos not in kinds}
        uses = {pos: vocabulary.frequency[one] for pos, one in numbers.items() if one is not None}
        commonest = max(uses, key=uses.__getitem__, default=None)
        return commonest if commonest and uses[commonest] >= TELLING else None

    def is_pronoun(self, typed: str) -> bool:
        return tidied(typed).lower() in self._typed.pronouns

    def amount(self, typed: str) -> tuple[int, int]:
        """Return the numbers of *cup* and *tea* in "a cup of hot tea", or ``UNKNOWN``."""
        before, _, after = tidied(typed).partition(f" {self._model.language.partitive} ")
        head, content = self.one(before, "n"), self.one(after, "n")
        if head and content and self.is_amount(self._vocabulary.listed[head[0].number]):
            return head[0].number, content[0].number
        return UNKNOWN, UNKNOWN

    def is_amount(self, lemma: str) -> bool:
        return self._typed.is_amount(lemma)

    def is_passive(self, typed: str) -> bool:
        return self._typed.is_passive(tidied(typed).lower())

    @property
    def given_names(self) -> Sequence[str]:
        return self._typed.given_names

    def is_name(self, typed: str) -> bool:
        """Say whether a word that the model lacks is written as a name is."""
        return self._typed.looks_like_name(tidied(typed))

    def _is_tagged_name(self, text: str, number: int) -> bool:
        """Tags have no capitals, so that a model learns *Paris* from them as if it were a noun."""
        vocabulary = self._vocabulary
        return (
            not text.islower()
            and vocabulary.is_mostly_tag[number]
            and self._typed.looks_like_name(text)
            and self._typed.is_listed_name(vocabulary.listed[number])
        )

    def _order(self, reading: Reading) -> tuple[float, int, str]:
        return -self.uses(reading), reading.number, reading.relation or ""

    def _options(self, text: str, pos: str) -> Iterator[tuple[Reading, Phrase, str]]:
        """Yield each reading with the phrase that it is of, and the lemma as that spells it."""
        for way in self._typed.phrases(text, pos):
            for phrase in self._with_head(way, pos):
                if pos == "n" and self.is_pronoun(phrase.words):
                    break
                if found := list(self._lemmas(phrase, pos)):
                    yield from found
                    break

    def _lemmas(self, phrase: Phrase, pos: str) -> Iterator[tuple[Reading, Phrase, str]]:
        for lemma, share in self._typed.lemmas(phrase.words, pos).items():
            if (number := self._vocabulary.spelled_one(lemma, pos)) != UNKNOWN:
                yield Reading(number, share, phrase.relation, phrase.is_part), phrase, lemma

    def _exactly(self, form: str, pos: str) -> list[int]:
        index = self._vocabulary.index(pos)
        return [index[lemma] for lemma in self._typed.lemmas(form, pos) if lemma in index]

    def _with_head(self, phrases: Iterable[Phrase], pos: str) -> Iterator[Phrase]:
        """Yield the phrases, and then the head of the last if that is a word of two parts."""
        phrase = None
        for phrase in phrases:
            yield phrase
        if phrase and pos == "n" and phrase.words.isalpha() and (head := self._head(phrase.words)):
            yield phrase._replace(words=head, is_part=True)
        if phrase and pos == "v" and self._model.language.prefixes_particles:
            split = self._model.language.splitter(phrase.words.lower())[0]
            if split.verb and self._typed.is_kind_of(split.lemma, split.head):
                yield phrase._replace(words=split.head, is_part=True)

    def _head(self, word: str) -> str | None:
        splitter = self._model.language.splitter
        split = splitter(word)[0]
        has_affix = split.head.lower() in splitter.AFFIXES or split.modifier in splitter.PREFIXES
        first = max(len(split.modifier), len(split.lemma) - len(split.head))
        is_short = first < _SHORTEST_PART or len(split.head) < splitter.SHORTEST_HEAD
        if split.verb or has_affix or is_short:
            return None
        if not self._typed.is_kind_of(split.lemma, split.head):
            return None
        if not (readings := self.one(exact(split.head), POS_NAMES)):
            return self._head(split.head)  # It may be a compound itself.
        # A podcast is no cast: a head that is mostly a verb is not a clear one.
        is_noun = self._vocabulary.pos_of(readings[0].number) == "n"
        is_slip = is_noun and self._offers.is_slip(split.lemma, "n")
        is_slip = is_slip and not splitter.frequencies(pl.Series([split.lemma])).any()
        return split.head if is_noun and not is_slip else None

    def _weighed(self, reading: Reading, phrase: Phrase, lemma: str) -> Reading:
        """Put the model's own share of a form in place of the usual one, where it knows that."""
        pos, share = self._vocabulary.pos_of(reading.number), reading.share
        word = self._vocabulary.listed[reading.number]
        pieces = zip(phrase.words.lower().split(), lemma.split(), word.split(), strict=False)
        for form, spelled, stem in pieces:
            if form != spelled.lower() and self._knows_shares(form, pos):
                share = max(self._shares.get(form, {}).get((stem, pos), 0), _UNSEEN_FORM * share)
        return reading._replace(share=share * phrase.share * self._typed.trust(word, pos))

    def _knows_shares(self, form: str, pos: str) -> bool:
        """A common word that has no shares was never another's form: *goods*, *news*."""
        number = self._vocabulary.index(pos).get(form)
        is_common = number is not None and self._vocabulary.frequency[number] >= TELLING
        return form in self._shares or bool(is_common and self._shares)

    @cached_property
    def _shares(self) -> dict[str, dict[tuple[str, str], float]]:
        shares: dict[str, dict[tuple[str, str], float]] = {}
        for form, pos, lemma, share in self._vocabulary.shares.iter_rows():
            shares.setdefault(form, {})[lemma, pos] = share
        return shares
