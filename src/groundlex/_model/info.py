"""``info``: what a saved folder holds, and where the cache is."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from groundlex._counts.counts import Counts
from groundlex._jobs.backed import FolderBacked
from groundlex._jobs.cache import cache_dir, cache_limit, cache_size
from groundlex._languages.generic import Language
from groundlex._languages.registry import language_of
from groundlex._lexicon.physical import verb_fields
from groundlex._model.model import Model, load
from groundlex._outputs import PathLike
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import SOURCES, Vocabulary
from groundlex._store import Folder, open_folder
from groundlex._tables.results import Results
from groundlex._vectors.vectors import VECTORS
from groundlex._version import VERSION

_SHOWN = (
    "kind",
    "format_version",
    "lang",
    "signal",
    "encoder",
    "rows",
    "dimensions",
    "teachers",
    "vectors",
    "parsers",
    "class_features",
)


def info(path: PathLike | FolderBacked | None = None) -> Results:
    """Describe a model, counts or vectors (by default the bundled model), checking every byte."""
    if path is None or path == "bundled":
        path = load(path)
    if isinstance(path, FolderBacked):
        folder = path.folder
    else:
        folder = open_folder(path, Model.kind, Counts.kind, VECTORS)
    folder.verify()
    rows = [(key, str(value)) for key, value in _describe(folder)]
    frame = pl.DataFrame(rows, schema=["property", "value"], orient="row")
    return Results(frame)


def _describe(folder: Folder) -> Iterator[tuple[str, Any]]:
    manifest = folder.manifest
    yield "path", folder.path
    for key in _SHOWN:
        if value := manifest.get(key):
            yield key.replace("_", " "), ", ".join(value) if isinstance(value, list) else value
    yield "made by", f"groundlex {manifest['groundlex']}"
    yield "size", _megabytes(sum(file["size"] for file in manifest["files"].values()))
    yield from manifest.get("parameters", {}).items()
    yield from _sources(folder)
    if folder.kind != "vectors":
        warning = "yes, in examples.parquet: mind this if you share it"
        yield "sentences", warning if folder.has("examples") else "none"
        yield from _contents(folder)
    yield "installed version", VERSION
    yield "cache", f"{cache_dir()} ({_megabytes(cache_size())} of {cache_limit() / 1e9:g} GB)"


def _sources(folder: Folder) -> Iterator[tuple[str, Any]]:
    manifest = folder.manifest
    for source in manifest.get("sources", ()):
        description = source["name"]
        if "records" in source:
            description += f": {source['records']:,} records, {source['skipped']:,} skipped"
        if dropped := source.get("dropped_tokens"):
            description += f", {dropped:,} tokens dropped from pairs"
        yield f"source ({source.get('source', 'file')})", description
    for name, cause in manifest.get("left_out", {}).items():
        yield "left out", f"{name} ({cause})"
    if folder.has("owned"):
        yield "tag sets", "those with an owner, as lemmas, in owned.parquet"
    if base_sources := manifest.get("base_sources"):
        yield "base model's sources", ", ".join(source["name"] for source in base_sources)
        yield "weight of own counts", Model(folder).preferences.user_weight


def _contents(folder: Folder) -> Iterator[tuple[str, Any]]:
    language = language_of(folder.manifest["lang"])
    model = Model(folder).preferences if folder.kind == Model.kind.name else None
    if model:
        vocabulary, pairs = model.vocabulary, model.distinct_pairs
        yield "noun classes", model.class_count
    else:
        counts = Counts(folder)
        vocabulary, pairs = Vocabulary.learn(counts.words, language, 1), len(counts)
    yield "words", f"{len(vocabulary):,}"
    yield "distinct pairs", f"{pairs:,}"
    # A bundled model rates the words where there is one, so that any two corpora can be compared.
    judge = load(lang=language.code).preferences if language.bundled("model") else model
    for source in SOURCES:
        words = vocabulary.frame.filter(pl.col(source) > 0)
        if judge:
            yield from _mean_concreteness(words, source, judge)
        if not language.has_wordnet:
            continue
        shares = verb_class_shares(words, source, language)
        if shares.height:
            listed = ", ".join(f"{field} {share:.0%}" for field, share in shares.rows())
            yield f"verb classes in {source}", listed


def _mean_concreteness(
    words: pl.DataFrame, source: str, judge: Preferences
) -> Iterator[tuple[str, str]]:
    for pos, name in {"n": "nouns", "v": "verbs"}.items():
        of_pos = words.filter(pos=pos)
        values = judge.concreteness[judge.vocabulary.exactly(of_pos["word"], pos)]
        known = np.isfinite(values)
        if known.any():
            mean = np.average(values[known], weights=of_pos[source].to_numpy()[known])
            yield f"concreteness of {name} in {source}", f"{mean:.2f}"


def verb_class_shares(words: pl.DataFrame, source: str, language: Language) -> pl.DataFrame:
    """Return the share of a source's verbs, copulas aside, in each of WordNet's top classes."""
    verbs = words.filter(pl.col("pos") == "v", ~pl.col("word").is_in(language.grammar.copulas))
    classed = verbs.select(source, field=verb_fields(verbs["word"])).drop_nulls()
    totals = classed.group_by("field").sum()
    shares = totals.select("field", share=pl.col(source) / pl.col(source).sum())
    return shares.sort(-pl.col("share"), "field")


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
