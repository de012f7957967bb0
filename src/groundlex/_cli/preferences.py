"""``prefs``, ``uses``, ``similar``, ``compare``, ``examples`` and ``score``."""

from typing import Annotated

from typer import Argument, Option

import groundlex
from groundlex._cli import options as o
from groundlex._cli.options import emit, given

Method = Annotated[str, Option(help="blend, lsp, vsp, isp or count.", metavar="M")]
Words = Annotated[list[str], Argument(help="A word or a phrase.", metavar="WORD")]


def prefs(
    words: Words,
    relation: o.Relation = None,
    pos: o.Pos = None,
    method: Method = "blend",
    weight: o.Weight = None,
    top: o.Top = 10,
    sort: Annotated[
        str | None,
        Option(help="salience (the default), count, logdice or plausibility.", metavar="BY"),
    ] = None,
    inferred: Annotated[
        bool, Option("--inferred", help="Also list likely words that were never seen.")
    ] = False,
    lang: o.Lang = None,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
    plot: o.Plot = None,
) -> None:
    """Show what a word goes with, in text and in pictures."""
    word = " ".join(words)
    results = groundlex.load(model, lang=lang).prefs(
        word, relation, pos=pos, method=method, weight=weight, top=top, inferred=inferred, sort=sort
    )
    emit(results, format, output, plot)


def uses(
    words: Words,
    pos: o.Pos = None,
    top: o.Top = 10,
    lang: o.Lang = None,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
) -> None:
    """Group a word's partners by meaning: pictured, figurative or literal."""
    emit(groundlex.load(model, lang=lang).uses(" ".join(words), pos=pos, top=top), format, output)


def similar(
    words: Words,
    pos: o.Pos = None,
    top: o.Top = 10,
    lang: o.Lang = None,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
) -> None:
    """List the words that are nearest in meaning."""
    emit(
        groundlex.load(model, lang=lang).similar(" ".join(words), pos=pos, top=top), format, output
    )


def compare(
    word: str,
    other: Annotated[str | None, Argument()] = None,
    relation: o.Relation = None,
    against: Annotated[
        str | None, Option(help='A second model, or "bundled".', metavar="MODEL")
    ] = None,
    pos: o.Pos = None,
    top: o.Top = 10,
    lang: o.Lang = None,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
    plot: o.Plot = None,
) -> None:
    """Compare two words, a word in two models, or a word in text and in pictures."""
    results = groundlex.load(model, lang=lang).compare(
        word, other, relation, against=against, pos=pos, top=top
    )
    emit(results, format, output, plot)


def examples(
    head: str,
    dependent: Annotated[str | None, Argument()] = None,
    relation: o.Relation = None,
    pos: o.Pos = None,
    top: o.Top = 10,
    lang: o.Lang = None,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
) -> None:
    """Show sentences for a word or a pair, from a model trained with --examples."""
    results = groundlex.load(model, lang=lang).examples(head, dependent, relation, pos=pos, top=top)
    emit(results, format, output)


def score(
    head: Annotated[str | None, Argument()] = None,
    dependent: Annotated[str | None, Argument()] = None,
    input: o.Input = None,
    sheet: o.Sheet = None,
    ignore_column: o.IgnoreColumn = None,
    relation: o.Relation = None,
    method: Method = "blend",
    weight: o.Weight = None,
    explain: Annotated[
        bool, Option("--explain", help="Add what each source gave to the log odds.")
    ] = False,
    properties: o.Properties = False,
    norms: o.Norms = None,
    norms_sheet: o.NormsSheet = None,
    text_vectors: o.TextVectors = None,
    lang: o.Lang = None,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
    plot: o.Plot = None,
    head_column: o.HeadColumn = None,
    dependent_column: o.DependentColumn = None,
    relation_column: o.RelationColumn = None,
    word_column: o.WordColumn = None,
) -> None:
    """Say how plausible a pair is: score cut hair, or score car red --relation amod."""
    columns = given(
        head=head_column, dependent=dependent_column, relation=relation_column, word=word_column
    )
    results = groundlex.load(model, lang=lang).score(
        **given(head=head, dependent=dependent, input=input, relation=relation),
        columns=columns,
        sheet=sheet,
        ignore_columns=ignore_column or (),
        method=method,
        weight=weight,
        explain=explain,
        properties=properties,
        norms=norms,
        norms_sheet=norms_sheet,
        text_vectors=text_vectors,
    )
    emit(results, format, output, plot)
