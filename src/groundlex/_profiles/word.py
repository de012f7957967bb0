"""One word of a model: finding it as it was typed, and the words that are related to it."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from groundlex._errors import InputError, choose, listed
from groundlex._preferences.other_language import language_hint
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.reading import Reading, exact
from groundlex._profiles.thesaurus import neighbours
from groundlex._relations.relation import OBJ, POS_NAMES, Relation

CANDIDATES = 5000  # The commonest words, among which inferred ones are sought.

_POS_WORDS = {name: pos for pos, name in POS_NAMES.items()} | {"adj": "a"}
# Chosen: who names a relation mostly asks what a word selects in it, not what selects the word.
_SELECTING = 3
_NEGLIGIBLE = 0.002  # Chosen: a reading with less than this share of the best's uses is not named.


@dataclass(frozen=True)
class Word:
    model: Preferences
    number: int
    lemma: str
    pos: str
    relation: Relation | None = None
    """The one relation that is meant, where a word was typed with its preposition."""
    note: str | None = None
    uses: float = field(default=1.0, compare=False)
    """How likely this reading is, beside the ``others`` of what was typed."""
    others: tuple[Word, ...] = field(default=(), compare=False)

    @classmethod
    def find(
        cls, model: Preferences, typed: str, pos: str | None, relation: Relation | None = None
    ) -> Word:
        """Take the likeliest reading."""
        best, *others = _notable(cls.readings(model, typed, pos, relation))
        return replace(best, others=tuple(others))

    @classmethod
    def readings(
        cls, model: Preferences, typed: str, pos: str | None, relation: Relation | None
    ) -> list[Word]:
        """Return all that a word may be, likeliest first. There is always one."""
        reader, kinds = model.reader, _possible_pos(pos, relation)
        if not (readings := reader.one(typed, kinds)):
            reason = reader.why_unknown(typed[:80], kinds)
            cause = f"{reason[0].upper()}{reason[1:]}."
            if hint := language_hint(typed, model.language):
                raise InputError(cause, hint)
            if near := reader.offers(typed, kinds):
                raise InputError(f"{cause} Did you mean {listed(near)}?")
            is_other = reader.one(typed, POS_NAMES) or reader.is_pronoun(typed)
            raise InputError(
                cause, "" if is_other else "Check the spelling, or give another --model."
            )
        words = [cls._read(model, typed, reading, relation) for reading in readings]
        words.sort(key=lambda word: -word.uses)
        by_label = {word.label: word for word in reversed(words)}
        return sorted(by_label.values(), key=lambda word: -word.uses)

    @classmethod
    def _read(
        cls, model: Preferences, typed: str, reading: Reading, relation: Relation | None
    ) -> Word:
        number, vocabulary = reading.number, model.vocabulary
        lemma, pos = vocabulary.listed[number], vocabulary.pos_of(number)
        uses = model.reader.uses(reading)
        if relation:
            as_argument = reading.share * model.pairs(relation).totals().as_argument[number]
            uses = _SELECTING * model.reader.uses_in(reading, relation) + as_argument
        is_head = pos == "v" or reading.governs_noun
        meant = reading.in_place_of(relation or OBJ) if is_head else relation
        note = f'"{typed}" is read as its head "{lemma}"' if reading.is_part else None
        return cls(
            model, number, lemma, pos, None if meant in (relation, OBJ) else meant, note, uses
        )

    def in_model(self, model: Preferences) -> Word:
        """Return the same word of another model."""
        return replace(Word.find(model, exact(self.lemma), self.pos), relation=self.relation)

    @property
    def name(self) -> str:
        """The lemma, with the preposition that was typed."""
        preposition = self.relation.preposition if self.relation else ""
        return f"{self.lemma} {preposition}".strip()

    @property
    def label(self) -> str:
        """What tells this reading from the others: *saw (verb)*, *turn (verb, obl:on)*."""
        kind = POS_NAMES[self.pos] + (f", {self.relation}" if self.relation else "")
        return f"{self.lemma} ({kind})"

    @property
    def zipf(self) -> float | None:
        value = float(self.model.zipf[self.number])
        return None if np.isnan(value) else value

    @property
    def concreteness(self) -> float | None:
        value = float(self.model.stated_concreteness[self.number].round(2))
        return None if np.isnan(value) else value

    def other_pos(self) -> list[str]:
        """Return the other parts of speech under which the lemma was met."""
        vocabulary = self.model.vocabulary
        numbers = {pos: vocabulary.index(pos).get(self.lemma) for pos in POS_NAMES}
        others = {pos: one for pos, one in numbers.items() if one not in (None, self.number)}
        return [pos for pos, number in others.items() if vocabulary.frequency[number]]

    def similar(self, top: int) -> list[str]:
        """Return the words that are nearest in meaning."""
        return self.model.vocabulary.lemmas(neighbours(self.model, self.number, top)[0]).to_list()

    def phrasal_forms(self) -> list[str]:
        return _particle_verbs(self.model).get(self.lemma, []) if self.pos == "v" else []


def _possible_pos(pos: str | None, relation: Relation | None) -> list[str]:
    if pos is not None:
        name = choose("The part of speech", pos, [*POS_NAMES, *_POS_WORDS])
        return [_POS_WORDS.get(name, name)]
    if relation is not None:
        kinds = ((one.predicate_pos, one.argument_pos) for one in relation.variants)
        return list(dict.fromkeys(pos for both in kinds for pos in both))
    return list(POS_NAMES)


def _notable(readings: list[Word]) -> list[Word]:
    return [word for word in readings if word.uses >= _NEGLIGIBLE * readings[0].uses]


def alike(firsts: list[Word], seconds: list[Word]) -> tuple[Word, Word]:
    """Return the likeliest two readings that have the same part of speech."""
    pairs = [
        (one, two) for one in _notable(firsts) for two in _notable(seconds) if one.pos == two.pos
    ]
    if not pairs:
        raise InputError(
            f"{firsts[0].label} and {seconds[0].label} are different kinds of word. "
            "Compare two of one kind."
        )
    return max(pairs, key=lambda pair: pair[0].uses * pair[1].uses)


@lru_cache(maxsize=2)
def _particle_verbs(model: Preferences) -> dict[str, list[str]]:
    by_base = defaultdict(list)
    for verb, number in model.vocabulary.index("v").items():
        for base in model.language.base_verbs(verb) if model.vocabulary.frequency[number] else ():
            by_base[base].append(verb)
    return by_base
