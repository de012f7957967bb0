"""The routes that take a text, tags, a compound or verbs."""

import threading
from base64 import b64encode
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from starlette.exceptions import HTTPException

from groundlex._model.stimulus_queries import MOST_PER_VERB
from groundlex._stimuli.stimuli import Stimuli
from groundlex._tables.reading import Upload
from groundlex._web.parameters import Body, InLanguage, Listed, MaybeListed, MaybeTyped, Typed
from groundlex._web.replies import Format, reply

MAX_TEXT = 100_000  # Characters.
router = APIRouter()
parsing = threading.Lock()  # A parser serves one thread at a time.


def _text(body: bytes) -> str:
    if len(text := body.decode(errors="replace")) > MAX_TEXT:
        raise HTTPException(
            413, f"The page reads up to {MAX_TEXT:,} characters. Give it a part at a time."
        )
    return text


@router.post("/check")
def check(model: InLanguage, body: Body, all: bool = False, format: Format = "json") -> Response:
    text = _text(body)
    with parsing:
        return reply(lambda: model.check(text=text, all=all), format)


@router.post("/event")
def event(model: InLanguage, body: Body, format: Format = "json") -> Response:
    sentences = [line.strip() for line in _text(body).splitlines() if line.strip()]
    with parsing:
        return reply(lambda: model.event(sentences, jobs=1), format)


@router.get("/paraphrase")
def paraphrase(
    model: InLanguage, phrase: Typed, method: Typed = "blend", format: Format = "json"
) -> Response:
    return reply(lambda: model.paraphrase(phrase, method=method), format)


@router.get("/senses")
def senses(
    model: InLanguage, tags: Listed, method: Typed = "context", format: Format = "json"
) -> Response:
    return reply(lambda: model.senses(tags, method=method), format)


@router.get("/compose")
def compose(
    request: Request, expression: Typed, lang: MaybeTyped = None, format: Format = "json"
) -> Response:
    compounds = request.app.state.compounds
    work = compounds.view if format == "json" else compounds.results
    return reply(lambda: work(expression, lang), format)


@router.get("/picture")
def picture(request: Request, number: int) -> Response:
    return Response(request.app.state.compounds.thumbnail(number), media_type="image/png")


@router.post("/match")
def match(
    model: InLanguage,
    norms: Body,
    verbs: Listed,
    relation: MaybeTyped = None,
    conditions: Typed = "2",
    design: Typed = "matched",
    on: MaybeListed = "",
    tolerance: MaybeListed = "",
    subject: MaybeListed = "",
    object: MaybeListed = "",
    frame: Annotated[str | None, Query(max_length=500)] = None,
    pin: MaybeListed = "",
    ban: MaybeListed = "",
    per_verb: Annotated[int, Query(ge=1, le=MOST_PER_VERB)] = 1,
    seed: Annotated[int, Query(ge=0)] = 0,
    format: Format | Literal["page", "lists"] = "json",
) -> Response:
    """The body may be a table of norms."""

    def made() -> Stimuli:
        return model.match(
            verbs,
            relation,
            conditions=conditions,
            design=design,
            on=on,
            tolerance=tolerance,
            subject=subject,
            object=object,
            frame=frame,
            pin=pin,
            ban=ban,
            per_verb=per_verb,
            seed=seed,
            norms=Upload("The table of norms", norms) if norms else None,
        )

    if format == "page":
        return reply(lambda: set_view(made()))
    if format == "lists":
        return reply(lambda: made().lists, "csv")
    return reply(made, format)


def set_view(stimuli: Stimuli) -> dict[str, Any]:
    return {"items": list(stimuli), **balance_view(stimuli)}


def balance_view(stimuli: Stimuli) -> dict[str, Any]:
    assert stimuli.summary is not None
    picture = b64encode(stimuli.picture).decode()
    return {"balance": stimuli.summary.to_dicts(), "methods": stimuli.methods, "plot": picture}
