"""``embed_text``: word vectors from a corpus."""

import math
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._corpus.reader import Reader
from groundlex._corpus.readers.chunks import Reading, shards
from groundlex._corpus.readers.folders import Paths, as_list, find_files
from groundlex._corpus.readers.tally import Tally
from groundlex._errors import InputError, within
from groundlex._jobs.cache import scratch
from groundlex._jobs.job import job
from groundlex._jobs.progress import progress
from groundlex._jobs.shards import Workers, cores
from groundlex._languages.registry import DEFAULT, language_named
from groundlex._outputs import PathLike, inputs_of
from groundlex._tables.words import word_list
from groundlex._vectors.reading import MAX_DIMENSIONS
from groundlex._vectors.stream import Tokenizer, write_stream
from groundlex._vectors.vectors import Vectors
lazy from groundlex._vectors import sgns

_SLICE = 1 << 16  # Words that a thread takes at a time.
_SLICE_BYTES = 4 * _SLICE
_LAST_RATE = 0.0001
_NOISE_POWER = 0.75  # Of the counts that negative samples follow (Mikolov et al. 2013).
_CACHE_LINE = 64  # Bytes.


@dataclass(frozen=True)
class _Settings:
    dim: int
    window: int
    negative: int
    sample: float
    min_count: int
    epochs: int
    rate: float
    seed: int

    def __post_init__(self) -> None:
        within("--dim", self.dim, 1, MAX_DIMENSIONS)
        within("--sample", self.sample, 0, 1)
        within("--rate", self.rate, _LAST_RATE, 1)
        within("--seed", self.seed, 0)
        for name in ("window", "negative", "min_count", "epochs"):
            within(f"--{name.replace('_', '-')}", getattr(self, name), 1, 1 << 30)


def embed_text(
    paths: Paths,
    *,
    dim: int = 300,
    window: int = 5,
    negative: int = 5,
    sample: float = 1e-3,
    min_count: int = 5,
    epochs: int = 5,
    rate: float = 0.05,
    tokenized: bool = False,
    expressions: PathLike | Iterable[str] | None = None,
    sheet: str | None = None,
    lang: str = DEFAULT,
    parser: str | None = None,
    keep_parses: bool = False,
    encoding: str | None = None,
    input_format: str | None = None,
    column: str | None = None,
    jobs: int | None = None,
    scheduler: Any = None,
    seed: int = 0,
) -> Vectors:
    """Train skip-gram vectors on a corpus's lemmas, with particle verbs and ``expressions`` whole.

    With ``tokenized``, each line's tokens are taken as they are. ``sheet`` is that of the
    expressions, and ``keep_parses`` is as for ``count``.
    """
    settings = _Settings(dim, window, negative, sample, min_count, epochs, rate, seed)
    given = as_list(paths)
    lang = language_named(lang).code
    corpus, tally = find_files(given), Tally()
    listed = tuple(word_list(expressions, sheet)) if expressions else ()
    tokenizer = Tokenizer(None if tokenized else Reader(lang, parser, keep_parses), listed)
    reading = Reading(encoding, "tokenized" if tokenized else input_format, column)
    with job("embed text", inputs_of(given)) as finished, scratch() as folder:
        with progress("Reading", corpus.size) as advance:
            cut = shards(corpus.files, reading, kind="text", advance=advance)
            pieces = tokenizer.pieces(cut, Workers(jobs, scheduler), finished)
            words, counts = write_stream(pieces, folder / "stream", tally)
        sources = tally.close(corpus.files)
        counts[0] = 0  # The break between sentences is no word.
        kept = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= min_count)]
        if len(kept) < 2:
            raise InputError(
                f"Fewer than two words occur {min_count} times. Give more text, or lower "
                "--min-count."
            )
        matrix = _train(folder / "stream", kept, counts, settings, cores(jobs))
    meta = {
        "lang": lang,
        "parameters": asdict(settings) | {"tokenized": tokenized},
        "sources": sources,
    }
    vectors = Vectors.of(pl.Series(words).gather(kept), matrix, meta)
    return vectors.made_from(corpus.files, expressions)


def _train(stream: Path, kept: Array, counts: Array, settings: _Settings, threads: int) -> Array:
    rows = np.full(len(counts), sgns.DROPPED, np.int32)
    rows[kept], rows[0] = np.arange(len(kept)), sgns.BREAK
    survival = _survival(counts, kept, settings.sample)
    noise = sgns.Noise(*sgns.alias_table(counts[kept] ** _NOISE_POWER))
    random = np.random.default_rng(settings.seed)
    width = math.ceil(settings.dim / sgns.LANES) * sgns.LANES
    inputs, outputs = _aligned_zeros(len(kept), width), _aligned_zeros(len(kept), width)
    start = random.random((len(kept), settings.dim), np.float32)
    inputs[:, : settings.dim] = (2 * start - 1) / settings.dim
    train = sgns.trainer(width)
    slices = math.ceil(stream.stat().st_size / _SLICE_BYTES)

    def work(step: int, slice_number: int) -> None:
        step_random = np.random.default_rng([settings.seed, step])
        words = np.fromfile(stream, np.int32, _SLICE, offset=_SLICE_BYTES * int(slice_number))
        survives = step_random.random(len(words), np.float32) < survival[words]
        words = rows[words[survives]]
        rate = np.interp(step, [0, slices * settings.epochs], [settings.rate, _LAST_RATE])
        seed = step_random.integers(1 << 62)
        train(words, inputs, outputs, noise, settings.window, settings.negative, rate, seed)

    with (
        progress("Training", slices * settings.epochs) as advance,
        ThreadPoolExecutor(threads) as pool,
    ):
        for epoch in range(settings.epochs):
            # In a random order, so that the vectors do not lean towards the last file.
            steps = range(epoch * slices, (epoch + 1) * slices)
            for _ in pool.map(work, steps, random.permutation(slices)):
                advance(1)
    if not np.isfinite(inputs).all():
        raise InputError(
            "Training diverged. Lower --rate, --window or --negative, or give more varied text."
        )
    return np.ascontiguousarray(inputs[:, : settings.dim])


def _survival(counts: Array, kept: Array, sample: float) -> Array:
    """Return each word's chance of surviving the thinning of frequent words."""
    chance = np.zeros(len(counts), np.float32)
    ratio = (sample or 1) * counts[kept].sum() / counts[kept]
    chance[kept] = np.sqrt(ratio) + ratio
    chance[0] = 1  # The break between sentences.
    return chance


def _aligned_zeros(rows: int, width: int) -> Array:
    """Return a matrix whose rows begin on cache lines."""
    memory = np.zeros(rows * width + _CACHE_LINE // 4, np.float32)
    skip = (-memory.ctypes.data % _CACHE_LINE) // memory.itemsize
    return memory[skip : skip + rows * width].reshape(rows, width)
