"""How figurative a verb is with a noun.

A use is figurative where a verb of physical action meets an abstract noun that is unlike the
things to which the action is done, above all in pictures.
"""

import numpy as np

from groundlex._arrays import Array, logistic, unit, values_at
from groundlex._lexicon.physical import synset_physical
from groundlex._lexicon.wordnet import lexicon
from groundlex._preferences.preferences import Preferences
from groundlex._relations.relation import COOCCURRENCE, Relation
from groundlex._weights import fitted

# Chosen: the tuner's literal pairs are picked by their pictures, so it cannot learn this weight.
CHOSEN = {"pictured": -0.5}
_IN_PICTURES = 10  # Chosen: a caption says as much about a verb's literal use as ten sentences.


def metaphoricity(model: Preferences, relation: Relation, verbs: Array, nouns: Array) -> Array:
    """Return a value from 0 to 1 for pairs of known words, or NaN without their concreteness."""
    found = features(model, relation, verbs, nouns)
    weights = fitted("metaphoricity") | CHOSEN
    return logistic(np.sum([weights[name] * values for name, values in found.items()], axis=0))


def features(
    model: Preferences, relation: Relation, verbs: Array, nouns: Array
) -> dict[str, Array]:
    distinct, which = np.unique(verbs, return_inverse=True)
    abstract, physical = 1 - model.concreteness[nouns], physicality(model, distinct)[which]
    pairs, tags = model.pairs(relation), model.pairs(COOCCURRENCE)
    in_captions = values_at(pairs.pictures, pairs.find(verbs, nouns))
    in_tags = values_at(tags.pictures, tags.find(verbs, nouns))
    return {
        "constant": np.ones(len(verbs)),
        "abstract": abstract,
        "unlike": physical * (1 - _like_literal(model, relation, distinct, which, nouns)),
        "pictured": np.log1p(in_captions + in_tags),
    }


def physicality(model: Preferences, verbs: Array) -> Array:
    """Return how far each verb has a physical sense to borrow from, however seldom it is used."""
    words = lexicon()
    entries = words.find(model.vocabulary.lemmas(verbs).str.extract(r"^(\S+)"), "v")
    which, senses = words.senses.places(np.maximum(entries, 0))
    sense = np.zeros(len(verbs))
    physical = synset_physical()[words.senses.values[senses]]
    np.maximum.at(sense, which, physical / words.sense_rank[senses] ** 0.25)
    concrete = model.concreteness[verbs]
    return np.where(entries >= 0, (sense + concrete) / 1.5, concrete)


def _like_literal(
    model: Preferences, relation: Relation, verbs: Array, which: Array, nouns: Array
) -> Array:
    """Return each noun's cosine to the centre of its verb's concrete and pictured nouns."""
    if model.latent is None:
        return np.zeros(len(nouns))
    space, pairs = model.latent.nouns, model.pairs(relation)
    owner, places = pairs.of_predicates(verbs)
    rows = space.rows(pairs.arguments[places])
    weights = np.sqrt(pairs.text[places] + _IN_PICTURES * pairs.pictures[places])
    weights *= np.nan_to_num(model.concreteness[pairs.arguments[places]]) ** 4 * (rows >= 0)
    centres = np.zeros((len(verbs), space.every.shape[1]), np.float32)
    bounds = np.searchsorted(owner, np.arange(len(verbs) + 1))
    for verb in range(len(verbs)):
        its_pairs = slice(bounds[verb], bounds[verb + 1])
        centres[verb] = weights[its_pairs].astype(np.float32) @ space.every[rows[its_pairs]]
    rows = space.rows(nouns)
    return np.asarray(np.einsum("ij,ij->i", unit(centres)[which], space.every[rows]) * (rows >= 0))
