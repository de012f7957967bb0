"""A cache of vectors by item, for work whose shards shift when one item is added."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from groundlex._jobs.cache import cache_section, lookup
from groundlex._store import Folder, Part


def item_parts(
    keys: Sequence[str], vectors: NDArray[Any], **columns: Sequence[str | None]
) -> Mapping[str, Part]:
    """Return a shard's result: a vector for each key, and any texts about it."""
    index = pl.DataFrame(
        {"key": keys, **columns}, schema=dict.fromkeys(("key", *columns), pl.String)
    )
    return {"index": index, "vectors": vectors}


class ItemCache:
    """All the shards that a stage has ever finished, seen as one table."""

    def __init__(self, stage: str) -> None:
        self.section = cache_section(stage)
        self.keys: set[str] = set()
        self._shards: list[Folder] = []
        self._indexes: list[pl.DataFrame] = []
        for path in sorted(self.section.glob("[!.]*")):
            if folder := lookup(self.section, path.name):
                self.add(folder)

    def add(self, folder: Folder) -> None:
        index = folder.frame("index").with_row_index("row").with_columns(shard=len(self._shards))
        self.keys.update(index["key"].to_list())
        self._shards.append(folder)
        self._indexes.append(index)

    def rows(self, keys: Sequence[str] | pl.Series) -> pl.DataFrame:
        index = pl.concat(self._indexes).unique("key", keep="first")
        return pl.DataFrame({"key": keys}).join(index, on="key", how="left", maintain_order="left")

    def vectors(self, keys: Sequence[str] | pl.Series) -> NDArray[Any]:
        groups = self.rows(keys).with_row_index("place").partition_by("shard")
        pieces = [
            self._shards[group["shard"][0]].array("vectors")[group["row"].to_numpy()]
            for group in groups
        ]
        as_asked = np.argsort(pl.concat(groups)["place"].to_numpy())
        return np.asarray(np.concatenate(pieces)[as_asked])
