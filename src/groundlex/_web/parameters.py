"""The kinds of parameter that the routes share."""

from typing import Annotated

from fastapi import Depends, Query, Request

from groundlex._model.model import Model


async def _body(request: Request) -> bytes:
    return await request.body()


def _model(request: Request, lang: Annotated[str | None, Query(max_length=20)] = None) -> Model:
    model: Model = request.app.state.models(lang)
    return model


Typed = Annotated[str, Query(min_length=1, max_length=200)]
MaybeTyped = Annotated[str | None, Query(max_length=200)]
Listed = Annotated[str, Query(min_length=1, max_length=5000)]
MaybeListed = Annotated[str, Query(max_length=5000)]
Share = Annotated[float | None, Query(ge=0, le=1)]
Top = Annotated[int, Query(ge=1, le=1000)]
Body = Annotated[bytes, Depends(_body)]
InLanguage = Annotated[Model, Depends(_model)]
