"""What every route does with its results, its notices and its errors."""

import json
from collections.abc import Callable
from typing import Any, Literal

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from groundlex._errors import GroundlexError
from groundlex._jobs.progress import collected_notices
from groundlex._model.records import Record
from groundlex._tables.results import Results

type Format = Literal["json", "xlsx", "csv", "tsv"]

_NOTICES, _NOTICE_LENGTH = 12, 400  # They travel in a header.
_FIELDS = {
    "tags": "The list of tags",
    "verbs": "The list of verbs",
    "other": "The second word",
    "per_verb": "The number of items for each verb",
}


def reply(work: Callable[[], Results | Record | Any], format: Format = "json") -> Response:
    """``work`` gives results, or else a view's own data. Its notices go in ``X-Notices``."""
    with collected_notices() as notices:
        answer = work()
    answer = answer.results if isinstance(answer, Record) else answer
    told = [one[:_NOTICE_LENGTH] for one in notices]
    headers = {"X-Notices": json.dumps(told[-_NOTICES:])}
    if not isinstance(answer, Results):
        return JSONResponse(answer, headers=headers)
    headers["X-Rows"] = str(len(answer))
    if format == "json":
        return Response(answer.frame.write_json(), media_type="application/json", headers=headers)
    headers["Content-Disposition"] = f'attachment; filename="scored.{format}"'
    return Response(answer.to_bytes(format), media_type="application/octet-stream", headers=headers)


def error_reply(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return JSONResponse({"error": _invalid(error.errors()[0])}, 422)
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code)
    assert isinstance(error, GroundlexError)
    return JSONResponse({"error": error.cause}, 400)


def _invalid(fault: dict[str, Any]) -> str:
    name = str(fault["loc"][-1])
    field = _FIELDS.get(name, f"The {name.replace('_', ' ')}")
    if most := fault.get("ctx", {}).get("max_length"):
        return f"{field} is too long: it may have {most:,} characters."
    if fault["type"] in ("missing", "string_too_short"):
        return f"{field} is missing."
    return f"{field} {fault['msg'].removeprefix('Input ').partition(', unable')[0]}."
