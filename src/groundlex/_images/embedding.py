"""``embed_images`` and ``embed_words``: vectors in picture space."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._encoders import pictures, runtime, words
from groundlex._errors import InputError
from groundlex._images.decoding import MAX_BYTES, open_picture
from groundlex._images.folders import pictures_by_word
from groundlex._jobs.cache import code_digest, digest
from groundlex._jobs.items import ItemCache, item_parts
from groundlex._jobs.job import job
from groundlex._jobs.progress import notice, progress
from groundlex._jobs.shards import Workers, cores
from groundlex._outputs import PathLike, saved_files
from groundlex._store import Part, open_folder
from groundlex._tables.words import word_list
from groundlex._vectors.vectors import VECTORS, Vectors

_SHARD, _SHARD_BYTES = 64, 128 << 20


@dataclass(frozen=True)
class _Encode:
    """The work on one shard: pictures by the hash of their bytes, to vectors or causes."""

    name: str
    weights: str | None
    version: str
    threads: int

    def __call__(self, shard: dict[str, bytes]) -> Mapping[str, Part]:
        encoder = pictures.picture_encoder(self.name, self.weights, self.version)

        def prepare(data: bytes) -> tuple[Any, str | None, str | None]:
            try:
                picture = open_picture(data, encoder.side)
            except InputError as error:
                return None, None, str(error)
            return encoder.prepare(picture), digest(picture.size, picture.tobytes()), None

        with runtime.threads(self.threads), ThreadPoolExecutor(self.threads) as pool:
            prepared, pixels, causes = zip(*pool.map(prepare, shard.values()), strict=True)
            good = [one for one in prepared if one is not None]
            found = encoder.encode(good) if good else np.zeros((0, 0), np.float32)
        vectors = np.zeros((len(shard), found.shape[1]), np.float32)
        vectors[[cause is None for cause in causes]] = found
        return item_parts(list(shard), vectors, pixels=pixels, cause=causes)


def embed_images(
    folder: PathLike,
    *,
    encoder: str = runtime.DEFAULT_ENCODER,
    weights: PathLike | None = None,
    jobs: int | None = None,
    scheduler: Any = None,
) -> Vectors:
    """Encode a folder of ``WORD/picture`` files. A word's vector is the mean of its pictures'."""
    with job("embed images"):
        vectors = _embed_images(Path(folder), encoder, weights, jobs, scheduler)
    return vectors.made_from(folder, weights)


def _embed_images(
    root: Path, encoder: str, weights: PathLike | None, jobs: int | None, scheduler: Any
) -> Vectors:
    found = pictures_by_word(root)
    if not any(word for word, _ in found):
        raise InputError(
            f"{root} holds no WORD/picture files. Put each word's pictures in a folder of its name."
        )
    file = str(Path(weights).resolve()) if weights else None
    if file and not Path(file).is_file():
        raise InputError(f"{weights} does not exist. Check --weights.")
    work = _Encode(encoder, file, pictures.identity(encoder, file), 1 if scheduler else cores(jobs))
    cache = ItemCache("pictures-" + digest(work.version, code_digest("_images")))
    files = _encode_new(found, work, cache, scheduler)
    files = files.with_columns(
        word=pl.Series([word for word, _ in found]),
        file=pl.Series(
            [
                path.relative_to(root).as_posix().encode(errors="replace").decode()
                for _, path in found
            ]
        ),
    )
    bad = files.filter(pl.col("cause").is_not_null()).select("file", "cause")
    good = files.filter(pl.col("cause").is_null())
    listed = "; ".join(f"{file}: {cause}" for file, cause in bad.head(5).rows())
    if bad.height > good.height:
        raise InputError(f"Most files in {root} are not usable pictures ({listed}).")
    kept = good.unique(["word", "pixels"], keep="first", maintain_order=True)
    if bad.height or kept.height < good.height:
        notice(
            f"Dropped {good.height - kept.height:,} duplicates, and skipped {bad.height:,} files. "
            f"{listed}"
        )
    meta = {
        "signal": "visual",
        "encoder": _encoder_name(encoder, weights),
        "folder": digest(str(root.resolve())),
        "sources": [{"name": root.resolve().name, "records": kept.height, "skipped": bad.height}],
        "duplicates": good.height - kept.height,
        "skipped": bad.to_dicts(),
    }
    return picture_vectors(kept.select("word", "file"), cache.vectors(kept["key"]), meta)


def is_update(
    target: Path,
    folder: PathLike,
    encoder: str = runtime.DEFAULT_ENCODER,
    weights: PathLike | None = None,
) -> bool:
    """Say whether ``target`` holds an earlier run of this encoder over this very folder."""
    if not saved_files(target) or open_folder(target).kind != VECTORS.name:
        return False
    meta = open_folder(target, VECTORS).manifest
    return (meta.get("folder"), meta.get("encoder")) == (
        digest(str(Path(folder).resolve())),
        _encoder_name(encoder, weights),
    )


def _encoder_name(encoder: str, weights: PathLike | None) -> str:
    return runtime.public_name(encoder) + (f" with {Path(weights).name}" if weights else "")


def picture_vectors(files: pl.DataFrame, matrix: Array, meta: dict[str, Any]) -> Vectors:
    """Make vectors from those of single pictures, whose ``files`` are grouped by ``word``."""
    runs = files["word"].rle().struct.unnest()
    sizes = runs["len"].to_numpy().astype(np.int64)
    means = np.add.reduceat(matrix, np.cumsum(sizes) - sizes) / sizes[:, None].astype(np.float32)
    return Vectors.of(runs["value"], means, meta, files=files, pictures=matrix)


def _encode_new(
    found: list[tuple[str, Path]], work: _Encode, cache: ItemCache, scheduler: Any
) -> pl.DataFrame:
    """Encode what the cache lacks. Return each file's ``key``, ``pixels`` and ``cause``."""
    known, before = set(cache.keys), len(cache.keys)
    rows: list[tuple[str | None, str | None]] = []

    def new_shards() -> Iterator[tuple[str, dict[str, bytes]]]:
        held: dict[str, bytes] = {}
        for word, path in found:
            advance(1)
            try:
                data = _read(word, path)
            except InputError as error:
                rows.append((None, str(error)))
                continue
            rows.append((key := digest(data), None))
            if key not in known:
                known.add(key)
                held[key] = data
            if len(held) == _SHARD or sum(map(len, held.values())) > _SHARD_BYTES:
                yield digest(*held), held
                held = {}
        if held:
            yield digest(*held), held

    with progress("Encoding pictures", len(found)) as advance:
        for folder in Workers(1, scheduler).map_cached(cache.section, work, new_shards()):
            cache.add(folder)
    notice(f"Encoded {len(known) - before:,} new pictures of {len(found):,}.")
    files = pl.DataFrame(rows, schema={"key": pl.String, "cause": pl.String}, orient="row")
    if not cache.keys:
        return files
    return cache.rows(files["key"]).with_columns(pl.col("cause").fill_null(files["cause"]))


def _read(word: str, path: Path) -> bytes:
    try:
        if not word:
            raise InputError("it is not in a word's folder")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"it is past the limit of {MAX_BYTES >> 20} MB")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from error


def embed_words(
    source: PathLike | Iterable[str],
    *,
    encoder: str = runtime.DEFAULT_ENCODER,
    sheet: str | None = None,
    word_column: str | None = None,
    jobs: int | None = None,
) -> Vectors:
    """Place words in picture space with a vision-language model's text tower, without pictures."""
    listed = word_list(source, sheet, word_column)
    matrix = words.imagine(listed, encoder, cores(jobs))
    meta = {"signal": "imagined", "encoder": runtime.public_name(encoder)}
    file = source if isinstance(source, str | Path) else None
    return Vectors.of(pl.Series(listed), matrix, meta).made_from(file)
