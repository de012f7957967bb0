"""What an expression's parts say of it: their own traits, and how they behave in other compounds.

*-vogel* is often a person and *-tisch* always a table. A part's *family* is the dictionary's other
entries that have it in the same place.
"""

from functools import cache

import numpy as np
import polars as pl

from groundlex._arrays import Array, locate, places
from groundlex._compose.items import LEMMA_OF, ROLES
from groundlex._languages.entries import TOP
from groundlex._languages.generic import Language
from groundlex._vectors.reading import bundled_vectors

_DOUBT = 2  # Chosen: a family of so many has half of its say.


def part_features(items: pl.DataFrame, language: Language) -> dict[str, Array]:
    """Return what is known without the whole. An expression is no member of its own family."""
    found: dict[str, Array] = {}
    for role in ROLES:
        lemmas = items[LEMMA_OF[role]]
        frequency = language.splitter.frequencies(lemmas)
        found[f"{role}_frequency"] = np.where(frequency > 0, frequency, np.nan)
        found |= _family_features(items, role, language)
    if vectors := bundled_vectors(language):
        rows = [vectors.find(items[LEMMA_OF[role]]) for role in ROLES]
        found |= {f"{role}_placed": 1.0 * (one >= 0) for role, one in zip(ROLES, rows, strict=True)}
        found["parts_cosine"] = vectors.cosines(*rows)
    return found


def _family_features(items: pl.DataFrame, role: str, language: Language) -> dict[str, Array]:
    other = ROLES[role == "modifier"]
    asked = items.select(_family(pl.col(LEMMA_OF[role]))).to_series()
    names = asked.drop_nulls().unique()
    family = places(names, asked)
    rated = _rated(language)
    members = rated.with_columns(family=places(names, rated[role]))
    members = members.filter(pl.col("family") >= 0)
    of_member = members["family"].to_numpy()
    own = locate(members["entry"].to_numpy().astype(np.int64), items["entry"].to_numpy())
    own[np.append(of_member, -1)[own] != family] = -1

    def total(values: Array) -> Array:
        """Sum over each row's family, less the row itself."""
        sums = np.bincount(of_member, values, len(names) + 1)
        return np.asarray(sums[family] - np.append(values, 0)[own])

    size = total(np.ones(members.height))
    ratings = {one: members[f"{one}_rating"].to_numpy() for one in ROLES}
    return {
        f"{role}_family": total(ratings[role]) / (size + _DOUBT),
        f"{role}_partners": total(ratings[other]) / (size + _DOUBT),
        f"{role}_family_size": np.log1p(size),
    }


@cache
def _rated(language: Language) -> pl.DataFrame:
    """Return each rated ``entry`` with its parts' families, and their ratings less the usual."""
    rated = language.entries.frame.with_row_index("entry").drop_nulls("head")
    ratings = pl.col([f"{role}_rating" for role in ROLES])
    return rated.with_columns(
        (ratings - ratings.mean().over("verb")) / TOP, *(_family(pl.col(role)) for role in ROLES)
    )


def _family(parts: pl.Expr) -> pl.Expr:
    return parts + pl.col("verb").cast(pl.String)
