"""``prefs``: what one word goes with."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from groundlex._errors import InputError
from groundlex._preferences import wholes
from groundlex._preferences.association import CLASS_METHODS, Weight
from groundlex._profiles.slots import Row, Slot, slots_of
from groundlex._profiles.word import Word
from groundlex._relations.relation import POS_NAMES, Relation

SIMILAR = 8


class Section(NamedTuple):
    slot: Slot
    rows: list[Row]


@dataclass(frozen=True)
class Profile:
    word: Word
    method: str
    top: int
    sections: list[Section]
    related: dict[str, list[str]]

    @property
    def frame(self) -> pl.DataFrame:
        rows = [row for section in self.sections for row in section.rows]
        lists = {name: pl.lit(words, pl.List(pl.String)) for name, words in self.related.items()}
        return pl.DataFrame(rows, infer_schema_length=None).with_columns(
            **lists,
            other_readings=pl.lit([word.label for word in self.word.others], pl.List(pl.String)),
            note=pl.lit(self.word.note, pl.String),
        )


def profile(
    word: Word, relation: Relation | None, method: str, weight: Weight, top: int, *, inferred: bool
) -> Profile:
    if relation and not relation.modelled and method in CLASS_METHODS:
        raise InputError(f"{relation} has no noun classes. Use --method blend or count.")
    sections, slots = [], list(slots_of(word, relation))
    if method == "blend" and (partners := [one.attested()[0] for one in slots if one.has_classes]):
        wholes.supports_of(word.model, np.concatenate(partners))  # Far quicker than slot by slot.
    for slot in slots:
        if slot.has_classes and method in CLASS_METHODS:
            rows = slot.classes(method, weight, top)
        else:
            rows = slot.words(method, weight, top, inferred=inferred)
        if rows:
            sections.append(Section(slot, rows))
    if not sections and word.zipf is None and method == "blend" and not inferred:
        return profile(word, relation, method, weight, top, inferred=True)
    if not sections:
        relation = word.relation or relation
        where = f"as {relation}" if relation else "with another word"
        raise InputError(
            f'The {POS_NAMES[word.pos]} "{word.lemma}" was never seen {where} (method {method}). '
            "Try another --relation, --pos or --method, or --inferred."
        )
    return Profile(word, method, top, sections, related_words(word))


def related_words(word: Word) -> dict[str, list[str]]:
    return {"similar": word.similar(SIMILAR), "phrasal_forms": word.phrasal_forms()}
