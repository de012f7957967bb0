"""Nouns that everybody knows, and the slots that they fill. The tables are model-labelled."""

from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from groundlex._arrays import Array, Ragged
from groundlex._store import Kind, open_folder

EVERYDAY = Kind("everyday")

REALMS = {
    "person": "job person group",
    "animal": "beast bird fish bug",
    "thing": """plant food drink liquid material body clothing vehicle tool device instrument
        furniture container text thing""",
    "surroundings": "fixture building land water sky weather",
    "abstract": "money illness sound message event activity time feeling trait idea amount",
}
KINDS = [kind for kinds in REALMS.values() for kind in kinds.split()]
REALM_OF = np.array([place for place, kinds in enumerate(REALMS.values()) for _ in kinds.split()])

FILLERS = (
    ("typical",),
    ("unlikely",),
    ("absurd",),  # Only where no whole kind is impossible.
    ("subjects",),  # These two complete the sentence.
    ("objects",),
    ("agents", "themes"),  # Different people do it to different things.
    ("doers", "undergoers"),  # It is seldom done the other way round.
    # These were written as whole sentences, or picked in one, and are the surest.
    ("item_subjects", "item_typical"),
    ("item_unlikely",),
    ("item_absurd",),
)
"""A slot's lists of nouns. In those of one group, the nouns in the same place go together."""

_NOUNS: dict[str, Any] = {
    "word": pl.String,
    "kind": pl.UInt8,
    "concreteness": pl.UInt8,
    **dict.fromkeys(("use", "number", "gender", "plural", "oblique"), pl.String),
}
SLOTS: dict[str, Any] = {
    "predicate": pl.String,
    "relation": pl.String,
    "impossible": pl.UInt64,
    **dict.fromkeys(chain(*FILLERS), pl.List(pl.Int16)),
}
_VERBS = dict.fromkeys(("verb", "present", "past", "perfect"), pl.String)


class Everyday:
    """A language that has no such tables has empty ones."""

    def __init__(self, path: Path | None) -> None:
        self._folder = path and open_folder(path, EVERYDAY)
        self._fillers: dict[str, Ragged] = {}

    @cached_property
    def nouns(self) -> pl.DataFrame:
        """Each ``word`` with its place in ``KINDS``, its ``concreteness`` (0 to 100) and its forms.

        Its ``use`` is good, ambiguous, unfamiliar or offensive, and its ``number`` count, mass or
        plural.
        """
        return self._folder.frame("nouns") if self._folder else pl.DataFrame(schema=_NOUNS)

    @cached_property
    def verbs(self) -> pl.DataFrame:
        """The third person singular of verbs, where rules cannot give it."""
        return self._folder.frame("verbs") if self._folder else pl.DataFrame(schema=_VERBS)

    @cached_property
    def _slots(self) -> pl.DataFrame:
        """A last row, with nothing in it, answers for the slots that are not listed."""
        rows = self._folder.frame("slots") if self._folder else pl.DataFrame(schema=SLOTS)
        return pl.concat([rows, rows.clear(1)])

    def slot(self, predicate: str | None, relation: str) -> int:
        """Return the number of a slot, or ``unlisted``."""
        return self._numbers.get((predicate, relation), self.unlisted)

    @cached_property
    def _numbers(self) -> dict[tuple[str | None, str], int]:
        keys = self._slots.select("predicate", "relation").iter_rows()
        return {key: number for number, key in enumerate(keys)}

    @cached_property
    def unlisted(self) -> int:
        return self._slots.height - 1

    def fillers(self, name: str) -> Ragged:
        """Return one of ``FILLERS`` for each slot, as rows of ``nouns``, or -1 for none."""
        if name not in self._fillers:
            lists = self._slots[name]
            rows = lists.explode().drop_nulls().cast(pl.Int64).to_numpy()
            self._fillers[name] = Ragged.sized(lists.list.len().fill_null(0).to_numpy(), rows)
        return self._fillers[name]

    def impossible(self, slots: Array) -> Array:
        """Say, for each slot and each of ``KINDS``, whether all such nouns are nonsense there."""
        masks = self._slots["impossible"].fill_null(0).to_numpy()[slots]
        return np.asarray(masks[:, None] >> np.arange(len(KINDS), dtype=np.uint64) & 1, bool)
