"""Small inputs that the tests share."""

import random
import re
import subprocess
import sys
from contextlib import contextmanager

import openpyxl
import pytest

import groundlex
from groundlex._corpus.grammar.extraction import relations
from groundlex._corpus.reader import Reader
from groundlex._corpus.readers.chunks import Chunk
from groundlex._corpus.readers.tally import Tally

FOODS = ["bread", "cake", "soup", "rice", "cheese", "apple", "pear", "stew", "pie", "salad"]
TEXTS = ["book", "letter", "poem", "essay", "novel", "report", "story", "paper", "note", "memo"]
CARS = ["car", "bus", "truck", "van", "tractor", "taxi", "tram", "jeep", "lorry", "coach"]
PEOPLE = ["girl", "boy", "man", "woman", "cook", "poet", "driver", "nurse", "clerk", "farmer"]
WORLD = {
    "eat cook taste bake": FOODS,
    "read write print edit": TEXTS,
    "drive park repair steer": CARS,
}
HELD_OUT = ("eat", "salad")


def conllu(*sentences):
    """Turn ``form/lemma/UPOS/XPOS/head/label`` words into CoNLL-U."""
    blocks = []
    for sentence in sentences:
        rows = (word.split("/") for word in sentence.split())
        lines = (
            f"{number}\t{form}\t{lemma}\t{pos}\t{tag}\t_\t{head}\t{label}\t_\t_\n"
            for number, (form, lemma, pos, tag, head, label) in enumerate(rows, 1)
        )
        blocks.append("".join(lines) + "\n")
    return "".join(blocks)


def clause(subject, verb, noun):
    return (
        f"The/the/DET/DT/2/det {subject}/{subject}/NOUN/NN/4/nsubj may/may/AUX/MD/4/aux "
        f"{verb}/{verb}/VERB/VB/0/root {noun}/{noun}/NOUN/NN/4/obj ././PUNCT/./4/punct"
    )


def world_triples(size=1500, seed=0):
    """Each group of verbs takes its own nouns, but nobody is ever seen to eat salad."""
    rng = random.Random(seed)
    groups = [rng.choice(list(WORLD.items())) for _ in range(size)]
    triples = [
        (rng.choice(PEOPLE), rng.choice(verbs.split()), rng.choice(nouns))
        for verbs, nouns in groups
    ]
    return [triple for triple in triples if triple[1:] != HELD_OUT]


def world_text(size=1500, seed=0):
    return conllu(*(clause(*triple) for triple in world_triples(size, seed)))


def extracted(text, format="conll", lang="en", layout=()):
    found = relations(
        Reader(lang).read((Chunk("test", format, 1, text.encode(), layout),), Tally())
    )
    return sorted(" ".join(row) for row in found.select("relation", "head", "dependent").rows())


def write(path, content, encoding="utf-8"):
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def workbook(path, hidden=(), **sheets):
    """Save each list of rows as a sheet. A cell may be a pair of a value and a number format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = dict(hidden).get(name, "visible")
        for line, row in enumerate(rows, 1):
            for place, cell in enumerate(row, 1):
                value, shown = cell if isinstance(cell, tuple) else (cell, None)
                written = sheet.cell(line, place, value)
                if shown == "@":
                    written.data_type = "s"
                written.number_format = shown or written.number_format
    book.active = next(at for at, name in enumerate(sheets) if name not in hidden)
    book.save(path)
    return path


def counted(**sources):
    """Return each pair's count, by its relation and words."""
    return {" ".join(row[1:4]): row[4] for row in groundlex.count(**sources).pairs.rows()}


def refused(message):
    return pytest.raises(groundlex.GroundlexError, match=message)


@contextmanager
def serving(*options):
    command = [sys.executable, "-m", "groundlex", "serve", "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
        finally:
            server.terminate()
