"""Counts, and the job that makes them from sources."""

import importlib.metadata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from groundlex._corpus.reader import Reader
from groundlex._corpus.readers.chunks import Reading, Shard, shards
from groundlex._corpus.readers.folders import Found, Paths, as_list, find_files
from groundlex._corpus.readers.tally import Tally
from groundlex._counts.merge import CLAUSE, merge
from groundlex._counts.shard import Counter
from groundlex._errors import InputError, choose
from groundlex._jobs.backed import FolderBacked
from groundlex._jobs.cache import scratch
from groundlex._jobs.job import job
from groundlex._jobs.progress import notice, progress
from groundlex._jobs.shards import Workers, cores
from groundlex._languages.generic import Language
from groundlex._languages.registry import DEFAULT, language_named
from groundlex._lexicon.wordnet import lexicon
from groundlex._outputs import PathLike, inputs_of
from groundlex._relations.relation import pos_by_row
from groundlex._store import Folder, Kind, is_saved, open_folder

_PARTS = ("pairs", "words", "clauses", "sets", "owned", "examples")
_ENOUGH_WORDS = 5  # Nouns and verbs, to tell a language by.


class Counts(FolderBacked):
    """How often each pair and each word occurs in each kind of source."""

    kind = Kind("counts", 2)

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
        pairs, key = self.folder.frame("pairs"), ["source", "relation", "head", "dependent"]
        return pairs.group_by(key, maintain_order=True).agg(pl.col("count").sum())

    @property
    def pairs_by_pos(self) -> pl.DataFrame:
        """The same with ``head_pos``: the verbs "love and hate" apart from the nouns."""
        pairs = self.folder.frame("pairs")
        if "head_pos" in pairs.columns:
            return pairs
        return pairs.insert_column(-1, pos_by_row(pairs["relation"], "head").alias("head_pos"))

    @property
    def clauses(self) -> pl.DataFrame:
        """How often each two nouns are arguments of one ``verb`` in one clause."""
        if self.folder.has("clauses"):
            return self.folder.frame("clauses")
        return pl.DataFrame(schema=dict.fromkeys(CLAUSE, pl.String) | {"count": pl.Int64})

    @property
    def examples_file(self) -> Path | None:
        return self.folder.file("examples.parquet") if self.folder.has("examples") else None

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
    keep_parses: bool = False,
    sense_method: str = "context",
    encoding: str | None = None,
    input_format: str | None = None,
    column: str | None = None,
    jobs: int | None = None,
    scheduler: Any = None,
) -> Counts:
    """Count the relations in text and captions, and the verbs and nouns that share a tag set.

    ``counts`` adds earlier counts, or tables of them. ``lang`` is theirs, or else English.
    ``keep_parses`` leaves the parsed text in the cache, for counting or embedding it again.
    """
    with counting(**locals()) as counted:
        return counted


@contextmanager
def counting(
    *,
    text: Paths,
    tags: Paths,
    captions: Paths,
    counts: Paths | Counts | list[Counts],
    examples: bool,
    lang: str | None,
    jobs: int | None,
    scheduler: Any,
    parser: str | None = None,
    keep_parses: bool = False,
    sense_method: str = "context",
    encoding: str | None = None,
    input_format: str | None = None,
    column: str | None = None,
) -> Iterator[Counts]:
    """Give the counts. The job lasts as long as the caller works on them, and can be resumed."""
    given = {"text": as_list(text), "captions": as_list(captions), "tags": as_list(tags)}
    earlier, tables = _earlier(counts)
    language = language_named(lang or (earlier[0].manifest["lang"] if earlier else DEFAULT))
    reading = Reading(encoding, input_format, column)
    reader = Reader(language.code, parser, keep_parses)
    sense_method = choose("The method", sense_method, ("context", "paper"))
    sources = [_Source(kind, find_files(paths), reading) for kind, paths in given.items() if paths]
    if tables:
        sources.append(_Source("text", find_files(tables), Reading(encoding, "counts")))
    _check(language, earlier, [source.kind for source in sources])
    named = inputs_of(*given.values(), tables)
    gathered = _Gathered(examples)
    for folder in earlier:
        gathered.add_counts(folder)
    with job("count", named) as finished:
        for source in sources:
            counter = Counter(source.kind, reader, examples, sense_method)
            gathered.add_source(counter, source, Workers(jobs, scheduler), finished)
        manifest = {"lang": language.code, "sense_method": sense_method}
        counted = gathered.merged(manifest, cores(jobs))
        if not lang and not earlier:
            _doubt_language(counted, language)
        files = (source.found.files for source in sources)
        counted.inputs = named + inputs_of([folder.path for folder in earlier], *files)
        yield counted


