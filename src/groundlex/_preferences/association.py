"""The class models of Shutova, Tandon and de Melo (2015): ``lsp``, ``vsp`` and ``isp``."""

from typing import Literal

import numpy as np

from groundlex._arrays import Array
from groundlex._errors import InputError
from groundlex._preferences.pairs import Source
from groundlex._preferences.preferences import Preferences
from groundlex._relations.relation import COOCCURRENCE, Relation

CLASS_METHODS = ("lsp", "vsp", "isp")
TEXT_WEIGHT = 0.8  # Chosen: the weight that is best on seen pairs in the paper's Table 1.

type Weight = float | Literal["predicate"]


def text_weight(typed: str | float | None) -> Weight:
    if typed is None:
        return TEXT_WEIGHT
    if isinstance(typed, str) and typed.strip().lower() in ("predicate", "predicate-driven"):
        return "predicate"
    try:
        if 0 <= (weight := float(str(typed).replace(",", "."))) <= 1:
            return weight
    except ValueError:
        pass
    raise InputError(
        f'--weight must be from 0 to 1 (the share of text) or "predicate", not {typed}.'
    )


def strength_terms(given: Array, prior: Array) -> Array:
    """Return p(c|v) log(p(c|v) / p(c)), whose sum is the preference strength (equation 4)."""
    ratio = np.divide(given, prior, out=np.ones_like(given), where=given > 0)
    return np.asarray(given * np.log(ratio))


def association(given: Array, prior: Array) -> Array:
    """Return each class's share of each predicate's strength (Resnik 1993; equation 5).

    Rows are predicates and columns classes. A predicate with no preference gets a row of zeros.
    """
    terms = strength_terms(given, prior)
    strength = terms.sum(axis=1, keepdims=True)
    return np.asarray(np.divide(terms, strength, out=np.zeros_like(terms), where=strength > 1e-12))


def distributions(
    model: Preferences,
    relation: Relation,
    predicates: Array,
    method: str,
    weight: Weight = TEXT_WEIGHT,
) -> tuple[Array, Array]:
    """Return p(c|v) and p(c). A predicate that the source has not seen gets a row of zeros."""
    if method != "isp":
        return _from_source(model, relation, predicates, "text" if method == "lsp" else "pictures")
    text, text_prior = _from_source(model, relation, predicates, "text")
    visual, visual_prior = _from_source(model, relation, predicates, "pictures")
    # Pictures know no grammar, so they only re-rank the classes that the verb takes in text.
    visual = _normalised(visual * (text > 0))
    share = _predicate_driven(model, relation, predicates) if weight == "predicate" else weight
    share = np.where(visual.any(axis=1), share, 1.0)[:, None]
    return share * text + (1 - share) * visual, share * text_prior + (1 - share) * visual_prior


def require_source(model: Preferences, method: str) -> None:
    if method in CLASS_METHODS and not model.has("pictures" if method == "vsp" else "text"):
        lacking, needed = (
            ("pictures", "--tags or --captions") if method == "vsp" else ("text", "--text")
        )
        raise InputError(
            f"This model has no {lacking}.",
            f"{method} needs a model trained with {needed}. Use another --method.",
        )


def _from_source(
    model: Preferences, relation: Relation, predicates: Array, source: Source
) -> tuple[Array, Array]:
    given, prior = class_counts(model, relation, predicates, source)
    return _normalised(given), _normalised(prior)


def class_counts(
    model: Preferences, relation: Relation, predicates: Array, source: Source
) -> tuple[Array, Array]:
    """Return how often each predicate takes each class, and a row for all predicates."""
    relations = [relation]
    if source == "pictures" and relation != COOCCURRENCE and relation.predicate_pos == "v":
        relations.append(COOCCURRENCE)  # Tags speak for whatever a verb's nouns may be.
    columns = model.class_count + 1  # Nouns without a class fall into the first, left out below.
    given, prior = np.zeros(len(predicates) * columns), np.zeros(columns)
    for one in relations:
        pairs = model.pairs(one)
        which, places = pairs.of_predicates(predicates)
        cells = which * columns + model.class_of[pairs.arguments[places]] + 1
        given += np.bincount(cells, model.counts(one, source)[places], len(given))
        prior += model.class_totals(one, source)
    return given.reshape(-1, columns)[:, 1:], prior[None, 1:]


def _predicate_driven(model: Preferences, relation: Relation, predicates: Array) -> Array:
    """Weigh text by the predicate's relative frequency in each source (equations 8 to 10)."""
    span = model.vocabulary.span(relation.predicate_pos)
    counts = np.stack([model.vocabulary.in_text, model.vocabulary.in_pictures])
    totals = np.maximum(counts[:, span.start : span.stop].sum(axis=1, keepdims=True), 1)
    return _normalised((counts[:, predicates] / totals).T)[:, 0]


def _normalised(rows: Array) -> Array:
    return np.asarray(rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-300))
