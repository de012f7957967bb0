"""The page and its JSON API. Each route is a thin call to what a command calls."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from groundlex._errors import GroundlexError
from groundlex._model.model import Model
from groundlex._preferences.other_language import likelier_language
from groundlex._web import table_routes, text_routes, word_routes
from groundlex._web.compounds import Compounds
from groundlex._web.guard import LOOPBACK, Guard
from groundlex._web.models import Models
from groundlex._web.parameters import Body, InLanguage, Typed
from groundlex._web.replies import error_reply

_SUGGESTED = slice(2, 40, 7)  # Chosen places in the list of verbs.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}

_router = APIRouter()


def make_app(model: Model, compounds: Compounds, hosts: Collection[str] = LOOPBACK) -> FastAPI:
    # FastAPI's own documentation pages load scripts from the network.
    app = FastAPI(docs_url=None, redoc_url=None, openapi_url=None)
    app.state.models, app.state.compounds = Models(model), compounds
    app.add_middleware(Guard, hosts=hosts)
    for kind in (GroundlexError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, error_reply)
    for router in (_router, word_routes.router, text_routes.router, table_routes.router):
        app.include_router(router, prefix="/api")
    app.mount("/", _Static(directory=Path(__file__).with_name("static"), html=True))
    return app


@_router.get("/ping")
def ping() -> Response:
    return JSONResponse({})


@_router.get("/model")
def about(request: Request, model: InLanguage) -> Response:
    known = model.preferences
    verbs = known.vocabulary.span("v")
    return JSONResponse(
        {
            "lang": model.lang,
            "languages": request.app.state.models.names,
            "examples": known.examples is not None,
            "grounded": known.has("text") and known.has("pictures"),
            "lexicon": known.language.has_wordnet,
            "suggestions": known.vocabulary.listed[verbs.start : verbs.stop][_SUGGESTED],
        }
    )


@_router.post("/language")
def language(model: InLanguage, body: Body) -> Response:
    other = likelier_language(body.decode(errors="replace"), model.preferences.language)
    return JSONResponse({"lang": other and other.code})


@_router.get("/spellings")
def spellings(model: InLanguage, word: Typed) -> Response:
    """The words that an unknown one may have been meant as."""
    reader = model.preferences.reader
    is_known = any(not one.is_part for one in reader.one(word, "nva"))
    return JSONResponse([] if is_known else reader.offers(word, "nva", loosely=False))


class _Static(StaticFiles):
    """The system's own table of content types is wrong on some machines, so it is not asked."""

    def file_response(self, full_path: Any, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(full_path, *arguments, **options)
        response.headers["content-type"] = _CONTENT_TYPES[Path(full_path).suffix]
        response.headers["cache-control"] = "no-cache"  # After an upgrade, old scripts would break.
        return response
