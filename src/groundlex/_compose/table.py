"""``compose`` on a user's table."""

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._compose.blend import TARGETS
from groundlex._compose.items import LEMMA_OF, ROLES
from groundlex._compose.scorer import Scorer, Signals
from groundlex._compose.splitting import split
from groundlex._jobs.progress import notice
from groundlex._preferences.properties import Properties
from groundlex._preferences.scoring import DIGITS
from groundlex._tables import figures
from groundlex._tables.header import Column
from groundlex._tables.results import Results
from groundlex._tables.table import Table

COLUMNS = (
    Column(
        "expression",
        ("compound", "word", "stim", "mwe", "pv", "particle_verb", "kompositum", "komposita"),
    ),
    Column(
        "modifier",
        ("particle", "c1", "modifikator", "erstglied"),
        required=False,
        part_of="expression",
    ),
    Column("head", ("base_verb", "c2", "kopf", "zweitglied"), required=False, part_of="expression"),
)
_LISTED = 30
_COLUMNS = "in the columns modifier and head"


def items_of(scorer: Scorer, table: Table) -> pl.DataFrame:
    modifiers, heads = table.words("modifier"), table.words("head")
    return split(scorer.language, table.words("expression"), modifiers, heads)


def compose(scorer: Scorer, table: Table, properties: Properties, *, built_in: bool) -> Results:
    items = items_of(scorer, table)
    scores, signals = scorer.score(items)
    score_columns = [
        pl.Series(name, values.round(DIGITS), pl.Float64, nan_to_null=True)
        for name, values in zip(TARGETS, scores, strict=True)
    ]
    added = items.select(*ROLES).with_columns(*score_columns, signals=_signals_used(signals))
    added = added.with_columns(reason=_reason(scorer, items))
    if built_in or properties.norms:
        for role, lemma in LEMMA_OF.items():
            words = items[role].fill_null(items[lemma])
            added = added.with_columns(properties.columns(role, words, None, built_in=built_in))
    # A part that the user supplied in every row is not repeated.
    supplied = [
        role
        for role in ROLES
        if role in table.roles and table.words(role).count() == items[role].count()
    ]
    if scorer.picture_space and scorer.method != "text":
        _list_unpictured(scorer.picture_space.rows(items), items)
    draw = figures.scores([table.roles["expression"]], "score")
    return table.answered(added.drop(supplied), "score", draw=draw)


def _signals_used(signals: Signals) -> pl.Series:
    """Name the signals of each row. Its bit pattern picks one of the few possible lists."""
    used = np.isfinite(list(signals.values())).any(axis=1)
    patterns = (1 << np.arange(len(signals))) @ used
    subsets = [
        [name for bit, name in enumerate(signals) if pattern >> bit & 1]
        for pattern in range(1 << len(signals))
    ]
    return pl.Series(subsets, dtype=pl.List(pl.String)).gather(patterns)


def _reason(scorer: Scorer, items: pl.DataFrame) -> pl.Expr:
    if scorer.method == "blend":
        hint = "" if scorer.encoder else "; try --encoder"
        lacking = f"it is in neither the vectors nor the lexicon{hint}"
    elif scorer.method == "visual":
        lacking = "it has no pictures, or they did not pass the filter"
    else:
        lacking = "it has no text vector"
    no_modifier, no_head = pl.col("modifier_score").is_null(), pl.col("head_score").is_null()
    return (
        pl.when(items["expression"].is_null())
        .then(pl.lit("the expression is missing"))
        .when(items["simple"])
        .then(pl.lit(f"it is not a compound; to rate it as one, give its parts {_COLUMNS}"))
        .when(pl.col("head").is_null() & pl.col("modifier").is_null())
        .then(pl.lit(f"its parts were not found; give them {_COLUMNS}"))
        .when(no_modifier & no_head)
        .then(pl.lit(f"the expression or its parts: {lacking}"))
        .when(pl.col("modifier").is_null())
        .then(pl.lit("it has no modifier, and is rated on its head alone"))
        .when(no_modifier)
        .then(pl.lit(f"the modifier: {lacking}"))
        .when(no_head)
        .then(pl.lit(f"the head: {lacking}"))
    )


def _list_unpictured(rows: Array, items: pl.DataFrame) -> None:
    words = pl.concat([items[name] for name in ("expression", *ROLES)]).filter(rows.ravel() < 0)
    if lacking := words.drop_nulls().unique(maintain_order=True).to_list():
        unlisted = len(lacking) - _LISTED
        more = f" and {unlisted:,} more (see the column signals)" if unlisted > 0 else ""
        notice(f"{len(lacking):,} words have no pictures: {', '.join(lacking[:_LISTED])}{more}.")
