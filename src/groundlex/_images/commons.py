"""A polite client for Wikimedia Commons' search.

The limits are those of https://wikitech.wikimedia.org/wiki/Robot_policy and
https://www.mediawiki.org/wiki/Manual:Maxlag_parameter.
"""

import json
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.request import getproxies

import httpx
from socksio import SOCKSError
lazy from lxml import html

from groundlex._errors import InputError, JobError, SetupError
from groundlex._version import VERSION

API = "https://commons.wikimedia.org/w/api.php"
_WIDTH = 330  # One of the thumbnail widths that Wikimedia keeps ready.
_PAGES, _TRIES, _LONGEST_WAIT, _MAX_REPLY = 4, 5, 600, 20 << 20
_BACKOFF = 0.5  # Seconds, doubled at each try.
_API_GAP = 0.25
_SLOW_REPLY, _SLOW_PAUSE = 1.0, 5.0
_MAXLAG, _BUSY_PAUSE = 5, 5.0
_BYTES_A_SECOND = 25e6 / 8

_BLOCKED = {401, 403}
_OVERLOADED = {408, 429, *range(500, 600)}
_BUSY_CODES = (
    "maxlag", "ratelimited", "readonly", "internal_api_error",
    "cirrussearch-too-busy-error", "cirrussearch-backend-error",
)  # fmt: skip
_RESUME = "What was fetched is kept: run the same command again later."
_PROXY_VARIABLES = "HTTPS_PROXY, ALL_PROXY and NO_PROXY"


@dataclass(frozen=True)
class Candidate:
    title: str
    url: str
    page: str
    author: str
    licence: str
    licence_url: str


class StoppedError(Exception):
    """The job is ending, for a cause that another thread reports."""


class _BusyError(Exception):
    def __init__(self, cause: str, wait: float) -> None:
        super().__init__(cause)
        self.wait = wait


