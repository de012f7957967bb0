"""Literal paraphrases for a verb: the methods of Shutova et al. (2015, section 7), and ours."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from groundlex._arrays import Array, values_at
from groundlex._metaphor.metaphoricity import metaphoricity
from groundlex._metaphor.verbs import Verbs
from groundlex._preferences.blend import blend
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.scoring import scores
from groundlex._relations.relation import Relation
from groundlex._weights import fitted

CHOSEN = {
    # The tuning set's paraphrases are all single words, so a fit would bar phrasal verbs outright.
    "phrasal": -1.5,
    # Some of them are figurative themselves, whereas users ask for literal ones.
    "figurative": -2.0,
    # An antonym is the worst of suggestions, by more than a fit on so few of them shows.
    "opposite": -1.0,
}
SHORTLIST = 150  # The verbs nearest in meaning, which are then tried with the noun.
_BLOCK = 2000


class Use(NamedTuple):
    """A verb, with the relation and the noun of each of its arguments."""

    verb: int
    arguments: tuple[tuple[Relation, int], ...]


def weights() -> dict[str, float]:
    return fitted("paraphrase") | CHOSEN


@lru_cache(maxsize=2)
def verbs_of(model: Preferences) -> Verbs:
    return Verbs(model)


def suggest(model: Preferences, uses: Sequence[Use], method: str, top: int) -> list[list[str]]:
    """Return the lemmas for each use, best first."""
    distinct = sorted(set(uses))
    if method == "blend":
        rankings = _by_blend(model, distinct)
    else:
        rankings = (_as_in_paper(model, use, method) for use in distinct)
    best = {use: verbs[:top].tolist() for use, verbs in zip(distinct, rankings, strict=True)}
    words = model.vocabulary.listed
    return [[words[number] for number in best[use]] for use in uses]


def _by_blend(model: Preferences, uses: Sequence[Use]) -> Iterator[Array]:
    for start in range(0, len(uses), _BLOCK):
        block = uses[start : start + _BLOCK]
        candidates, evidence = shortlists(model, block)
        merit = np.sum([weights()[name] * values for name, values in evidence.items()], axis=0)
        order = np.argsort(-merit, axis=1, kind="stable")
        for use, ranked in zip(block, np.take_along_axis(candidates, order, axis=1), strict=True):
            yield ranked[~verbs_of(model).same_word(use.verb, ranked)]


def _nearest(verbs: Verbs, verb: int, size: int) -> tuple[Array, dict[str, Array]]:
    """Return the verbs that are most like this one, and each kind of likeness that they have."""
    likeness = verbs.likeness(verb)
    weighted = [np.float32(weights()[name]) * values for name, values in likeness.items()]
    merit = np.sum(weighted, axis=0)
    merit[verbs.same_word(verb, verbs.numbers)] = -np.inf
    best = np.sort(np.argpartition(-merit, size - 1)[:size]) if size else np.zeros(0, int)
    return verbs.numbers[best], {name: values[best] for name, values in likeness.items()}


def shortlists(model: Preferences, uses: Sequence[Use]) -> tuple[Array, dict[str, Array]]:
    """Return a row of candidates for each use, and each kind of evidence for them."""
    verbs = verbs_of(model)
    size = min(SHORTLIST, len(verbs))
    nearest = {verb: _nearest(verbs, verb, size) for verb in {use.verb for use in uses}}
    rows_of_verbs, likenesses = zip(*(nearest[use.verb] for use in uses), strict=True)
    candidates = np.array(rows_of_verbs)
    evidence = {name: np.array([row[name] for row in likenesses]) for name in likenesses[0]}
    evidence |= {name: np.zeros(candidates.shape) for name in ("fit", "seen", "figurative")}
    for relation, rows, nouns in _by_relation(uses):
        predicates, nouns = candidates[rows].ravel(), np.repeat(nouns, size)
        blended = blend(model, relation, predicates, nouns)
        found = {
            "fit": blended.log_odds,
            "seen": blended.places >= 0,
            "figurative": np.nan_to_num(metaphoricity(model, relation, predicates, nouns)),
        }
        for name, values in found.items():
            np.add.at(evidence[name], rows, values.reshape(len(rows), size))
    return candidates, evidence


def figurative(model: Preferences, uses: Sequence[Use]) -> Array:
    """Return the metaphoricity of each use: that of its more figurative argument."""
    found, verbs = np.full(len(uses), np.nan), np.array([use.verb for use in uses], int)
    for relation, rows, nouns in _by_relation(uses):
        np.fmax.at(found, rows, metaphoricity(model, relation, verbs[rows], nouns))
    return found


def _by_relation(uses: Sequence[Use]) -> Iterator[tuple[Relation, Array, Array]]:
    groups: dict[Relation, list[tuple[int, int]]] = {}
    for row, use in enumerate(uses):
        for relation, noun in use.arguments:
            groups.setdefault(relation, []).append((row, noun))
    for relation, members in groups.items():
        rows, nouns = np.array(members).T
        yield relation, rows, nouns


def _as_in_paper(model: Preferences, use: Use, method: str) -> Array:
    """Rank by equation 11, keep the verbs that are near in WordNet, and re-rank them."""
    verbs = verbs_of(model)
    candidates = verbs.numbers[verbs.related(use.verb) & (verbs.numbers != use.verb)]
    frequency = np.maximum(model.vocabulary.in_text[candidates], 1)
    likelihood = 1 / frequency ** (len(use.arguments) - 1)
    for relation, noun in use.arguments:
        pairs = model.pairs(relation)
        places = pairs.find(candidates, np.full(len(candidates), noun))
        likelihood = likelihood * values_at(pairs.text, places)
    ranked = candidates[np.argsort(-likelihood, kind="stable")[: np.count_nonzero(likelihood)]]
    if method == "mle":
        return np.asarray(ranked)
    fits = [
        scores(model, relation, ranked, np.full(len(ranked), noun), method)
        for relation, noun in use.arguments
    ]
    return np.asarray(ranked[np.argsort(-np.nansum(fits, axis=0), kind="stable")])
