"""How near a noun is to those that a language's bundled list calls typical of a predicate.

The list is model-labelled. It speaks for everyday life, of which the corpus and a small teacher
know little: nobody stirs dough in parliament.
"""

from functools import cache

import numpy as np
import polars as pl

from groundlex._arrays import Array, Distinct, places, rows_by
from groundlex._languages.generic import Language
from groundlex._preferences.preferences import Preferences
from groundlex._relations.relation import OBJ, Relation
from groundlex._store import Kind, open_folder
from groundlex._vectors.reading import bundled_vectors

TYPICAL = Kind("typical")
FEATURES = ("has_typical", "lacks_slot", "is_typical", "nearest_typical", "like_typical")


@cache
def _lists(language: Language) -> pl.DataFrame | None:
    """Return each ``relation``, ``predicate`` and ``noun``."""
    path = language.bundled("typical")
    return open_folder(path, TYPICAL).frame("pairs") if path else None


def has_typical(language: Language, predicate: str, relation: Relation) -> bool:
    lists = _lists(language)
    return (
        lists is not None
        and not lists.filter(predicate=predicate, relation=relation.name).is_empty()
    )


def typical_features(
    model: Preferences, relation: Relation, predicates: Distinct, nouns: Distinct
) -> dict[str, Array]:
    """Return ``FEATURES``, or none if the language has no such list."""
    lists = _lists(model.language)
    if lists is None or not (vectors := bundled_vectors(model.language)):
        return {}
    words, arguments = (model.vocabulary.lemmas(one.values) for one in (predicates, nouns))
    entered = lists.filter(pl.col("predicate").is_in(words.implode()))
    listed = entered.filter(relation=relation.name)
    units, theirs = (
        vectors.units(model.rows_in(vectors, nouns.values)),
        vectors.find(listed["noun"]),
    )
    found = np.zeros((len(FEATURES), len(nouns.which)), np.float32)
    is_entered = words.is_in(entered["predicate"].implode()).to_numpy()
    # A verb that has subjects but no objects is intransitive.
    found[1] = is_entered[predicates.which] & (relation == OBJ)
    pairs, as_argument = rows_by(pl.Series(predicates.which)), places(arguments, listed["noun"])
    for predicate, typical in rows_by(pl.Series(places(words, listed["predicate"]))).items():
        some = pairs[predicate]
        asked, examples = nouns.which[some], vectors.units(theirs[typical]).astype(np.float64)
        cosines = units[asked] @ examples.T
        found[0, some], found[1, some] = 1, 0
        found[2:, some] = np.isin(asked, as_argument[typical]), cosines.max(1), cosines.mean(1)
    return dict(zip(FEATURES, found, strict=True))
