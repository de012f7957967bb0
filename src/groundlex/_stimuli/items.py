"""The rows of a set, before any noun is chosen: verbs, and what the user has fixed or banned."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._errors import InputError, choose, listed
from groundlex._events.arguments import Kind
from groundlex._events.parts import kinds_of
from groundlex._jobs.progress import notice
from groundlex._languages.phrasing import NounPhrase
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.reading import Reading
from groundlex._preferences.typical import has_typical
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import IOBJ, OBJ, POS_NAMES, SUBJ, Relation, named
from groundlex._stimuli.design import REVERSED, Design, Words, split
from groundlex._tables.table import Table

_TRANSITIVE = 0.7  # Chosen: objects for each subject, below which a verb may have none at all.
_LISTED = 20  # Chosen: a reading whose slot is listed counts so many times its uses.
_NO_OBJECT = "seldom takes an object; try the relation subj"


class Given(NamedTuple):
    """A noun for each row, if the user gave one. A name or a pronoun has no number."""

    words: pl.Series
    numbers: Array
    is_plural: Array
    is_literal: Array
    """Whether it needs no article, or has its own, and so goes into a sentence as it was typed."""

    @classmethod
    def of(cls, model: Preferences, typed: pl.Series) -> Given:
        if not typed.count():
            none = np.zeros(len(typed), bool)
            return cls(typed, np.full(len(typed), UNKNOWN), none, none)
        numbers = model.reader.many(typed, "n").likeliest
        is_noun = kinds_of(model, typed.fill_null(""), numbers) == Kind.NOUN
        phrasing = model.phrasing
        has_own = (phrasing.without_determiner(typed) != typed).fill_null(False).to_numpy()
        is_literal, lemmas = has_own | ~is_noun, model.vocabulary.lemmas(numbers)
        plurals = pl.Series(
            [one and phrasing.noun_phrase(NounPhrase(one, "subj", plural=True)) for one in lemmas],
            dtype=pl.String,
        )
        last = typed.str.extract(r"(\S+)$").str.to_lowercase()
        is_lemma, is_plural = (
            (last == one.str.to_lowercase()).fill_null(False) for one in (lemmas, plurals)
        )
        is_word = (
            (is_lemma | is_plural)
            & ~typed.str.contains(" ").fill_null(True)
            & pl.Series(~is_literal)
        )
        words, numbers = lemmas.zip_with(is_word, typed), np.where(is_noun, numbers, UNKNOWN)
        # Only a lemma is put into the plural again.
        is_plural = (is_plural & ~is_lemma).to_numpy() & (is_literal | is_word.to_numpy())
        return cls(words, numbers, is_plural, is_literal)

    @property
    def is_given(self) -> Array:
        return self.words.is_not_null().to_numpy()


@dataclass(frozen=True)
class Items:
    verbs: Array
    """Or the adjectives, and so on: the words that select."""
    relations: pl.Series
    slots: Array
    """In the language's table of everyday slots."""
    subjects: Given
    objects: Given
    pins: Array
    """A column for each condition, with a noun's number or ``UNKNOWN``."""
    is_plural: Array
    """Whether the varied nouns stand in the plural, as a pinned one does or the frame asks."""
    bans: list[tuple[int, int]]
    """A verb, or ``UNKNOWN`` for all, and a noun."""
    reasons: list[str | None]

    def __len__(self) -> int:
        return len(self.verbs)

    @property
    def open(self) -> Array:
        """The rows against which nothing speaks."""
        return np.flatnonzero([reason is None for reason in self.reasons])


def read_items(
    model: Preferences,
    table: Table,
    relations: pl.Series,
    design: Design,
    typed: Mapping[str, Words],
) -> Items:
    """``typed`` has the options ``subject``, ``object``, ``pin`` and ``ban``."""
    read = [
        _verb(model, len(relations), *row)
        for row in zip(table.words("head"), relations, strict=True)
    ]
    verbs = np.array([number for number, _, _ in read], int)
    lemmas, everyday = model.vocabulary.lemmas(verbs), model.language.everyday
    relations = pl.Series("relation", [relation.name for _, relation, _ in read], pl.String)
    reasons = [reason for _, _, reason in read]
    if design.kind == REVERSED:
        for row in (~relations.is_in([OBJ.name, IOBJ.name])).arg_true():
            reasons[row] = reasons[row] or "only a subject and an object can change places"
    subjects, objects = (
        _context(model, table, role, typed[role]) for role in ("subject", "object")
    )
    pins, is_plural = _pins(model, table, design, verbs, split(typed["pin"]), reasons)
    bans = [_ban(model, one, verbs) for one in split(typed["ban"])]
    slots = np.array([everyday.slot(*key) for key in zip(lemmas, relations, strict=True)], int)
    return Items(verbs, relations, slots, subjects, objects, pins, is_plural, bans, reasons)


