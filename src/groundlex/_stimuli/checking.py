"""``balance``: the nouns of a set that the user made, with their scores and properties."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from groundlex._errors import ChoiceError, InputError
from groundlex._jobs.progress import notice
from groundlex._preferences import scoring
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.properties import Properties
from groundlex._relations.columns import PAIR_COLUMNS, relation_column, with_relation_column
from groundlex._relations.relation import named
from groundlex._stimuli.design import CONDITIONS, PLAUSIBLE
from groundlex._tables.header import Choices, Column, MissingColumnError
from groundlex._tables.reading import TableLike, read_table, with_roles
from groundlex._tables.table import Table

_HEAD, _NOUN, _RELATION = PAIR_COLUMNS
_VERB = replace(_HEAD, aliases=(*_HEAD.aliases, "verb_lemma"), required=False)
_WORD = replace(_NOUN, aliases=(*_NOUN.aliases, "target", "word", "wort"))
_CONDITION = Column("condition", ("bedingung", "cond"))
_LAYOUT = "A set needs the columns condition and noun."
_OTHER_LAYOUT = "Or name each condition's column with --conditions."
_MOST_CONDITIONS = 12


def read_set(source: TableLike, choices: Choices, conditions: Sequence[str]) -> Table:
    """A set has a row for each noun with its condition, or else a column for each condition."""
    names = conditions or (_CONDITION.role, *_CONDITION.aliases, PLAUSIBLE)
    first = Column(
        names[0], () if conditions else tuple(names[1:]), chosen=choices.columns.get("condition")
    )
    try:
        table = read_table(source, [first], replace(choices, columns={}))
    except MissingColumnError as error:
        raise ChoiceError(f"{error.cause} {_LAYOUT}", _OTHER_LAYOUT) from error
    if table.headerless:
        raise InputError(f"{table.name} has no header. {_LAYOUT}", _OTHER_LAYOUT)
    nouns = [Column(name) for name in conditions] or [_WORD, _CONDITION]
    if not conditions and table.roles[first.role].strip().lower() == PLAUSIBLE:
        nouns = [Column(name, required=False) for name in CONDITIONS]
    return with_roles(table, [_VERB, _RELATION, *nouns], choices)


def described(
    model: Preferences,
    table: Table,
    relation: str | None,
    properties: Properties,
    names: Sequence[str],
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the columns to add, and a row for each noun with its ``condition``."""
    is_long, has_verbs = _CONDITION.role in table.roles, _VERB.role in table.roles
    roles = (
        [_WORD.role]
        if is_long
        else [role for role in table.roles if role not in (_VERB.role, _RELATION.role)]
    )
    relations = relation_column(with_relation_column(table, relation), relation)
    added, parts = [], []
    for role in roles:
        nouns, found = model.phrasing.without_determiner(table.words(role)), pl.DataFrame()
        numbers = model.reader.many(nouns, "n").likeliest
        if has_verbs:
            is_modifier = pl.Series(
                [named(name).is_modifier for name in relations], dtype=pl.Boolean
            )
            words = table.words(_VERB.role)
            scored, _ = scoring.score_rows(
                model,
                nouns.zip_with(is_modifier, words),
                words.zip_with(is_modifier, nouns),
                relations,
            )
            found = scored.select("score", "reason", "note")
        found = pl.DataFrame(
            [*found, *(properties.of(nouns, numbers, name).alias(name) for name in names)]
        )
        if texts := [name for name in names if not found[name].dtype.is_numeric()]:
            raise InputError(f"{texts[0]} does not hold numbers, so it has no mean.")
        name = table.roles[role]
        labels = (
            table.words(_CONDITION.role) if is_long else pl.repeat(name, len(nouns), eager=True)
        )
        parts.append(
            found.with_columns(condition=labels).filter(nouns.is_not_null(), labels.is_not_null())
        )
        added += [one if is_long else one.alias(f"{name}_{one.name}") for one in found]
    cells = pl.concat(parts)
    # Plausible and plausible are one condition, under the first spelling.
    cells = cells.with_columns(
        pl.col("condition").first().over(pl.col("condition").str.to_lowercase())
    )
    if not 2 <= (count := cells["condition"].n_unique()) <= _MOST_CONDITIONS:
        raise InputError(
            f"A set has from 2 to {_MOST_CONDITIONS} conditions, and {table.name} has {count:,}."
        )
    for column in cells.drop("condition", "reason", "note", strict=False):
        if column.has_nulls():
            notice(
                f"{column.null_count():,} of the {cells.height:,} nouns have no {column.name}, "
                "and are left out of its mean."
            )
    return pl.DataFrame(added), cells
