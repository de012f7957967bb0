"""``prefs``: what one word goes with."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from groundlex._errors import InputError
from groundlex._preferences import wholes
from groundlex._preferences.association import CLASS_METHODS
from groundlex._profiles.meanings import Meanings, meanings
from groundlex._profiles.slots import Listing, Row, Slot, least_count, slots_of
from groundlex._profiles.word import Word
from groundlex._relations.relation import AMOD, COOCCURRENCE, OBJ, PLAIN, POS_NAMES, SUBJ, Relation

SIMILAR = 8

_PREPOSITIONS = 6  # So many are shown in full.
_FIRST = {"v": (OBJ, SUBJ), "n": (AMOD, OBJ, SUBJ), "a": (AMOD,), "r": ()}


class Section(NamedTuple):
    slot: Slot
    rows: list[Row]


@dataclass(frozen=True)
class Profile:
    word: Word
    listing: Listing
    sections: list[Section]

    @cached_property
    def related(self) -> dict[str, list[str]]:
        return related_words(self.word)

    @cached_property
    def meanings(self) -> Meanings:
        return meanings(self.word)

    @property
    def frame(self) -> pl.DataFrame:
        rows = [row for section in self.sections for row in section.rows]
        uses = [
            self.meanings.of_pairs.get((row["relation"], row["role"], row.get("word", "")))
            for row in rows
        ]
        lists = {name: pl.lit(words, pl.List(pl.String)) for name, words in self.related.items()}
        return pl.DataFrame(rows, infer_schema_length=None).with_columns(
            meaning=pl.Series([one and one.name for one in uses], dtype=pl.String),
            use=pl.Series([one and one.use for one in uses], dtype=pl.String),
            **lists,
            other_readings=pl.lit([word.label for word in self.word.others], pl.List(pl.String)),
            note=pl.lit(self.word.note, pl.String),
        )


def related_words(word: Word) -> dict[str, list[str]]:
    return {"similar": word.similar(SIMILAR), "phrasal_forms": word.phrasal_forms()}


def ranked_slots(word: Word, relation: Relation | None) -> list[Slot]:
    """Return the main relations first, the others by this word's own counts, and tags last."""
    first = _FIRST[word.pos]

    def rank(slot: Slot) -> tuple[int, float]:
        place = first.index(slot.relation) if slot.relation in first else len(first)
        return place + (slot.relation == COOCCURRENCE), -slot.total

    return sorted(slots_of(word, relation), key=rank)


def minor_slots(ranked: list[Slot]) -> list[Slot]:
    """Return those of the rarer prepositions."""
    return [slot for slot in ranked if slot.relation not in PLAIN][_PREPOSITIONS:]


def profile(word: Word, relation: Relation | None, listing: Listing) -> Profile:
    method, slots = listing.method, ranked_slots(word, relation)
    if relation and not relation.modelled and method in CLASS_METHODS:
        raise InputError(f"{relation} has no noun classes. Use --method blend or count.")
    if not (relation or word.relation):
        listing = listing._replace(least=least_count(slots))
    slots = [
        one
        for one in slots
        if listing.inferred or listing.method == "vsp" or one.total >= listing.least
    ]
    if partners := [one.attested[0] for one in slots if one.has_classes and one.total]:
        wholes.supports_of(word.model, np.concatenate(partners))  # Far quicker than slot by slot.
    sections = []
    for slot in slots:
        if slot.has_classes and method in CLASS_METHODS:
            rows = slot.classes(method, listing.weight, listing.top)
        else:
            rows = slot.words(listing)
        if rows:
            sections.append(Section(slot, rows))
    if not sections and word.zipf is None and method == "blend" and not listing.inferred:
        return profile(word, relation, listing._replace(inferred=True))
    if not sections:
        relation = word.relation or relation
        more = "" if listing.inferred else ", or --inferred"
        where = f"as {relation}" if relation else "with another word"
        raise InputError(
            f'The {POS_NAMES[word.pos]} "{word.lemma}" was never seen {where} (method {method}).',
            f"Try another --relation, --pos or --method{more}.",
        )
    return Profile(word, listing, sections)