class _Pause:
    """The time before which no thread may send a request."""

    def __init__(self) -> None:
        self._end, self._lock = 0.0, threading.Lock()

    def left(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def at_least(self, seconds: float) -> None:
        with self._lock:
            self._end = max(self._end, time.monotonic() + seconds)

    def add(self, seconds: float) -> None:
        with self._lock:
            self._end = max(self._end, time.monotonic()) + seconds


class Commons:
    def __init__(self, api: str, contact: str) -> None:
        if not contact.strip() or not contact.isascii() or not contact.isprintable():
            raise InputError(
                "Wikimedia asks who is fetching. Give your e-mail or web address with --contact."
            )
        self._api = httpx.URL(api)
        self._api_turn, self._stopped = threading.Lock(), threading.Event()
        self._api_pause, self._download_pause = _Pause(), _Pause()
        self.client = _client(f"groundlex/{VERSION} ({contact.strip()}) httpx/{httpx.__version__}")

    def stop(self) -> None:
        """Send no more requests: every thread that waits or asks gets a ``StoppedError``."""
        self._stopped.set()

    def search(self, word: str) -> Iterator[Candidate]:
        """Yield pictures for a word, best first."""
        # In quotation marks, a word cannot act as one of the search's operators.
        phrase = word.replace("\\", " ").replace('"', " ")
        query = {
            "action": "query", "format": "json", "formatversion": "2", "generator": "search",
            "gsrnamespace": "6", "gsrsearch": f'filetype:bitmap "{phrase}"', "gsrlimit": "50",
            "prop": "imageinfo", "iiprop": "url|mime|sha1|extmetadata", "iiurlwidth": str(_WIDTH),
            "maxlag": str(_MAXLAG),
        }  # fmt: skip
        further: dict[str, str] = {}
        for _ in range(_PAGES):
            try:
                with self._api_turn:
                    reply = self._retried(self._ask, self._api.copy_merge_params(query | further))
                pages = reply.get("query", {}).get("pages", [])
                pages = sorted(
                    pages.values() if isinstance(pages, dict) else pages,
                    key=lambda page: page.get("index", 0),
                )
                found = [_candidate(page) for page in pages if page.get("imageinfo")]
                further = dict(reply.get("continue", {}))
            except (InputError, ValueError, KeyError, TypeError, AttributeError) as error:
                raise JobError(
                    f"{self._api} did not answer as Commons does: {error}. {_RESUME}"
                ) from error
            yield from found
            if not further:
                return

    def download(self, url: str) -> bytes:
        """Fetch a picture, but only from Wikimedia or from the host of the API itself."""
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL as error:
            raise InputError("its address is not valid") from error
        same_server = (address.scheme, address.netloc) == (self._api.scheme, self._api.netloc)
        if not same_server and not (
            address.scheme == "https" and address.host.endswith(".wikimedia.org")
        ):
            raise InputError("it is on another host")
        return self._retried(self._picture, address)

    def _ask(self, url: httpx.URL) -> dict[str, Any]:
        self._sit_out(self._api_pause)
        start = time.monotonic()
        try:
            body, headers = self._get(url)
        finally:
            slow = time.monotonic() - start > _SLOW_REPLY
            self._api_pause.at_least(_SLOW_PAUSE if slow else _API_GAP)
        reply: dict[str, Any] = json.loads(body)
        if error := reply.get("error"):
            if error.get("code", "").startswith(_BUSY_CODES):
                wait = max(_BUSY_PAUSE, _retry_after(headers))
                raise _BusyError(f"it is too busy: {error['code']}", wait)
            raise JobError(f"Commons refused the search: {error.get('info')}")
        if "timed out" in str(reply.get("warnings", "")):  # The results are only a part.
            raise _BusyError("its search timed out", _BUSY_PAUSE)
        if not reply.keys() & {"query", "batchcomplete", "continue"}:
            raise InputError("the reply holds no search result")
        return reply

    def _picture(self, url: httpx.URL) -> bytes:
        self._sit_out(self._download_pause)
        body, headers = self._get(url)
        self._download_pause.add(len(body) / _BYTES_A_SECOND)
        if not body or headers.get("Content-Type", "").startswith("text/"):
            raise InputError("status 200, but no picture")
        return body

    def _retried[Answer](self, request: Callable[[httpx.URL], Answer], url: httpx.URL) -> Answer:
        for attempt in range(_TRIES):
            try:
                return request(url)
            except _BusyError as busy:
                cause, wait = str(busy), max(busy.wait, _BACKOFF * 2**attempt)
            if wait > _LONGEST_WAIT:
                cause = f"it asks for a pause of {wait:.0f} seconds"
                break
            self._api_pause.at_least(wait)
            self._download_pause.at_least(wait)
        raise JobError(f"{url.host} could not be reached ({cause}). {_RESUME}")

    def _sit_out(self, pause: _Pause) -> None:
        while not self._stopped.wait(pause.left()):
            if not pause.left():  # Another thread may have made it longer.
                return
        raise StoppedError

    def _get(self, url: httpx.URL) -> tuple[bytes, httpx.Headers]:
        try:
            with self.client.stream("GET", url) as reply:
                status = f"status {reply.status_code}"
                if reply.status_code in _BLOCKED:
                    self.stop()
                    raise JobError(
                        f"{url.host} has blocked this client ({status}). Check that --contact is "
                        f"an address at which you can be reached. {_RESUME}"
                    )
                if reply.status_code in _OVERLOADED:
                    raise _BusyError(status, _retry_after(reply.headers))
                if reply.status_code != 200:
                    raise InputError(status)
                return self._body(reply), reply.headers
        except (httpx.HTTPError, SOCKSError) as error:
            cause = str(error) or type(error).__name__
            if getproxies().keys() & {url.scheme, "all"}:
                cause += f"; a proxy is set, so check {_PROXY_VARIABLES}"
            raise _BusyError(cause, 0) from error

    def _body(self, reply: httpx.Response) -> bytes:
        body = bytearray()
        for piece in reply.iter_bytes():
            body += piece
            if self._stopped.is_set():
                raise StoppedError
            if len(body) > _MAX_REPLY:
                raise InputError(f"it is larger than {_MAX_REPLY >> 20} MB")
        return bytes(body)


def is_lasting(cause: str) -> bool:
    """Tell whether the cause of a skipped picture will still hold on another day."""
    return not cause.startswith("status ") or cause in ("status 404", "status 410")


def _client(agent: str) -> httpx.Client:
    try:
        return httpx.Client(headers={"User-Agent": agent}, timeout=30)
    except ValueError, httpx.InvalidURL:
        # The setting is not quoted, since it may hold a password.
        raise SetupError(
            f"The proxy setting cannot be used. Check {_PROXY_VARIABLES}: a proxy is written as "
            "http://HOST:PORT, https://HOST:PORT or socks5://HOST:PORT."
        ) from None


def _retry_after(headers: httpx.Headers) -> float:
    header = headers.get("Retry-After", "")
    if header.isdecimal():
        return int(header)
    try:
        return float(parsedate_to_datetime(header).timestamp() - time.time())
    except ValueError:
        return 0


def _candidate(page: dict[str, Any]) -> Candidate:
    info = page["imageinfo"][0]

    def plain(field: str) -> str:
        markup = (info.get("extmetadata") or {}).get(field, {}).get("value", "")
        return " ".join(
            html.fragment_fromstring(f"<div>{markup}</div>", create_parent=True)
            .text_content()
            .split()
        )

    url = str(info.get("thumburl") or info["url"])
    address = str(info.get("descriptionurl", url))
    return Candidate(
        str(page["title"]), url, address, *map(plain, ("Artist", "LicenseShortName", "LicenseUrl"))
    )
