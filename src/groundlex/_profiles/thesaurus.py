"""Which words of one part of speech mean nearly the same.

Vectors know a word's topic, and its partners what can be done with it. Neither tells a synonym
from an opposite, which the lexicon does where the language has one.
"""

from functools import lru_cache

import numpy as np

from groundlex._arrays import Array, Ragged, logistic, unit
from groundlex._lexicon.wordnet import lexicon
from groundlex._preferences.factors import Factor
from groundlex._preferences.network import Network
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import AMOD, OBJ, SUBJ
from groundlex._vectors.reading import bundled_vectors

# These are chosen.
_COMMON = {"n": 16_000, "v": 5000, "a": 6000, "r": 1500}  # Words that may be neighbours.
_SHORTLIST = 60  # The nearest by vectors and partners, which the lexicon then judges.
_FAMILIAR, _RARITY = 3.8, 0.3  # Below this Zipf frequency, a word loses so much for each step.
_STEP = 0.6  # What is left of a likeness after a step in the lexicon's hierarchy.
_SELECTING = {"v": (OBJ, SUBJ), "a": (AMOD,)}


def neighbours(model: Preferences, word: int, top: int) -> tuple[Array, Array]:
    """Return the most similar words, and the ``similarity`` of each."""
    space = _space(model, model.vocabulary.pos_of(word))
    nearness = space.nearness(word)
    count = min(_SHORTLIST + top, len(nearness))
    near = np.argpartition(-nearness, count - 1)[:count] if count else np.zeros(0, int)
    others = np.union1d(space.words[near[nearness[near] > 0]], space.synonyms(word))
    if not len(others) and model.kin is not None:
        others = model.kin[word][model.kin[word] != UNKNOWN]
    others = others[others != word]
    scores = similarity(model, word, others)
    best = np.argsort(-scores, kind="stable")[:top]
    return others[best], scores[best]


def similarity(model: Preferences, word: int, others: Array) -> Array:
    """From 0 to 1. A rare word counts for less: few would look for it, and little is known."""
    name = "thesaurus" if model.language.has_wordnet else "thesaurus-without-lexicon"
    log_odds = Network.named(name)(features(model, word, others), len(others))
    rarity = np.maximum(_FAMILIAR - np.nan_to_num(model.zipf[others], nan=1), 0)
    return logistic(log_odds - _RARITY * rarity)


def features(model: Preferences, word: int, others: Array) -> dict[str, Array]:
    space, both = _space(model, model.vocabulary.pos_of(word)), np.append(word, others)
    found = {name: rows[1:] @ rows[0] for name, rows in space.described(both).items()}
    return found | (_by_lexicon(space.entries(both)) if model.language.has_wordnet else {})


class _Space:
    """The words of one part of speech."""

    def __init__(self, model: Preferences, pos: str) -> None:
        self._model, self._pos = model, pos
        vocabulary = model.vocabulary
        common = np.array(vocabulary.span(pos)[: _COMMON[pos]], int)
        if (
            len(common) == _COMMON[pos]
            and pos in (listed := model.language.dictionary_words)["pos"]
        ):
            # The slips of a large corpus's tagger are many, and each is like its right form.
            known = vocabulary.lemmas(common).is_in(listed.filter(pos=pos)["lemma"].implode())
            common = common[known.to_numpy() | (model.user_weight > 1)]
        self.words = common
        self._every = self.described(common)

    def nearness(self, word: int) -> Array:
        own = self.described(np.array([word]))
        cosines = (rows @ own[name][0] for name, rows in self._every.items())
        return np.asarray(sum(cosines, np.zeros(len(self.words))))

    def described(self, words: Array) -> dict[str, Array]:
        """Return unit vectors of each kind. A word that one kind lacks has zeros there."""
        model, found = self._model, {}
        if vectors := bundled_vectors(model.language):
            rows = vectors.find(model.vocabulary.lemmas(words))
            found["vector"] = vectors.units(rows, centred=True)
        if factors := self._factors():
            found["partners"] = unit(
                np.hstack([unit(one.placed(words, None).vectors) for one in factors])
            )
        return found

    def _factors(self) -> list[Factor]:
        """Teachers know a word's partners better than counts do, but not in a user's field."""
        model = self._model
        if self._pos == "n":
            taught = [one.arguments for one in filter(None, map(model.teacher, (OBJ, AMOD)))]
            counted = [model.latent.nouns] if model.latent else []
        else:
            relations = dict.fromkeys(map(model.consulted_for, _SELECTING.get(self._pos, ())))
            taught = [one.predicates for one in filter(None, map(model.teacher, relations))]
            counted = [slots for one in relations if (slots := model.slots(one))]
        return taught + counted[:1]

    def entries(self, words: Array) -> Array:
        return lexicon().find(self._model.vocabulary.lemmas(words), self._pos)

    def synonyms(self, word: int) -> Array:
        """Return the words that share a sense with this one, and that the model has met."""
        vocabulary = self._model.vocabulary
        if not self._model.language.has_wordnet:
            return np.zeros(0, int)
        net, entry = lexicon(), self.entries(np.array([word]))
        senses = net.members.items(net.senses.items(entry[entry >= 0])[1])[1]
        numbers = vocabulary.exactly(
            net.entries["lemma"].gather(net.sense_entry[senses]), self._pos
        )
        return np.asarray(numbers[~np.isnan(self._model.zipf[numbers])])


_space = lru_cache(maxsize=8)(_Space)


def _by_lexicon(entries: Array) -> dict[str, Array]:
    """Set each sense of the first entry beside each of the others', weighted by their use."""
    net, listed = lexicon(), np.flatnonzero(entries >= 0)
    if entries[0] < 0:
        return {}
    which, senses = net.senses.places(entries[listed])
    owner, synsets, say = listed[which], net.senses.values[senses], net.sense_share[senses] ** 0.25
    own = owner == 0

    def best(by_sense: Array) -> Array:
        found = np.zeros(len(entries))
        np.maximum.at(found, owner, (by_sense * say[:, None] * say[own]).max(axis=1))
        return found[1:]

    def members(lists: Ragged, wanted: Array) -> Array:
        """Say whether each sense's list has each of the wanted items."""
        sense, items = lists.items(synsets)
        found = np.zeros((len(synsets), len(wanted)))
        rows, columns = np.nonzero(items[:, None] == wanted)
        found[sense[rows], columns] = 1
        return found

    def overlap(lists: Ragged) -> Array:
        table = members(lists, np.unique(lists.items(synsets[own])[1]))
        sizes = lists.starts[synsets + 1] - lists.starts[synsets] + 1
        return np.asarray(table @ table[own].T / np.sqrt(sizes[:, None] * sizes[own]))

    sense, places = net.ancestors.places(synsets)
    above, column = np.unique(net.ancestors.values[places], return_inverse=True)
    reach = np.zeros((len(synsets), len(above)), np.float32)
    reach[sense, column] = _STEP ** net.steps[places].astype(np.float32)
    reach = reach[:, reach[own].any(axis=0)]
    naming = members(net.definitions, entries) * say[:, None]
    named = np.zeros(len(entries))
    np.maximum.at(named, owner, naming[:, 0])
    return {
        "hierarchy": best((reach[:, None] * reach[own]).max(axis=2)),
        "cluster": best(overlap(net.lesk_bags)),
        "defines": np.maximum(named, naming[own].max(axis=0))[1:],
        "opposite": best(members(net.antonyms, synsets[own])),
    }
