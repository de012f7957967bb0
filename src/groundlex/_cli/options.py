"""The options that commands share, so that each has one name and one meaning everywhere."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from groundlex._errors import InputError
from groundlex._outputs import check_file
lazy from groundlex._model.records import Record
lazy from groundlex._tables.results import Results


def _text(help: str, metavar: str, *names: str) -> Any:
    return Option(*names, help=help, metavar=metavar, show_default=False)


_RELATIONS = (
    "subj, obj, iobj, amod, compound or obl:PREPOSITION; "
    "with counts only, pred, advmod, xcomp, conj or nmod:PREPOSITION."
)

ModelPath = Annotated[
    str | None, _text("A saved model. Default: the bundled one.", "PATH", "--model")
]
Format = Annotated[
    str | None,
    _text("table, tsv, csv, json or xlsx. Default: by the suffix of -o.", "F", "--format"),
]
Output = Annotated[Path | None, _text("Write to this file.", "FILE", "--output", "-o")]
Plot = Annotated[Path | None, _text("Also draw a figure: .png, .svg or .pdf.", "FILE", "--plot")]
Input = Annotated[
    str | None,
    _text("A table of items: text, Excel, Parquet, or - for standard input.", "TABLE", "--input"),
]
Relation = Annotated[str | None, _text(_RELATIONS, "R", "--relation")]
Pos = Annotated[str | None, _text("n, v, a or r. Default: the commonest.", "P", "--pos")]
Top = Annotated[int, Option("--top", help="How many to list.", metavar="N")]
Weight = Annotated[
    str | None, _text('The share of text in isp (default 0.8), or "predicate".', "X", "--weight")
]
Norms = Annotated[str | None, _text("A table of norms, with a word a row.", "TABLE", "--norms")]
Properties = Annotated[
    bool, Option("--properties", help="Add each word's Zipf frequency, length and concreteness.")
]

Lang = Annotated[str | None, _text("The language's code, such as en or de.", "L", "--lang")]
TextVectors = Annotated[
    str | None,
    _text(
        "Vectors from text: a folder, a file or a spaCy pipeline.",
        "V",
        "--text-vectors",
        "--vectors",
    ),
]
ImageVectors = Annotated[
    str | None, _text("Vectors from embed images or embed words.", "V", "--image-vectors")
]
Filter = Annotated[
    list[str] | None,
    _text("dispersion, imageability, clustering or components. It repeats.", "F", "--filter"),
]
Threshold = Annotated[
    float | None, _text("For dispersion or imageability. Default: the median.", "X", "--threshold")
]
Encoder = Annotated[str | None, _text("A model on huggingface.co, or a folder.", "E", "--encoder")]

Text = Annotated[
    list[str] | None, _text("A corpus: a file, a folder or -. It repeats.", "PATH", "--text")
]
Tags = Annotated[list[str] | None, _text("Photo tags, a set a line. It repeats.", "PATH", "--tags")]
Captions = Annotated[
    list[str] | None, _text("Captions of pictures or videos. It repeats.", "PATH", "--captions")
]
Counts = Annotated[
    list[str] | None, _text("Saved counts, or a table of counts. It repeats.", "PATH", "--counts")
]
Examples = Annotated[bool, Option("--examples", help="Keep a few sentences for each pair.")]
SenseMethod = Annotated[
    str, Option("--sense-method", help="For tags: context or paper.", metavar="M")
]
Parser = Annotated[str | None, _text("A spaCy pipeline, by name or folder.", "NAME", "--parser")]
Encoding = Annotated[
    str | None, _text("The sources' encoding. Default: UTF-8.", "NAME", "--encoding")
]
InputFormat = Annotated[
    str | None, _text("The sources' format. Default: told from the file.", "F", "--input-format")
]
SourceColumn = Annotated[
    str | None, _text("The column or field that holds the text or tags.", "NAME", "--column")
]
Jobs = Annotated[int | None, _text("How many cores to use. Default: all.", "N", "--jobs")]
Scheduler = Annotated[
    str | None, _text("Run the shards on this Dask scheduler.", "ADDRESS", "--scheduler")
]
Seed = Annotated[int, Option("--seed", help="For whatever is random.", metavar="N")]
Target = Annotated[Path, _text("The folder to write.", "FOLDER", "--output", "-o")]
Force = Annotated[bool, Option("--force", help="Replace what groundlex saved there before.")]
KeepParses = Annotated[
    bool, Option("--keep-parses", help="Leave the parsed text in the cache, for the next job.")
]
Sheet = Annotated[str | None, _text("The workbook's sheet, if several fit.", "NAME", "--sheet")]
NormsSheet = Annotated[str | None, _text("The same for --norms.", "NAME", "--norms-sheet")]
IgnoreColumn = Annotated[
    list[str] | None,
    Option(
        "--ignore-column",
        help="A column to leave alone, whatever its name or content. It repeats.",
        metavar="NAME",
        rich_help_panel="Columns",
        show_default=False,
    ),
]


def column(role: str, *others: str) -> Any:
    names = (f"--{name}-column" for name in (role, *others))
    what = (
        "the words, in norms or a word list" if role == "word" else f"the {role.replace('-', ' ')}"
    )
    return Option(
        *names,
        help=f"The column of {what}.",
        metavar="NAME",
        rich_help_panel="Columns",
        show_default=False,
    )


HeadColumn = Annotated[str | None, column("head", "verb")]
DependentColumn = Annotated[str | None, column("dependent", "noun")]
RelationColumn = Annotated[str | None, column("relation")]
SubjectColumn = Annotated[str | None, column("subject")]
PhraseColumn = Annotated[str | None, column("phrase")]
SentenceColumn = Annotated[str | None, column("sentence")]
ObjectColumn = Annotated[str | None, column("object")]
PrepositionColumn = Annotated[str | None, column("preposition")]
ObliqueColumn = Annotated[str | None, column("oblique")]
ExpressionColumn = Annotated[str | None, column("expression")]
ModifierColumn = Annotated[str | None, column("modifier")]
WordColumn = Annotated[str | None, column("word")]


def given(**options: Any) -> dict[str, Any]:
    """Keep the options that the user gave, so that Python's defaults are the only ones."""
    return {name: value for name, value in options.items() if value is not None}


def emit(
    answer: Results | Record, format: str | None, output: Path | None, plot: Path | None = None
) -> None:
    results = answer.results if isinstance(answer, Record) else answer
    if output:
        check_file(output, results.inputs)
    if plot and output and plot.resolve() == output.resolve():
        raise InputError(f"--plot and -o both name {output}. Give each a file of its own.")
    if plot:
        results.plot(plot)
    results.write(output, format=format)
