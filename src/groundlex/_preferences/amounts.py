"""Whether a verb is about *a cup* or about the *tea* in it."""

import numpy as np
import polars as pl

from groundlex._arrays import Array, Distinct, places, rows_by
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._preferences.wholes import leaning_blend
from groundlex._relations.relation import NMOD, named

_LEEWAY = 1.0  # Chosen: in log odds. People say "drink a cup" too, and mean what is in it.


def meant(
    model: Preferences, relations: pl.Series, verbs: Array, heads: Array, contents: Array
) -> Array:
    """Return the content, unless the verb suits the head better than that and the usual content.

    One drinks a cup's tea, and so its gravel too. One breaks only the cup.
    """
    found, usual = heads.copy(), _usual_contents(model, heads)
    is_known = (verbs != UNKNOWN) & (heads != UNKNOWN) & (contents != UNKNOWN)
    for name, rows in rows_by(relations).items():
        relation, rows = model.consulted_for(named(name)), rows[is_known[rows]]
        if relation.modelled and not relation.is_modifier and relation in model.relations:
            typical = np.where(usual[rows] == UNKNOWN, heads[rows], usual[rows])
            nouns = np.concatenate([heads[rows], contents[rows], typical])
            blended = leaning_blend(model, relation, np.tile(verbs[rows], 3), nouns)
            as_head, as_content, as_usual = blended.log_odds.reshape(3, -1)
            rows = rows[(as_content > as_head) | (as_usual + _LEEWAY > as_head)]
            found[rows] = contents[rows]
    return found


def typed_amounts(
    model: Preferences, relations: pl.Series, verbs: Array, typed: pl.Series, nouns: Array
) -> Array:
    """Return the nouns that some phrases were read as, but for those of an amount."""
    distinct = typed.unique()
    parted = pl.DataFrame(
        [model.reader.amount(one) for one in distinct.to_list()], ("head", "content"), orient="row"
    )
    heads, contents = parted.to_numpy()[places(distinct, typed)].T
    found = meant(model, relations, verbs, heads, contents)
    return np.where((contents != UNKNOWN) & (heads != UNKNOWN), found, nouns)


def _usual_contents(model: Preferences, heads: Array) -> Array:
    pairs, distinct = (
        model.pairs(named(f"{NMOD}:{model.language.partitive}")),
        Distinct.of(heads + 1),
    )
    which, held = pairs.of_predicates(distinct.values - 1)
    order = np.argsort(pairs.both[held], kind="stable")
    usual = np.full(len(distinct.values), UNKNOWN)
    usual[which[order]] = pairs.arguments[held[order]]
    return np.asarray(usual[distinct.which])
