"""The routes about words and pairs."""

import polars as pl
from fastapi import APIRouter, Response

from groundlex._errors import InputError
from groundlex._model import profile_queries
from groundlex._model.model import Model
from groundlex._profiles.slots import Listing, Slot
from groundlex._profiles.word import Word
from groundlex._relations.columns import typed_relation
from groundlex._tables.results import Results
from groundlex._web import words
from groundlex._web.parameters import InLanguage, MaybeTyped, Share, Top, Typed
from groundlex._web.replies import Format, reply

router = APIRouter()
_CLASS_WORDS = 150


def _listing(model: Model, top: int, sort: str | None, weight: float | None) -> Listing:
    asked = profile_queries.listing(model.preferences, top, sort, "blend", None, inferred=False)
    return asked._replace(text_share=weight)


@router.get("/word")
def word_view(
    model: InLanguage,
    word: Typed,
    pos: MaybeTyped = None,
    sort: MaybeTyped = None,
    weight: Share = None,
) -> Response:
    listing = _listing(model, words.WORDS, sort, weight)
    return reply(lambda: words.word_view(Word.find(model.preferences, word, pos), listing))


@router.get("/partners")
def partners(
    model: InLanguage,
    word: Typed,
    relation: Typed,
    role: Typed,
    pos: MaybeTyped = None,
    top: Top = words.WORDS,
    sort: MaybeTyped = None,
    weight: Share = None,
) -> Response:
    slot = words.slot_of(Word.find(model.preferences, word, pos), typed_relation(relation), role)
    return reply(lambda: words.column(slot, _listing(model, top, sort, weight)))


@router.get("/prefs")
def prefs(
    model: InLanguage,
    word: Typed,
    pos: MaybeTyped = None,
    top: Top = words.WORDS,
    sort: MaybeTyped = None,
    weight: Share = None,
    format: Format = "json",
) -> Response:
    listing = _listing(model, top, sort, weight)
    return reply(lambda: profile_queries.prefs(model.preferences, word, None, pos, listing), format)


@router.get("/classes")
def classes(
    model: InLanguage, word: Typed, relation: Typed, weight: Share, pos: MaybeTyped = None
) -> Response:
    slot = Slot(Word.find(model.preferences, word, pos), typed_relation(relation), selects=True)
    return reply(lambda: words.classes(slot, weight or 0))


@router.get("/class")
def noun_class(model: InLanguage, number: int, format: Format = "json") -> Response:
    if not 0 <= number < model.preferences.class_count:
        raise InputError(f"The model has no class {number}.")
    nouns = model.preferences.classed_nouns.filter(pl.col("class") == number).select(
        "word", "clustered"
    )
    view = {"size": nouns.height, "nouns": nouns.head(_CLASS_WORDS).to_dicts()}
    return reply(lambda: view if format == "json" else Results(nouns), format)


@router.get("/compare")
def compare(
    model: InLanguage,
    word: Typed,
    other: MaybeTyped = None,
    pos: MaybeTyped = None,
    top: Top = 10,
    format: Format = "json",
) -> Response:
    return reply(lambda: model.compare(word, other or None, pos=pos, top=top), format)


@router.get("/score")
def score(
    model: InLanguage,
    head: Typed,
    dependent: Typed,
    relation: Typed = "obj",
    format: Format = "json",
) -> Response:
    return reply(lambda: model.score(head, dependent, relation, explain=True), format)


@router.get("/examples")
def examples(
    model: InLanguage,
    head: Typed,
    dependent: MaybeTyped = None,
    relation: MaybeTyped = None,
    pos: MaybeTyped = None,
    top: Top = 10,
    format: Format = "json",
) -> Response:
    return reply(lambda: model.examples(head, dependent, relation, pos=pos, top=top), format)
