"""One word of a model: finding it as it was typed, and the words that are related to it."""

from __future__ import annotations

import difflib
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from groundlex._errors import InputError, choose
from groundlex._preferences.factors import Factor
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN, Vocabulary
from groundlex._relations.relation import AMOD, OBJ, POS_NAMES, SUBJ, Relation

CANDIDATES = 5000  # The commonest words, among which inferred and similar ones are sought.

_POS_WORDS = {name: pos for pos, name in POS_NAMES.items()} | {"adj": "a"}
# Chosen: people look up verbs most, and all the more where they name a relation.
_VERB_WEIGHT, _VERB_WEIGHT_IN_RELATION = 3, 10
_COMPANY = {"a": (AMOD,), "v": (OBJ, SUBJ)}


@dataclass(frozen=True)
class Word:
    model: Preferences
    number: int
    lemma: str
    pos: str

    @classmethod
    def find(
        cls, model: Preferences, typed: str, pos: str | None, relation: Relation | None = None
    ) -> Word:
        """Take the commonest reading, leaning towards verbs and towards the word as typed."""
        vocabulary, kinds = model.vocabulary, _possible_pos(pos, relation)
        found = [
            cls(model, number, vocabulary.listed[number], kind)
            for kind in kinds
            if (number := vocabulary.find_one(typed, kind)) != UNKNOWN
        ]
        if not found:
            raise _not_found(vocabulary, typed, kinds)

        def appeal(word: Word) -> int:
            weight = int(vocabulary.frequency[word.number])
            if word.pos == "v":
                weight *= _VERB_WEIGHT_IN_RELATION if relation else _VERB_WEIGHT
            if word.lemma == model.language.as_typed(typed):
                weight *= model.language.spelling_weight
            return weight

        return max(found, key=appeal)

    @property
    def zipf(self) -> float:
        return float(self.model.zipf[self.number])

    @property
    def concreteness(self) -> float | None:
        value = float(self.model.concreteness[self.number])
        return None if np.isnan(value) else value

    def other_pos(self) -> list[str]:
        """Return the other parts of speech that the lemma has."""
        index = self.model.vocabulary.index
        return [pos for pos in POS_NAMES if pos != self.pos and self.lemma in index(pos)]

    def similar(self, top: int) -> list[str]:
        """Return the words that keep the most similar company."""
        span = self.model.vocabulary.span(self.pos)[:CANDIDATES]
        total = np.zeros(len(span))
        for factor in self._company():
            if (row := factor.rows(np.array([self.number]))[0]) >= 0:
                common = slice(np.searchsorted(factor.numbers, span.stop))
                cosines = factor.every[common] @ factor.every[row]
                total[factor.numbers[common] - span.start] += cosines
        nearest = np.argpartition(-total, min(top, len(total) - 1))[: top + 1]
        ranked = [span[rank] for rank in nearest[np.argsort(-total[nearest])] if total[rank] > 0]
        others = [number for number in ranked if number != self.number]
        return [self.model.vocabulary.listed[number] for number in others[:top]]

    def _company(self) -> list[Factor]:
        """Return the spaces in which words of this kind lie near those with like partners."""
        model = self.model
        if self.pos == "n":
            return [model.latent.nouns] if model.latent else []
        relations = dict.fromkeys(map(model.consulted_for, _COMPANY.get(self.pos, ())))
        return [slots for relation in relations if (slots := model.slots(relation))]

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


def _not_found(vocabulary: Vocabulary, typed: str, kinds: list[str]) -> InputError:
    what = POS_NAMES[kinds[0]] if len(kinds) == 1 else "word"
    common = [
        vocabulary.listed[rank] for kind in kinds for rank in vocabulary.span(kind)[:CANDIDATES]
    ]
    advice = "Check the spelling, or give another --model."
    if near := difflib.get_close_matches(typed[:50].lower(), common, cutoff=0.75):
        advice = f"Did you mean {' or '.join(dict.fromkeys(near))}?"
    return InputError(f'The {what} "{typed[:80]}" is not in the model. {advice}')


@lru_cache(maxsize=2)
def _particle_verbs(model: Preferences) -> dict[str, list[str]]:
    by_base = defaultdict(list)
    for verb in model.vocabulary.index("v"):
        for base in model.language.base_verbs(verb):
            by_base[base].append(verb)
    return by_base
