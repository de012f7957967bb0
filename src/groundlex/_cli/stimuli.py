"""``match`` and ``balance``."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import groundlex
from groundlex._cli import options as o
from groundlex._cli.options import emit, given
from groundlex._errors import InputError
from groundlex._outputs import check_file

On = Annotated[
    str,
    Option(
        help="Any of frequency, length, concreteness and the columns of --norms.", metavar="NAMES"
    ),
]
Relation = Annotated[
    str | None,
    Option(
        help="The noun to vary: obj (the default), subj, instrument, place, "
        "iobj, amod, compound or obl:PREPOSITION.",
        metavar="R",
    ),
]


def _design(help: str, metavar: str | None = None, *names: str) -> Any:
    return Option(*names, help=help, metavar=metavar, rich_help_panel="Design")


def match(
    verbs: Annotated[list[str] | None, Argument()] = None,
    input: o.Input = None,
    sheet: o.Sheet = None,
    ignore_column: o.IgnoreColumn = None,
    relation: Relation = None,
    on: On = "frequency,length",
    tolerance: Annotated[
        list[str] | None,
        _design("The most that an item's nouns may differ: frequency=0.2,length=1.", "LIMITS"),
    ] = None,
    conditions: Annotated[
        str,
        _design("2 (plausible, implausible), 3 (plausible, unlikely, impossible), or a list.", "C"),
    ] = "2",
    design: Annotated[str, _design("matched, crossed or reversed.", "D")] = "matched",
    subject: Annotated[
        list[str] | None, _design("The events' subject. Several take turns.", "NOUN")
    ] = None,
    object: Annotated[
        list[str] | None, _design("Their object, where another noun is varied.", "NOUN")
    ] = None,
    per_verb: Annotated[int, _design("Items for each verb.", "N")] = 1,
    frame: Annotated[
        str | None, _design('Such as "Yesterday the {subject} {verb} a {object}."', "TEXT")
    ] = None,
    pin: Annotated[
        list[str] | None, _design("A noun to keep: eat:plausible=apple. It repeats.", "CELL")
    ] = None,
    ban: Annotated[
        list[str] | None, _design("Nouns to leave out: apple, or eat:apple. It repeats.", "NOUNS")
    ] = None,
    candidates: Annotated[int, _design("Further nouns to offer for each cell.", "N")] = 3,
    offensive: Annotated[
        bool, _design("Allow nouns that may offend.", None, "--offensive")
    ] = False,
    seed: o.Seed = 0,
    norms: o.Norms = None,
    norms_sheet: o.NormsSheet = None,
    lang: o.Lang = None,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
    lists: Annotated[
        Path | None, Option(help="Also write the Latin-square lists to this file.", metavar="FILE")
    ] = None,
    plot: o.Plot = None,
    head_column: o.HeadColumn = None,
    relation_column: o.RelationColumn = None,
    subject_column: o.SubjectColumn = None,
    object_column: o.ObjectColumn = None,
    word_column: o.WordColumn = None,
) -> None:
    """Make stimuli: for each verb, matched nouns and sentences that differ in plausibility."""
    columns = given(head=head_column, relation=relation_column, word=word_column)
    results = groundlex.load(model, lang=lang).match(
        verbs,
        input=input,
        relation=relation,
        columns=columns | given(subject=subject_column, object=object_column),
        sheet=sheet,
        ignore_columns=ignore_column or (),
        on=on,
        norms=norms,
        norms_sheet=norms_sheet,
        conditions=conditions,
        design=design,
        per_verb=per_verb,
        frame=frame,
        candidates=candidates,
        offensive=offensive,
        seed=seed,
        **given(tolerance=tolerance, subject=subject, object=object, pin=pin, ban=ban),
    )
    if lists:
        check_file(lists, results.inputs)
        if lists.resolve() in [one.resolve() for one in (output, plot) if one]:
            raise InputError(
                f"--lists names {lists}, as another option does. Give it a file of its own."
            )
    emit(results, format, output, plot)
    if lists:
        results.lists.write(lists)


def balance(
    table: Annotated[str | None, Argument(help="Your set of stimuli.")] = None,
    input: o.Input = None,
    sheet: o.Sheet = None,
    ignore_column: o.IgnoreColumn = None,
    relation: Relation = None,
    conditions: Annotated[
        str | None, Option(help="The columns of nouns, if each condition has one.", metavar="NAMES")
    ] = None,
    on: On = "frequency,length,concreteness",
    norms: o.Norms = None,
    norms_sheet: o.NormsSheet = None,
    lang: o.Lang = None,
    model: o.ModelPath = None,
    format: o.Format = None,
    output: o.Output = None,
    plot: o.Plot = None,
    head_column: o.HeadColumn = None,
    dependent_column: o.DependentColumn = None,
    condition_column: Annotated[str | None, o.column("condition")] = None,
    relation_column: o.RelationColumn = None,
    word_column: o.WordColumn = None,
) -> None:
    """Check how well the conditions of your own stimuli are matched."""
    if (table is None) == (input is None):
        raise InputError("Give one table of stimuli: groundlex balance stimuli.csv")
    columns = given(head=head_column, dependent=dependent_column, condition=condition_column)
    results = groundlex.load(model, lang=lang).balance(
        table or input or "",
        relation,
        columns=columns | given(relation=relation_column, word=word_column),
        sheet=sheet,
        ignore_columns=ignore_column or (),
        conditions=conditions or (),
        on=on,
        norms=norms,
        norms_sheet=norms_sheet,
    )
    emit(results, format, output, plot)