def _verb(
    model: Preferences, rows: int, typed: str | None, name: str
) -> tuple[int, Relation, str | None]:
    relation = named(name)
    if not relation.modelled:
        return (
            UNKNOWN,
            relation,
            f"{relation} has only counts, so no pair is known to be implausible",
        )
    if not (readings := model.reader.one(typed or "", [relation.predicate_pos])):
        return UNKNOWN, relation, model.reader.why_with_offer(typed, [relation.predicate_pos], rows)
    everyday, lemmas = model.language.everyday, model.vocabulary.listed

    def is_listed(reading: Reading, relation: Relation) -> bool:
        return everyday.slot(lemmas[reading.number], relation.name) != everyday.unlisted

    def merit(one: Reading) -> float:
        return model.reader.uses_in(one, relation) * (
            _LISTED if is_listed(one, one.in_place_of(relation)) else 1
        )

    reading = max(readings, key=merit) if len(readings) > 1 else readings[0]
    number, relation = reading.number, reading.in_place_of(relation)
    if relation == OBJ and not is_listed(reading, OBJ):
        if is_listed(reading, IOBJ):
            relation = IOBJ
        elif (
            is_listed(reading, SUBJ)
            and transitivity(model, np.array(number)) < 0
            and not has_typical(model.language, lemmas[number], OBJ)
        ):
            return number, relation, f'"{lemmas[number]}" {_NO_OBJECT}'
    if reading.is_part or any(map(model.reader.is_pronoun, (typed or "").split())):
        notice(f'"{typed}" is read as "{lemmas[number]}" alone.')
    return number, relation, None


def transitivity(model: Preferences, verbs: Array) -> Array:
    """Above 0, a verb usually has an object."""
    objects, subjects = (model.pairs(one).totals().as_predicate[verbs] for one in (OBJ, SUBJ))
    return np.asarray(objects - _TRANSITIVE * subjects)


def _context(model: Preferences, table: Table, role: str, option: Words) -> Given:
    """The option's words take turns in the rows that have none."""
    typed = table.words(role)
    if words := split(option):
        typed = typed.fill_null(pl.Series(words).gather(np.arange(len(typed)) % len(words)))
    return Given.of(model, typed)


def _pins(
    model: Preferences,
    table: Table,
    design: Design,
    verbs: Array,
    options: Sequence[str],
    reasons: list[str | None],
) -> tuple[Array, Array]:
    columns = {condition: table.words(condition) for condition in design.conditions}
    for option in options:
        if not (parts := re.fullmatch(r"(.+?) *: *(\w+) *= *(.+)", option)):
            raise InputError(
                f'The pin "{option}" needs a verb, a condition and a noun: eat:plausible=apple.'
            )
        column = columns[choose("The pinned condition", parts[2], design.conditions)]
        rows = np.flatnonzero(verbs == _among(model, parts[1], verbs)).tolist()
        column.scatter(next((row for row in rows if column[row] is None), rows[0]), parts[3])
    given = [Given.of(model, one) for one in columns.values()]
    pins = np.column_stack([one.numbers for one in given])
    for place, column in enumerate(columns.values()):
        for row in np.flatnonzero(column.is_not_null().to_numpy() & (pins[:, place] == UNKNOWN)):
            reasons[row] = reasons[row] or model.reader.why_with_offer(
                column[int(row)], "n", len(verbs)
            )
    for row in np.flatnonzero(pins[:, 0] != UNKNOWN):
        if (reasons[row] or "").endswith(_NO_OBJECT):
            reasons[row] = None
    return pins, np.any([one.is_plural for one in given], axis=0)


def _ban(model: Preferences, option: str, verbs: Array) -> tuple[int, int]:
    verb, _, noun = option.rpartition(":")
    readings = model.reader.one(noun.strip(), "n")
    number = readings[0].number if readings else UNKNOWN
    return _among(model, verb.strip(), verbs) if verb else UNKNOWN, number


def _among(model: Preferences, typed: str, verbs: Array) -> int:
    for reading in model.reader.one(typed, POS_NAMES):
        if reading.number in verbs:
            return reading.number
    some = model.vocabulary.lemmas(verbs).drop_nulls().unique(maintain_order=True).head(5)
    known = f", such as {listed(some.to_list())}" if len(some) else " that the model knows"
    raise InputError(f'A pin or a ban names "{typed}", which is not among the verbs{known}.')
