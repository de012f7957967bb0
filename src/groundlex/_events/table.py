"""``event`` on a user's table of sentences, or of their parts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from groundlex._arrays import Array, lowest
from groundlex._errors import ChoiceError, InputError, choose
from groundlex._events.arguments import Arguments, Kind
from groundlex._events.columns import columns
from groundlex._events.parts import BETWEEN_OBLIQUES, from_parts, with_prepositions
from groundlex._events.scoring import judged
from groundlex._preferences.other_language import foreign_rows
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._tables import figures, layout
from groundlex._tables.header import Choices, Column, plain
from groundlex._tables.reading import TableLike, read_table, with_roles
from groundlex._tables.results import Results
from groundlex._tables.table import Table
lazy from groundlex._events.clauses import from_clauses, parsed
lazy from groundlex._preferences.extension import extended
lazy from groundlex._vectors.reading import VectorsLike

METHODS = ("blend",)

VERB = Column("verb", ("predicate",))
SENTENCE = Column("sentence", ("stimulus", "text", "satz"), is_prose=True)
ARGUMENTS = (
    Column("subject", ("agent", "subj", "subjekt"), required=False),
    Column("object", ("patient", "obj", "objekt", "theme", "noun"), required=False),
    Column("preposition", ("prep",), required=False),
    Column("oblique", ("obl",), required=False),
    Column("instrument", required=False),
    Column("location", ("place",), required=False),
)
_ROLES = [one.role for one in (VERB, *ARGUMENTS)]
_NO_VERB = "no verb with a subject, object or oblique was found (to be something is not judged)"
_OURS = "|".join(["(subject|object|oblique)_(lemma|score)", "weakest", "note"])


def typed_rows(
    sentence: str | Sequence[str] | None,
    verb: str | None,
    subject: str | None,
    object: str | None,
    oblique: str | Sequence[str] | None,
) -> list[dict[str, str]]:
    obliques = oblique if isinstance(oblique, str) else f"{BETWEEN_OBLIQUES} ".join(oblique or ())
    parts = {"subject": subject, "verb": verb, "object": object, "oblique": obliques}
    given = {role: words for role, words in parts.items() if words}
    if not given:
        sentences = [sentence] if isinstance(sentence, str) else sentence
        return [{"sentence": one} for one in (() if sentences is None else sentences)]
    if sentence:
        raise InputError("Give either sentences, or --verb with its arguments.")
    if not verb or len(given) < 2:
        raise InputError("Give --verb with at least one of --subject, --object and --oblique.")
    return [given]


def read_events(source: TableLike, choices: Choices, more: Sequence[Column] = ()) -> Table:
    """Find sentences, or else the parts. Naming a part's column chooses the parts."""
    parts = [VERB, *ARGUMENTS, *more]
    if choices.columns.keys() & set(_ROLES):
        return _with_arguments(read_table(source, parts, choices))
    either = replace(SENTENCE, aliases=(*VERB.names, *SENTENCE.aliases))
    table = read_table(source, [either, *more], choices)
    found = plain(table.roles["sentence"]).removesuffix("s")
    if found in VERB.names and "sentence" not in choices.columns:
        return _with_arguments(with_roles(table, parts, choices))
    return table


def _with_arguments(table: Table) -> Table:
    if not table.roles.keys() & {"subject", "object", "oblique", "instrument", "location"}:
        raise ChoiceError(
            f'{table.name} has verbs, but no column "subject", "object" or "oblique".',
            "Name yours with --subject-column, --object-column or --oblique-column.",
        )
    if "subject" in table.roles:
        subjects = table.words("subject")
        table.refuse(
            subjects.head(1).str.contains(r"^\w{0,12}[ -]?\d+$"),  # A participant's number.
            subjects,
            f'"{{}}" in the column {table.roles["subject"]} is no noun.',
            "Name the verbs' subjects with --subject-column, "
            f'or give --ignore-column "{table.roles["subject"]}".',
        )
    return table


@dataclass(frozen=True)
class Options:
    method: str = "blend"
    parser: str | None = None
    jobs: int | None = None
    text_vectors: VectorsLike | None = None


