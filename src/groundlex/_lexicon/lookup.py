"""Finding many words at once in a list."""

from __future__ import annotations

import polars as pl

from groundlex._lexicon.ragged import Array


def places(keys: pl.Series, words: pl.Series, first: int = 0) -> Array:
    """Return each word's place among distinct keys, counted from ``first``, or -1."""
    words = words.cast(pl.String)
    rows = pl.int_range(len(keys), eager=True)
    if len(words) < len(keys):  # A scan is cheaper than a hash table of all the keys.
        rows = rows.filter(keys.is_in(words.implode()))
    found = words.replace_strict(keys.gather(rows), rows + first, default=-1, return_dtype=pl.Int64)
    return found.fill_null(-1).to_numpy(writable=True)
