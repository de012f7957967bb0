"""The page and its JSON API."""

import threading
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Literal

import polars as pl
from fastapi import Depends, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from groundlex._errors import GroundlexError, InputError
from groundlex._model.model import Model
from groundlex._relations.columns import typed_relation
from groundlex._tables.reading import Upload
from groundlex._tables.results import Results
from groundlex._web.compounds import Compounds
from groundlex._web.guard import LOOPBACK, Guard
from groundlex._web.words import WordViews

MAX_TEXT = 100_000  # Characters to check.
_CLASS_WORDS = 150
_SUGGESTED = slice(2, 40, 7)  # Chosen places in the list of verbs.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}


async def _body(request: Request) -> bytes:
    return await request.body()


Typed = Annotated[str, Query(min_length=1, max_length=200)]
Body = Annotated[bytes, Depends(_body)]


def make_app(model: Model, compounds: Compounds, hosts: Collection[str] = LOOPBACK) -> FastAPI:
    # FastAPI's own documentation pages load scripts from the network.
    app = FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    app.add_middleware(Guard, hosts=hosts)
    for kind in (GroundlexError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _error)
    _word_routes(app, model)
    _work_routes(app, model, compounds)
    app.mount("/", _Static(directory=Path(__file__).with_name("static"), html=True))
    return app


def _word_routes(app: FastAPI, model: Model) -> None:
    preferences, views = model.preferences, WordViews(model.preferences)

    @app.get("/api/ping")
    def ping() -> Response:
        return JSONResponse({})

    @app.get("/api/model")
    def about() -> Response:
        vocabulary = preferences.vocabulary
        from_first_verb = vocabulary.listed[vocabulary.span("v").start :]
        return JSONResponse(
            {
                "lang": model.lang,
                "examples": preferences.examples is not None,
                "grounded": preferences.has("text") and preferences.has("pictures"),
                "suggestions": from_first_verb[_SUGGESTED],
            }
        )

    @app.get("/api/word")
    def word(word: Typed, pos: str | None = None) -> Response:
        return JSONResponse(views.view(word, pos))

    @app.get("/api/classes")
    def classes(
        word: Typed,
        relation: Typed,
        weight: Annotated[float, Query(ge=0, le=1)],
        pos: str | None = None,
    ) -> Response:
        return JSONResponse(views.classes(word, pos, typed_relation(relation), weight))

    @app.get("/api/class")
    def noun_class(number: int) -> Response:
        if not 0 <= number < preferences.class_count:
            raise InputError(f"The model has no class {number}.")
        nouns = preferences.classed_nouns.filter(pl.col("class") == number).select(
            "word", "clustered"
        )
        return JSONResponse({"size": nouns.height, "nouns": nouns.head(_CLASS_WORDS).to_dicts()})

    @app.get("/api/compare")
    def compare(
        word: Typed, other: Annotated[str | None, Query(max_length=200)] = None
    ) -> Response:
        return _rows(model.compare(word, other or None))

    @app.get("/api/score")
    def score(head: Typed, dependent: Typed, relation: Typed = "obj") -> Response:
        return _rows(model.score(head, dependent, relation, explain=True).results)

    @app.get("/api/examples")
    def examples(head: Typed, dependent: Typed, relation: Typed = "obj") -> Response:
        return _rows(model.examples(head, dependent, relation))


def _work_routes(app: FastAPI, model: Model, compounds: Compounds) -> None:
    # A parser serves one thread at a time, and uploads that take turns keep memory bounded.
    parsing, uploading = threading.Lock(), threading.Lock()

    @app.post("/api/check")
    def check(body: Body) -> Response:
        text = body.decode(errors="replace")
        if len(text) > MAX_TEXT:
            raise HTTPException(
                413, f"The page checks up to {MAX_TEXT:,} characters. Use groundlex check for more."
            )
        with parsing:
            return _rows(model.check(text=text))

    @app.get("/api/senses")
    def senses(
        tags: Annotated[str, Query(min_length=1, max_length=5000)], method: str = "context"
    ) -> Response:
        return _rows(model.senses(tags, method=method))

    @app.get("/api/compose")
    def compose(expression: Typed, lang: str = model.lang) -> Response:
        return JSONResponse(compounds.view(expression, lang))

    @app.get("/api/picture")
    def picture(number: int) -> Response:
        return Response(compounds.thumbnail(number), media_type="image/png")

    @app.post("/api/table")
    def table(
        body: Body,
        task: Literal["score", "compose"] = "score",
        format: Literal["xlsx", "csv", "tsv", "json"] = "xlsx",
        lang: str = model.lang,
        properties: bool = False,
        sheet: str = "",
        ignore: str = "",
    ) -> Response:
        options = {"sheet": sheet or None, "ignore_columns": [ignore] if ignore else []}
        upload = Upload("The file", body)
        with uploading:
            if task == "score":
                results = model.score(input=upload, properties=properties, **options)
            else:
                results = model.compose(
                    input=upload, lang=lang, properties=properties, **options, **compounds.options
                )
            data = results.to_bytes(format)
        headers = {
            "Content-Disposition": f'attachment; filename="scored.{format}"',
            "X-Rows": str(len(results)),
        }
        return Response(data, media_type="application/octet-stream", headers=headers)


class _Static(StaticFiles):
    """The system's own table of content types is wrong on some machines, so it is not asked."""

    def file_response(self, full_path: Any, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(full_path, *arguments, **options)
        response.headers["content-type"] = _CONTENT_TYPES[Path(full_path).suffix]
        return response


def _rows(results: Results) -> Response:
    return Response(results.frame.write_json(), media_type="application/json")


def _error(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return JSONResponse({"error": f"{first['loc'][-1]}: {first['msg']}."}, 422)
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    return JSONResponse({"error": str(error)}, 400)
