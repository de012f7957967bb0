"""``evaluate``."""

from typing import Annotated

from typer import Argument, Option

import groundlex
from groundlex._cli import options as o
from groundlex._cli.options import column, emit, given
from groundlex._errors import InputError


def evaluate(
    task: Annotated[
        str,
        Argument(help="preferences, events, metaphor, senses, paraphrase, compose or similarity."),
    ],
    gold: Annotated[list[str], Argument(help="Tables of human judgements.")],
    method: Annotated[
        list[str] | None, Option(help="It repeats. Default: all that apply.", metavar="M")
    ] = None,
    sheet: o.Sheet = None,
    ignore_column: o.IgnoreColumn = None,
    relation: o.Relation = None,
    weight: o.Weight = None,
    lang: o.Lang = None,
    text_vectors: o.TextVectors = None,
    image_vectors: o.ImageVectors = None,
    filter: o.Filter = None,
    threshold: o.Threshold = None,
    norms: o.Norms = None,
    norms_sheet: o.NormsSheet = None,
    encoder: o.Encoder = None,
    parser: o.Parser = None,
    subsets: Annotated[
        bool, Option("--subsets", help="For compose: add the paper's subsets.")
    ] = False,
    sweep: Annotated[
        bool, Option("--sweep", help="For compose: add pictures word by word.")
    ] = False,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
    plot: o.Plot = None,
    head_column: o.HeadColumn = None,
    dependent_column: o.DependentColumn = None,
    relation_column: o.RelationColumn = None,
    subject_column: o.SubjectColumn = None,
    sentence_column: o.SentenceColumn = None,
    object_column: o.ObjectColumn = None,
    preposition_column: o.PrepositionColumn = None,
    oblique_column: o.ObliqueColumn = None,
    expression_column: o.ExpressionColumn = None,
    modifier_column: o.ModifierColumn = None,
    word_column: o.WordColumn = None,
    rating_column: Annotated[list[str] | None, column("rating")] = None,
    modifier_rating_column: Annotated[str | None, column("modifier-rating")] = None,
    head_rating_column: Annotated[str | None, column("head-rating")] = None,
    word1_column: Annotated[str | None, column("word1")] = None,
    word2_column: Annotated[str | None, column("word2")] = None,
    token_column: Annotated[str | None, column("token")] = None,
    tags_column: Annotated[str | None, column("tags")] = None,
    paraphrases_column: Annotated[str | None, column("paraphrases")] = None,
    metaphorical_column: Annotated[str | None, column("metaphorical")] = None,
) -> None:
    """Test a query against human judgements, with intervals and coverage."""
    columns = {
        name.removesuffix("_column"): value
        for name, value in locals().items()
        if name.endswith("_column") and isinstance(value, str)
    }
    if rating_column and len(rating_column) > 1:
        raise InputError("Give one --rating-column. Add a column for the mean of the raters.")
    if rating_column:
        columns["rating"] = rating_column[0]
    # The paper's figures show the subsets and the sweep.
    drawn = bool(plot) and task.strip().lower() == "compose"
    options = given(
        relation=relation,
        weight=weight,
        lang=lang,
        text_vectors=text_vectors,
        image_vectors=image_vectors,
        filter=filter,
        threshold=threshold,
        norms=norms,
        norms_sheet=norms_sheet,
        encoder=encoder,
        parser=parser,
        subsets=subsets or drawn or None,
        sweep=sweep or (drawn and bool(image_vectors)) or None,
    )
    results = groundlex.evaluate(
        task,
        gold,
        methods=method or (),
        model=model,
        columns=columns,
        sheet=sheet,
        ignore_columns=ignore_column or (),
        **options,
    )
    emit(results, format, output, plot)
