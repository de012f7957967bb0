"""``blend``: a fitted function of counts, the latent model and any teachers' judgements."""

from dataclasses import dataclass, field

import numpy as np

from groundlex._arrays import Array, Distinct, logistic, values_at
from groundlex._lexicon.physical import NOUN_FIELDS
from groundlex._preferences import typical
from groundlex._preferences.factors import Factor, Placed, products
from groundlex._preferences.network import CONSTANT, Network
from groundlex._preferences.parts import Teacher
from groundlex._preferences.preferences import Preferences
from groundlex._relations.relation import OBJ, OBL, SUBJ, Relation, named

PARTS = {
    "baseline": (CONSTANT, "subject", "modifier", "oblique"),
    "text": ("text", "rival"),
    "pictures": ("captions",),
    "frequency": ("predicate_total", "predicate_frequency", "noun_total", "noun_frequency"),
    "latent": ("latent", "field_share", "field_lift", "person"),
    "concreteness": ("concreteness_gap", "concreteness", "usual_concreteness"),
    "teacher": (
        "teacher",
        "agreement",
        "selectivity",
        "noun_selectivity",
        "predicate_prior",
        "predicate_spread",
        "noun_prior",
        "noun_spread",
        *typical.FEATURES,
    ),
}
"""The features that each part of a score comes from."""

_ESTABLISHED, _IDIOM = 8, 1.5  # Chosen: uses that give even odds, and the most log odds by uses.
_MIDDLING_SHARE = 0.1
_DOMAIN_PAIRS = 100  # Chosen: with so many pairs for a verb, a domain has had half of its say.


@dataclass(frozen=True)
class Blend:
    """Some pairs' places in their relation's counts (or -1), and their log odds."""

    places: Array
    log_odds: Array
    parts: dict[str, Array] = field(default_factory=dict)
    """What each of ``PARTS`` adds, if that was asked for."""

    @property
    def scores(self) -> Array:
        return logistic(self.log_odds)


def blend(
    model: Preferences,
    relation: Relation,
    predicates: Array,
    arguments: Array,
    *,
    explain: bool = False,
) -> Blend:
    """Judge pairs of known words. Those that no teacher knows have a function of their own."""
    size, places = len(arguments), model.pairs(relation).find(predicates, arguments)
    found, taught = features(model, relation, predicates, arguments, places)
    trust = taught.astype(np.float32)
    if model.user_weight > 1:
        # Teachers know the language at large, so they give way where a domain has much to say.
        users = model.pairs(relation).totals("users").as_predicate[predicates]
        trust *= 1 - users / (users + _DOMAIN_PAIRS) / 2
    blended = Blend(
        places, np.zeros(size, np.float32), {one: np.zeros(size) for one in PARTS if explain}
    )
    for name, say in (("preferences", trust), ("preferences-untaught", 1 - trust)):
        if say.any():
            network = Network.named(name, model.language.code)
            blended.log_odds[:] += say * network(found, size)
            shares = network.shares(found, size) if explain else {}
            for part, values in blended.parts.items():
                values += say * sum(shares.get(feature, 0) for feature in PARTS[part])
    lift = _lift(
        blended.log_odds, values_at(model.pairs(relation).both, places), found.get("rival", 0)
    )
    blended.log_odds[:] += lift
    if explain:
        blended.parts["text"] += lift
    return blended


def _lift(log_odds: Array, counts: Array, rivals: Array | int) -> Array:
    """What people say again and again makes sense, whatever the words' kinds: *kill time*."""
    least = np.minimum(np.log(np.maximum(counts, 1) / _ESTABLISHED, dtype=np.float32), _IDIOM)
    return np.where((least >= 0) & (_log(counts) > rivals), np.maximum(least - log_odds, 0), 0)


