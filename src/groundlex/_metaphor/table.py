"""``paraphrase`` on a user's table."""

from __future__ import annotations

import polars as pl

from groundlex._errors import InputError, choose, within
from groundlex._metaphor.paraphrasing import Use, figurative, suggest
from groundlex._preferences.association import require_source
from groundlex._preferences.pair_table import PairTable
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.scoring import DIGITS, unknown_relation, unknown_word
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.columns import PAIR_COLUMNS, typed_relation
from groundlex._relations.relation import SUBJ, named, pos_by_row
from groundlex._tables import figures
from groundlex._tables.header import Column
from groundlex._tables.results import Results

METHODS = ("blend", "mle", "lsp", "isp")
COLUMNS = (*PAIR_COLUMNS, Column("subject", required=False, pattern="$^"))


def one_row(
    verb: str | None, noun: str | None, relation: str, subject: str | None
) -> dict[str, str | None]:
    if noun is None:
        return {"verb": verb, "noun": subject, "relation": "subj"}
    row = {"verb": verb, "noun": noun, "relation": typed_relation(relation).name}
    if subject:
        row["subject"] = subject
    return row


def paraphrase(model: Preferences, pairs: PairTable, method: str, top: int) -> Results:
    labels = [pairs.table.roles[role] for role in ("head", "dependent")]
    added = columns(model, pairs, method, top)
    return pairs.answered(added, "metaphoricity", draw=figures.scores(labels, "metaphoricity"))


def columns(model: Preferences, pairs: PairTable, method: str, top: int) -> pl.DataFrame:
    within("--top", top, 1)
    method = choose("The method", method, METHODS)
    require_source(model, "lsp" if method == "mle" else method)
    if not model.language.has_wordnet:
        raise InputError("paraphrase rests on WordNet, so it needs an English model.")
    row_uses, lemmas, reasons = uses(model, pairs)
    known = [use for use in row_uses if use]
    rows = pl.Series([row for row, use in enumerate(row_uses) if use], dtype=pl.UInt32)
    results = rows.to_frame("index").with_columns(
        suggestions=pl.Series(suggest(model, known, method, top), dtype=pl.List(pl.String)),
        metaphoricity=pl.Series(figurative(model, known).round(DIGITS), nan_to_null=True),
    )
    frame = (
        lemmas.to_frame("lemma")
        .with_row_index()
        .join(results, on="index", how="left", maintain_order="left")
    )
    no_suggestion = pl.when(pl.col("suggestions").list.len() == 0).then(
        pl.lit("no verb near it in meaning was seen with the noun")
    )
    return frame.select(
        "lemma",
        pl.col("suggestions").fill_null([]),
        "metaphoricity",
        reason=pl.lit(reasons).fill_null(no_suggestion),
    )


def uses(model: Preferences, pairs: PairTable) -> tuple[list[Use | None], pl.Series, pl.Series]:
    """Return each row's use, its verb's lemma, and why the row has no use if it has none."""
    table, relations = pairs.table, pairs.relations
    table.refuse(
        (pos_by_row(relations, "head") != "v") | (pos_by_row(relations, "dependent") != "n"),
        relations,
        "{} has no verb with a noun to paraphrase. Use subj, obj, iobj or obl:PREPOSITION.",
    )
    unseen = {
        name: unknown_relation(named(name))
        for name in relations.unique()
        if model.consulted_for(named(name)) not in model.relations
    }
    reasons = relations.replace_strict(unseen, default=None, return_dtype=pl.String)
    numbers = {}
    for role, pos in {"subject": "n", "dependent": "n", "head": "v"}.items():
        typed = table.words(role)
        numbers[role] = model.vocabulary.find(typed, pos)
        is_unknown = pl.Series(numbers[role] == UNKNOWN)
        if role == "subject":  # It may be left out.
            is_unknown &= typed.is_not_null()
        rows = is_unknown.arg_true()
        pos_of_rows = pl.Series([pos] * len(rows), dtype=pl.String)
        reasons.scatter(rows, unknown_word(typed.gather(rows), pos_of_rows))
    verbs, nouns, subjects = (numbers[role].tolist() for role in ("head", "dependent", "subject"))
    row_uses = [
        None if reason else _use(model, verb, relation, noun, subject)
        for reason, verb, relation, noun, subject in zip(
            reasons, verbs, relations, nouns, subjects, strict=True
        )
    ]
    return row_uses, model.vocabulary.lemmas(numbers["head"]), reasons


def _use(model: Preferences, verb: int, relation: str, noun: int, subject: int) -> Use:
    arguments = [(model.consulted_for(named(relation)), noun)]
    if subject != UNKNOWN and SUBJ in model.relations:
        arguments.append((SUBJ, subject))
    return Use(verb, tuple(arguments))
