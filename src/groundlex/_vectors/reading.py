"""Opening vectors: ours, word2vec text and binary, GloVe, fastText's ``.vec``, and spaCy's."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import BinaryIO, TypeAlias

import numpy as np
import polars as pl

from groundlex._corpus import files
from groundlex._corpus.parser import pipeline_path
from groundlex._errors import InputError
from groundlex._jobs.progress import notice
from groundlex._lexicon.ragged import Array
from groundlex._store import BUNDLE, PathLike, open_folder
from groundlex._streams import open_binary, replayed
from groundlex._vectors.vectors import Vectors

MAX_DIMENSIONS = 65_536
MAX_NUMBERS = 10**10  # GloVe's largest file has 660 million.
_MAX_KEY = 10_000

VectorsLike: TypeAlias = Vectors | PathLike


def load_vectors(source: VectorsLike) -> Vectors:
    """Open a vectors folder, a vector file, or the vectors of a spaCy pipeline."""
    if isinstance(source, Vectors):
        return source
    path = Path(source)
    if (path / "config.cfg").is_file() or (
        not path.exists() and re.fullmatch(r"[a-z]{2,3}_core_\w+", str(path))
    ):
        return _from_spacy(str(path))
    if path.is_dir() or not path.exists():
        return Vectors.from_folder(open_folder(path, "vectors"))
    return _from_file(os.fspath(source))


@cache
def bundled_vectors(name: str) -> Vectors | None:
    path = BUNDLE / f"vectors-{name}"
    return load_vectors(path) if path.exists() else None


def _from_spacy(name: str) -> Vectors:
    from spacy.vocab import Vocab

    vocabulary = Vocab().from_disk(pipeline_path(name) / "vocab", exclude=["lookups"])
    if not (rows := vocabulary.vectors.key2row):
        raise InputError(f"{name} has no word vectors. Use a pipeline of size md or lg.")
    words = pl.Series([vocabulary.strings[key] for key in rows])
    matrix = np.asarray(vocabulary.vectors.data)[list(rows.values())]
    return Vectors.of(words, matrix, {"sources": [{"name": Path(name).name}]})


def _from_file(file: str) -> Vectors:
    with open_binary(file) as (stream, _):
        head = stream.read(1 << 21).removeprefix(b"\xef\xbb\xbf")
        declared, dimensions = None, 0
        if header := re.match(rb"(\d{1,30})[ \t]+(\d{1,30})[ \t]*(?:\r\n?|\n)", head):
            (declared, dimensions), head = map(int, header.groups()), head[header.end() :]
        lines = [line.split() for line in head.splitlines()[:20] if line.strip()]
        if header is None and lines:
            dimensions = min(map(len, lines[:-1] or lines)) - 1
        if not 0 < dimensions <= MAX_DIMENSIONS or (declared or 0) * dimensions > MAX_NUMBERS:
            raise InputError(
                f"{file} is not a vector file, or is past the limits of {MAX_DIMENSIONS:,} "
                f"dimensions and {MAX_NUMBERS:,} numbers. Give word2vec, GloVe or .vec format."
            )
        whole = replayed(head, stream)
        is_text = header is None or re.match(
            rb"\s*[^\n]+?([ \t]+[-+]?\d[\d.eE+-]*){%d}" % min(dimensions, 3), head[:_MAX_KEY]
        )
        pieces = list(
            _text(whole, dimensions, file, bool(header))
            if is_text
            else _binary(whole, dimensions, file)
        )
    words = pl.concat([pl.Series(dtype=pl.String), *(keys for keys, _ in pieces)]).str.normalize(
        "NFC"
    )
    if declared not in (None, len(words)) or words.is_empty():
        raise InputError(
            f"{file} declares {declared or 0:,} vectors, but holds {len(words):,}. "
            "It is empty, truncated or damaged."
        )
    matrix = np.concatenate([block for _, block in pieces])
    if not (first := words.is_first_distinct()).all():
        notice(f"{file}: {(~first).sum():,} words come again; the first vector of each is used.")
        words, matrix = words.filter(first), matrix[first.to_numpy()]
    return Vectors.of(
        words, matrix, {"sources": [{"name": Path(file).name, "size": files.size(file)}]}
    )


def _text(
    stream: BinaryIO, dimensions: int, file: str, headed: bool
) -> Iterator[tuple[pl.Series, Array]]:
    for line, block in files.blocks(
        io.TextIOWrapper(stream, "utf-8", "replace"), file, 4 * files.BLOCK
    ):
        lines = pl.Series("text", block.replace("\t", " ").split("\n")).str.strip_chars_end(" ")
        rows = (
            lines.str.split(" ")
            .to_frame()
            .with_row_index("line", line + headed)
            .filter(lines != "")
        )
        if rows.is_empty():
            continue
        fields = rows["text"]
        sound = (fields.list.len() > dimensions).to_numpy()
        if sound.all():
            numbers = fields.list.tail(dimensions).explode().cast(pl.Float32, strict=False)
            matrix = numbers.to_numpy().reshape(-1, dimensions)
            sound = np.isfinite(matrix).all(axis=1)
        if not sound.all():
            raise InputError(
                f"{file}, line {rows['line'][int(np.argmin(sound))]}: this is not a word followed "
                f"by {dimensions} numbers. The file is damaged, or not a vector file."
            )
        # A key may hold spaces, so it is whatever comes before the numbers.
        key = pl.col("text").list.head(pl.col("text").list.len() - dimensions).list.join(" ")
        yield rows.select(key).to_series(), matrix


def _binary(stream: BinaryIO, dimensions: int, file: str) -> Iterator[tuple[pl.Series, Array]]:
    data, width = b"", 4 * dimensions
    while more := stream.read(8 * files.BLOCK):
        data, at, keys, rows = data + more, 0, [], []
        while 0 <= (space := data.find(b" ", at, at + _MAX_KEY)) < len(data) - width:
            keys.append(data[at:space].lstrip(b"\n").decode(errors="replace"))
            at = space + 1 + width
            rows.append(data[space + 1 : at])
        data, matrix = data[at:], np.frombuffer(b"".join(rows), "<f4").reshape(-1, dimensions)
        if len(data) > _MAX_KEY + width or not np.isfinite(matrix).all():
            raise InputError(f"{file} is damaged, or not in word2vec's binary format.")
        yield pl.Series(keys, dtype=pl.String), matrix
