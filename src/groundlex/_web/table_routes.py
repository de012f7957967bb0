"""The routes that take a user's table."""

import threading
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any, Literal

import polars as pl
from fastapi import APIRouter, Request, Response

from groundlex._compose import table as compounds
from groundlex._errors import ChoiceError, InputError
from groundlex._events import table as events
from groundlex._metaphor import table as metaphors
from groundlex._relations.columns import PAIR_COLUMNS
from groundlex._stimuli.stimuli import Stimuli
from groundlex._tables.header import Column, is_header
from groundlex._tables.layout import flat
from groundlex._tables.reading import Upload, glance
from groundlex._tables.results import Results
from groundlex._web.parameters import Body, InLanguage, MaybeListed, MaybeTyped
from groundlex._web.replies import Format, reply
from groundlex._web.text_routes import balance_view, parsing

type Task = Literal["score", "event", "paraphrase", "compose", "match", "balance"]

router = APIRouter()
_uploading = threading.Lock()  # Uploads that take turns keep memory bounded.
_PREVIEW, _SHOWN = 6, 100  # Rows.
_MENUS = "Say in the menus above what the table holds, and which column is which."
_ANSWERS = {"paraphrase": "metaphoricity", "match": "plausible_score"}
_COLUMN = "_column"
# The columns that show what a table holds. The first that fit decide.
_TELLING: list[tuple[Task, Sequence[Column]]] = [
    ("event", [events.VERB, *(replace(one, required=True) for one in events.ARGUMENTS[:2])]),
    ("score", PAIR_COLUMNS),
    ("event", [events.SENTENCE]),
    ("paraphrase", [replace(metaphors.PHRASE, aliases=("metaphor",))]),
    ("compose", compounds.COLUMNS),
]


@router.post("/preview")
def preview(body: Body, sheet: MaybeTyped = None) -> Response:
    sheets, shown, (header, *rows) = glance(Upload("The file", body), sheet)
    view = {
        "sheets": sheets,
        "sheet": shown,
        "task": _likeliest_task(header),
        "header": header,
        "rows": rows[:_PREVIEW],
    }
    return reply(lambda: view)


def _likeliest_task(header: list[str]) -> Task | None:
    if len(header) == 1 and is_header(header, [events.VERB]):
        return "match"
    return next((task for task, columns in _TELLING if is_header(header, columns)), None)


@router.post("/table")
def table(
    request: Request,
    model: InLanguage,
    body: Body,
    task: Task = "score",
    format: Format | Literal["page"] = "xlsx",
    relation: MaybeTyped = None,
    properties: bool = False,
    sheet: MaybeTyped = None,
    ignore: MaybeTyped = None,
    conditions: MaybeListed = "",
) -> Response:
    """A parameter such as ``head_column`` names the column of a role."""
    columns = {
        key.removesuffix(_COLUMN): name
        for key, name in request.query_params.items()
        if key.endswith(_COLUMN)
    }
    options: dict[str, Any] = {
        "input": Upload("The file", body),
        "columns": columns,
        "sheet": sheet or None,
        "ignore_columns": [ignore] if ignore else [],
    }
    if task in ("score", "compose"):
        options["properties"] = properties
    if task == "balance":
        options["conditions"] = conditions
    if task == "compose":
        options |= request.app.state.compounds.options
    elif task == "event":
        options["jobs"] = 1
    else:
        options["relation"] = relation

    def work() -> Results | dict[str, Any]:
        with _uploading, parsing if task == "event" else nullcontext():
            try:
                results: Results = getattr(model, task)(**options)
            except ChoiceError as error:
                raise InputError(f"{error.cause} {_MENUS}") from error
        return _view(results, _ANSWERS.get(task, "score")) if format == "page" else results

    return reply(work, "json" if format == "page" else format)


def _view(results: Results, answer: str) -> dict[str, Any]:
    """Return the first rows, and the first of those that have no answer."""
    frame = (
        flat(results.frame, ", ")
        .with_columns(pl.selectors.temporal().cast(pl.String))
        .fill_nan(None)
    )
    ours = [name for name in frame.columns if name.removeprefix("groundlex_") == answer]
    unscored = frame.filter(pl.col(ours[-1]).is_null()) if ours else frame.clear()
    return {
        "rows": frame.height,
        "unscored": unscored.height,
        "roles": results.origin.roles,
        "own_columns": len(results.origin.header),
        "columns": frame.columns,
        "first": frame.head(_SHOWN).rows(),
        "first_unscored": unscored.head(_SHOWN).rows(),
        **(balance_view(results) if isinstance(results, Stimuli) else {}),
    }
