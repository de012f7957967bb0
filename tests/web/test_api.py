"""The page's routes, on a real server."""

import http.client
import mimetypes
import re
from pathlib import Path

import httpx
import pytest
from fastapi.testclient import TestClient

import groundlex
from groundlex._web.api import make_app
from groundlex._web.compounds import Compounds
from groundlex._web.guard import MAX_BODY

CASES = Path(__file__).parents[1] / "cases"


def test_the_api_gives_what_python_gives(url, bundled):
    column = httpx.get(f"{url}/api/word?word=Cutting").json()["columns"][0]
    words, classes = (
        bundled.prefs("cut", "obj", top=12),
        bundled.prefs("cut", "obj", method="isp", top=5),
    )
    assert [row["word"] for row in column["words"]] == words.frame["word"].to_list()
    assert [row["score"] for row in column["classes"]] == classes.frame["score"].to_list()
    made = httpx.post(f"{url}/api/match?verbs=eat,read&on=length&conditions=3").json()
    assert made == list(bundled.match(["eat", "read"], on="length", conditions=3))


def test_foreign_hosts_and_origins_are_refused(url):
    assert httpx.get(f"{url}/api/ping", headers={"Host": "elsewhere.example"}).status_code == 400
    assert (
        httpx.post(
            f"{url}/api/check", content="x", headers={"Origin": "http://elsewhere.example"}
        ).status_code
        == 403
    )


def test_an_outsize_request_is_refused_before_it_is_sent(url):
    connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=30)
    connection.request("POST", "/api/table", headers={"Content-Length": str(MAX_BODY + 1)})
    assert connection.getresponse().status == 413
    connection.close()
    assert httpx.post(f"{url}/api/table", content=iter([b"x" * 1_000_000] * 6)).status_code == 413
    assert httpx.post(f"{url}/api/check", content="word " * 30_000).status_code == 413


@pytest.mark.parametrize(
    "path",
    [
        "word?word=xqzzy",
        "word",
        "compare?word=cut&lang=de",
        f"senses?tags={'x' * 6000}",
        "classes?word=cut&relation=obj&weight=7",
        "class?number=-1",
        "picture?number=99",
        "examples?head=a&dependent=b",
        "word?word=Feuerwerk",
        "paraphrase?phrase=bitter+dispute&method=isp",
    ],
)
def test_a_bad_request_gets_a_message(url, path):
    reply = httpx.get(f"{url}/api/{path}")
    assert_plain(reply)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("match?verbs=eat&per_verb=0", ""),
        ("match?verbs=eat&seed=-1", ""),
        ("match?verbs=eat&pin=apple", ""),
        ("match?verbs=eat&on=valence", ""),
        ("match?verbs=eat&conditions=3&design=crossed", ""),
        ("match?verbs=eat", "a,b\n1,2\n"),
        ("table?task=event", "verb,rating\ncut,3\n"),
        ("table?task=event", "subject,verb\nP01,cut\n"),
        ("table?task=balance", "verb,noun\ncut,hair\n"),
        ("table", "verb,noun,relation\ncut,hair,close\n"),
        ("table", "verb,argument,object\ncut,hair,hair\n"),
    ],
)
def test_no_message_names_an_option_of_the_command_line(url, path, body):
    assert_plain(httpx.post(f"{url}/api/{path}", content=body, timeout=60))


@pytest.mark.parametrize(
    ("text", "lang", "other"),
    [
        ("The man drinks coffee.", "de", "en"),
        ("Das Team gewinnt das Match.", "en", "de"),
        ("die", "en", None),
        ("Der Computer hat ein Update.", "de", None),
    ],
)
def test_a_short_text_shows_its_language(url, text, lang, other):
    reply = httpx.post(f"{url}/api/language", params={"lang": lang}, content=text, timeout=60)
    assert reply.json() == {"lang": other}


def assert_plain(reply):
    assert reply.status_code in (400, 422)
    assert reply.json()["error"]
    assert not re.search("--[a-z]|String|Input", reply.json()["error"])


def test_content_types_do_not_come_from_the_system(bundled, monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("app.js")[0] == "text/plain"
    app = make_app(
        groundlex.train(counts=CASES / "thousands.csv"), Compounds(bundled, None, None, None)
    )
    client = TestClient(app, base_url="http://localhost")
    kinds = [client.get(path).headers["content-type"] for path in ("/", "/app.js", "/style.css")]
    assert [kind.split(";")[0] for kind in kinds] == ["text/html", "text/javascript", "text/css"]


def test_an_upload_may_name_its_sheet_and_a_column_to_leave_alone(url):
    def scored(name, **options):
        body = (CASES / name).read_bytes()
        return httpx.post(f"{url}/api/table", params={"format": "json", **options}, content=body)

    assert "Exp1" in scored("three-sheets.xlsx").json()["error"]
    assert [row["noun"] for row in scored("three-sheets.xlsx", sheet="Exp1").json()] == [
        "hair",
        "tea",
    ]
    assert scored("escape.csv", ignore="relation").json()[0]["groundlex_relation"] == "obj"
