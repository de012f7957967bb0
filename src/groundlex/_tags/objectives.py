"""The two objectives of list sense disambiguation."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import polars as pl

from groundlex._arrays import Array, Ragged
from groundlex._lexicon.wordnet import VERB, lexicon
from groundlex._tags.similarity import PairValues
from groundlex._tags.tables import SOURCES, SenseTables
from groundlex._weights import fitted

# Every list in the tuning set has a verb, and few sets of photo tags do. Left to the fit, these two
# gain about .01 there, and read "dog park beach" as parking.
CHOSEN = {"not_noun": -1.0, "no_verb": -2.0}
# These are chosen too, since the tuning set has neither senses nor inflected forms.
_MENTION = 2.0  # Enough to lift a sense over one that is seven times as common.
_FINITE = 0.02  # A tag such as "rose" or "shot" is seldom a verb's past tense; "eating" may be one.
_RARE = 0.5  # Occurrences per million that are added before a logarithm is taken.


class Paper:
    """Shutova, Tandon and de Melo (2015), section 4: 1 / (1 + rank), plus all similarities."""

    pair_values = PairValues(
        Ragged(np.zeros(1, np.int64), np.zeros(0, np.int32)),
        np.zeros(0),
        np.zeros((4, 4)),
        False,
        0.0,
    )

    def own_values(self, readings: pl.DataFrame, which: Array, senses: Array) -> Array:
        return np.asarray(1 / (1 + lexicon().sense_rank[senses]))


@dataclass(frozen=True)
class Context:
    """The log probability of each sense given its tag's form, plus affinities from text."""

    tables: SenseTables
    weights: dict[str, float] = field(default_factory=lambda: fitted("senses") | CHOSEN)

    @cached_property
    def pair_values(self) -> PairValues:
        pairs, weights = self.tables.affinities(), self.weights
        sizes = np.bincount(pairs["one"].to_numpy(), minlength=lexicon().entries.height)
        affinity = np.sum([weights[f"pair_{name}"] * pairs[name].to_numpy() for name in SOURCES], 0)
        by_pos = np.full((4, 4), weights["no_verb"])
        by_pos[VERB, :] = by_pos[:, VERB] = 0
        by_pos[VERB, VERB] = weights["two_verbs"]
        partners = Ragged.sized(sizes, pairs["two"].to_numpy().astype(np.int32))
        return PairValues(partners, affinity.astype(np.float64), by_pos, True, _MENTION)

    def own_values(self, readings: pl.DataFrame, which: Array, senses: Array) -> Array:
        features = self.features(readings)
        entry = sum(self.weights[name] * features[name].to_numpy() for name in features.columns)
        words = lexicon()
        # Measured from an entry's first sense, so that having many senses does not count against
        # it.
        first = words.senses.starts[words.sense_entry[senses]]
        share = words.sense_share[senses] / words.sense_share[first]
        return np.asarray(np.asarray(entry)[which] + np.log(share))

    def features(self, readings: pl.DataFrame) -> pl.DataFrame:
        """Return the evidence for each reading.

        A bare tag may stand for any form of its lemma. An inflected one says more: *building* is
        a verb only as often as that very form is.
        """
        rows = readings.join(
            self.tables.forms, on=["entry", "form"], how="left", maintain_order="left"
        )
        rows = rows.join(
            self._lemmas, on="entry", how="left", suffix="_lemma", maintain_order="left"
        )
        rates = {
            name: pl.when("inflected").then(name).otherwise(f"{name}_lemma") for name in SOURCES
        }
        pos = pl.lit(lexicon().entries["pos"].gather(readings["entry"]))
        finite = (pos == "v") & pl.col("inflected") & ~pl.col("form").str.ends_with("ing")
        scale = pl.when(finite).then(_FINITE).otherwise(1)
        return rows.select(
            **{name: (scale * (rate.fill_null(0) + _RARE)).log() for name, rate in rates.items()},
            not_noun=(pos != "n").cast(pl.Float64),
        )

    @cached_property
    def _lemmas(self) -> pl.DataFrame:
        return self.tables.forms.group_by("entry").agg(pl.col(*SOURCES).sum())
