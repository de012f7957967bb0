"""``match`` and ``balance``, from a user's verbs or table to ``Stimuli``."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

import polars as pl

from groundlex._errors import InputError, within
from groundlex._jobs.progress import notice
from groundlex._preferences.other_language import language_hint
from groundlex._preferences.pair_table import PairTable
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.properties import Properties
from groundlex._relations.columns import PAIR_COLUMNS
from groundlex._relations.relation import OBL
from groundlex._render.stimuli import stimuli_text
from groundlex._stimuli import checking, methods
from groundlex._stimuli.balance import balance, drawing
from groundlex._stimuli.building import build
from groundlex._stimuli.design import MATCHED, Design, Words, split
from groundlex._stimuli.items import read_items
from groundlex._stimuli.lists import latin_square
from groundlex._stimuli.stimuli import Stimuli
from groundlex._tables.header import Choices, Column, plain
from groundlex._tables.layout import aligned, flat
from groundlex._tables.reading import TableLike, with_roles
from groundlex._tables.results import Results
from groundlex._tables.table import Table

MOST_ITEMS, MOST_PER_VERB = 5000, 100

_HEAD, _, _RELATION = PAIR_COLUMNS
_VERB = replace(_HEAD, aliases=("verb", "verben", "word"))
_CONTEXT = [
    Column("subject", ("subjekt", "agent"), required=False),
    Column("object", ("objekt",), required=False),
    Column("frame", required=False),
]


def read_verbs(
    model: Preferences,
    source: TableLike,
    choices: Choices,
    relation: str | None,
    design: Design,
    per_verb: int,
) -> PairTable:
    """Only a header can bring the columns for the rest of an event, and for pinned nouns."""
    within("--per-verb", per_verb, 1, MOST_PER_VERB)
    more = [*_CONTEXT, *(Column(one, required=False) for one in design.conditions)]
    first, rest = (
        replace(
            choices,
            columns={
                role: name
                for role, name in choices.columns.items()
                if (role in (_VERB.role, _RELATION.role)) == is_first
            },
        )
        for is_first in (True, False)
    )
    pairs = PairTable.read(model, source, [_VERB, _RELATION], first, _relation(model, relation))
    table, size = pairs.table, len(pairs.relations) * per_verb
    if size > MOST_ITEMS:
        raise InputError(
            f"A set has at most {MOST_ITEMS:,} items, since no noun comes twice. Give fewer verbs."
        )
    known = Column(_VERB.role, chosen=table.roles[_VERB.role])
    table = replace(table, roles=table.roles | with_roles(table, [known, *more], rest).roles)
    return PairTable(
        table.repeated(per_verb), pairs.relations.gather(pl.int_range(size, eager=True) // per_verb)
    )


def match(
    model: Preferences,
    about: str,
    pairs: PairTable,
    properties: Properties,
    design: Design,
    typed: Mapping[str, Words],
    frame: str | None,
) -> Stimuli:
    """``about`` says which model this is. ``typed`` is as for ``read_items``."""
    items = read_items(model, pairs.table, pairs.relations, design, typed)
    built = build(model, properties, design, items, pairs.table, frame)
    is_event = (
        design.kind != MATCHED or items.subjects.is_given.any() or items.objects.is_given.any()
    )
    names = ["score", *["event_score"] * bool(is_event), *design.properties]
    summary = balance(built.cells, design.conditions, names)
    if len(built.groups) > 1:
        means = aligned(summary.drop("^.*_sd$", "nouns"))
        notice(f"Balance between the conditions:\n{means}\n", routine=True)
    draw = drawing(built.cells, design.conditions, names)
    results = pairs.read_as(items.relations).answered(
        built.added, "plausible_score", draw=draw, summary=summary
    )
    verbs, reasons = pairs.table.words("head"), built.added["reason"]
    if 2 * len(built.groups) < len(verbs) and (
        hint := language_hint(" ".join(verbs.drop_nulls()), model.language)
    ):
        notice(hint, routine=True)
    return _as_stimuli(
        replace(results, show=lambda _: stimuli_text(verbs, reasons, built.cells, names)),
        methods=methods.of_set(
            about, design, built.added.drop_nulls("plausible"), summary, properties.sources
        ),
        make_lists=lambda: latin_square(
            _trials(built.cells, pairs.table), built.groups, len(design.conditions), design.seed
        ),
    )


def _trials(cells: pl.DataFrame, table: Table) -> pl.DataFrame:
    """Each sentence, with the user's own further columns, such as an item's name."""
    ours = cells.select(
        "item", "condition", "sentence", pl.col("verb").alias("verb_lemma"), "noun", "relation"
    )
    taken = {*ours.columns, "list", "position"}
    theirs = [
        one.alias(f"your_{one.name}" if plain(one.name) in taken else one.name)
        for one in table.other_columns()
    ]
    return flat(ours.with_columns(one.gather(cells["item"] - 1) for one in theirs))


def check_balance(
    model: Preferences,
    about: str,
    source: TableLike,
    choices: Choices,
    relation: str | None,
    properties: Properties,
    on: Words,
    conditions: Words,
) -> Stimuli:
    if not (names := properties.names(on)):
        raise InputError("No property is named.", "Name one with --on, such as frequency.")
    table = checking.read_set(source, choices, split(conditions))
    added, cells = checking.described(model, table, _relation(model, relation), properties, names)
    levels = cells["condition"].unique(maintain_order=True).to_list()
    names = [*["score"] * ("score" in cells.columns), *names]
    summary = balance(cells, levels, names)
    results = table.answered(
        added, added.columns[0], draw=drawing(cells, levels, names), summary=summary
    )
    return _as_stimuli(
        replace(results, show=lambda frame: f"{aligned(frame)}\n\n{aligned(summary)}"),
        methods=methods.of_check(about, summary, levels, properties.sources),
    )


def _relation(model: Preferences, typed: str | None) -> str | None:
    """The usual prepositions of instruments and places go by those words too."""
    words = model.language.grammar.placing_prepositions
    place = {"instrument": 0, "place": 1, "location": 1}.get((typed or "").strip().lower())
    return f"{OBL}:{words[place]}" if place is not None and words else typed


def _as_stimuli(results: Results, **more: Any) -> Stimuli:
    return Stimuli(**{one.name: getattr(results, one.name) for one in fields(results)}, **more)
