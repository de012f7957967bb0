"""``senses``, ``paraphrase``, ``check`` and ``compose``."""

from typing import Annotated

from typer import Argument, Option

import groundlex
from groundlex._cli import options as o
from groundlex._cli.options import emit, given
from groundlex._outputs import check_file, inputs_of


def senses(
    tags: Annotated[list[str] | None, Argument()] = None,
    input: Annotated[
        str | None, Option(help="A file with a tag set a line.", metavar="FILE")
    ] = None,
    method: Annotated[str, Option(help="context or paper.", metavar="M")] = "context",
    encoding: o.Encoding = None,
    input_format: o.InputFormat = None,
    column: o.SourceColumn = None,
    jobs: o.Jobs = None,
    scheduler: o.Scheduler = None,
    lang: o.Lang = None,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
) -> None:
    """Choose a WordNet sense for each of a photo's tags: senses girl eating cake."""
    if output:
        check_file(output, inputs_of(input))
    results = groundlex.load(model, lang=lang).senses(
        tags,
        input=input,
        method=method,
        encoding=encoding,
        input_format=input_format,
        column=column,
        jobs=jobs,
        scheduler=scheduler,
    )
    emit(results, format, output)


def paraphrase(
    words: Annotated[
        list[str] | None, Argument(metavar="VERB NOUN", help="Or a short phrase.")
    ] = None,
    input: o.Input = None,
    sheet: o.Sheet = None,
    ignore_column: o.IgnoreColumn = None,
    relation: o.Relation = None,
    subject: Annotated[str | None, Option(help="The verb's subject.", metavar="NOUN")] = None,
    method: Annotated[str, Option(help="blend, mle, lsp or isp.", metavar="M")] = "blend",
    top: o.Top = 10,
    lang: o.Lang = None,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
    plot: o.Plot = None,
    head_column: o.HeadColumn = None,
    dependent_column: o.DependentColumn = None,
    relation_column: o.RelationColumn = None,
    subject_column: o.SubjectColumn = None,
    phrase_column: o.PhraseColumn = None,
) -> None:
    """Suggest literal words for a metaphor, and rate it: paraphrase leak report."""
    columns = given(
        head=head_column,
        dependent=dependent_column,
        relation=relation_column,
        subject=subject_column,
        phrase=phrase_column,
    )
    words = words or []
    verb, noun = words if len(words) == 2 else (" ".join(words) or None, None)
    answer = groundlex.load(model, lang=lang).paraphrase(
        **given(verb=verb, noun=noun, subject=subject, relation=relation, input=input),
        columns=columns,
        sheet=sheet,
        ignore_columns=ignore_column or (),
        method=method,
        top=top,
    )
    emit(answer, format, output, plot)


def check(
    paths: list[str],
    all: Annotated[
        bool, Option("--all", help="A row for each verb and adjective, flagged or not.")
    ] = False,
    parser: o.Parser = None,
    encoding: o.Encoding = None,
    input_format: o.InputFormat = None,
    column: o.SourceColumn = None,
    jobs: o.Jobs = None,
    lang: o.Lang = None,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
) -> None:
    """List the implausible and the figurative phrases in text or CoNLL-U."""
    if output:
        check_file(output, inputs_of(paths))
    results = groundlex.load(model, lang=lang).check(
        paths,
        all=all,
        parser=parser,
        encoding=encoding,
        input_format=input_format,
        column=column,
        jobs=jobs,
    )
    emit(results, format, output)


def compose(
    expressions: Annotated[list[str] | None, Argument()] = None,
    input: o.Input = None,
    sheet: o.Sheet = None,
    ignore_column: o.IgnoreColumn = None,
    lang: o.Lang = None,
    method: Annotated[str, Option(help="blend, text, visual, mid or late.", metavar="M")] = "blend",
    text_vectors: o.TextVectors = None,
    image_vectors: o.ImageVectors = None,
    filter: o.Filter = None,
    threshold: o.Threshold = None,
    norms: o.Norms = None,
    norms_sheet: o.NormsSheet = None,
    encoder: o.Encoder = None,
    text: Annotated[
        list[str] | None,
        Option(
            help="Examples or a corpus to learn the expressions from. It repeats.", metavar="PATH"
        ),
    ] = None,
    encoding: o.Encoding = None,
    input_format: o.InputFormat = None,
    column: o.SourceColumn = None,
    properties: o.Properties = False,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
    plot: o.Plot = None,
    expression_column: o.ExpressionColumn = None,
    modifier_column: o.ModifierColumn = None,
    head_column: o.HeadColumn = None,
    word_column: o.WordColumn = None,
) -> None:
    """Say how far a compound or particle verb means what its parts mean: compose butterfly."""
    columns = given(
        expression=expression_column, modifier=modifier_column, head=head_column, word=word_column
    )
    results = groundlex.load(model).compose(
        expressions,
        input=input,
        columns=columns,
        sheet=sheet,
        ignore_columns=ignore_column or (),
        lang=lang,
        method=method,
        text_vectors=text_vectors,
        image_vectors=image_vectors,
        filter=filter or (),
        threshold=threshold,
        norms=norms,
        norms_sheet=norms_sheet,
        encoder=encoder,
        text=text,
        encoding=encoding,
        input_format=input_format,
        column=column,
        properties=properties,
    )
    emit(results, format, output, plot)
