"""Against a loopback server that answers as MediaWiki's API documentation says it does."""

import io
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlparse

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import groundlex
from groundlex._images.folders import folder_name, word_of


class Wiki(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_GET(self):
        url, log = urlparse(self.path), self.server.log
        log.append((time.monotonic(), url.path, self.headers["User-Agent"]))
        if len(log) == self.server.busy_at:
            self.reply(b"slow down", 429, {"Retry-After": "1"})
        elif url.path == "/w/api.php":
            self.reply(
                json.dumps(
                    self.search({key: value for key, (value,) in parse_qs(url.query).items()})
                ).encode()
            )
        elif url.path == "/1":
            self.reply(b"<html>Error</html>")
        else:
            Image.new("RGB", (9, 9), (int(url.path[1:]), 0, 0)).save(data := io.BytesIO(), "PNG")
            self.reply(data.getvalue())

    def search(self, query):
        assert (query["generator"], query["gsrnamespace"], query["prop"]) == (
            "search",
            "6",
            "imageinfo",
        )
        if "nothing" in query["gsrsearch"]:
            return {"batchcomplete": True}
        offset, pages = int(query.get("gsroffset", 0)), []
        for number in range(offset, offset + 3):
            # Picture 2 is on this same server, but under another host name.
            host = "localhost" if number == 2 else "127.0.0.1"
            credits = {
                "Artist": {"value": "<a href='x'>Studio &amp; Co</a>"},
                "LicenseShortName": {"value": "CC0"},
            }
            info = {
                "thumburl": f"http://{host}:{self.server.server_port}/{number}",
                "descriptionurl": f"page/{number}",
                "extmetadata": credits,
            }
            pages.insert(
                0, {"title": f"File:../../{number}.png", "index": number + 1, "imageinfo": [info]}
            )
        return {"query": {"pages": pages}} | (
            {"continue": {"gsroffset": offset + 3, "continue": "gsroffset||"}} if offset < 6 else {}
        )

    def reply(self, body, status=200, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def wiki():
    with ThreadingHTTPServer(("127.0.0.1", 0), Wiki) as server:
        server.log, server.busy_at = [], 0
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def fetch(wiki, words, folder, per_word=3, contact="lab@example.org"):
    api = f"http://127.0.0.1:{wiki.server_port}/w/api.php"
    return groundlex.fetch_images(
        words, folder, contact=contact, per_word=per_word, api=api
    ).frame.rows()


def test_pictures_come_with_credits_across_pages_past_bad_replies(wiki, tmp_path):
    assert fetch(wiki, ["cat", "nothing"], tmp_path) == [("cat", 3, 2), ("nothing", 0, 0)]
    credits = json.loads((tmp_path / "cat/credits.json").read_text())["pictures"]
    assert set(credits) == {file.name for file in (tmp_path / "cat").glob("*.png")}
    assert [(one["author"], one["licence"], one["page"]) for one in credits.values()] == [
        ("Studio & Co", "CC0", f"page/{n}") for n in (0, 3, 4)
    ]
    assert "/2" not in [path for _, path, _ in wiki.log]
    assert all("lab@example.org" in agent for _, _, agent in wiki.log)


def test_a_second_run_fetches_only_what_is_missing(wiki, tmp_path):
    fetch(wiki, ["cat", "nothing"], tmp_path)
    wiki.log.clear()
    fetch(wiki, ["cat", "nothing"], tmp_path)
    assert not wiki.log
    fetch(wiki, ["cat"], tmp_path, per_word=4)
    assert [path for _, path, _ in wiki.log if "api" not in path] == ["/5"]


def test_retry_after_is_obeyed(wiki, tmp_path):
    wiki.busy_at = 2
    assert fetch(wiki, ["cat"], tmp_path, per_word=1) == [("cat", 1, 0)]
    assert wiki.log[2][0] - wiki.log[1][0] >= 1


def test_no_word_or_reply_writes_outside_the_folder(wiki, tmp_path):
    fetch(wiki, ["../up", "..", f"{tmp_path}/absolute"], tmp_path / "a/out", per_word=1)
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert {file.parent.parent for file in files} == {tmp_path / "a/out"}


def test_a_contact_is_needed(wiki, tmp_path):
    with pytest.raises(groundlex.GroundlexError, match="--contact"):
        fetch(wiki, ["cat"], tmp_path, contact="")


@given(st.text("aä./\\%_2F :", min_size=1, max_size=8))
def test_folder_names_are_safe_and_give_the_word_back(word):
    name = folder_name(word)
    assert word_of(name) == word
    assert not name.startswith(".")
    assert not set(name) & set("/\\:")
