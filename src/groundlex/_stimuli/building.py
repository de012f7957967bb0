"""``match``: from items to the columns of a finished set."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from groundlex._arrays import Array, logistic
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.properties import Properties
from groundlex._preferences.scoring import DIGITS
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import named
from groundlex._stimuli.cells import Cells
from groundlex._stimuli.contexts import Contexts
from groundlex._stimuli.crossing import crossed
from groundlex._stimuli.design import CROSSED, REVERSED, Design
from groundlex._stimuli.events import event_odds
from groundlex._stimuli.fitness import Fitness
from groundlex._stimuli.frames import Frames, Parts, gap_of
from groundlex._stimuli.items import Items
from groundlex._stimuli.matching import Matcher
from groundlex._stimuli.pool import Pool
from groundlex._stimuli.reversing import reversed_roles
from groundlex._tables.layout import flat
from groundlex._tables.table import Table


@dataclass(frozen=True)
class Built:
    added: pl.DataFrame
    """A row for each item."""
    cells: pl.DataFrame
    """A row for each condition of each complete ``item``, which counts from 1."""
    groups: Array


def build(
    model: Preferences,
    properties: Properties,
    design: Design,
    items: Items,
    table: Table,
    frame: str | None,
) -> Built:
    frames = Frames(model.language, model.phrasing, table.frame.columns)
    texts = table.words("frame").fill_null(frame) if frame else table.words("frame")
    for text, relation in pl.DataFrame([texts, items.relations]).drop_nulls().unique().iter_rows():
        frames.check(text, named(relation))
    for row in texts.is_not_null().arg_true():
        items.is_plural[row] |= frames.is_plural(texts[row], named(items.relations[row]))
    fitness = Fitness(model, items, Pool(model, properties, design, items))
    choose = {CROSSED: crossed, REVERSED: reversed_roles}.get(design.kind)
    cells = choose(fitness, design) if choose else Matcher(fitness, design).cells()
    cells.places[np.setdiff1d(np.arange(len(items)), items.open)] = -1
    Contexts(fitness).complete(cells)
    long = _cells(fitness, design, cells)
    long = long.with_columns(sentence=_sentences(frames, texts, long, items, table, design))
    return Built(_by_item(model, design, items, cells, long), long, cells.groups[cells.is_complete])


def _cells(fitness: Fitness, design: Design, cells: Cells) -> pl.DataFrame:
    model, items, pool = fitness.model, fitness.items, fitness.pool
    rows, columns = np.nonzero(cells.is_complete[:, None] & (cells.places >= 0))
    places, subjects, objects = (
        one[rows, columns] for one in (cells.places, cells.subjects, cells.objects)
    )
    nouns, lemmas = pool.numbers[places], model.vocabulary.lemmas
    others = [
        cells.others.get(cell, places[:0])
        for cell in zip(rows.tolist(), columns.tolist(), strict=True)
    ]
    words = lemmas(pool.numbers[np.concatenate([places[:0], *others])])
    owners = np.arange(len(others)).repeat([len(some) for some in others])
    offered = words.to_frame("others").group_by(cell=pl.Series(owners)).agg("others")
    offered = pl.DataFrame({"cell": np.arange(len(rows))}).join(
        offered, on="cell", how="left", maintain_order="left"
    )
    found = pl.DataFrame(
        {
            "item": rows + 1,
            "condition": pl.Series(design.conditions).gather(columns),
            "verb": lemmas(items.verbs[rows]),
            "relation": items.relations.gather(rows),
            "noun": lemmas(nouns),
            "subject": lemmas(subjects),
            "object": lemmas(objects),
            "score": fitness.scores(rows, nouns)[0].round(DIGITS),
            "event_score": logistic(event_odds(model, items, rows, nouns, subjects, objects)).round(
                DIGITS
            ),
            "others": offered["others"].fill_null([]),
        }
    )
    return found.with_columns(pool.properties[places]) if design.properties else found


def _sentences(
    frames: Frames,
    texts: pl.Series,
    cells: pl.DataFrame,
    items: Items,
    table: Table,
    design: Design,
) -> pl.Series:
    """What the user gave for a subject or an object keeps its spelling and its number."""
    given = {"subject": items.subjects, "object": items.objects} if design.kind != REVERSED else {}
    typed = {role: one.words.to_list() for role, one in given.items()}
    relations, frame_of, found = [named(name) for name in items.relations], texts.to_list(), []
    own = flat(table.frame).cast(pl.String).to_dicts() if texts.count() else [{}] * len(items)
    for item, verb, noun, subject, object in cells.select(
        "item", "verb", "noun", "subject", "object"
    ).iter_rows():
        row, varied = item - 1, gap_of(relations[item - 1])
        words = {role: one[row] for role, one in typed.items() if one[row] and role != varied}
        parts = Parts(
            verb,
            relations[row],
            {"subject": subject, "object": object, **words, "noun": noun, varied: noun},
            literal=[role for role in words if given[role].is_literal[row]],
            plural=[role for role in words if given[role].is_plural[row]]
            + [varied] * bool(items.is_plural[row]),
        )
        found.append(frames.sentence(frame_of[row], parts, own[row]))
    return pl.Series(found, dtype=pl.String)


def _by_item(
    model: Preferences, design: Design, items: Items, cells: Cells, long: pl.DataFrame
) -> pl.DataFrame:
    size, is_complete = len(design.conditions), cells.is_complete
    first = pl.Series((np.cumsum(is_complete) - 1) * size).set(pl.Series(~is_complete), None)

    def wide(name: str) -> list[pl.Series]:
        suffix = "" if name == "noun" else f"_{name}"
        return [
            long[name].gather(first + place).alias(one + suffix)
            for place, one in enumerate(design.conditions)
        ]

    kinds = [(items.pins != UNKNOWN).any(axis=1), cells.is_listed.all(axis=1)]
    evidence = pl.Series("evidence", np.select(kinds, ["pinned", "listed"], "inferred"), pl.String)
    names = ["noun", "score", *design.properties, "sentence", "event_score"]
    return pl.DataFrame(
        [
            model.vocabulary.lemmas(items.verbs).alias("lemma"),
            *(
                column
                for name in [*names, *["others"] * bool(cells.others)]
                for column in wide(name)
            ),
            *(long[role].gather(first).alias(f"{role}_lemma") for role in ("subject", "object")),
            evidence.set(pl.Series(~is_complete), "unknown"),
            pl.Series("reason", items.reasons, pl.String),
        ]
    )
