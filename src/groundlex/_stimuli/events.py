"""An item's noun with its subject and its object, as an event."""

import numpy as np
import polars as pl

from groundlex._arrays import Array, rows_by
from groundlex._events.arguments import Arguments, Kind, Role
from groundlex._events.scoring import judged
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import OBJ, SUBJ, Relation, named
from groundlex._stimuli.items import Items


def role_of(relation: Relation) -> Role | None:
    """Return the varied noun's part in its event. After an adjective there is no event."""
    if relation.is_modifier:
        return None
    return {SUBJ: Role.SUBJECT, OBJ: Role.OBJECT}.get(relation, Role.OBLIQUE)


def roles_of(items: Items) -> Array:
    """Return ``role_of`` for each item, with -1 for none."""
    roles = np.full(len(items), -1)
    for name, rows in rows_by(items.relations).items():
        roles[rows] = -1 if (role := role_of(named(name))) is None else role
    return roles


def event_odds(
    model: Preferences, items: Items, rows: Array, nouns: Array, subjects: Array, objects: Array
) -> Array:
    """Return the log odds of these rows' verbs with these nouns. A context may be ``UNKNOWN``."""
    roles, size = roles_of(items)[rows], len(rows)
    words = np.column_stack([nouns, subjects, objects])
    parts = np.column_stack(
        [
            np.maximum(roles, Role.OBJECT * (roles < 0)),
            *(np.full(size, one) for one in (Role.SUBJECT, Role.OBJECT)),
        ]
    )
    is_there = (words != UNKNOWN) & (parts != roles[:, None]) & (roles >= 0)[:, None]
    is_there[:, 0] = True
    event, part = np.nonzero(is_there)
    names = items.relations.extend_constant(SUBJ.name, 1).extend_constant(OBJ.name, 1)
    relations = names.gather(np.where(part == 0, rows[event], len(items) + part - 1))
    none, untyped = np.full(len(event), UNKNOWN), pl.Series(dtype=pl.String).clear(len(event))
    kinds, verbs = np.full(len(event), Kind.NOUN), items.verbs[rows[event]]
    arguments = Arguments(
        event, parts[is_there], relations, verbs, words[is_there], kinds, none, untyped, untyped
    )
    return np.nan_to_num(judged(model, arguments).events) if size else np.zeros(0)