class _Source(NamedTuple):
    kind: str
    found: Found
    reading: Reading


@dataclass
class _Gathered:
    """The files that are to be merged, and what the manifest is to say about their sources."""

    examples: bool
    parts: dict[str, list[Path]] = field(default_factory=lambda: defaultdict(list))
    sources: list[dict[str, Any]] = field(default_factory=list)
    parsers: set[str] = field(default_factory=set)
    left_out: dict[str, str] = field(default_factory=dict)

    def add_counts(self, folder: Folder) -> None:
        self.sources += folder.manifest["sources"]
        self.parsers.update(folder.manifest["parsers"])
        self.left_out |= folder.manifest.get("left_out", {})
        self._add_parts(folder)

    def add_source(
        self, counter: Counter, source: _Source, workers: Workers, finished: Path
    ) -> None:
        kind, found, reading = source
        tally = Tally()
        with progress(f"Counting {kind}", found.size) as advance:
            pieces = shards(found.files, reading, kind=kind, advance=advance)
            for done in workers.map_cached(finished, counter, self._keyed(counter, pieces)):
                tally.add(done.frame("tally"))
                self._add_parts(done)
        self.sources += [{"source": kind, **file} for file in tally.close(found.files)]
        self.left_out |= found.left_out

    def _keyed(self, counter: Counter, pieces: Iterator[Shard]) -> Iterator[tuple[str, Shard]]:
        for shard in pieces:
            if used := counter.parser_for(shard):
                self.parsers.add(f"{used.version}, spaCy {importlib.metadata.version('spacy')}")
            yield counter.key(shard), shard

    def _add_parts(self, folder: Folder) -> None:
        for name in _PARTS:
            if folder.has(name) and (self.examples or name != "examples"):
                self.parts[name].append(folder.file(f"{name}.parquet"))

    def merged(self, manifest: dict[str, Any], threads: int) -> Counts:
        manifest = manifest | {"parsers": sorted(self.parsers), "sources": self.sources}
        if self.left_out:
            manifest["left_out"] = self.left_out
        with scratch() as place:
            files = merge(self.parts, place, threads) if self.parts else {}
            counted = Counts.unsaved(manifest, files) if files else None
        if not counted:
            raise InputError(
                "The sources yield no pairs of words. Check that they are not empty, and that "
                "--lang and --input-format are right."
            )
        return counted


def _earlier(counts: Paths | Counts | list[Counts]) -> tuple[list[Folder], list[PathLike]]:
    """Part saved counts from files that are tables of counts."""
    folders, tables = [], []
    for item in [counts] if isinstance(counts, Counts) else as_list(counts):
        if isinstance(item, Counts):
            folders.append(item.folder)
        elif is_saved(item):
            folders.append(open_folder(item, Counts.kind))
        else:
            tables.append(item)
    distinct = {folder.path.resolve(): folder for folder in folders}
    return list(distinct.values()), tables


def _doubt_language(counted: Counts, language: Language) -> None:
    """Say so if the language that was taken for granted has few of the words."""
    words = counted.folder.scan("words").filter(
        pl.col("source") != "tags", pl.col("pos").is_in(["n", "v"])
    )
    is_listed = pl.col("lemma").str.extract(r"^(\S+)").is_in(lexicon().entries["lemma"].implode())
    total, listed = (
        words.select(pl.col("count").sum(), listed=pl.col("count").filter(is_listed).sum())
        .collect()
        .row(0)
    )
    if total >= _ENOUGH_WORDS and listed < total / 2:
        notice(
            f'This was read as "{language.code}", but only {listed / total:.0%} of its nouns and '
            "verbs are words of that language. If it is another, count it again with --lang."
        )


def _check(language: Language, earlier: list[Folder], kinds: list[str]) -> None:
    if not earlier and not kinds:
        raise InputError("There is nothing to count. Give --text, --captions, --tags or --counts.")
    if "tags" in kinds and not language.has_wordnet:
        raise InputError("Tags are read through WordNet, which is English. Leave out --tags.")
    for folder in earlier:
        if (counted := folder.manifest["lang"]) != language.code:
            raise InputError(
                f'{folder.path} counts "{counted}", so it cannot be added to "{language.code}".'
            )
