"""Sense tables: what text and captions say about the lexicon's entries."""

from dataclasses import dataclass
from functools import cache

import polars as pl

from groundlex._lexicon.wordnet import lexicon
from groundlex._outputs import PathLike
from groundlex._relations.relation import named, pos_by_row
from groundlex._store import BUNDLE, Kind, open_folder, save_folder

SOURCES = ("text", "captions")
_KIND = Kind("senses")
_LEVELS = 4  # Steps of affinity that are stored for each natural unit.
_MIN_TEXT_COUNT = 4  # A pair from captions is kept however rare it is.


@dataclass(frozen=True)
class SenseTables:
    """``forms`` has the rate per million of each entry in each form, by source.

    ``pairs`` has, by source, how much more often than by chance two entries are related.
    """

    forms: pl.DataFrame
    pairs: pl.DataFrame

    @classmethod
    def learn(cls, words: pl.DataFrame, pairs: pl.DataFrame) -> SenseTables:
        """Make the tables from the ``words`` and ``pairs`` of English counts."""
        return cls(_form_rates(words), _affinity_levels(pairs))

    @classmethod
    def load(cls, path: PathLike) -> SenseTables:
        folder = open_folder(path, _KIND)
        pairs = folder.frame("pairs")
        return cls(folder.frame("forms"), pairs.with_columns(pl.col("two").cum_sum().over("one")))

    def save(self, path: PathLike, *, force: bool = False) -> None:
        steps = pl.col("two") - pl.col("two").shift(fill_value=0).over("one")  # These compress.
        parts = {"forms": self.forms, "pairs": self.pairs.with_columns(steps)}
        save_folder(path, _KIND, {}, parts, force=force, compression_level=19)

    def affinities(self) -> pl.DataFrame:
        """Return the pairs in both orders, sorted, with their values in natural units."""
        # Each pair has its lower entry first, so one stable sort puts both columns in order.
        both = pl.concat([self.pairs.with_columns(one="two", two="one"), self.pairs])
        return both.sort("one", maintain_order=True).with_columns(
            pl.col(*SOURCES).cast(pl.Float32) / _LEVELS
        )


@cache
def bundled_tables() -> SenseTables:
    return SenseTables.load(BUNDLE / "senses")


def _form_rates(words: pl.DataFrame) -> pl.DataFrame:
    words = words.filter(pl.col("source").is_in(SOURCES))
    words = words.with_columns(pl.col("pos").replace("name", "n"))
    words = _with_entry(words, "lemma", "pos", "entry")
    per_million = 1e6 * pl.col("count") / pl.col("count").sum().over("source")
    forms = _by_source(words.with_columns(value=per_million), ["entry", "form"])
    return forms.with_columns(pl.col(*SOURCES).round_sig_figs(2).cast(pl.Float32))


def _affinity_levels(pairs: pl.DataFrame) -> pl.DataFrame:
    modelled = [name for name in pairs["relation"].unique() if named(name).modelled]
    pairs = pairs.filter(pl.col("source").is_in(SOURCES), pl.col("relation").is_in(modelled))
    pairs = pairs.with_columns(
        head_pos=pos_by_row(pairs["relation"], "head"),
        dependent_pos=pos_by_row(pairs["relation"], "dependent"),
    )
    pairs = _with_entry(pairs, "head", "head_pos", "one")
    pairs = _with_entry(pairs, "dependent", "dependent_pos", "two")
    kind, count = ["source", "head_pos", "dependent_pos"], pl.col("count")
    pairs = pairs.group_by(*kind, "one", "two").agg(count.sum().cast(pl.Float64))

    head_total, dependent_total = count.sum().over(*kind, "one"), count.sum().over(*kind, "two")
    chance = head_total * dependent_total / count.sum().over(kind)
    pairs = pairs.with_columns(value=_LEVELS * (count / (chance + 1)).log1p())
    min_count = pl.when(pl.col("source") == "text").then(_MIN_TEXT_COUNT).otherwise(1)
    pairs = pairs.filter(count >= min_count)

    unordered = pairs.with_columns(
        one=pl.min_horizontal("one", "two"), two=pl.max_horizontal("one", "two")
    )
    levels = pl.col(*SOURCES).round().clip(0, 255).cast(pl.UInt8)
    return _by_source(unordered, ["one", "two"]).with_columns(levels)


def _with_entry(frame: pl.DataFrame, lemma: str, pos: str, name: str) -> pl.DataFrame:
    entries = lexicon().entries.with_row_index(name).select(name, **{lemma: "lemma", pos: "pos"})
    verb = pl.col(lemma).str.extract(r"^(\S+)")  # "Cut off" is also evidence that cut is a verb.
    # A noun of several words has been counted as its head too.
    frame = frame.filter((pl.col(pos) != "n") | ~pl.col(lemma).str.contains(" ", literal=True))
    return frame.with_columns(verb).join(entries, on=[lemma, pos])


def _by_source(frame: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    sums = {name: pl.col("value").filter(pl.col("source") == name).sum() for name in SOURCES}
    return frame.group_by(key).agg(**sums).sort(key)
