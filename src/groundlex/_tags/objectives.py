"""The two objectives of list sense disambiguation."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import polars as pl

from groundlex._lexicon.ragged import Array, Ragged
from groundlex._lexicon.wordnet import NOUN, VERB, lexicon
from groundlex._tags.similarity import PairValues
from groundlex._tags.tables import SOURCES, SenseTables

# Fitted by benchmarks/tune_senses.py, on CommonGen's word lists.
WEIGHTS = {
    "lemma_text": 0.3,
    "lemma_captions": 0.5,
    "form_text": 0.1,
    "form_captions": 0.1,
    "tagged": 0.1,
    "verb": 0.0,
    "pair_text": 1.0,
    "pair_captions": 1.0,
    "noun_noun": 0.0,
    "verb_verb": -2.0,
}
_SIMILARITY = 4.0  # Chosen on SemCor lists: more lets a context overrule a word's usual sense.
_RARE = 0.5  # Occurrences per million that are added before a logarithm is taken.


class Paper:
    """Shutova, Tandon and de Melo (2015), section 4: 1 / (1 + rank), plus all similarities."""

    pair_values = PairValues(
        1.0, Ragged(np.zeros(1, np.int64), np.zeros(0, np.int32)), np.zeros(0), np.zeros((4, 4)), False
    )

    def own_values(self, readings: pl.DataFrame, which: Array, senses: Array) -> Array:
        return np.asarray(1 / (1 + lexicon().sense_rank[senses]))


@dataclass(frozen=True)
class Context:
    """The log probability of each sense given its tag's form, plus affinities from text."""

    tables: SenseTables
    weights: dict[str, float] = field(default_factory=lambda: WEIGHTS)

    @cached_property
    def pair_values(self) -> PairValues:
        pairs, weights = self.tables.affinities(), self.weights
        sizes = np.bincount(pairs["one"].to_numpy(), minlength=lexicon().entries.height)
        affinity = np.sum([weights[f"pair_{name}"] * pairs[name].to_numpy() for name in SOURCES], 0)
        by_pos = np.zeros((4, 4))
        by_pos[NOUN, NOUN], by_pos[VERB, VERB] = weights["noun_noun"], weights["verb_verb"]
        partners = Ragged.sized(sizes, pairs["two"].to_numpy().astype(np.int32))
        return PairValues(_SIMILARITY, partners, affinity.astype(np.float64), by_pos, True)

    def own_values(self, readings: pl.DataFrame, which: Array, senses: Array) -> Array:
        features = self.features(readings)
        entry = sum(self.weights[name] * features[name].to_numpy() for name in features.columns)
        return np.asarray(entry)[which] + np.log(lexicon().sense_share[senses])  # type: ignore[no-any-return]

    def features(self, readings: pl.DataFrame) -> pl.DataFrame:
        """Return the evidence for each reading.

        A bare tag may stand for any form of its lemma. An inflected one says more: *building* is
        a verb only as often as that very form is.
        """
        rows = readings.join(self.tables.forms, on=["entry", "form"], how="left", maintain_order="left")
        rows = rows.join(self._lemmas, on="entry", how="left", suffix="_lemma", maintain_order="left")
        entries = lexicon().entries[readings["entry"]]
        columns = {}
        for name in SOURCES:
            lemma = pl.when("inflected").then(name).otherwise(f"{name}_lemma")
            columns[f"lemma_{name}"] = (lemma.fill_null(0) + _RARE).log()
            columns[f"form_{name}"] = (pl.col(name).fill_null(0) + _RARE).log()
        return rows.select(
            **columns, tagged=entries["count"].log1p(), verb=(entries["pos"] == "v").cast(pl.Float64)
        )

    @cached_property
    def _lemmas(self) -> pl.DataFrame:
        return self.tables.forms.group_by("entry").agg(pl.col(*SOURCES).sum())
