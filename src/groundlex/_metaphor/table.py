"""``paraphrase`` on a user's table."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
import polars as pl

from groundlex._errors import InputError, choose, within
from groundlex._metaphor import paper
from groundlex._metaphor.candidates import Use, figurative
from groundlex._metaphor.idioms import idiom_notes
from groundlex._metaphor.paraphrasing import suggest
from groundlex._metaphor.phrases import as_pair
from groundlex._preferences.association import require_source
from groundlex._preferences.pair_reading import notes, read_pairs, unknown_words
from groundlex._preferences.pair_table import PairTable
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.scoring import DIGITS, unknown_relation
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.columns import PAIR_COLUMNS
from groundlex._relations.relation import AMOD, OBJ, SUBJ, named, pos_by_row
from groundlex._tables import figures
from groundlex._tables.header import Choices, Column
from groundlex._tables.reading import TableLike, opened, read_table
from groundlex._tables.results import Results
from groundlex._tables.table import Table

METHODS = ("blend", "mle", "lsp", "isp")
_UNSEEN = "no verb near it in meaning was seen with the noun"
COLUMNS = (*PAIR_COLUMNS, Column("subject", required=False, pattern="$^"))
PHRASE = Column("phrase", ("metaphor", "expression", "sentence"), is_prose=True)
MOST_PHRASES = 5000


def one_row(
    model: Preferences,
    verb: str | None,
    noun: str | None,
    subject: str | None,
    relation: str | None,
) -> dict[str, str | None]:
    if verb and not (subject or relation) and (noun or len(verb.split()) > 1):
        return {**as_pair(model, verb, noun)}
    if noun is None:
        return {"verb": verb, "noun": subject, "relation": SUBJ.name}
    return {"verb": verb, "noun": noun} | ({"subject": subject} if subject else {})


def read_metaphors(
    model: Preferences, source: TableLike, choices: Choices, relation: str | None
) -> PairTable | Table:
    """Find verbs and nouns, or else a column of whole phrases."""
    if PHRASE.role in choices.columns:
        return read_table(source, [PHRASE], choices)
    source = opened(source)
    try:
        return PairTable.read(model, source, COLUMNS, choices, relation)
    except InputError as error:
        if relation or choices.columns:
            raise
        with suppress(InputError):
            table = read_table(source, [PHRASE, replace(COLUMNS[0], required=False)], choices)
            if not table.headerless and COLUMNS[0].role not in table.roles:
                return table
        raise error from None


def of_phrases(model: Preferences, table: Table, method: str, top: int) -> Results:
    """Each phrase is cut as a typed one is, which takes far longer than to paraphrase it."""
    if table.frame.height > MOST_PHRASES:
        raise InputError(
            f"{table.name} has over {MOST_PHRASES:,} phrases. Put verbs and nouns in two columns."
        )
    rows, refusals = [], {}
    for row, phrase in enumerate(table.words(PHRASE.role)):
        try:
            is_phrase = phrase and len(phrase.split()) > 1
            rows.append(as_pair(model, phrase, None) if is_phrase else {"verb": phrase})
        except InputError as error:
            rows.append({})
            refusals[row] = error.cause
    parts = pl.DataFrame(rows, dict.fromkeys(("verb", "noun", "relation", "subject"), pl.String))
    added = columns(model, PairTable.read(model, parts, COLUMNS, Choices(), None), method, top)
    if refusals:
        added = added.with_columns(added["reason"].scatter(list(refusals), [*refusals.values()]))
    draw = figures.scores([table.roles[PHRASE.role]], "metaphoricity")
    return table.answered(added, "metaphoricity", draw=draw)


def paraphrase(model: Preferences, pairs: PairTable, method: str, top: int) -> Results:
    labels = [pairs.table.roles[role] for role in ("head", "dependent")]
    added = columns(model, pairs, method, top)
    pairs, draw = pairs.read_as(added["relation"]), figures.scores(labels, "metaphoricity")
    return pairs.answered(added.drop("relation"), "metaphoricity", draw=draw)


def columns(model: Preferences, pairs: PairTable, method: str, top: int) -> pl.DataFrame:
    within("--top", top, 1)
    method = choose("The method", method, METHODS)
    require_source(model, "lsp" if method == "mle" else method)
    if not model.language.has_wordnet:
        raise InputError("paraphrase rests on WordNet, so it needs an English model.")
    if method != "blend" and (pairs.relations == AMOD.name).any():
        raise InputError(
            "That method paraphrases verbs only.", "For adjectives, use --method blend."
        )
    row_uses, as_read = uses(model, pairs)
    known = [use for use in row_uses if use]
    rows = pl.Series([row for row, use in enumerate(row_uses) if use], dtype=pl.UInt32)
    results = rows.to_frame("index").with_columns(
        suggestions=pl.Series(_suggestions(model, known, method, top), dtype=pl.List(pl.String)),
        metaphoricity=pl.Series(figurative(model, known).round(DIGITS), nan_to_null=True),
    )
    frame = as_read.with_row_index().join(results, on="index", how="left", maintain_order="left")
    no_suggestion = pl.when(pl.col("suggestions").list.len() == 0).then(
        pl.lit("no word near it in meaning is known" if method == "blend" else _UNSEEN)
    )
    is_literal = pl.col("metaphoricity") < 0.5
    remark = pl.when(is_literal).then(pl.lit("this use seems literal"))
    return frame.select(
        "relation",
        "lemma",
        pl.col("suggestions").fill_null([]),
        "metaphoricity",
        is_literal.alias("literal"),
        pl.col("reason").fill_null(no_suggestion),
        pl.concat_str(
            remark,
            idiom_notes(frame["lemma"], frame["object"]),
            "note",
            separator="; ",
            ignore_nulls=True,
        )
        .replace("", None)
        .alias("note"),
    )


def _suggestions(model: Preferences, known: list[Use], method: str, top: int) -> list[list[str]]:
    if method == "blend":
        return suggest(model, known, top)
    best = {use: paper.ranked(model, use, method)[:top].tolist() for use in set(known)}
    return [[model.vocabulary.listed[number] for number in best[use]] for use in known]


def uses(model: Preferences, pairs: PairTable) -> tuple[list[Use | None], pl.DataFrame]:
    """Return each row's use, and how it was read, with the ``reason`` if it has none."""
    table, given = pairs.table, pairs.relations
    is_verbal = (pos_by_row(given, "head") == "v") & (pos_by_row(given, "dependent") == "n")
    table.refuse(
        ~is_verbal & (given != AMOD.name),
        given,
        "{} has no verb or adjective to paraphrase. Use subj, obj, iobj, obl:PREPOSITION or amod.",
    )
    read = read_pairs(model, table.words("head"), table.words("dependent"), given)
    is_modifier = read.relations == AMOD.name
    words = np.where(is_modifier, read.dependent.numbers, read.head.numbers)
    nouns = np.where(is_modifier, read.head.numbers, read.dependent.numbers)
    typed = table.words("subject").set(is_modifier, None)
    as_subject = pl.repeat(SUBJ.name, len(typed), eager=True)
    with_subject = read_pairs(model, read.head.typed, typed, as_subject)
    sides = read.head, read.dependent, with_subject.dependent
    unseen = {
        name: unknown_relation(named(name))
        for name in read.relations.unique()
        if model.consulted_for(named(name)) not in model.relations
    }
    as_read = pl.select(
        relation=read.relations,
        lemma=model.vocabulary.lemmas(words),
        note=notes(model, *sides),
        object=model.vocabulary.lemmas(nouns).set(read.relations != OBJ.name, None),
        reason=pl.coalesce(
            unknown_words(model, read, offers=True),
            pl.when(typed.is_not_null()).then(
                unknown_words(model, with_subject, offers=bool(typed.count()))
            ),
            read.relations.replace_strict(unseen, default=None, return_dtype=pl.String),
        ),
    )
    numbers = (side.tolist() for side in (words, nouns, with_subject.dependent.numbers))
    row_uses = [
        None if reason else _use(model, verb, relation, noun, subject)
        for reason, relation, verb, noun, subject in zip(
            as_read["reason"], read.relations, *numbers, strict=True
        )
    ]
    return row_uses, as_read


def _use(model: Preferences, verb: int, relation: str, noun: int, subject: int) -> Use:
    arguments = [(model.consulted_for(named(relation)), noun)]
    if subject != UNKNOWN and SUBJ in model.relations:
        arguments.append((SUBJ, subject))
    return Use(verb, tuple(arguments))
