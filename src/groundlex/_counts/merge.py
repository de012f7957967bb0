"""Adding up the counts of many shards, in bounded memory: DuckDB spills the rest to disk."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from groundlex._counts.shard import EXAMPLES
from groundlex._errors import JobError

_MEMORY = "1200MB"
_THREADS = 4  # Each takes a share of that memory.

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

    queries = {}
    for name, key in _KEYS.items():
        rows = [f"SELECT {key}, count FROM {name}"] * (name in parts)
        rows += [_FROM_SETS[name]] * ("sets" in parts)
        queries[name] = (
            f"SELECT {key}, sum(count)::BIGINT AS count "
            f"FROM ({' UNION ALL '.join(rows)}) AS added({key}, count) GROUP BY ALL ORDER BY ALL"
        )
    if "examples" in parts:
        queries["examples"] = _BEST_EXAMPLES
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
            for name, query in queries.items():
                database.sql(query).write_parquet(
                    str(folder / f"{name}.parquet"), compression="zstd"
                )
    except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
        raise JobError(
            f"The counts could not be merged: {str(error).splitlines()[0]}. Finished shards are "
            "kept: free some disk space or memory, and run the same command again."
        ) from error
    return {f"{name}.parquet": folder / f"{name}.parquet" for name in queries}
