"""``evaluate``: test any query against human judgements."""

import inspect
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from groundlex._corpus.readers.folders import find_files
from groundlex._errors import InputError, choose
from groundlex._evaluation import agreement, compose, compose_figures, events, metaphor, tasks
from groundlex._model.model import Columns, Model, load
from groundlex._outputs import PathLike, inputs_of
from groundlex._tables.header import Choices
from groundlex._tables.reading import TableLike
from groundlex._tables.results import Results

_TASKS: dict[str, Callable[..., Any]] = {
    "preferences": tasks.preferences,
    "events": events.evaluate,
    "metaphor": metaphor.detection,
    "senses": tasks.senses,
    "paraphrase": metaphor.paraphrase,
    "compose": compose.evaluate,
    "similarity": tasks.similarity,
}


def evaluate(
    task: str,
    gold: TableLike | Sequence[PathLike],
    *,
    methods: str | Sequence[str] = (),
    model: PathLike | Model | None = None,
    columns: Columns = None,
    sheet: str | None = None,
    ignore_columns: str | Sequence[str] = (),
    **options: Any,
) -> Results:
    """Evaluate preferences, events, metaphor, senses, paraphrase, compose or similarity.

    ``options`` are those of the query that is tested. Without ``methods``, all that apply are.
    """
    task = choose("The task", task, _TASKS)
    run = _TASKS[task]
    taken = inspect.signature(run).parameters.keys()
    # Tasks that need no model take the language themselves, and so serve any.
    lang = None if "lang" in taken else options.pop("lang", None)
    if extra := options.keys() - taken:
        raise InputError(f"evaluate {task} takes no --{min(extra).replace('_', '-')}.")
    loaded, golds = load(model, lang=lang), _named(gold)
    typed = [methods] if isinstance(methods, str) else methods
    methods = [name.strip().lower() for names in typed for name in names.split(",")]
    choices = Choices.of(columns, sheet, ignore_columns)
    files = [options.get(name) for name in ("norms", "text_vectors", "image_vectors")]
    inputs = inputs_of(*(table for _, table in golds), *files)
    if task == "compose":
        word_column = (columns or {}).get("word")
        rows, details = run(loaded, golds, methods, choices, word_column=word_column, **options)
        draw = compose_figures.drawer(details)
        return Results(_frame(rows), draw=draw, summary=details.sweep, inputs=inputs)
    rows = [
        {"gold": name, **row}
        for name, table in golds
        for row in run(loaded, table, methods, choices, **options)
    ]
    return Results(_frame(rows), draw=agreement.draw, inputs=inputs)


def _named(gold: Any) -> list[tuple[str, TableLike]]:
    paths = [gold] if isinstance(gold, str | os.PathLike) else gold
    if isinstance(paths, list | tuple) and all(
        isinstance(path, str | os.PathLike) for path in paths
    ):
        if not paths:
            raise InputError("Give at least one table of human judgements.")
        return [(Path(file).stem, file) for file in find_files(paths).files]
    return [("table", gold)]


def _frame(rows: Iterable[agreement.Row]) -> pl.DataFrame:
    frame = pl.DataFrame(list(rows), infer_schema_length=None)
    return frame.with_columns(pl.col(pl.Float64).fill_nan(None))
