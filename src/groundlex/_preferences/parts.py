"""A model's parts, and their files. No other module knows the format of a model's folder.

Format 1 lacks ``shares``, ``kin``, ``company-*``, and the columns ``own_pictures`` in its pairs and
``field`` in its words.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._languages.registry import language_of
from groundlex._preferences.factors import Factor
from groundlex._preferences.pairs import COUNTS, Pairs
from groundlex._preferences.vocabulary import Vocabulary, no_shares
from groundlex._relations.relation import Relation, named
from groundlex._store import Folder, Kind, Part

MODEL = Kind("model", 2)
EXAMPLES_FILE = "examples.parquet"

_PAIR_COLUMNS = dict(zip(COUNTS, ("text", "pictures", "own", "own_pictures"), strict=True))
COMPANY = ("text", "pictures", "teachers", "users")
"""The sources that may each have a table of which nouns take part in one event."""
_LATENT = ("latent-nouns", "latent-slots")


class NounClasses(NamedTuple):
    labels: Array
    """Each word's class, or -1."""
    clustered: Array
    """Whether each word is among the nouns that the classes were made from."""


class Latent(NamedTuple):
    nouns: Factor
    slots: Factor
    """The typical noun of each predicate, numbered through the model's relations in turn."""


class Teacher(NamedTuple):
    """What teachers think of one relation's pairs, as a matrix of low rank."""

    predicates: Factor
    arguments: Factor


@dataclass(frozen=True)
class Learned:
    """All the parts of a new model."""

    vocabulary: Vocabulary
    totals: Mapping[str, int]
    pairs: Mapping[Relation, Pairs]
    user_weight: int
    classes: NounClasses
    class_features: str
    concreteness: Array
    latent: Latent | None
    teachers: Mapping[Relation, Teacher]
    company: Mapping[str, Factor]
    kin: Array
    fields: Array
    examples: Path | None

    def written(self) -> tuple[dict[str, Any], dict[str, Part]]:
        """Return the manifest's fields, and the files."""
        rows, files = _pair_files(self.pairs)
        files["words"] = self.vocabulary.frame.with_columns(
            pl.Series("class", self.classes.labels, pl.Int32),
            clustered=self.classes.clustered,
            field=pl.Series(self.fields, dtype=pl.UInt8),
            concreteness=pl.Series(100 * self.concreteness).fill_nan(None).round().cast(pl.UInt8),
        )
        files["forms"], files["shares"] = self.vocabulary.forms, self.vocabulary.shares
        files["kin"] = self.kin.astype(np.int32)
        files |= table_files(self.teachers, self.company)
        if self.latent:
            files |= _factor_files(_LATENT, self.latent)
        if self.examples:
            files[EXAMPLES_FILE] = self.examples
        fields = {
            "totals": self.totals,
            "own_weight": self.user_weight,
            "class_features": self.class_features,
            "relations": rows,
        }
        return fields, files