def event(model: Preferences, table: Table, options: Options) -> Results:
    labels = [table.roles[role] for role in ("sentence", "subject", *_ROLES) if role in table.roles]
    draw = figures.scores(list(dict.fromkeys(labels)), "score")
    results = table.answered(event_columns(model, table, options), "score", draw=draw)
    return replace(results, show=_without_unused)


def _without_unused(frame: pl.DataFrame) -> str:
    ours = frame.select(pl.col(f"^({_OURS})$"))
    unused = [one.name for one in ours if not one.count()]
    return layout.aligned(frame.drop(*unused, "weakest_word", strict=False))


def event_columns(model: Preferences, table: Table, options: Options) -> pl.DataFrame:
    choose("The method", options.method, METHODS)
    if "sentence" in table.roles:
        return _of_sentences(model, table.words("sentence"), options)
    verbs = table.words("verb")
    nouns = _words(table, "subject"), _words(table, "object"), _obliques(model, table)
    model, arguments = _read(model, lambda one: from_parts(one, verbs, *nouns), options)
    found = judged(model, arguments)
    shown = np.full(len(verbs), -1)
    shown[arguments.event[found.starts]] = np.arange(len(found.starts))
    added = columns(model, arguments, found, shown)
    return _with_reason(added, shown < 0, "there is no subject, object or oblique")


def _read(
    model: Preferences, read: Callable[[Preferences], Arguments], options: Options
) -> tuple[Preferences, Arguments]:
    """Read again if the user's vectors have words that the model lacks."""
    arguments = read(model)
    if options.text_vectors is None:
        return model, arguments

    nouns = (arguments.noun == UNKNOWN) & (arguments.kind == Kind.NOUN)
    verbs = arguments.typed_verb.filter(arguments.verb == UNKNOWN)
    model = extended(
        model, options.text_vectors, [("n", arguments.typed.filter(nouns)), ("v", verbs)]
    )
    return model, read(model)


def _words(table: Table, role: str) -> pl.Series:
    """A dash says that there is no such argument."""
    return table.words(role).replace(["-", "--", "–", "—", "/"], None)


def _obliques(model: Preferences, table: Table) -> pl.Series:
    """Return each row's obliques in one cell, each after its preposition."""
    preposition, oblique, instrument, location = (_words(table, role) for role in _ROLES[3:])
    cells = [(preposition + " " + oblique).fill_null(oblique)]
    placing = model.language.grammar.placing_prepositions
    for nouns, words in ((instrument, placing[:1]), (location, placing[1:])):
        if words and nouns.count():
            cells.append(with_prepositions(model, nouns, words))
    if len(cells) == 1:
        return cells[0]
    joined = pl.concat_str(cells, separator=BETWEEN_OBLIQUES, ignore_nulls=True)
    return pl.select(joined.replace("", None)).to_series()


def _of_sentences(model: Preferences, texts: pl.Series, options: Options) -> pl.DataFrame:
    clauses = parsed(model, texts, options.parser, options.jobs)
    model, arguments = _read(model, partial(from_clauses, found=clauses), options)
    found = judged(model, arguments)
    rows = clauses["row"].to_numpy()[found.starts]
    starts, weakest = lowest(found.events, rows)
    shown, sizes = np.full(len(texts), -1), np.zeros(len(texts), int)
    shown[rows[starts]], sizes[rows[starts]] = weakest, np.diff(starts, append=len(rows))
    foreign = foreign_rows(texts, model.language)
    shown[list(foreign)], sizes[list(foreign)] = -1, 0
    added = columns(model, arguments, found, shown)
    several = pl.when(pl.Series(sizes > 1)).then(
        pl.format("the weakest of {} clauses", pl.Series(sizes))
    )
    note = pl.concat_str(several, "note", separator="; ", ignore_nulls=True).replace("", None)
    added = _with_reason(added.with_columns(note=note), shown < 0, _NO_VERB)
    for other in set(foreign.values()):
        is_in_it = np.array([foreign.get(row) == other for row in range(len(texts))])
        reason = f"this looks like {other.name}, and the model is for {model.language.name}"
        added = _with_reason(added, is_in_it, reason)
    return _with_reason(added, texts.is_null().to_numpy(), "the sentence is missing")


def _with_reason(added: pl.DataFrame, rows: Array, reason: str) -> pl.DataFrame:
    return added.with_columns(added["reason"].clone().scatter(np.flatnonzero(rows), reason))