def features(
    model: Preferences, relation: Relation, predicates: Array, arguments: Array, places: Array
) -> tuple[dict[str, Array], Array]:
    """Return each feature for pairs of known words, and whether a teacher knows each pair."""
    totals, left, right = model.pairs(relation).totals(), *map(Distinct.of, (predicates, arguments))
    of_predicates = {
        "predicate_total": _log(totals.as_predicate[left.values]),
        "predicate_frequency": _log(model.vocabulary.frequency[left.values]),
        "usual_concreteness": _concreteness(model.usual_concreteness(relation, left.values)),
    }
    of_nouns = {
        "noun_total": _log(totals.as_argument[right.values]),
        "noun_frequency": _log(model.vocabulary.frequency[right.values]),
        "concreteness": _concreteness(model.concreteness[right.values]),
    }
    found = {
        "text": _log(values_at(model.counts(relation, "text"), places)),
        "captions": _log(values_at(model.counts(relation, "pictures"), places)),
        "subject": np.array([relation == SUBJ]),
        "modifier": np.array([relation.is_modifier]),
        "oblique": np.array([relation.family == OBL.name]),
    }

    if (relation.predicate_pos, relation.argument_pos) == ("v", "n"):
        # What a verb is done to seldom does it, and parsers confuse the two.
        rivals = model.pairs(SUBJ if relation == OBJ else OBJ)
        found["rival"] = _log(values_at(rivals.both, rivals.find(predicates, arguments)))

    found |= _by_field(model, relation, left, model.fields[arguments])

    def placed(first: Factor, second: Factor) -> tuple[Placed, Placed, Array]:
        one, two = first.placed(left.values, model.kin), second.placed(right.values, model.kin)
        return one, two, products(one.vectors, left.which, two.vectors, right.which)

    if model.latent and (slots := model.slots(relation)):
        found["latent"] = placed(slots, model.latent.nouns)[2]
    taught = np.zeros(len(arguments), bool)
    if teacher := _teacher(model, relation):
        one, two, found["teacher"] = placed(*teacher)
        taught = one.is_placed[left.which] & two.is_placed[right.which]
        found |= typical.typical_features(model, relation, left, right)
        of_predicates |= _scalars(one, "selectivity", "predicate_prior", "predicate_spread")
        of_nouns |= _scalars(two, "noun_selectivity", "noun_prior", "noun_spread")
    found |= {name: values[left.which] for name, values in of_predicates.items()}
    found |= {name: values[right.which] for name, values in of_nouns.items()}
    found["concreteness_gap"] = np.abs(found["concreteness"] - found["usual_concreteness"])
    if teacher:
        found["agreement"] = found["teacher"] / (
            found["selectivity"] * found["noun_selectivity"] + 0.1
        )
    return found, taught


def _by_field(
    model: Preferences, relation: Relation, predicates: Distinct, fields: Array
) -> dict[str, Array]:
    """What farmers and cooks do, an accountant can. A noun of no known class is in the middle."""
    shares, usual = model.field_shares(relation, predicates.values)
    shares[:, 0], cells = usual[0], predicates.which * len(usual) + fields
    lift = np.log(shares / usual, dtype=np.float32)
    shares[:, 0] = _MIDDLING_SHARE
    return {
        "field_share": np.log(shares, dtype=np.float32).take(cells),
        "field_lift": lift.take(cells),
        "person": (fields == NOUN_FIELDS.index("person")) & (relation == SUBJ),
    }


def _teacher(model: Preferences, relation: Relation) -> Teacher | None:
    like = model.language.like_prepositions.get(relation.name.removeprefix(f"{OBL}:"))
    return model.teacher(named(f"{OBL}:{like}") if like else relation)


def _scalars(placed: Placed, *names: str) -> dict[str, Array]:
    return dict(zip(names, np.ascontiguousarray(placed.scalars.T), strict=True))


def _concreteness(values: Array) -> Array:
    return np.nan_to_num(values.astype(np.float32), nan=0.5)


def _log(counts: Array) -> Array:
    return np.log1p(counts, dtype=np.float32)
