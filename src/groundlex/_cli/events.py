"""``event``."""

from typing import Annotated

from typer import Argument, Option

import groundlex
from groundlex._cli import options as o
from groundlex._cli.options import emit, given
from groundlex._outputs import check_file, inputs_of


def event(
    sentences: Annotated[
        list[str] | None, Argument(help="Each in quotation marks.", metavar="[SENTENCE]...")
    ] = None,
    verb: Annotated[str | None, Option(help="In place of a sentence.", metavar="V")] = None,
    subject: Annotated[str | None, Option(help="Who or what does it.", metavar="N")] = None,
    object: Annotated[str | None, Option(help="What it is done to.", metavar="N")] = None,
    oblique: Annotated[
        list[str] | None, Option(help='Such as "with a knife". It repeats.', metavar="PHRASE")
    ] = None,
    input: o.Input = None,
    sheet: o.Sheet = None,
    ignore_column: o.IgnoreColumn = None,
    method: Annotated[str, Option(help="blend.", metavar="M")] = "blend",
    text_vectors: o.TextVectors = None,
    parser: o.Parser = None,
    jobs: o.Jobs = None,
    lang: o.Lang = None,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
    plot: o.Plot = None,
    sentence_column: o.SentenceColumn = None,
    verb_column: Annotated[str | None, o.column("verb")] = None,
    subject_column: o.SubjectColumn = None,
    object_column: o.ObjectColumn = None,
    preposition_column: o.PrepositionColumn = None,
    oblique_column: o.ObliqueColumn = None,
) -> None:
    """Say how plausible a whole event is: event "The mechanic checked the brakes"."""
    if sentences and len(sentences) > 1 and not any(" " in one.strip() for one in sentences):
        sentences = [" ".join(sentences)]  # One sentence, typed without quotation marks.
    if output:
        check_file(output, inputs_of(input))
    columns = given(
        sentence=sentence_column,
        verb=verb_column,
        subject=subject_column,
        object=object_column,
        preposition=preposition_column,
        oblique=oblique_column,
    )
    answer = groundlex.load(model, lang=lang).event(
        sentences,
        verb=verb,
        subject=subject,
        object=object,
        oblique=oblique,
        input=input,
        columns=columns,
        sheet=sheet,
        ignore_columns=ignore_column or (),
        method=method,
        parser=parser,
        jobs=jobs,
        text_vectors=text_vectors,
    )
    emit(answer, format, output, plot)
