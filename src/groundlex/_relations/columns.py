"""Relations as users type them, in an option or in a column of a table."""

import re
from dataclasses import replace

import polars as pl

from groundlex._errors import ChoiceError, InputError, listed
from groundlex._relations.relation import COOCCURRENCE, OBJ, PLAIN, PREPOSITIONAL, Relation, named
from groundlex._tables.header import Column
from groundlex._tables.table import Table

_SYNONYMS = {
    **dict.fromkeys(("subject", "agent", "nsubj", "ncsubj"), "subj"),
    **dict.fromkeys(("object", "direct object", "patient", "dobj"), "obj"),
    **dict.fromkeys(("nsubj:pass", "nsubjpass"), "obj"),
    "indirect object": "iobj",
}
# These may as well name the conditions of an experiment.
_ORDINARY = (
    "subject",
    "object",
    "direct object",
    "indirect object",
    "compound",
    "agent",
    "patient",
)
_LIKE_RELATIONS = """theme instrument subjekt objekt sbj s o do io sv vo svo pobj nmod
    obl nn verb-object subject-verb adjective-noun noun-noun""".split()
_PATTERN = "|".join(
    [
        *(relation.name for relation in PLAIN),
        *_SYNONYMS,
        *(rf"{relation} ?: ?\w[\w' -]*" for relation in PREPOSITIONAL),
    ]
)
_OFFERED = [
    *(relation.name for relation in PLAIN if relation != COOCCURRENCE),
    *(f"{relation}:PREPOSITION" for relation in PREPOSITIONAL),
]
_UNKNOWN = f'relation "{{}}" is unknown. Use {listed(_OFFERED)}.'

PAIR_COLUMNS = (
    Column("head", ("verb", "verben")),
    Column("dependent", ("noun", "argument", "object", "nomen", "substantiv", "objekt")),
    Column("relation", ("rel", "deprel"), required=False, pattern=_PATTERN),
)


def typed_relation(typed: str) -> Relation:
    if (name := _name(typed)) is None:
        raise InputError("The " + _UNKNOWN.format(typed))
    return named(name)


def with_relation_column(table: Table, default: str | None) -> Table:
    """Find a column of relations under any name, unless the user has said which one applies."""
    if "relation" in table.roles or default is not None:
        return table
    found = {
        column.name: values
        for column in table.other_columns()
        if column.dtype in (pl.String, pl.Categorical, pl.Enum)
        and (values := _if_relations(column.cast(pl.String)))
    }
    if not found:
        return table
    name, values = next(iter(found.items()))
    if len(found) == 1 and all(map(_name, values)) and not values <= set(_ORDINARY):
        return replace(table, roles=table.roles | {"relation": name})
    raise ChoiceError(
        f'{table.name}: the column "{name}" ({", ".join(sorted(values)[:3])}) may hold relations.',
        f'If it does, name it relation or give --relation-column "{name}", with labels such as '
        f'subj and obj. If not, give --ignore-column "{name}".',
    )


def _if_relations(column: pl.Series) -> set[str]:
    """Return a column's distinct values, if most of them look like relations."""
    values = set(column.head(1000).drop_nulls().str.strip_chars().str.to_lowercase()) - {""}
    alike = [value for value in values if _name(value) or value in _LIKE_RELATIONS]
    return values if 2 * len(alike) > len(values) else set()


def relation_column(table: Table, default: str | None) -> pl.Series:
    """Return the name of each row's relation. An empty cell takes the default, or else ``obj``."""
    typed = table.words("relation").fill_null((typed_relation(default) if default else OBJ).name)
    names = typed.replace_strict(
        {name: _name(name) for name in typed.unique()}, return_dtype=pl.String
    )
    column = table.roles.get("relation")
    way_round = (
        f'If the column is about something else, rename it or give --ignore-column "{column}".'
    )
    table.refuse(names.is_null(), typed, _UNKNOWN, way_round)
    return names


def _name(typed: str) -> str | None:
    name = typed.strip().lower()
    return _SYNONYMS.get(name, re.sub(" ?: ?", ":", name)) if re.fullmatch(_PATTERN, name) else None
