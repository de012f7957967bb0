"""Opening vectors: ours, word2vec text and binary, GloVe, fastText's ``.vec``, and spaCy's."""

import codecs
import io
import os
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

import numpy as np
import polars as pl
lazy from spacy.vocab import Vocab

from groundlex._arrays import Array
from groundlex._corpus.parser import pipeline_path
from groundlex._corpus.readers import files
from groundlex._corpus.readers.folders import size
from groundlex._errors import InputError
from groundlex._jobs.progress import notice
from groundlex._languages.generic import Language
from groundlex._outputs import PathLike
from groundlex._store import open_folder
from groundlex._streams import open_binary, replayed
from groundlex._vectors.vectors import VECTORS, Vectors

MAX_DIMENSIONS = 65_536
MAX_NUMBERS = 10**10  # GloVe's largest file has 660 million.
_MAX_KEY = 10_000
_HEAD_BYTES = 1 << 21  # The format is told from these.
_SAMPLED_LINES, _SAMPLED_NUMBERS = 50, 10_000

_HEADER = re.compile(rb"(\d{1,30})[ \t]+(\d{1,30})[ \t]*(?:\r\n?|\n)")  # Rows and dimensions.
_NUMBER = r"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?|nan|NaN|inf)"
_WHOLE = r"\d*[1-9]\d*"  # Not zero, which many programs write without a point.
_FRACTION = r"[-+]?\d+\.\d+(?:[eE][-+]?\d+)?"
_STRAY_NUMBERS = rf" {_NUMBER}$| {_FRACTION} {_FRACTION}"  # The latter: two rows run together.

type VectorsLike = Vectors | PathLike


def load_vectors(source: VectorsLike) -> Vectors:
    """Open a vectors folder, a vector file, or the vectors of a spaCy pipeline."""
    if isinstance(source, Vectors):
        return source
    path = Path(source)
    names_pipeline = not path.exists() and re.fullmatch(r"[a-z]{2,3}_core_\w+", str(path))
    if names_pipeline or (path / "config.cfg").is_file():
        return _from_spacy(str(path))
    if path.is_dir() or not path.exists():
        return Vectors.from_folder(open_folder(path, VECTORS))
    return _from_file(os.fspath(source)).made_from(source)


@cache
def bundled_vectors(language: Language, variety: str | None = None) -> Vectors | None:
    """Return a language's text vectors, or those of the variety ``phrases`` or ``imagined``."""
    path = language.bundled("vectors", variety)
    return load_vectors(path) if path else None


def _from_spacy(name: str) -> Vectors:
    vocabulary = Vocab().from_disk(pipeline_path(name) / "vocab", exclude=["lookups"])
    if not (rows := vocabulary.vectors.key2row):
        raise InputError(f"{name} has no word vectors. Use a pipeline of size md or lg.")
    words = pl.Series([vocabulary.strings[key] for key in rows])
    matrix = np.asarray(vocabulary.vectors.data)[list(rows.values())]
    return Vectors.of(words, matrix, {"sources": [{"name": Path(name).name}]})


def _from_file(file: str) -> Vectors:
    with open_binary(file) as stream:
        head = stream.read(_HEAD_BYTES).removeprefix(codecs.BOM_UTF8)
        if header := _HEADER.match(head):
            declared, dimensions = int(header[1]), int(header[2])
            head = head[header.end() :]
        else:
            declared, dimensions = None, _dimensions(head, file)
        if not 0 < dimensions <= MAX_DIMENSIONS or (declared or 0) * dimensions > MAX_NUMBERS:
            raise InputError(
                f"{file} is not a vector file, or is past the limits of {MAX_DIMENSIONS:,} "
                f"dimensions and {MAX_NUMBERS:,} numbers. Give word2vec, GloVe or .vec format."
            )
        whole = replayed(head, stream)
        if header is None or _is_text(head, dimensions):
            pieces = list(_text(whole, dimensions, file, headed=bool(header)))
        else:
            pieces = list(_binary(whole, dimensions, file))
    no_words = pl.Series(dtype=pl.String)
    words = pl.concat([no_words, *(keys for keys, _ in pieces)]).str.normalize("NFC")
    if declared not in (None, len(words)) or words.is_empty():
        raise InputError(
            f"{file} declares {declared or 0:,} vectors, but holds {len(words):,}. "
            "It is empty, truncated or damaged."
        )
    matrix = np.concatenate([block for _, block in pieces])
    first = words.is_first_distinct()
    if not first.all():
        notice(f"{file}: {(~first).sum():,} words come again; the first vector of each is used.")
        words, matrix = words.filter(first), matrix[first.to_numpy()]
    return Vectors.of(words, matrix, {"sources": [{"name": Path(file).name, "size": size(file)}]})


def _is_text(head: bytes, dimensions: int) -> bool:
    opening, number = head[:_MAX_KEY], _NUMBER.encode()
    if re.match(rb"\s*[^\n]+?([ \t]+%b){%d}(?!\S)" % (number, min(dimensions, 3)), opening):
        return True
    # The first row may be the damaged one.
    has_row = re.search(rb"[ \t]%b[ \t\r]*$" % number, opening, re.MULTILINE)
    return bool(has_row) and not re.search(rb"[\x00-\x08\x0e-\x1f]", opening)


