"""Adding up the counts of many shards, in bounded memory: DuckDB spills the rest to disk."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

lazy import duckdb
lazy from duckdb import DuckDBPyConnection, DuckDBPyRelation

from groundlex._counts.examples import EXAMPLES
from groundlex._errors import JobError
from groundlex._jobs.cache import cache_dir
from groundlex._relations.relation import PLAIN

_MEMORY = "1200MB"
_THREADS = 4  # Each takes a share of that memory.
_BUCKET = 8_000_000  # DuckDB cannot group many more distinct rows at once, even by spilling.
_BUCKET_ROW_GROUP = 30_000
_SCENE = 8  # Chosen: a set with more nouns than this is a list of keywords, and shows no one event.

CLAUSE = ("source", "verb", "first_relation", "first", "second_relation", "second")
_PAIR = "source, relation, head, dependent"
_KEYS = {
    "pairs": f"{_PAIR}, head_pos",
    "words": "source, lemma, pos, form, tag",
    "clauses": ", ".join(CLAUSE),
}
# Counts of format 1 do not say what a head is. In their relations it can be one thing only.
_NO_HEAD_POS = "SELECT '' AS head_pos LIMIT 0"
_NOUN_HEADED = tuple(relation.name for relation in PLAIN if relation.head_pos == "n")

# Owners paste one set onto hundreds of photos, so a set counts once for each known owner.
# ``sets`` are yet to be counted; ``owned`` ones are in the earlier counts that they came with.
_NO_SETS = "SELECT 0::UBIGINT AS key, '' AS n, '' AS v, '' AS a LIMIT 0"
_DISTINCT_OWNED = """
    SELECT key, n, v, a, 1 - sum(counted)::BIGINT AS weight FROM (
        SELECT key, n, v, a, 0 AS counted FROM sets WHERE key IS NOT NULL
        UNION ALL SELECT key, n, v, a, 1 FROM owned
    ) GROUP BY key, n, v, a"""
_ITEMS = """
    SELECT n, v, a, 1 AS weight FROM sets WHERE key IS NULL
    UNION ALL SELECT n, v, a, weight FROM distinct_owned WHERE weight <> 0"""
_FROM_SETS = {
    "pairs": """
        SELECT 'tags', 'cooc', head, unnest(string_split(n, '\t')), 'v', weight
        FROM (SELECT unnest(string_split(v, '\t')) AS head, n, weight FROM items
              WHERE v <> '' AND n <> '')""",
    "clauses": f"""
        SELECT 'tags', '', 'cooc', first, 'cooc', second, weight FROM (
            SELECT first, unnest(nouns) AS second, weight FROM (
                SELECT unnest(nouns) AS first, nouns, weight
                FROM (SELECT string_split(n, '\t') AS nouns, weight FROM items)
                WHERE len(nouns) BETWEEN 2 AND {_SCENE})
        ) WHERE first < second""",
    "words": " UNION ALL ".join(
        f"""SELECT 'tags', lemma, '{pos}', lemma, '', weight FROM (
            SELECT unnest(string_split({pos}, '\t')) AS lemma, weight
            FROM items WHERE {pos} <> '')"""
        for pos in "nva"
    ),
}
_FROM_COUNTS = {
    "pairs": f"""
        SELECT {_PAIR}, coalesce(head_pos, if(relation IN {_NOUN_HEADED}, 'n', 'v')), count
        FROM (FROM pairs UNION ALL BY NAME ({_NO_HEAD_POS}))""",
    "clauses": f"SELECT {_KEYS['clauses']}, count FROM clauses",
    # Counts of format 1 list proper names.
    "words": f"""
        SELECT {_KEYS["words"]}, count FROM words WHERE pos <> 'name'
        UNION ALL SELECT source, '', '', '', '', count FROM words WHERE pos = 'name'""",
}
_BEST_EXAMPLES = f"""
    SELECT * FROM (
        SELECT * FROM examples QUALIFY row_number() OVER (
            PARTITION BY {_PAIR}, sentence ORDER BY file, line) = 1
    ) QUALIFY row_number() OVER (PARTITION BY {_PAIR} ORDER BY penalty, hash) <= {EXAMPLES}
    ORDER BY head, dependent, relation, penalty, hash, source"""


def merge(parts: Mapping[str, Sequence[Path]], folder: Path, threads: int) -> dict[str, Path]:
    """Write ``pairs``, ``words`` and any ``clauses``, ``examples`` and ``owned``, by name."""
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
                paths = [str(file) for file in files]
                rows = database.read_parquet(paths, union_by_name=True, hive_partitioning=False)
                rows.create_view(name)
            written = {}
            for name, table in _tables(database, parts.keys(), folder):
                file = folder / f"{name}.parquet"
                written[file.name] = file
                table.write_parquet(str(file), compression="zstd")
    except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
        raise JobError(
            f"The counts could not be merged in the cache {cache_dir()}: "
            f"{str(error).splitlines()[0]}. Finished shards are kept: "
            "free some disk space or memory, and run the same command again."
        ) from error
    return written


def _tables(
    database: DuckDBPyConnection, parts: Collection[str], folder: Path
) -> Iterator[tuple[str, DuckDBPyRelation]]:
    has_tag_sets = "sets" in parts or "owned" in parts
    if has_tag_sets:
        for absent in {"sets", "owned"} - set(parts):
            database.sql(_NO_SETS).create_view(absent)
        database.execute(f"CREATE TEMP TABLE distinct_owned AS {_DISTINCT_OWNED}")
        database.sql(_ITEMS).create_view("items")
        if len(database.table("distinct_owned")):
            yield "owned", database.sql("SELECT key, n, v, a FROM distinct_owned ORDER BY ALL")
    for name, key in _KEYS.items():
        sources = [_FROM_COUNTS[name]] if name in parts else []
        if has_tag_sets and name in _FROM_SETS:
            sources.append(_FROM_SETS[name])
        if sources:
            yield name, _added(database, key, sources, folder / name)
    if "examples" in parts:
        yield "examples", database.sql(_BEST_EXAMPLES)


def _added(
    database: DuckDBPyConnection, key: str, sources: Sequence[str], folder: Path
) -> DuckDBPyRelation:
    """Return the sums of the sources' counts, in the order of their key."""
    rows = database.sql(f"FROM ({' UNION ALL '.join(sources)}) AS added({key}, count)")
    total = f"{key}, sum(count)::BIGINT AS count"
    buckets = 1 + len(rows) // _BUCKET
    if buckets == 1:
        return rows.aggregate(total).order(key)
    rows.select(f"*, hash({key}) % {buckets} AS bucket").write_parquet(
        str(folder), partition_by=["bucket"], row_group_size=_BUCKET_ROW_GROUP
    )
    sums = []
    for bucket in list(folder.iterdir()):
        files = [str(file) for file in bucket.iterdir()]
        summed = f"{bucket}.parquet"
        database.read_parquet(files, hive_partitioning=False).aggregate(total).write_parquet(summed)
        sums.append(summed)
    return database.read_parquet(sums, hive_partitioning=False).order(key)
