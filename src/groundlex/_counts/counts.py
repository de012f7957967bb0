"""Counts, and the job that makes them from sources."""

from __future__ import annotations

import importlib.metadata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import polars as pl

from groundlex._corpus import files
from groundlex._corpus.chunks import Reading, Shard, shards
from groundlex._corpus.files import Paths
from groundlex._corpus.sentences import Reader
from groundlex._corpus.tally import Tally
from groundlex._counts.merge import merge
from groundlex._counts.shard import Counter
from groundlex._errors import InputError, choose
from groundlex._jobs.cache import scratch
from groundlex._jobs.progress import progress
from groundlex._jobs.saved import Saved
from groundlex._jobs.shards import Workers, cores
from groundlex._languages import language
from groundlex._store import Folder, is_saved, open_folder

_PARTS = ("pairs", "words", "sets", "examples")


class Counts(Saved):
    """How often each pair and each word occurs in each kind of source."""

    kind = "counts"

    def __repr__(self) -> str:
        return f"<Counts: {self.lang}, {len(self):,} pairs>"

    def __len__(self) -> int:
        return int(self.folder.scan("pairs").select(pl.len()).collect().item())

    @property
    def lang(self) -> str:
        return str(self.folder.manifest["lang"])

    @property
    def pairs(self) -> pl.DataFrame:
        """``source``, ``relation``, ``head``, ``dependent`` and ``count``."""
        return self.folder.frame("pairs")

    @property
    def words(self) -> pl.DataFrame:
        """``source``, ``lemma``, ``pos``, ``form``, ``tag`` and ``count``."""
        return self.folder.frame("words")


def count(
    *,
    text: Paths = None,
    tags: Paths = None,
    captions: Paths = None,
    counts: Paths | Counts | list[Counts] = None,
    examples: bool = False,
    lang: str | None = None,
    parser: str | None = None,
    sense_method: str = "context",
    encoding: str | None = None,
    input_format: str | None = None,
    column: str | None = None,
    jobs: int | None = None,
    scheduler: Any = None,
) -> Counts:
    """Count the relations in text and captions, and the verbs and nouns that share a tag set.

    ``counts`` adds earlier counts, or tables of them. ``lang`` is theirs, or else English.
    """
    earlier, tables = _earlier(counts)
    lang = language(lang or (earlier[0].manifest["lang"] if earlier else "en"))
    reading, reader = Reading(encoding, input_format, column), Reader(lang, parser)
    sense_method = choose("The method", sense_method, ("context", "paper"))
    sources = [
        ("text", files.find_files(text), reading),
        ("captions", files.find_files(captions), reading),
        ("tags", files.find_files(tags), reading),
        ("text", tables, Reading(encoding, "counts")),
    ]
    sources = [source for source in sources if source[1]]
    _check(lang, earlier, [kind for kind, _, _ in sources])
    parts: dict[str, list[Path]] = defaultdict(list)
    described = [source for folder in earlier for source in folder.manifest["sources"]]
    parsers = {name for folder in earlier for name in folder.manifest["parsers"]}

    def keep(folder: Folder) -> None:
        for name in _PARTS:
            if folder.has(name) and (examples or name != "examples"):
                parts[name].append(folder.file(f"{name}.parquet"))

    def keyed(counter: Counter, pieces: Iterator[Shard]) -> Iterator[tuple[str, Shard]]:
        for shard in pieces:
            if used := counter.parser_for(shard):
                parsers.add(f"{used.version}, spaCy {importlib.metadata.version('spacy')}")
            yield counter.key(shard), shard

    for folder in earlier:
        keep(folder)
    for kind, paths, how in sources:
        counter, tally = Counter(kind, reader, examples, sense_method), Tally()
        with progress(f"Counting {kind}", sum(map(files.size, paths))) as advance:
            pieces = shards(paths, how, tags=kind == "tags", advance=advance)
            for done in Workers(jobs, scheduler).map_cached(
                "shards", counter, keyed(counter, pieces)
            ):
                tally.add(done.frame("tally"))
                keep(done)
        described += [{"source": kind, **source} for source in tally.close(paths)]
    with scratch() as place:
        merged = merge(parts, place, cores(jobs)) if parts else {}
        if (
            not merged
            or pl.scan_parquet(merged["pairs.parquet"], glob=False).head(1).collect().is_empty()
        ):
            raise InputError(
                "The sources yield no pairs of words. Check that they are not empty, and that "
                "--lang and --input-format are right."
            )
        manifest = {"lang": lang, "sense_method": sense_method, "parsers": sorted(parsers)}
        return Counts.unsaved(manifest | {"sources": described}, merged)


def _earlier(counts: Paths | Counts | list[Counts]) -> tuple[list[Folder], list[str]]:
    """Part saved counts from files that are tables of counts."""
    folders, tables = [], []
    for one in [counts] if isinstance(counts, Counts) else files.as_list(counts):
        if isinstance(one, Counts):
            folders.append(one.folder)
        elif is_saved(one):
            folders.append(open_folder(one, "counts"))
        else:
            tables.append(one)
    return list({folder.path.resolve(): folder for folder in folders}.values()), files.find_files(
        tables
    )


def _check(lang: str, earlier: list[Folder], kinds: list[str]) -> None:
    if not earlier and not kinds:
        raise InputError("There is nothing to count. Give --text, --captions, --tags or --counts.")
    if "tags" in kinds and lang != "en":
        raise InputError("Tags are read through WordNet, which is English. Leave out --tags.")
    for folder in earlier:
        if (own := folder.manifest["lang"]) != lang:
            raise InputError(f'{folder.path} counts "{own}", so it cannot be added to "{lang}".')