def _dimensions(head: bytes, file: str) -> int:
    """Return how many numbers end most of the first rows of a file that has no header."""
    lines = [line.strip().decode(errors="replace") for line in head.splitlines()[:_SAMPLED_LINES]]
    rows = [numbers for numbers in map(_final_numbers, lines) if numbers]
    if not rows:
        return 1 if any(lines) else 0  # Reading on refuses the first line by its number.
    votes = Counter(map(len, rows))
    dimensions = min(votes, key=lambda length: (-votes[length], length))
    usual = [row for row in rows if len(row) == dimensions]
    all_begin_whole = all(re.fullmatch(_WHOLE, row[0]) for row in usual)
    if all_begin_whole and dimensions > 1 and not any("\t" in line for line in lines):
        others = pl.Series([number for row in usual for number in row[1:]])
        if _are_fractions(others):
            raise InputError(
                f"{file}, line 1: the whole numbers after the words may belong to the keys or to "
                "the vectors. Add a first line that gives the number of rows and of dimensions."
            )
    return dimensions


def _final_numbers(line: str) -> list[str]:
    _, *rest = line.split("\t" if "\t" in line else " ", 1)
    fields = "".join(rest).split()
    numbers = takewhile(re.compile(_NUMBER).fullmatch, reversed(fields))
    return list(numbers)[::-1]


def _are_fractions(numbers: pl.Series) -> bool:
    """Tell whether a file writes its numbers with a point, so that a whole one stands out."""
    whole = numbers.head(_SAMPLED_NUMBERS).str.contains(r"^[-+]?\d+$")
    return whole.sum() < 0.01 * len(whole)


def _text(
    stream: BinaryIO, dimensions: int, file: str, *, headed: bool
) -> Iterator[tuple[pl.Series, Array]]:
    text = io.TextIOWrapper(stream, "utf-8", "replace")
    for line, block in files.blocks(text, file, 4 * files.BLOCK):
        lines = pl.Series("text", [block]).str.split("\n").explode().str.strip_chars_end(" \t")
        rows = lines.to_frame().with_row_index("line", line + headed).filter(lines != "")
        if not rows.is_empty():
            yield _keys_and_vectors(rows, dimensions, file)


def _keys_and_vectors(rows: pl.DataFrame, dimensions: int, file: str) -> tuple[pl.Series, Array]:
    def refuse_first(faulty: Array, cause: str) -> None:
        if faulty.any():
            raise InputError(f"{file}, line {rows['line'][int(np.argmax(faulty))]}: {cause}")

    damaged = (
        f"this is not a word followed by {dimensions} numbers. Mend or remove the line, "
        "if this is a vector file."
    )
    fields = _fields(rows["text"], dimensions)
    refuse_first((fields.list.len() <= dimensions).to_numpy(), damaged)
    numbers = fields.list.tail(dimensions).explode()
    matrix = numbers.cast(pl.Float32, strict=False).to_numpy().reshape(-1, dimensions)
    refuse_first(~np.isfinite(matrix).all(axis=1), damaged)
    # A key may hold spaces, so it is whatever comes before the numbers.
    words = pl.col("text").list.head(pl.col("text").list.len() - dimensions)
    key = words.list.join(" ").str.replace(r"([^ ]) +$", "${1}")
    keys = fields.to_frame().select(key).to_series()
    refuse_first(
        _hold_numbers(keys, rows["text"], numbers).to_numpy(),
        f"this has more than {dimensions} numbers. Mend or remove the line; if a number is part "
        "of the key, put a tab after the key.",
    )
    return keys, matrix


def _fields(lines: pl.Series, dimensions: int) -> pl.Series:
    if lines.str.contains("\t", literal=True).any():
        lines = lines.str.replace_all("\t", " ", literal=True)
    fields = lines.str.split(" ")
    if not lines.str.contains("  ", literal=True).any():
        return fields
    # Only where spaces align the numbers, since a key may hold two spaces.
    aligned = fields.list.tail(dimensions).list.contains("")
    return lines.str.extract_all("[^ ]+").zip_with(aligned, fields)


def _hold_numbers(keys: pl.Series, lines: pl.Series, numbers: pl.Series) -> pl.Series:
    """Mark the keys that may have taken in the first numbers of a row that is too long."""
    doubtful = keys.str.contains(_STRAY_NUMBERS)
    if not doubtful.any():
        return doubtful
    doubtful &= ~lines.str.starts_with(pl.lit(keys + "\t"))
    if _are_fractions(numbers):
        without_whole = keys.str.replace(rf"( {_WHOLE})+$", "")
        doubtful &= without_whole.str.contains(_STRAY_NUMBERS)
    return doubtful


def _binary(stream: BinaryIO, dimensions: int, file: str) -> Iterator[tuple[pl.Series, Array]]:
    data, row_bytes = b"", 4 * dimensions
    while more := stream.read(8 * files.BLOCK):
        data += more
        keys, rows = [], []
        position = 0
        while True:
            space = data.find(b" ", position, position + _MAX_KEY)
            row_end = space + 1 + row_bytes
            if space < 0 or row_end > len(data):
                break
            keys.append(data[position:space].lstrip(b"\n").decode(errors="replace"))
            rows.append(data[space + 1 : row_end])
            position = row_end
        data = data[position:]
        matrix = np.frombuffer(b"".join(rows), "<f4").reshape(-1, dimensions)
        if len(data) > _MAX_KEY + row_bytes or not np.isfinite(matrix).all():
            raise InputError(f"{file} is damaged, or not in word2vec's binary format.")
        yield pl.Series(keys, dtype=pl.String), matrix
