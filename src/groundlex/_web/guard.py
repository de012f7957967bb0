"""What stands between the page and everything else that a browser may be told to do."""

from collections.abc import Collection
from typing import Any

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 5_000_000
LOOPBACK = ("127.0.0.1", "localhost", "[::1]")

_TOO_LARGE = f"That is past the page's limit of {MAX_BODY // 10**6} MB. Give it a part at a time."
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class Guard:
    """Refuses a foreign host name (DNS rebinding), another site's request, and an outsize body."""

    def __init__(self, app: ASGIApp, hosts: Collection[str]) -> None:
        self._app, self._hosts = app, hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if refusal := self._refusal(Headers(scope=scope)):
            status, reason = refusal
            response = JSONResponse({"error": reason}, status)
            return await response(scope, receive, send)
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > MAX_BODY:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def marked(message: Any) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        return await self._app(scope, counted, marked)

    def _refusal(self, headers: Headers) -> tuple[int, str] | None:
        host = headers.get("host", "").lower()
        without_port = host if host.endswith("]") else host.rsplit(":", 1)[0]
        if without_port not in self._hosts:
            return 400, "This server does not answer to that host name."
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "This server does not answer other sites' pages."
        if int(headers.get("content-length", 0)) > MAX_BODY:
            return 413, _TOO_LARGE
        return None
