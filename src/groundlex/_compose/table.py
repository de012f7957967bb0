"""``compose`` on a user's table."""

from dataclasses import replace

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._compose.blend import TARGETS
from groundlex._compose.items import LEMMA_OF, ROLES
from groundlex._compose.scorer import Scored, Scorer, Signals, is_seen
from groundlex._compose.splitting import split
from groundlex._errors import InputError
from groundlex._jobs.progress import notice
from groundlex._preferences.properties import Properties
from groundlex._preferences.scoring import DIGITS
from groundlex._tables import figures, layout
from groundlex._tables.header import Column
from groundlex._tables.results import Results
from groundlex._tables.table import Table
lazy from groundlex._compose.examples import Corpus, Learner

COLUMNS = (
    Column(
        "expression",
        (
            "compound",
            "word",
            "stim",
            "mwe",
            "pv",
            "particle_verb",
            "kompositum",
            "komposita",
            "wort",
        ),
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


def compose(
    scorer: Scorer,
    table: Table,
    properties: Properties,
    corpus: Corpus | None,
    *,
    built_in: bool,
    is_typed: bool,
) -> Results:
    items = items_of(scorer, table)
    learner = corpus and _learned(scorer, items, corpus)
    scored = scorer.score(items, learner.learned if learner else None)
    added = items.select(*ROLES).with_columns(_score_columns(scored))
    if learner:
        added = added.with_columns(examples=learner.counts)
    added = added.with_columns(reason=_reason(scorer, items, is_typed=is_typed))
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
    return replace(table.answered(added.drop(supplied), "score", draw=draw), show=_with_intervals)


def _with_intervals(frame: pl.DataFrame) -> str:
    """For people, each interval stands beside its score."""
    for name in frame.columns:
        ends = [f"{name}_low", f"{name}_high"]
        if name.endswith(TARGETS) and all(frame.schema.get(end) == pl.Float64 for end in ends):
            score, low, high = (layout.as_text(frame[one], 2) for one in (name, *ends))
            if frame[ends[0]].count():
                shown = (score + " (" + low + "–" + high + ")").set(frame[name].is_null(), "")
                frame = frame.with_columns(shown.alias(name))
            frame = frame.drop(ends)
    return layout.aligned(frame)


def _learned(scorer: Scorer, items: pl.DataFrame, corpus: Corpus) -> Learner:
    if scorer.method != "blend":
        raise InputError(
            f"--text is for the method blend. For {scorer.method}, make vectors with groundlex "
            "embed text, and give them to --text-vectors."
        )
    learner = Learner(scorer.language, items).read(corpus)
    lacking = items.filter(learner.counts == 0).drop_nulls("head")["expression"]
    _list(lacking, "Not in the text", "examples")
    return learner


def _score_columns(scored: Scored) -> list[pl.Series]:
    scores, signals, intervals = scored
    seen = pl.Series(is_seen(signals)).replace_strict({True: "seen", False: "inferred"})
    unknown = np.isnan(scores).all(axis=0)
    columns = [
        *map(_rounded, TARGETS, scores, strict=True),
        seen.scatter(np.flatnonzero(unknown), "unknown").alias("evidence"),
    ]
    for name, *ends in zip(TARGETS, *intervals, strict=True):
        columns += map(_rounded, (f"{name}_low", f"{name}_high"), ends, strict=True)
    return [*columns, _signals_used(signals).alias("signals")]


def _rounded(name: str, values: Array) -> pl.Series:
    return pl.Series(name, values.round(DIGITS), pl.Float64, nan_to_null=True)


def _signals_used(signals: Signals) -> pl.Series:
    """Name the signals of each row. Its bit pattern picks one of the few possible lists."""
    used = np.isfinite(list(signals.values())).any(axis=1)
    patterns = (1 << np.arange(len(signals))) @ used
    subsets = [
        [name for bit, name in enumerate(signals) if pattern >> bit & 1]
        for pattern in range(1 << len(signals))
    ]
    return pl.Series(subsets, dtype=pl.List(pl.String)).gather(patterns)


def _reason(scorer: Scorer, items: pl.DataFrame, *, is_typed: bool) -> pl.Expr:
    if scorer.method == "blend" and scorer.splitter.words.height:
        lacking, all_lacking = "is not a known word", "its parts are not known words"
    else:
        what = "pictures that pass the filters" if scorer.method == "visual" else "text vector"
        lacking, all_lacking = f"has no {what}", f"it has no {what}, or its parts have none"
    simple, unparted = (
        "it is not a compound",
        "its parts were not found; check the spelling and the language",
    )
    if not is_typed:
        simple += f"; to rate it as one, give its parts {_COLUMNS}"
        unparted += f", or give them {_COLUMNS}"
    no_modifier, no_head = pl.col("modifier_score").is_null(), pl.col("head_score").is_null()
    return (
        pl.when(items["expression"].is_null())
        .then(pl.lit("the expression is missing"))
        .when(items["simple"])
        .then(pl.lit(simple))
        .when(pl.col("head").is_null() & pl.col("modifier").is_null())
        .then(pl.lit(unparted))
        .when(no_modifier & no_head)
        .then(pl.lit(all_lacking))
        .when(pl.col("modifier").is_null())
        .then(pl.lit("it has no modifier, and is rated on its head alone"))
        .when(no_modifier)
        .then(pl.lit(f"the modifier {lacking}"))
        .when(no_head)
        .then(pl.lit(f"the head {lacking}"))
    )


def _list_unpictured(rows: Array, items: pl.DataFrame) -> None:
    words = pl.concat([items[name] for name in ("expression", *ROLES)]).filter(rows.ravel() < 0)
    _list(words, "Words with no pictures", "signals")


def _list(words: pl.Series, fault: str, column: str) -> None:
    if lacking := words.drop_nulls().unique(maintain_order=True).to_list():
        unlisted = len(lacking) - _LISTED
        more = f" and {unlisted:,} more (see the column {column})" if unlisted > 0 else ""
        notice(f"{fault}: {', '.join(lacking[:_LISTED])}{more}.")
