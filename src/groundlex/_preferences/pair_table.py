"""A user's table of pairs, with each row's relation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from groundlex._errors import ChoiceError, InputError, listed
from groundlex._preferences import scoring
from groundlex._preferences.preferences import Preferences
from groundlex._relations.columns import relation_column, with_relation_column
from groundlex._tables.header import Choices, Column, plain
from groundlex._tables.reading import TableLike, read_table, with_roles
from groundlex._tables.results import Draw, Results
from groundlex._tables.table import Table

_SAMPLE = 1000
_SUBJECT = ("subject", "subjekt")


@dataclass(frozen=True)
class PairTable:
    table: Table
    relations: pl.Series
    is_reread: bool = False
    """Whether a preposition among the words changed some row's relation."""

    @classmethod
    def read(
        cls,
        model: Preferences,
        source: TableLike | Table,
        columns: Sequence[Column],
        choices: Choices,
        relation: str | None,
    ) -> PairTable:
        """``relation`` is what the user gave for the rows that have none."""
        head, *others = columns
        columns = [replace(head, aliases=(*head.aliases, "adjective")), *others]
        if isinstance(source, Table):
            table = with_roles(source, columns, choices)
        else:
            table = read_table(source, columns, choices)
        table = with_relation_column(table, relation)
        if "dependent" not in table.roles or choices.columns.keys() & {"head", "dependent"}:
            return cls(table, relation_column(table, relation))
        if plain(table.roles["head"]).startswith("adjective"):  # The noun is its head.
            swapped = {"head": table.roles["dependent"], "dependent": table.roles["head"]}
            table, relation = replace(table, roles=table.roles | swapped), relation or "amod"
        pairs = cls(table, relation_column(table, relation))
        if table.headerless:
            pairs._refuse_doubts(model)
        return pairs._with_subjects()

    def _with_subjects(self) -> PairTable:
        """Where a table has both, the relation says whether subjects or objects are meant."""
        table, as_subject = self.table, self.relations == "subj"
        if not plain(table.roles["dependent"]).startswith(("object", "objekt")):
            return self
        named = [name for name in table.frame.columns if plain(name).startswith(_SUBJECT)]
        if not named or not as_subject.any():
            return self
        if not as_subject.all():
            raise ChoiceError(
                f'{table.name} has subjects in "{named[0]}" and objects in '
                f'"{table.roles["dependent"]}", and rows of both relations. Put the nouns to score '
                "in one column.",
                "Name it with --dependent-column.",
            )
        roles = {role: name for role, name in table.roles.items() if role != "subject"}
        return replace(self, table=replace(table, roles=roles | {"dependent": named[0]}))

    def read_as(self, relations: pl.Series) -> PairTable:
        """Return the table with the relations that were used."""
        return replace(self, relations=relations, is_reread=not relations.equals(self.relations))

    @property
    def remark(self) -> str:
        """The relations that were used."""
        names = self.relations.unique(maintain_order=True).to_list()
        shown = [*names[:5], "others"] if len(names) > 6 else names
        return f"read as {listed(shown or ['obj'], 'and')}"

    def answered(
        self,
        added: pl.DataFrame,
        answer: str,
        *,
        draw: Draw,
        summary: pl.DataFrame | None = None,
    ) -> Results:
        """Return the user's rows with ours, and with the relation unless theirs say it already."""
        table = self.table
        supplied = table.roles.get("relation", "").strip().lower() == "relation"
        if not supplied or self.is_reread or table.words("relation").has_nulls():
            added = added.select(self.relations, pl.all())
        return table.answered(added, answer, self.remark, draw=draw, summary=summary)

    def _refuse_doubts(self, model: Preferences) -> None:
        """Without a header, the model's own counts are the only check on the guess."""
        table, relations = self.table, self.relations.head(_SAMPLE)
        words = [table.words(role).head(_SAMPLE) for role in ("head", "dependent")]
        as_placed, swapped = (
            scoring.score_rows(model, first, second, relations, "count")[0]["count"]
            for first, second in (words, words[::-1])
        )
        remedy = "Put the header row head,dependent or verb,noun above it, in the right order."
        gain = np.sign((swapped.fill_null(0) - as_placed.fill_null(0)).to_numpy())
        if gain.sum() > 0:
            raise InputError(
                f"{table.name} has no header, and its second column looks like the heads. {remedy}"
            )
        known = as_placed.is_not_null()
        if not known[0] and 2 * known.sum() >= len(known):
            raise InputError(
                f"{table.name}, line {table.lines[0]}: this may be a header, or a pair that the "
                f"model lacks. {remedy}"
            )