class Stored:
    """The parts of a model's folder. Each is read when it is first asked for."""

    def __init__(self, folder: Folder) -> None:
        self._folder, manifest = folder, folder.manifest
        self.language = language_of(manifest["lang"])
        self.totals: Mapping[str, int] = manifest["totals"]
        """Words read from each source."""
        self.user_weight: int = manifest["own_weight"]
        """How many times each pair counts that a user added to a base model."""
        self._rows = {named(name): rows for name, rows in manifest["relations"].items()}
        self.relations = self._rows.keys()
        self._families: dict[str, pl.DataFrame] = {}
        self._pairs: dict[Relation, Pairs] = {}
        self._teachers: dict[Relation, Teacher | None] = {}

    @cached_property
    def _words(self) -> pl.DataFrame:
        return self._folder.frame("words")

    @cached_property
    def vocabulary(self) -> Vocabulary:
        words = self._words.drop("class", "clustered", "concreteness", "field", strict=False)
        folder = self._folder
        shares = partial(folder.frame, "shares") if folder.has("shares") else no_shares
        return Vocabulary(words, partial(folder.frame, "forms"), self.language, shares)

    @cached_property
    def classes(self) -> NounClasses:
        return NounClasses(self._words["class"].to_numpy(), self._words["clustered"].to_numpy())

    @cached_property
    def concreteness(self) -> Array:
        """From 0 to 1, or NaN. A last item answers for unknown words."""
        return np.append(self._words["concreteness"].to_numpy() / 100, np.nan)

    @cached_property
    def fields(self) -> Array:
        """Each noun's place in ``NOUN_FIELDS``, or 0. A last item answers for unknown words."""
        known = self._words.get_column("field", default=None)
        return (
            np.zeros(len(self._words) + 1, int) if known is None else np.append(known.to_numpy(), 0)
        )

    @cached_property
    def distinct_pairs(self) -> int:
        return sum(count for _, count in self._rows.values())

    def pairs(self, relation: Relation) -> Pairs:
        if relation not in self.relations:
            return Pairs.empty(len(self.vocabulary))
        if relation not in self._pairs:
            rows = self._family(relation).slice(*self._rows[relation])
            counts = (rows[column].to_numpy() for column in _PAIR_COLUMNS.values())
            keys = np.cumsum(rows["step"].to_numpy())
            self._pairs[relation] = Pairs(len(self.vocabulary), keys, *counts)
        return self._pairs[relation]

    def _family(self, relation: Relation) -> pl.DataFrame:
        if (name := _pairs_name(relation)) not in self._families:
            pairs, manifest = self._folder.frame(name), self._folder.manifest
            is_first_format = manifest["format_version"] == 1
            self._families[name] = _from_format_1(pairs, manifest) if is_first_format else pairs
        return self._families[name]

    @cached_property
    def latent(self) -> Latent | None:
        factors = self._factors(_LATENT)
        return Latent(*factors) if factors else None

    def teacher(self, relation: Relation) -> Teacher | None:
        if relation not in self._teachers:
            factors = self._factors(_teacher_names(relation))
            self._teachers[relation] = Teacher(*factors) if factors else None
        return self._teachers[relation]

    @cached_property
    def company(self) -> dict[str, Factor]:
        """For each source, vectors whose product says how far two nouns belong to one event."""
        return {name: one for name in COMPANY for one in self._factors([_company_name(name)])}

    @cached_property
    def kin(self) -> Array | None:
        """For each word, the well-known words that are most like it, or -1."""
        return self._folder.array("kin") if self._folder.has("kin") else None

    @property
    def examples(self) -> pl.LazyFrame | None:
        """Sentences for each pair, as counts have them."""
        return self._folder.scan("examples") if self._folder.has(EXAMPLES_FILE) else None

    def _factors(self, names: Iterable[str]) -> list[Factor]:
        array = self._folder.array
        return [
            Factor(
                np.cumsum(array(f"{name}.steps")), array(f"{name}.codes"), array(f"{name}.scalars")
            )
            for name in names
            if self._folder.has(f"{name}.codes")
        ]


def _from_format_1(pairs: pl.DataFrame, manifest: Mapping[str, Any]) -> pl.DataFrame:
    """It did not say which of the user's pairs were from pictures. Most can be told."""
    if any(source.get("source") == "text" for source in manifest["sources"]):
        return pairs.with_columns(own_pictures=(pl.col("own") - pl.col("text")).clip(0))
    return pairs.with_columns(own_pictures=pl.min_horizontal("own", "pictures"))


def _pairs_name(relation: Relation) -> str:
    return f"pairs-{relation.family}"


def _teacher_names(relation: Relation) -> tuple[str, str]:
    name = relation.name.replace(":", "-")
    return f"teacher-{name}-predicates", f"teacher-{name}-nouns"


def _company_name(source: str) -> str:
    return f"company-{source}"


def _pair_files(
    relations: Mapping[Relation, Pairs],
) -> tuple[dict[str, list[int]], dict[str, Part]]:
    """Return each relation's first row and number of rows in its family's file, and the files."""
    rows, frames = {}, defaultdict[str, list[pl.DataFrame]](list)
    for relation, pairs in relations.items():
        family = frames[_pairs_name(relation)]
        rows[relation.name] = [sum(map(len, family)), len(pairs.keys)]
        counts = {column: getattr(pairs, name) for name, column in _PAIR_COLUMNS.items()}
        # The steps between keys are small numbers, which compress well.
        family.append(pl.DataFrame({"step": np.diff(pairs.keys, prepend=0), **counts}))
    return rows, {name: pl.concat(family) for name, family in frames.items()}


def table_files(
    teachers: Mapping[Relation, Teacher], company: Mapping[str, Factor]
) -> dict[str, Part]:
    files = _factor_files(map(_company_name, company), company.values())
    for relation, teacher in teachers.items():
        files |= _factor_files(_teacher_names(relation), teacher)
    return files


def _factor_files(names: Iterable[str], factors: Iterable[Factor]) -> dict[str, Part]:
    files: dict[str, Part] = {}
    for name, factor in zip(names, factors, strict=True):
        files[f"{name}.steps"] = np.diff(factor.numbers, prepend=0).astype(np.int32)
        files[f"{name}.codes"] = factor.codes
        files[f"{name}.scalars"] = factor.scalars
    return files
