"""How figurative a verb or an adjective is with one noun.

The dictionary of uses says which sense the noun is nearest to. Beside that, a use is figurative
where a word of physical meaning meets an abstract noun, and literal where the pair is pictured.
"""

from typing import NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array, Distinct, rows_by, values_at
from groundlex._lexicon.physical import NOUN_FIELDS, synset_physical
from groundlex._lexicon.wordnet import lexicon
from groundlex._metaphor.uses import LISTED, Level, Matches, dictionary
from groundlex._preferences.network import Network
from groundlex._preferences.preferences import Preferences
from groundlex._relations.relation import AMOD, COOCCURRENCE, OBL, SUBJ, named

_LEAST_SHARE = 0.03  # Chosen: no word is taken to be more surely literal, or figurative.


class Pairings(NamedTuple):
    """Verbs or adjectives, each with one noun. The model knows them all."""

    word: Array
    relation: pl.Series
    noun: Array


def log_odds(found: dict[str, Array]) -> Array:
    """Return the log odds of being figurative, from the pairs' ``features``."""
    return Network.named("metaphoricity")(found, len(found["share"]))


def matches(model: Preferences, pairs: Pairings) -> Matches:
    entries = entries_of(model, pairs.word)
    return dictionary(model.language).matches(model, entries, pairs.relation, pairs.noun)


def entries_of(model: Preferences, words: Array) -> Array:
    distinct, which = Distinct.of(words)
    lemmas, pos = model.vocabulary.lemmas(distinct), model.vocabulary.frame["pos"].gather(distinct)
    return dictionary(model.language).entries(lemmas, pos)[which]


def features(model: Preferences, pairs: Pairings, matched: Matches) -> dict[str, Array]:
    nearest = np.zeros((len(Level), len(pairs.word)), np.float32)
    levels = dictionary(model.language).level[matched.sense]
    np.maximum.at(nearest, (levels, matched.pair), matched.closeness)
    literal, worn, vivid = nearest
    figurative, found = np.maximum(worn, vivid), word_features(model, pairs.word)
    abstract = 1 - np.nan_to_num(model.concreteness[pairs.noun], nan=0.5)
    fields, person = model.fields[pairs.noun], NOUN_FIELDS.index("person")
    usual, pictured, count, of_persons, of_its_kind = np.zeros((5, len(abstract)))
    for name, rows in rows_by(pairs.relation).items():
        words, nouns, relation = pairs.word[rows], pairs.noun[rows], named(name)
        counted, in_tags, distinct = (
            model.pairs(relation),
            model.pairs(COOCCURRENCE),
            Distinct.of(words),
        )
        count[rows] = values_at(counted.both, places := counted.find(words, nouns))
        pictured[rows] = values_at(counted.pictures, places) + values_at(
            in_tags.pictures, in_tags.find(words, nouns)
        )
        usual[rows] = model.usual_concreteness(relation, words)
        shares = model.field_shares(relation, distinct.values)[0]
        of_persons[rows], of_its_kind[rows] = (
            shares[distinct.which, person],
            shares[distinct.which, fields[rows]],
        )
    return found | {
        "literal": literal,
        "figurative": figurative,
        "vivid": vivid,
        "listed_literal": literal >= LISTED,
        "listed_figurative": figurative >= LISTED,
        "abstract": abstract,
        "abstract_physical": abstract * found["physical"],
        "usual_concreteness": np.nan_to_num(usual, nan=0.5),
        "person": fields == person,
        "personified": of_persons * (fields != person),
        "of_its_kind": np.log(of_its_kind),
        "count": np.log1p(count),
        "pictured": np.log1p(pictured),
        "subject": (pairs.relation == SUBJ.name).to_numpy(),
        "oblique": pairs.relation.str.starts_with(OBL.name).to_numpy(),
        "modifier": (pairs.relation == AMOD.name).to_numpy(),
    }


def word_features(model: Preferences, words: Array) -> dict[str, Array]:
    """Return what is known of verbs and adjectives, whatever their nouns."""
    distinct, which = np.unique(words, return_inverse=True)
    uses, entries = dictionary(model.language), entries_of(model, distinct)
    shares = np.clip(
        [uses.share[entries], uses.strict_share[entries]], _LEAST_SHARE, 1 - _LEAST_SHARE
    )
    found = dict(
        zip(("share", "strict_share"), np.nan_to_num(np.log(shares / (1 - shares))), strict=True)
    )
    found |= {"unlisted": np.isnan(shares[0]), "physical": physicality(model, distinct)}
    return {name: values[which] for name, values in found.items()}


def physicality(model: Preferences, words: Array) -> Array:
    """Return how far each word has a physical sense to borrow from, however seldom it is used."""
    net = lexicon()
    entries = net.find(model.vocabulary.lemmas(words).str.extract(r"^(\S+)"), "v")
    which, senses = net.senses.places(np.maximum(entries, 0))
    sense = np.zeros(len(words))
    physical = synset_physical()[net.senses.values[senses]]
    np.maximum.at(sense, which, physical / net.sense_rank[senses] ** 0.25)
    concrete = np.nan_to_num(model.concreteness[words], nan=0.5)
    is_verb = (entries >= 0) & (words >= model.vocabulary.span("v").start)
    return np.where(is_verb, (sense + concrete) / 1.5, concrete)
