"""The two objectives of list sense disambiguation."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import polars as pl

from groundlex._arrays import Array, Distinct, Ragged
from groundlex._lexicon.physical import synset_physical
from groundlex._lexicon.wordnet import VERB, lexicon
from groundlex._tags.pictured import Standing, pictured
from groundlex._tags.similarity import PairValues, Scenes
from groundlex._tags.tables import SOURCES, SenseTables
from groundlex._weights import fitted

CHOSEN = {
    # Every list in CommonGen has a verb, and few sets of photo tags do. Left to the fit, these
    # would read "dog park beach" as parking.
    "not_noun": -1.0,
    "no_verb": -2.2,
    "scene_for_noun": 0.03,
    # The tuning sets have too few rare words that are names as well.
    "named": -2.0,
}
# These are chosen too, since the fits have neither pairs of senses nor inflected forms.
_MENTION = 1.0  # For a sense whose definition names another tag.
_FINITE = 0.02  # A tag such as "rose" or "shot" is seldom a verb's past tense; "eating" may be one.
_RARE = 0.5  # Occurrences per million that are added before a logarithm is taken.
_TELLING = (Standing.NAMED, Standing.POSSIBLE, Standing.USUAL, Standing.FIRST)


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

    def scenes(self, forms: pl.Series, readings: pl.DataFrame, synsets: Array) -> Scenes:
        nothing = np.zeros((0, 0), np.float32)
        return Scenes(nothing, nothing, np.zeros(0, np.int64), 0.0)


@dataclass(frozen=True)
class Context:
    """The log probability of each sense given its tag and its scene, plus affinities from text."""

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
        among = sum(self.weights[name] * values for name, values in sense_features(senses).items())
        # Measured from an entry's best sense, so that having many senses does not count against it.
        best = np.full(readings.height, -np.inf)
        np.maximum.at(best, which, among)
        return np.asarray((entry - best)[which] + among)

    def scenes(self, forms: pl.Series, readings: pl.DataFrame, synsets: Array) -> Scenes:
        """A tag that has no vector takes its lemma's, or that of its last word."""
        words, distinct = lexicon(), Distinct.of(synsets)
        counts = pl.Series(words.entry_count).gather(readings["entry"])
        usual = readings.sort(-counts, "entry").unique("place", keep="first")
        lemmas = forms.clone().scatter(
            usual["place"], words.entries["lemma"].gather(usual["entry"])
        )
        tags = pictured().of_tags(forms, lemmas, lemmas.str.extract(r"(\S+)$"))
        senses = np.float32(self.weights["scene"]) * pictured().of_synsets(distinct.values)
        rows = np.where(senses.any(axis=1)[distinct.which], distinct.which, -1)
        return Scenes(tags, senses, rows, self.weights["scene_for_noun"])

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


def sense_features(senses: Array) -> dict[str, Array]:
    """Return what speaks for each sense among those of its entry, whatever the other tags are."""
    words, standing = lexicon(), pictured().standing[senses]
    is_judged = standing >= Standing.UNLIKELY
    return {
        "share": np.log(words.sense_share[senses]) * is_judged,
        "share_unjudged": np.log(words.sense_share[senses]) * ~is_judged,
        "physical": synset_physical()[words.senses.values[senses]] * ~is_judged,
    } | {one.name.lower(): standing == one for one in _TELLING}
