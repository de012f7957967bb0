"""How figurative each verb and adjective of a text is, and how vivid.

Its own nouns say most. Where it has few, pronouns, the nouns nearby and its usual uses speak.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from groundlex._arrays import Array, lowest, values_at
from groundlex._events.arguments import Arguments, Kind, Role
from groundlex._events.clauses import predicate_numbers
from groundlex._metaphor import metaphoricity
from groundlex._metaphor.metaphoricity import Pairings
from groundlex._metaphor.text import Text
from groundlex._preferences.network import Network
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import AMOD

_USUAL_ZIPF, _USUAL_LENGTH = 5, 4  # Of a verb, and of a token: features are centred on these.
_OF_THE_TELLING = "literal figurative vivid listed_literal listed_figurative abstract count".split()
_OBJECT_FIRST = 1.5  # Chosen: in log odds. Of two figurative nouns, the object says more.
_NEARBY = 8  # Chosen: tokens on either side.


@dataclass(frozen=True)
class Words:
    """A text's verbs and adjectives."""

    token: Array
    number: Array
    """In the model, or ``UNKNOWN``."""
    owner: Array
    """The place in the arrays above of each argument's word."""

    @classmethod
    def of(cls, model: Preferences, text: Text) -> Words:
        is_wanted = text.tokens["kind"].is_in(["v", "a"]).fill_null(False).to_numpy().copy()
        is_wanted[heads := text.pairs["head_token"].to_numpy()] = True
        tokens = np.flatnonzero(is_wanted)
        words = text.tokens[tokens]
        is_verb = (words["kind"] == "v").fill_null(False).to_numpy()
        numbers = predicate_numbers(model, words["word"], is_verb)
        return cls(tokens, numbers, np.searchsorted(tokens, heads))


@dataclass(frozen=True)
class Judged:
    """An item for each of ``Words``."""

    log_odds: Array
    """Of being figurative, or NaN."""
    is_vivid: Array
    telling: Array
    """The argument that makes it most figurative, or -1."""


def judged(
    model: Preferences, text: Text, words: Words, arguments: Arguments, fit: Array
) -> Judged:
    """``fit`` has the log odds that each argument is plausible."""
    size = len(words.token)
    if not model.language.has_wordnet:
        return Judged(np.full(size, np.nan), np.zeros(size, bool), np.full(size, -1))
    found, telling = features(model, text, words, arguments, fit)
    log_odds = figurative(found)
    vivid = Network.named("vividness")(found | {"figurative": log_odds}, size)
    is_known = words.number != UNKNOWN
    return Judged(
        np.where(is_known, np.maximum(log_odds, vivid), np.nan), (vivid > 0) & is_known, telling
    )


def figurative(found: dict[str, Array]) -> Array:
    """An adjective is as figurative as its pair, if it has one."""
    in_context = Network.named("metaphoricity-in-text")(found, len(found["share"]))
    return np.where(found["adjective"] * found["has_noun"], found["most"], in_context)


def is_evidence(text: Text, arguments: Arguments) -> Array:
    """Mark the known nouns. Of a list take the first, since parsers may join a clause to it."""
    is_first = text.pairs.select(
        pl.struct("head_token", "relation").is_first_distinct()
    ).to_series()
    return np.asarray(arguments.is_known & (arguments.kind == Kind.NOUN) & is_first.to_numpy())


