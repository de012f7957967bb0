"""``blend``: a logistic function of counts, the latent model and any teachers' judgements."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from groundlex._arrays import Array, logistic, values_at
from groundlex._preferences.factors import cosines
from groundlex._preferences.parts import Teacher
from groundlex._preferences.preferences import Preferences
from groundlex._relations.relation import OBL, SUBJ, Relation
from groundlex._weights import fitted

PARTS = ("baseline", "text", "pictures", "frequency", "latent", "concreteness", "teacher")
PART_OF = {
    "text": "text",
    "captions": "pictures",
    "latent": "latent",
    "concreteness_gap": "concreteness",
    "predicate_total": "frequency",
    "noun_total": "frequency",
    "noun_frequency": "frequency",
    "teacher": "teacher",
    "selectivity": "teacher",
    "predicate_prior": "teacher",
    "predicate_spread": "teacher",
    "noun_prior": "teacher",
    "noun_spread": "teacher",
    "constant": "baseline",
    "subject": "baseline",
    "modifier": "baseline",
    "oblique": "baseline",
}
"""The part that each feature adds to. It has a fitted weight for pairs that no teacher knows, and
one for those that one does."""

_USUAL_GAP = 0.2  # Chosen: a middling gap, so that unknown concreteness neither helps nor harms.
_DOMAIN_PAIRS = 100  # Chosen: with so many pairs for a verb, a domain has had half of its say.


@dataclass(frozen=True)
class Blend:
    """Some pairs' places in their relation's counts (or -1), and what each of ``PARTS`` adds."""

    places: Array
    parts: dict[str, Array]

    @property
    def log_odds(self) -> Array:
        return np.asarray(np.sum(list(self.parts.values()), axis=0))

    @property
    def scores(self) -> Array:
        return logistic(self.log_odds)


def blend(model: Preferences, relation: Relation, predicates: Array, arguments: Array) -> Blend:
    """Judge pairs of known words."""
    places = model.pairs(relation).find(predicates, arguments)
    found, taught = features(model, relation, predicates, arguments, places)
    trust = taught.astype(np.float32)
    if model.user_weight > 1:
        # Teachers know the language at large, so they give way where a domain has much to say.
        users = model.pairs(relation).totals("users").as_predicate[predicates]
        trust *= 1 - users / (users + _DOMAIN_PAIRS) / 2
    weights = fitted("preferences")
    parts = {part: np.zeros(len(arguments), np.float32) for part in PARTS}
    for name, values in found.items():
        alone, with_teacher = weights[name]
        parts[PART_OF[name]] += values * (alone + trust * (with_teacher - alone))
    return Blend(places, parts)


def features(
    model: Preferences, relation: Relation, predicates: Array, arguments: Array, places: Array
) -> tuple[dict[str, Array], Array]:
    """Return each feature for pairs of known words, and whether a teacher knows each pair."""
    totals = model.pairs(relation).totals()
    gap = np.abs(model.concreteness[arguments] - model.usual_concreteness(relation, predicates))
    found = {
        "text": _log(values_at(model.counts(relation, "text"), places)),
        "captions": _log(values_at(model.counts(relation, "pictures"), places)),
        "concreteness_gap": np.nan_to_num(gap.astype(np.float32), nan=_USUAL_GAP),
        "predicate_total": _log(totals.as_predicate[predicates]),
        "noun_total": _log(totals.as_argument[arguments]),
        "noun_frequency": _log(model.vocabulary.frequency[arguments]),
        "constant": np.ones(1, np.float32),
        "subject": np.array([relation == SUBJ]),
        "modifier": np.array([relation.is_modifier]),
        "oblique": np.array([relation.family == OBL.name]),
    }
    if model.latent and (slots := model.slots(relation)):
        nouns = model.latent.nouns
        slot_rows, noun_rows = slots.rows(predicates), nouns.rows(arguments)
        both = (slot_rows >= 0) & (noun_rows >= 0)
        found["latent"] = np.zeros(len(arguments), np.float32)
        found["latent"][both] = cosines(slots, slot_rows[both], nouns, noun_rows[both])
    if not (teacher := model.teacher(relation)):
        return found, np.zeros(len(arguments), bool)
    judged, taught = _teacher_features(teacher, predicates, arguments)
    return found | judged, taught


def _teacher_features(
    teacher: Teacher, predicates: Array, arguments: Array
) -> tuple[dict[str, Array], Array]:
    left, right = teacher.predicates, teacher.arguments
    left_rows, right_rows = left.rows(predicates), right.rows(arguments)
    taught = (left_rows >= 0) & (right_rows >= 0)
    left_length, left_prior, left_spread = left.scalars.take(left_rows, 0).T.astype(np.float32)
    right_length, right_prior, right_spread = right.scalars.take(right_rows, 0).T.astype(np.float32)
    product = left_length * right_length
    product[taught] *= cosines(left, left_rows[taught], right, right_rows[taught])
    found = {
        "predicate_prior": left_prior,
        "predicate_spread": left_spread,
        "noun_prior": right_prior,
        "noun_spread": right_spread,
        "selectivity": np.log(left_length + 0.01),
        "teacher": product,
    }
    return found, taught


def _log(counts: Array) -> Array:
    return np.log1p(counts, dtype=np.float32)
