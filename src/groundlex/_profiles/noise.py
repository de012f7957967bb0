"""What counts have and a profile leaves out: the slips of a parser, and names among photo tags."""

import numpy as np

from groundlex._arrays import Array, values_at
from groundlex._preferences.preferences import Preferences
from groundlex._relations.relation import COOCCURRENCE, OBJ, SUBJ, Relation

# These are chosen.
_UNLISTED_USES, _LARGE = 0.002, 1_000_000  # A preposition's share of all pairs; pairs in a model.
_INTRANSITIVE, _RIVAL = 0.25, 2  # Objects for each subject; uses as subject for each as object.
_IN_SENTENCES = 0.05  # A tag that is no name is met so often in sentences, for each photo.


def is_real(model: Preferences, relation: Relation) -> bool:
    """Parsers take all sorts of words for prepositions. A small corpus keeps whatever it has."""
    listed = model.language.prepositions
    if not relation.preposition or relation.preposition in listed:
        return True
    if model.distinct_pairs < _LARGE:
        return True
    return not listed and len(model.pairs(relation).keys) > _UNLISTED_USES * model.distinct_pairs


def is_noise(model: Preferences, relation: Relation, places: Array) -> Array:
    """Mark some of a relation's pairs."""
    pairs = model.pairs(relation)
    predicates, arguments = pairs.predicates[places], pairs.arguments[places]
    if relation == COOCCURRENCE:
        return _is_name(model, arguments)
    if relation != OBJ:
        return np.zeros(len(places), bool)
    # The dog that barks is now and then parsed as if it were barked.
    subjects = model.pairs(SUBJ)
    totals = pairs.totals().as_predicate[predicates], subjects.totals().as_predicate[predicates]
    rivals = values_at(subjects.both, subjects.find(predicates, arguments))
    return np.asarray(
        (totals[0] < _INTRANSITIVE * totals[1]) & (rivals > _RIVAL * pairs.both[places])
    )


def _is_name(model: Preferences, nouns: Array) -> Array:
    """Tags have no capitals, but prose shows which words should have."""
    vocabulary, in_prose = model.vocabulary, model.language.in_prose
    words = vocabulary.lemmas(nouns).to_list()
    is_word = [len(word) > 2 and (not in_prose or word.split()[-1] in in_prose) for word in words]
    sentences = (vocabulary.frame["text"] + vocabulary.frame["captions"]).to_numpy()[nouns]
    is_rare = sentences < _IN_SENTENCES * vocabulary.in_pictures[nouns]
    return np.asarray(~np.array(is_word, bool) | (is_rare & (model.totals["text"] > _LARGE)))