def features(
    model: Preferences, text: Text, words: Words, arguments: Arguments, fit: Array
) -> tuple[dict[str, Array], Array]:
    """Return each word's features, and its most figurative argument or -1."""
    size, rows = len(words.token), np.flatnonzero(is_evidence(text, arguments))
    nouns, owner = arguments[rows], words.owner[rows]
    pairs = Pairings(nouns.verb, nouns.relation, nouns.noun)
    of_pairs = metaphoricity.features(model, pairs, metaphoricity.matches(model, pairs))
    odds = metaphoricity.log_odds(of_pairs)

    def highest(values: Array, wanted: Array | bool = True) -> Array:
        found = np.full(size, np.nan)
        np.fmax.at(found, owner, np.where(wanted, values, np.nan))
        return np.where(np.isnan(found), 0, found)

    def has(wanted: Array) -> Array:
        return np.bincount(words.owner, wanted, size) > 0

    numbers = np.maximum(words.number, 0)
    found = metaphoricity.word_features(model, numbers)
    share, frequency = found["strict_share"], np.nan_to_num(model.zipf[numbers] - _USUAL_ZIPF)
    is_to = pl.col("tag").eq_missing("TO") & (pl.col("offset") > 0)
    before_verb = (
        text.tokens.select(is_to.shift(-1, fill_value=False)).to_series().to_numpy()[words.token]
    )
    lengths = text.tokens.select(pl.col("written").str.len_chars().mean().over("sentence"))
    formality = lengths.to_series().to_numpy()[words.token] - _USUAL_LENGTH
    is_subject, is_object = arguments.role == Role.SUBJECT, arguments.role == Role.OBJECT
    is_person = np.isin(arguments.kind, [Kind.PERSON, Kind.NAME])
    has_noun = np.bincount(owner, minlength=size) > 0
    nearby = _abstractness_nearby(model, text, words.token)
    most = highest(odds)
    found |= {role.name.lower(): highest(odds, nouns.role == role) for role in Role}
    found |= {
        "most": most,
        "least": -highest(-odds),
        "worst_fit": -highest(-fit[rows]),
        "has_noun": has_noun,
        "has_object": has(is_object),
        "has_oblique": has(arguments.role == Role.OBLIQUE),
        "has_subject": has(is_subject),
        "by_person": has(is_subject & is_person),
        "by_it": has(is_subject & (arguments.kind == Kind.ANYTHING)),
        "to_person": has(is_object & is_person),
        "to_it": has(is_object & (arguments.kind == Kind.ANYTHING)),
        "share_alone": share * ~has_noun,
        "share_squared": share**2,
        "share_common": share * frequency,
        "most_common": most * frequency,
        "share_before_verb": share * before_verb,
        "before_verb": before_verb,
        "personified": highest(of_pairs["personified"], nouns.role == Role.SUBJECT),
        "formality": formality,
        "share_formality": share * formality,
        "nearby": nearby,
        "nearby_physical": nearby * found["physical"],
        "frequency": frequency,
        "particle": text.tokens["particle"].is_not_null().to_numpy()[words.token],
        "adjective": has((arguments.relation == AMOD.name).to_numpy()),
    }
    best = lowest(-odds - _OBJECT_FIRST * (nouns.role == Role.OBJECT), owner)[1]
    telling = np.full(size, -1)
    telling[owner[best]] = best
    for name in _OF_THE_TELLING:
        found[f"its_{name}"] = values_at(of_pairs[name], telling)
    found["its_fit"] = values_at(np.nan_to_num(fit[rows]), telling)
    found["its_vivid_lead"] = found["its_vivid"] - found["its_figurative"]
    found["its_direct"] = values_at(text.pairs["is_direct"].to_numpy()[rows], telling)
    return found, np.append(rows, -1)[telling]


def _abstractness_nearby(model: Preferences, text: Text, tokens: Array) -> Array:
    """Return how far the nouns around each token, in its sentence, are more abstract than not."""
    nouns = (text.tokens["kind"] == "n").arg_true().to_numpy().astype(np.int64)
    numbers = model.vocabulary.exactly(text.tokens["word"].gather(nouns), "n")
    sums = np.cumsum([0, *np.nan_to_num(0.5 - model.concreteness[numbers])])
    sentence = text.tokens["sentence"].to_numpy()
    first = np.maximum(tokens - _NEARBY, np.searchsorted(sentence, sentence[tokens]))
    last = np.minimum(tokens + _NEARBY + 1, np.searchsorted(sentence, sentence[tokens], "right"))
    start, stop = np.searchsorted(nouns, [first, last])
    return np.asarray((sums[stop] - sums[start]) / (stop - start + 1))
