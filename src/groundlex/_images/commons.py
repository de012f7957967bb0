"""A polite client for Wikimedia Commons' search."""

from __future__ import annotations

import json
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from groundlex._errors import InputError, JobError
from groundlex._version import VERSION

API = "https://commons.wikimedia.org/w/api.php"
_WIDTH = 330  # One of the thumbnail widths that Wikimedia keeps ready.
_PAGES, _TRIES, _LONGEST_WAIT, _MAX_REPLY = 4, 5, 600, 20 << 20


@dataclass(frozen=True)
class Candidate:
    title: str
    url: str
    page: str
    author: str
    licence: str
    licence_url: str


class Commons:
    def __init__(self, api: str, contact: str) -> None:
        if not contact.strip() or not contact.isascii() or not contact.isprintable():
            raise InputError(
                "Wikimedia asks who is fetching. Give your e-mail or web address with --contact."
            )
        agent = f"groundlex/{VERSION} ({contact.strip()}) httpx/{httpx.__version__}"
        self._api, self._resume, self._lock = httpx.URL(api), 0.0, threading.Lock()
        self.client = httpx.Client(headers={"User-Agent": agent}, timeout=30)

    def search(self, word: str) -> Iterator[Candidate]:
        """Yield pictures for a word, best first."""
        # In quotation marks, a word cannot act as one of the search's operators.
        phrase = word.replace("\\", " ").replace('"', " ")
        query = {
            "action": "query", "format": "json", "formatversion": "2", "generator": "search",
            "gsrnamespace": "6", "gsrsearch": f'filetype:bitmap "{phrase}"', "gsrlimit": "50",
            "prop": "imageinfo", "iiprop": "url|mime|sha1|extmetadata", "iiurlwidth": str(_WIDTH),
        }  # fmt: skip
        further: dict[str, str] = {}
        for _ in range(_PAGES):
            try:
                reply = json.loads(self._get(self._api.copy_merge_params(query | further)))
                if "error" in reply:
                    raise JobError(f"Commons refused the search: {reply['error'].get('info')}")
                pages = reply.get("query", {}).get("pages", [])
                pages = sorted(
                    pages.values() if isinstance(pages, dict) else pages,
                    key=lambda page: page.get("index", 0),
                )
                found = [_candidate(page) for page in pages if page.get("imageinfo")]
                further = dict(reply.get("continue", {}))
            except (InputError, ValueError, KeyError, TypeError, AttributeError) as error:
                raise JobError(f"{self._api} did not answer as Commons does: {error}.") from error
            yield from found
            if not further:
                return

    def download(self, url: str) -> bytes:
        """Fetch a picture, but only from Wikimedia or from the host of the API itself."""
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL as error:
            raise InputError("its address is not valid") from error
        own = (address.scheme, address.netloc) == (self._api.scheme, self._api.netloc)
        if not own and not (address.scheme == "https" and address.host.endswith(".wikimedia.org")):
            raise InputError("it is on another host")
        return self._get(address)

    def _get(self, url: httpx.URL) -> bytes:
        cause = ""
        for attempt in range(_TRIES):
            time.sleep(max(0.0, self._resume - time.monotonic()))
            wait = 2.0**attempt / 2
            try:
                with self.client.stream("GET", url) as reply:
                    if reply.status_code == 200:
                        return _body(reply)
                    cause = f"status {reply.status_code}"
                    if reply.status_code != 429 and reply.status_code < 500:
                        raise InputError(cause)
                    wait = _retry_after(reply.headers.get("Retry-After", ""), wait)
            except httpx.HTTPError as error:
                cause = str(error) or type(error).__name__
            if wait > _LONGEST_WAIT:
                cause = f"it asks for a pause of {wait:.0f} seconds"
                break
            with self._lock:  # The pause holds for the other download too.
                self._resume = max(self._resume, time.monotonic() + wait)
        raise JobError(
            f"{url.host} could not be reached ({cause}). What was fetched is kept: "
            "run the same command again later."
        )


def _body(reply: httpx.Response) -> bytes:
    body = bytearray()
    for piece in reply.iter_bytes():
        body += piece
        if len(body) > _MAX_REPLY:
            raise InputError(f"it is larger than {_MAX_REPLY >> 20} MB")
    return bytes(body)


def _retry_after(header: str, default: float) -> float:
    try:
        return (
            int(header)
            if header.isdecimal()
            else parsedate_to_datetime(header).timestamp() - time.time()
        )
    except ValueError:
        return default


def _candidate(page: dict[str, Any]) -> Candidate:
    from lxml import html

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
