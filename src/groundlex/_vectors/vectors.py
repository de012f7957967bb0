"""The one type for word vectors, whether from text or from pictures."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array, Lookup, Ragged, unit
from groundlex._errors import InputError
from groundlex._outputs import Inputs, PathLike, inputs_of, replacing
from groundlex._store import Folder, Kind, Part, save_folder
from groundlex._tables import figures
from groundlex._tables.results import Results
from groundlex._vectors import packing

VECTORS = Kind("vectors")

_BLOCK = 1 << 14  # Rows in memory at once.
_PAIR_BLOCK = _BLOCK // 8
_MEAN_DAMPING = 10  # The mean of a handful of words is much like each, so it counts for less.


class Pictures(NamedTuple):
    """The ``word`` and ``file`` of each picture, and each word's pictures as vectors."""

    files: pl.DataFrame
    vectors: Ragged


class Vectors:
    """A vector for each word. ``meta`` says how they were made.

    ``meta["signal"]`` is ``text``, ``visual`` (from pictures) or ``imagined`` (from words alone,
    in picture space). Visual vectors also keep the vector of each picture.
    """

    def __init__(self, parts: Callable[[str], Any], meta: Mapping[str, Any]) -> None:
        self.part, self.meta = parts, dict(meta)
        self.inputs: Inputs = ()

    def made_from(self, *sources: object) -> Vectors:
        """Remember the files that the vectors must never be written over."""
        self.inputs += inputs_of(*sources)
        return self

    @classmethod
    def of(cls, words: pl.Series, matrix: Array, meta: Mapping[str, Any], **more: Part) -> Vectors:
        parts = {"words": words.to_frame("word"), "vectors": matrix, **more}
        shape = {"rows": len(words), "dimensions": matrix.shape[1], "parts": list(parts)}
        return cls(parts.__getitem__, {"signal": "text", **shape, **meta})

    @classmethod
    def from_folder(cls, folder: Folder) -> Vectors:
        def part(name: str) -> Any:
            return folder.array(name) if folder.has(f"{name}.npy") else folder.frame(name)

        return cls(part, folder.manifest)

    @cached_property
    def words(self) -> pl.Series:
        words: pl.Series = self.part("words")["word"]
        return words

    @cached_property
    def _matrix(self) -> Array:
        return np.asarray(self.part("vectors"))

    @property
    def dimensions(self) -> int:
        return int(self.meta["dimensions"])

    @cached_property
    def pictures(self) -> Pictures | None:
        """Each picture's file and vector, if they were kept."""
        if "pictures" not in self.meta["parts"]:
            return None
        files = self.part("files")
        sizes = files["word"].rle().struct["len"].to_numpy()
        return Pictures(files, Ragged.sized(sizes, self.part("pictures")))

    def __len__(self) -> int:
        return int(self.meta["rows"])

    def __repr__(self) -> str:
        return (
            f"<Vectors: {len(self):,} words, {self.dimensions} dimensions, {self.meta['signal']}>"
        )

    def __contains__(self, word: str) -> bool:
        return self._row(word) >= 0

    def __getitem__(self, word: str) -> Array:
        if (row := self._row(word)) < 0:
            raise UnknownWordError(f'"{word}" has no vector.')
        return np.asarray(self.take(np.array([row]))[0])

    def _row(self, word: str) -> int:
        row = self._lookup.index.get(word)
        return int(self.find(pl.Series([word]))[0]) if row is None else row

    @cached_property
    def _lookup(self) -> Lookup:
        return Lookup(self.words)

    def find(self, words: pl.Series) -> Array:
        """Return each word's row, or -1. Another letter case or joiner serves if it must."""
        rows = self._lookup(words)
        missed = np.flatnonzero((rows < 0) & words.is_not_null().to_numpy())
        if len(missed):
            lookup, key_rows = self._loose
            missed_keys = _loosely(words.gather(missed).str.normalize("NFC"))
            rows[missed] = key_rows[lookup(missed_keys)]
        return rows

    def find_first(self, words: pl.Series, *others: pl.Series) -> Array:
        """Return each word's row, or else that of the first of its other spellings that has one."""
        rows = self.find(words)
        for spellings in others:
            if len(missing := np.flatnonzero(rows < 0)):
                rows[missing] = self.find(spellings.gather(missing))
        return rows

    @cached_property
    def _loose(self) -> tuple[Lookup, Array]:
        """Where several words differ only in case or joiner, the plainest one answers."""
        keys = _loosely(self.words)
        order = np.argsort((keys != self.words).to_numpy(), kind="stable")
        order = order[keys.gather(order).is_first_distinct().to_numpy()]
        return Lookup(keys.gather(order)), np.append(order, -1)

    def take(self, rows: Array) -> Array:
        """Return these rows as floats. Row -1 gives zeros."""
        stored = self._matrix[rows]
        matrix = packing.unpack(stored, self.dimensions) if self.meta.get("packed") else stored
        return np.asarray(matrix, np.float32) * (rows >= 0)[:, None]

    def cosines(self, first: Array, second: Array, *, centred: bool = False) -> Array:
        """Return the cosine of each pair of rows, or NaN where one is missing."""
        cosines = np.full(len(first), np.nan, np.float32)
        complete = np.flatnonzero((first >= 0) & (second >= 0))
        for start in range(0, len(complete), _PAIR_BLOCK):
            block = complete[start : start + _PAIR_BLOCK]
            left = self.units(first[block], centred=centred)
            right = self.units(second[block], centred=centred)
            cosines[block] = np.einsum("ij,ij->i", left, right)
        return cosines

    def units(self, rows: Array, *, centred: bool = False) -> Array:
        """Return rows scaled to length 1, after taking away the mean of all rows if asked."""
        matrix = unit(self.take(rows))
        return unit((matrix - self.mean) * (rows >= 0)[:, None]) if centred else matrix

    @cached_property
    def sample(self) -> Array:
        """Evenly spaced rows, for statistics that belong to the vectors and not to a query."""
        return np.arange(0, len(self), math.ceil(len(self) / _BLOCK))

    @cached_property
    def mean(self) -> Array:
        total = self.units(self.sample).sum(axis=0)
        return np.asarray(total / (len(self.sample) + _MEAN_DAMPING))

    def similarity(self, one: str, other: str) -> float:
        left, right = unit(np.stack([self[one], self[other]]))
        return float(np.dot(left, right))

    def most_similar(self, word: str, top: int = 10) -> Results:
        target = unit(self[word][None])[0]
        similarity = np.concatenate([self.units(rows) @ target for rows in self._blocks()])
        frame = self.words.to_frame().with_columns(similarity=similarity)
        frame = frame.filter(np.arange(len(self)) != self._row(word))
        best = frame.sort("similarity", descending=True, maintain_order=True).head(top)
        return Results(best, draw=figures.scores(["word"], "similarity"), inputs=self.inputs)

    def packed(self) -> Vectors:
        """Return the directions alone, at four bits a number: an eighth of the size."""
        codes = np.concatenate([packing.pack(self.units(rows)) for rows in self._blocks()])
        meta = {key: value for key, value in self.meta.items() if key != "parts"}
        return Vectors.of(self.words, codes, meta | {"packed": True})

    def save(self, path: PathLike, *, force: bool = False) -> Vectors:
        parts = {name: self.part(name) for name in self.meta["parts"]}
        save_folder(
            path, VECTORS, self.meta, parts, force=force, inputs=self.inputs, compression_level=9
        )
        return self

    def export(self, path: PathLike, *, binary: bool = False) -> None:
        """Write word2vec's format. It has no room for a space in a word, which becomes ``_``."""
        keys = self.words.str.replace_all(r"\s", "_")
        with replacing(path, self.inputs) as target, target.open("wb") as file:
            file.write(f"{len(self)} {self.dimensions}\n".encode())
            for rows in self._blocks():
                matrix = self.take(rows).astype("<f4")
                if binary:
                    pairs = zip(keys[rows], matrix, strict=True)
                    file.writelines(
                        key.encode() + b" " + row.tobytes() + b"\n" for key, row in pairs
                    )
                else:
                    table = pl.DataFrame(matrix, orient="row").insert_column(0, keys[rows])
                    text = table.write_csv(separator=" ", include_header=False, quote_style="never")
                    file.write(text.encode())

    def _blocks(self) -> list[Array]:
        starts = range(0, len(self), _BLOCK)
        return [np.arange(start, min(start + _BLOCK, len(self))) for start in starts]


class UnknownWordError(InputError, KeyError):
    __str__ = InputError.__str__


def _loosely(words: pl.Series) -> pl.Series:
    return words.str.strip_chars().str.to_lowercase().str.replace_many({"_": " ", "-": " "})
