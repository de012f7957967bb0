"""A corpus as one stream of word numbers on disk, which training reads again each epoch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._corpus.grammar.tree import NONE
from groundlex._corpus.reader import Reader
from groundlex._corpus.readers.chunks import Shard
from groundlex._corpus.readers.lines import line_frame
from groundlex._corpus.readers.tally import Tally
from groundlex._jobs.cache import digest
from groundlex._jobs.shards import Workers
from groundlex._store import Part

BREAK = "\n"  # Between sentences. It is word 0 of every stream.


class Piece(NamedTuple):
    """A shard's distinct words, their numbers in order, and its tally."""

    words: pl.Series
    numbers: Array
    tally: pl.DataFrame


class _Match(NamedTuple):
    start: int
    length: int
    expression: str


@dataclass(frozen=True)
class Tokenizer:
    """Turns a shard into its distinct words, and their numbers in order."""

    reader: Reader | None
    expressions: tuple[str, ...] = ()

    def pieces(self, shards: Iterable[Shard], workers: Workers, finished: Path) -> Iterator[Piece]:
        """Yield each shard's piece of the stream. Parsed ones are kept until the job has ended."""
        if (reader := self.reader) is None:  # Splitting lines is quicker than starting a worker.
            yield from map(self, shards)
            return
        keyed = ((digest(self.expressions, reader.key(shard)), shard) for shard in shards)
        for done in workers.map_cached(finished, self._parts, keyed):
            yield Piece(done.frame("words").to_series(), done.array("numbers"), done.frame("tally"))

    def _parts(self, shard: Shard) -> dict[str, Part]:
        words, numbers, tally = self(shard)
        return {"words": words.to_frame(), "numbers": numbers, "tally": tally}

    def __call__(self, shard: Shard) -> Piece:
        tally = Tally()
        tokens = self._lemmas(self.reader, shard, tally) if self.reader else _as_given(shard, tally)
        words = tokens["word"]
        if self.expressions:
            words = _joined(tokens, self.expressions, cased=not self.reader)
        words = words.drop_nulls()
        distinct = words.unique(maintain_order=True)
        numbers = words.cast(pl.Enum(distinct)).to_physical().to_numpy()
        return Piece(distinct, numbers, tally.to_frame())

    def _lemmas(self, reader: Reader, shard: Shard, tally: Tally) -> pl.DataFrame:
        sentences = reader.read(shard, tally)
        kept = sentences.is_word.copy()
        kept[sentences.particle[sentences.particle != NONE]] = False
        tokens = sentences.tokens.select(
            "start",
            pl.col("form").str.to_lowercase(),
            word=pl.when(pl.Series(kept)).then(sentences.words),
        ).filter((pl.col("form") != "-") | pl.col("start"))
        # Each sentence's first token is doubled, and the copy becomes the break.
        doubled = tokens[np.repeat(np.arange(tokens.height), tokens["start"].to_numpy() + 1)]
        is_break = pl.col("start") & (pl.col("start").cum_sum() % 2 == 1)
        return doubled.select(
            pl.when(is_break).then(pl.lit(BREAK)).otherwise(name).alias(name)
            for name in ("form", "word")
        )


def _as_given(shard: Shard, tally: Tally) -> pl.DataFrame:
    pieces = []
    for chunk in shard:
        lines = line_frame(chunk, tally)["text"]
        tally.good[chunk.file] += int((lines != "").sum())
        ended = lines.str.replace_all("\t", " ", literal=True) + f" {BREAK}"
        tokens = ended.str.split(" ").explode()
        pieces.append(tokens.filter(tokens != ""))
    return pl.concat(pieces).to_frame("word").with_columns(form="word")


def _joined(tokens: pl.DataFrame, expressions: tuple[str, ...], *, cased: bool) -> pl.Series:
    """Make one token of each expression, the longest first. Its last word may be inflected."""
    matches = _matches(tokens, expressions, cased=cased)
    matches.sort(key=lambda match: (match.start, -match.length, match.expression))
    places: list[int] = []
    values: list[str | None] = []
    first_free = 0
    for start, length, expression in matches:
        if start >= first_free:
            first_free = start + length
            places += range(start, first_free)
            values += [expression] + [None] * (length - 1)
    return tokens["word"].clone().scatter(places, pl.Series(values, dtype=pl.String))


def _matches(tokens: pl.DataFrame, expressions: tuple[str, ...], *, cased: bool) -> list[_Match]:
    """Return every occurrence of an expression of several words, overlapping ones too."""
    key = pl.col("expression")
    if not cased:
        key = key.str.to_lowercase().str.replace_all("-", " ")
    wanted = pl.DataFrame({"expression": expressions})
    wanted = wanted.with_columns(key=key).unique("key", keep="first")
    parts = wanted["key"].str.split(" ")
    wanted = wanted.with_columns(size=parts.list.len(), first=parts.list.first())
    forms = openings = tokens["form"]
    last_word_spellings = [forms]
    if not cased:  # A hyphenated token holds several words.
        last_word_spellings = [
            words.str.replace_all("-", " ", literal=True)
            for words in (forms, tokens["word"].str.to_lowercase())
        ]
        forms = last_word_spellings[0]
        openings = forms.str.splitn(" ", 2).struct[0]
    matches: list[_Match] = []
    for length in range(1, max(wanted["size"]) + 1):
        group = wanted.filter(pl.col("size") >= max(length, 2))
        starts = openings.is_in(group["first"].unique().implode()).arg_true()
        starts = starts.filter(starts + length <= len(forms))
        leading = [forms.gather(starts + offset) for offset in range(length - 1)]
        for spellings in last_word_spellings:
            words = [*leading, spellings.gather(starts + length - 1)]
            phrase = pl.concat_str(map(pl.lit, words), separator=" ")
            candidates = pl.select(start=starts, length=length, key=phrase)
            hits = candidates.join(group, on="key").select("start", "length", "expression")
            matches += map(_Match._make, hits.rows())
    return matches


def write_stream(pieces: Iterable[Piece], path: Path, tally: Tally) -> tuple[list[str], Array]:
    """Write 32-bit word numbers, and return the words with their counts."""
    numbers, counts = {BREAK: 0}, np.zeros(1, np.int64)
    with path.open("wb") as file:
        for piece in pieces:
            tally.add(piece.tally)
            words = piece.words.to_list()
            renumbered = np.array(
                [numbers.setdefault(word, len(numbers)) for word in words], np.int32
            )
            if len(numbers) > len(counts):
                counts = np.pad(counts, (0, len(numbers)))
            counts[renumbered] += np.bincount(piece.numbers, minlength=len(renumbered))
            file.write(renumbered[piece.numbers].tobytes())
    return list(numbers), counts[: len(numbers)]
