"""Each query through Python, the command line and the page; and the page under load."""

import http.client
import random
import re
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import quote

import numpy as np
import polars as pl
import psutil
from common import DATA, GROUNDLEX, WORK, fastest, main, read, show

import groundlex
from groundlex._relations.relation import OBJ

model = groundlex.load()
vocabulary = model.preferences.vocabulary


@contextmanager
def serving():
    with subprocess.Popen(
        [*GROUNDLEX, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield (
                int(re.search(r":(\d+)/", server.stderr.readline())[1]),
                psutil.Process(server.pid),
            )
        finally:
            server.terminate()


def ask(connection, path, body=None):
    start = time.perf_counter()
    connection.request("GET" if body is None else "POST", f"/api/{path}", body and body.encode())
    reply = connection.getresponse()
    assert reply.read() and reply.status == 200, (path, reply.status)
    return time.perf_counter() - start


def warm(work):
    work()
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def every_query():
    rng = np.random.default_rng(0)
    verbs, nouns = (
        vocabulary.lemmas(vocabulary.span(pos).start + rng.integers(3000, size=100_000))
        for pos in "vn"
    )
    pairs, compounds = (
        pl.DataFrame({"verb": verbs, "noun": nouns}),
        (nouns + " " + nouns.reverse()).to_frame("expression"),
    )
    text, sentence = read(DATA / "text/en/news.txt.xz")[:99_000], "The scandal poisoned the debate."
    tags = nouns.unique(maintain_order=True)[:100].to_list()
    files = {
        "pairs.csv": pairs.write_csv(),
        "few.csv": pairs[:1000].write_csv(),
        "compounds.csv": compounds.write_csv(),
        "text.txt": text,
        "sentence.txt": sentence,
    }
    for name, content in files.items():
        (WORK / name).write_text(content, encoding="utf-8")
    queries = {
        "score, a pair": (
            lambda: model.score("cut", "hair"),
            "score cut hair",
            ["score?head=cut&dependent=hair"],
        ),
        "score, 100,000 rows": (
            lambda: model.score(input=pairs),
            f"score --input {WORK}/pairs.csv --format csv",
            ["table?format=csv", files["pairs.csv"]],
        ),
        "event, parts": (
            lambda: model.event(subject="barber", verb="cut", object="hair"),
            "event --subject barber --verb cut --object hair",
            None,
        ),
        "event, a sentence": (
            lambda: model.event(sentence),
            f"event {sentence}",
            ["event", sentence],
        ),
        "prefs, a rare verb": (
            lambda: model.prefs("whittle"),
            "prefs whittle",
            ["word?word=whittle"],
        ),
        "prefs, the noun time": (lambda: model.prefs("time"), "prefs time", ["word?word=time"]),
        "uses": (lambda: model.uses("cut"), "uses cut", None),
        "similar": (lambda: model.similar("afraid"), "similar afraid", None),
        "compare, rare verbs": (
            lambda: model.compare("whittle", "carve"),
            "compare whittle carve",
            ["compare?word=whittle&other=carve"],
        ),
        "compare, make and take": (
            lambda: model.compare("make", "take"),
            "compare make take",
            ["compare?word=make&other=take"],
        ),
        "match, a verb": (lambda: model.match("eat"), "match eat", ["match?verbs=eat", ""]),
        "match, 1,000 verbs": (
            lambda: model.match(input=pairs[:1000]),
            f"match --input {WORK}/few.csv",
            ["table?task=match&format=csv", files["few.csv"]],
        ),
        "senses, 3 tags": (
            lambda: model.senses("girl eating cake"),
            "senses girl eating cake",
            ["senses?tags=girl+eating+cake"],
        ),
        "senses, 100 tags": (
            lambda: model.senses(tags),
            f"senses {' '.join(tags)}",
            [f"senses?tags={quote(','.join(tags))}"],
        ),
        "paraphrase, a pair": (
            lambda: model.paraphrase("leak", "report"),
            "paraphrase leak report",
            ["paraphrase?phrase=leak+report"],
        ),
        "paraphrase, 1,000 rows": (
            lambda: model.paraphrase(input=pairs[:1000]),
            f"paraphrase --input {WORK}/few.csv",
            ["table?task=paraphrase&format=csv", files["few.csv"]],
        ),
        "check, a sentence": (
            lambda: model.check(text=sentence),
            f"check {WORK}/sentence.txt",
            ["check", sentence],
        ),
        "check, 16,000 words": (
            lambda: model.check(text=text),
            f"check {WORK}/text.txt",
            ["check", text],
        ),
        "compose, a word": (
            lambda: model.compose("butterfly"),
            "compose butterfly",
            ["compose?expression=butterfly"],
        ),
        "compose, 100,000 rows": (
            lambda: model.compose(input=compounds),
            f"compose --input {WORK}/compounds.csv --format csv",
            ["table?task=compose&format=csv", files["compounds.csv"]],
        ),
        "info": (groundlex.info, "info", ["model"]),
    }
    rows = []
    with serving() as (port, _):
        for name, (call, command, request) in queries.items():
            row = {
                "query": name,
                "Python": warm(call),
                "command line": 1000 * fastest(2, *GROUNDLEX, *command.split()).wall,
            }
            connection = http.client.HTTPConnection("127.0.0.1", port)
            rows.append(
                row | {"page": request and warm(lambda c=connection, r=request: ask(c, *r))}
            )
    show("Milliseconds. Python and the page are warm; the command line starts cold", rows)


def word_views():
    """Each word is asked for once, so no answer can have been kept."""
    groups = {
        f"the 100 commonest, {pos}": [
            (vocabulary.listed[at], pos) for at in vocabulary.span(pos)[:100]
        ]
        for pos in "vna"
    }
    groups["500 at random"] = random.Random(0).sample(
        vocabulary.frame.select("word", "pos").rows(), 500
    )
    with serving() as (port, _):
        connection, rows = http.client.HTTPConnection("127.0.0.1", port), []
        for word in ("whittle", "walrus", "whimsical"):
            ask(connection, f"word?word={word}")
        for name, words in groups.items():
            times = [
                (ask(connection, "ping"), ask(connection, f"word?word={quote(word)}&pos={pos}"))
                for word, pos in words
            ]
            empty, full = (1000 * statistics.median(column) for column in zip(*times, strict=True))
            rows.append(
                {
                    "words": name,
                    "empty route, ms": empty,
                    "view, ms": full,
                    "times": full / empty,
                    "95th percentile, times": 1000
                    * np.quantile(np.array(times)[:, 1], 0.95)
                    / empty,
                }
            )
    show("A word's view", rows)


def twenty_clients():
    # Nouns seen as objects in text: `compare` rightly refuses a word that has no relations.
    objects = model.preferences.pairs(OBJ)
    seen = np.flatnonzero(objects.matrix(objects.text).sum(axis=0))[:5000]
    nouns = [quote(vocabulary.listed[at]) for at in seen]
    paths = ["word?word={}"] * 6 + [
        "senses?tags={},dog,running",
        "compose?expression={}+house",
        "score?head=cut&dependent={}",
        "compare?word=thing&other={}",
        "check",
    ]

    def client(seed):
        rng, connection, count = (
            random.Random(seed),
            http.client.HTTPConnection("127.0.0.1", port),
            0,
        )
        while time.monotonic() < end:
            path, noun = rng.choice(paths), rng.choice(nouns)
            ask(
                connection,
                path.format(noun),
                f"They drank the {noun}." if path == "check" else None,
            )
            count += 1
        return count

    with serving() as (port, server), ThreadPoolExecutor(20) as pool:
        end, memory = time.monotonic() + 60, []
        counts = pool.map(client, range(20))
        for _ in range(6):
            time.sleep(10)
            memory.append(server.memory_info().rss >> 20)
        print(
            f"20 clients for a minute: {sum(counts):,} requests, no error; MB every 10 s: {memory}"
        )


if __name__ == "__main__":
    main(every_query, word_views, twenty_clients)
