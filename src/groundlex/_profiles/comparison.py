"""``compare``: what two words, sources or models share, and what sets them apart."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from groundlex._errors import InputError
from groundlex._preferences.pairs import Source
from groundlex._profiles.labels import label
from groundlex._profiles.slots import slots_of
from groundlex._profiles.word import Word
from groundlex._relations.relation import OBJ, Relation, named

SLOT = ["relation", "role"]

_SHARED = 4  # Chosen: shares within this factor of each other are too alike to set words apart.
_COUNTS = pl.col("first_count"), pl.col("second_count")
_TOTALS = _COUNTS[0].sum().over(SLOT), _COUNTS[1].sum().over(SLOT)


@dataclass(frozen=True)
class View:
    """A word in one model, by one source or both."""

    name: str
    word: Word
    source: Source = "both"

    def partners(self, relation: Relation | None, side: str) -> pl.DataFrame:
        """Return each slot's partners, with their count and logDice on this ``side``."""
        slots, blocks = list(slots_of(self.word, relation)), [np.empty((4, 0))]
        for number, slot in enumerate(slots):
            partners, places = slot.attested
            counts = slot.pairs.counts(self.source)[places]
            seen = np.flatnonzero(counts)
            dice = slot.pairs.log_dice(places[seen], self.source)
            blocks.append(
                np.array([np.full(len(seen), number), partners[seen], counts[seen], dice])
            )
        *whole, dice = np.hstack(blocks)
        which, partners, counts = np.array(whole, np.int64)
        names = [(slot.relation.name, slot.role) for slot in slots]
        rows: pl.DataFrame = pl.DataFrame(names, dict.fromkeys(SLOT, pl.String), orient="row")[
            which
        ]
        rows = rows.with_columns(
            word=self.word.model.vocabulary.lemmas(partners),
            **{f"{side}_count": counts, f"{side}_log_dice": dice.round(2)},
        )
        # An adverb may go with both the verb "open" and the adjective. The commoner stands.
        return rows.sort(f"{side}_count", maintain_order=True).unique([*SLOT, "word"], keep="last")


def compare(first: View, second: View, relation: Relation | None, top: int) -> pl.DataFrame:
    """Return, for each relation that both have, the ``top`` partners on each ``side``."""
    with_preposition = first.word.relation or second.word.relation
    relation = relation or (OBJ if with_preposition else None)
    left, right = first.partners(relation, "first"), second.partners(relation, "second")
    if with_preposition:  # What one listens to, beside what one looks at or hears.
        shown = pl.lit(with_preposition.name)
        left, right = (side.with_columns(relation=shown) for side in (left, right))
    both = left.join(right, on=[*SLOT, "word"], how="full", coalesce=True)
    both = both.with_columns(count.fill_null(0) for count in _COUNTS)
    both = both.filter(total > 0 for total in _TOTALS)
    if both.is_empty():
        raise InputError(
            f"{first.name} and {second.name} have no relation in common to compare in."
        )
    both = both.with_columns(
        size=pl.min_horizontal(_TOTALS), difference=_difference(), side=_side()
    )
    weaker_dice, is_shared = pl.min_horizontal("^.*log_dice$"), pl.col("side") == "shared"
    merit = pl.when(is_shared).then(weaker_dice).otherwise(pl.col("difference").abs())
    ranked = both.sort(-pl.col("size"), *SLOT, "side", -merit, "word")
    best = ranked.filter(pl.int_range(pl.len()).over(*SLOT, "side") < top)
    figures = ["difference", "first_count", "second_count", "first_log_dice", "second_log_dice"]
    words = "/".join(dict.fromkeys(view.word.lemma for view in (first, second)))
    labels = [label(named(name), role, words) for name, role in best.select(SLOT).iter_rows()]
    if with_preposition:
        labels = [
            " / ".join(dict.fromkeys(f"{one.word.name} …" for one in (first, second)))
        ] * best.height
    return best.select(
        *SLOT,
        "side",
        "word",
        *figures,
        first=pl.lit(first.name),
        second=pl.lit(second.name),
        label=pl.Series(labels),
        pos=pl.lit(first.word.pos),
        first_lemma=pl.lit(first.word.lemma),
        second_lemma=pl.lit(second.word.lemma),
    )


def _difference() -> pl.Expr:
    """Dunning's log-likelihood ratio, signed: positive where the first has more than its share."""
    together, everything = _COUNTS[0] + _COUNTS[1], _TOTALS[0] + _TOTALS[1]
    expected = [together * total / everything for total in _TOTALS]
    terms = [
        (count * (count / chance).log()).fill_nan(0)
        for count, chance in zip(_COUNTS, expected, strict=True)
    ]
    return (2 * (terms[0] + terms[1]) * (_COUNTS[0] - expected[0]).sign()).round(2)


def _side() -> pl.Expr:
    ratio = (_COUNTS[0] / _TOTALS[0]) / (_COUNTS[1] / _TOTALS[1])
    apart = pl.when(ratio > 1).then(pl.lit("first")).otherwise(pl.lit("second"))
    return pl.when(ratio.is_between(1 / _SHARED, _SHARED)).then(pl.lit("shared")).otherwise(apart)
