"""Adding up the counts of many shards, in bounded memory: DuckDB spills the rest to disk."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from groundlex._counts.shard import EXAMPLES
from groundlex._errors import JobError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

_MEMORY = "1200MB"
_THREADS = 4  # Each takes a share of that memory.
_BUCKET = 8_000_000  # DuckDB cannot group many more distinct rows at once, even by spilling.

_KEYS = {"pairs": "source, relation, head, dependent", "words": "source, lemma, pos, form, tag"}

# Owners paste one set onto hundreds of photos, so a set counts once for each known owner.
_SETS = """
    SELECT n, v, a FROM sets WHERE key IS NULL
    UNION ALL SELECT n, v, a FROM (SELECT DISTINCT key, n, v, a FROM sets WHERE key IS NOT NULL)"""
_FROM_SETS = {
    "pairs": """
        SELECT 'tags', 'cooc', head, unnest(string_split(n, '\t')), 1
        FROM (SELECT unnest(string_split(v, '\t')) AS head, n FROM items
              WHERE v <> '' AND n <> '')""",
    "words": " UNION ALL ".join(
        f"""SELECT 'tags', lemma, '{pos}', lemma, '', 1
        FROM (SELECT unnest(string_split({pos}, '\t')) AS lemma FROM items WHERE {pos} <> '')"""
        for pos in "nva"
    ),
}
_BEST_EXAMPLES = f"""
    SELECT * FROM (
        SELECT * FROM examples QUALIFY row_number() OVER (
            PARTITION BY {_KEYS["pairs"]}, sentence ORDER BY file, line) = 1
    ) QUALIFY row_number() OVER (PARTITION BY {_KEYS["pairs"]} ORDER BY penalty, hash) <= {EXAMPLES}
    ORDER BY head, dependent, relation, penalty, hash, source"""


def merge(parts: Mapping[str, Sequence[Path]], folder: Path, threads: int) -> dict[str, Path]:
    """Write ``pairs``, ``words`` and any ``examples`` into a folder; return them by name."""
    import duckdb

    names = [*_KEYS, *parts.keys() & {"examples"}]
    settings: dict[str, Any] = {
        "memory_limit": _MEMORY,
        "threads": min(threads, _THREADS),
        "temp_directory": str(folder / "spill"),
        "autoinstall_known_extensions": False,
    }
    try:
        with duckdb.connect(config=settings) as database:
            database.execute("SET enable_progress_bar = false")
            for name, files in parts.items():
                database.read_parquet(
                    [str(file) for file in files], union_by_name=True, hive_partitioning=False
                ).create_view(name)
            if "sets" in parts:
                database.execute(f"CREATE TEMP TABLE items AS {_SETS}")
            for name in names:
                table = (
                    database.sql(_BEST_EXAMPLES)
                    if name == "examples"
                    else _added(database, name, parts.keys(), folder / name)
                )
                table.write_parquet(str(folder / f"{name}.parquet"), compression="zstd")
    except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
        raise JobError(
            f"The counts could not be merged: {str(error).splitlines()[0]}. Finished shards are "
            "kept: free some disk space or memory, and run the same command again."
        ) from error
    return {f"{name}.parquet": folder / f"{name}.parquet" for name in names}


def _added(
    database: DuckDBPyConnection, name: str, parts: Collection[str], folder: Path
) -> DuckDBPyRelation:
    """Return the sums of a table's counts, in the order of its key."""
    key = _KEYS[name]
    sources = [f"SELECT {key}, count FROM {name}"] * (name in parts)
    sources += [_FROM_SETS[name]] * ("sets" in parts)
    rows = database.sql(f"FROM ({' UNION ALL '.join(sources)}) AS added({key}, count)")
    total = f"{key}, sum(count)::BIGINT AS count"
    buckets = 1 + len(rows) // _BUCKET
    if buckets == 1:
        return rows.aggregate(total).order(key)
    rows.select(f"*, hash({key}) % {buckets} AS bucket").write_parquet(
        str(folder), partition_by=["bucket"], row_group_size=30_000
    )
    sums = []
    for bucket in list(folder.iterdir()):
        files = [str(file) for file in bucket.iterdir()]
        sums.append(f"{bucket}.parquet")
        database.read_parquet(files, hive_partitioning=False).aggregate(total).write_parquet(
            sums[-1]
        )
    return database.read_parquet(sums, hive_partitioning=False).order(key)
