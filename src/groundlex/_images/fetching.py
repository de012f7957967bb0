"""``fetch_images``: a folder of pictures for a list of words."""

import json
import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any

import polars as pl

from groundlex._errors import InputError, StoreError, within
from groundlex._images.commons import API, Commons, StoppedError, is_lasting
from groundlex._images.decoding import open_picture
from groundlex._images.folders import CREDITS, folder_name
from groundlex._jobs.cache import digest
from groundlex._jobs.progress import progress
from groundlex._outputs import PathLike, replacing
from groundlex._tables.results import Results
from groundlex._tables.words import word_list

_AT_ONCE = 2  # Wikimedia's limit on parallel downloads.
_SUFFIXES = {b"\xff\xd8": "jpg", b"\x89P": "png", b"GI": "gif", b"RI": "webp", b"BM": "bmp"}
_NAME_TAKEN = "another file has its name"


def fetch_images(
    source: PathLike | Iterable[str],
    folder: PathLike,
    *,
    contact: str,
    per_word: int = 25,
    api: str = API,
    sheet: str | None = None,
    word_column: str | None = None,
) -> Results:
    """Fetch pictures from Wikimedia Commons into ``folder/WORD``, going on from an earlier run.

    Return how many ``pictures`` each word has, and how many were ``skipped``.
    """
    within("--per-word", per_word, 1, 200)
    words = word_list(source, sheet, word_column)
    places = {word: Path(folder) / folder_name(word) for word in words}
    commons, rows = Commons(api, contact), []

    def fetch(word: str) -> tuple[str, int, int] | None:
        try:
            return _fetch(commons, word, places[word], per_word)
        except StoppedError:
            return None  # The word that failed raises its own error further down the list.
        except BaseException:
            commons.stop()
            raise

    with (
        commons.client,
        ThreadPoolExecutor(_AT_ONCE) as pool,
        progress("Fetching", len(places)) as advance,
    ):
        try:
            for row in pool.map(fetch, places):
                rows.append(row)
                advance(1)
        finally:
            commons.stop()  # Or Ctrl-C would wait for the words in hand.
    frame = pl.DataFrame(rows, schema=["word", "pictures", "skipped"], orient="row")
    return Results(frame).made_from(source if isinstance(source, str | Path) else None)


def _fetch(commons: Commons, word: str, folder: Path, wanted: int) -> tuple[str, int, int]:
    record = _record(folder)
    kept, skipped = record["pictures"], record["skipped"]

    def save() -> None:
        with replacing(folder / CREDITS) as file:
            file.write_text(json.dumps(record, indent=1), encoding="utf-8")

    if len(kept) < wanted and not record["exhausted"]:
        for found in commons.search(word):
            if any(found.title == known["title"] for known in (*kept.values(), *skipped)):
                continue
            try:
                data = commons.download(found.url)
                open_picture(data, 32)
            except InputError as error:
                skipped.append({"title": found.title, "cause": str(error)})
                continue
            # The name comes from the bytes: nothing in a reply has a say in where they go.
            name = f"{digest(data)[:16]}.{_SUFFIXES.get(data[:2], 'tif')}"
            if name in kept:
                continue
            taken = os.path.lexists(folder / name)
            if taken and not _holds(folder / name, data):
                skipped.append({"title": found.title, "cause": _NAME_TAKEN})
                continue
            kept[name] = asdict(found)
            save()  # First, so that no picture is ever there without its credit.
            if not taken:
                with replacing(folder / name) as file:
                    file.write_bytes(data)
            if len(kept) == wanted:
                break
        else:
            record["exhausted"] = True
            save()
    return word, len(kept), len(skipped)


def _holds(file: Path, data: bytes) -> bool:
    try:
        return file.stat().st_size == len(data) and file.read_bytes() == data
    except OSError:
        return False


def _record(folder: Path) -> dict[str, Any]:
    """Return what earlier runs fetched, less lost pictures and failures that may have passed."""
    empty: dict[str, Any] = {"pictures": {}, "skipped": [], "exhausted": False}
    if not os.path.lexists(file := folder / CREDITS):
        return empty
    try:
        record = json.loads(file.read_bytes())
        if record.keys() != empty.keys():
            raise ValueError("other fields")
        there = {
            name: credit for name, credit in record["pictures"].items() if (folder / name).exists()
        }
        lasting = [
            one
            for one in record["skipped"]
            if is_lasting(one["cause"]) and one["cause"] != _NAME_TAKEN
        ]
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise StoreError(
            f"{file} is damaged, or was not written by groundlex. Move it away and fetch again, "
            "or fetch into another folder."
        ) from error
    whole = there == record["pictures"] and lasting == record["skipped"]
    return {"pictures": there, "skipped": lasting, "exhausted": record["exhausted"] and whole}
