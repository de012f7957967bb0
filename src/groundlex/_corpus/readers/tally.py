"""Keeping count of the records that were read, and of those that were skipped."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from groundlex._corpus.readers.folders import size
from groundlex._errors import InputError
from groundlex._jobs.progress import notice

_LISTED = 100  # Skipped records named in a manifest, for each file.
_ENOUGH = 1000  # So many bad records, if they are most, stop a job before its file ends.
_SCHEMA = {"file": pl.String, "line": pl.Int64, "cause": pl.String, "good": pl.Int64}
_DROPPED = "dropped"  # As the cause in a row without a line, whose number is then of tokens.


@dataclass
class Tally:
    """Workers fill one for each shard; the job adds them up."""

    good: Counter[str] = field(default_factory=Counter)
    bad: Counter[str] = field(default_factory=Counter)
    skipped: list[tuple[str, int, str]] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)
    """Tokens that would be in a pair if they were ordinary words."""

    def skip(self, file: str, line: int, cause: str) -> None:
        self.bad[file] += 1
        self.skipped.append((file, line, cause))

    def to_frame(self) -> pl.DataFrame:
        rows: list[tuple[Any, ...]] = [(file, None, None, n) for file, n in self.good.items()]
        rows += [(file, None, _DROPPED, n) for file, n in self.dropped.items()]
        rows += [(*record, None) for record in sorted(self.skipped)]
        return pl.DataFrame(rows, schema=_SCHEMA, orient="row")

    def add(self, frame: pl.DataFrame) -> None:
        for file, line, cause, good in frame.iter_rows():
            if good is not None:
                (self.dropped if cause == _DROPPED else self.good)[file] += good
            elif self.bad[file] < _LISTED:
                self.skip(file, line, cause)
            else:
                self.bad[file] += 1
        self._refuse_mostly_bad(_ENOUGH)

    def close(self, paths: list[str]) -> list[dict[str, Any]]:
        """Refuse a mostly bad source, report the others, and describe all for a manifest."""
        self._refuse_mostly_bad(1)
        sources = []
        for file in paths:
            skipped = self._of(file) if self.bad[file] else []
            if skipped:
                first = "; ".join(f"line {line}: {cause}" for line, cause in skipped[:3])
                notice(f"{file}: skipped {self.bad[file]:,} bad records ({first}).")
            elif not self.good[file]:
                notice(f"{file} is empty.")
            sources.append(
                {
                    "name": Path(file).name,
                    "size": size(file),
                    "records": self.good[file],
                    "skipped": self.bad[file],
                    **({"dropped_tokens": self.dropped[file]} if file in self.dropped else {}),
                    "skipped_lines": [{"line": line, "cause": cause} for line, cause in skipped],
                }
            )
        if dropped := self.dropped.total():
            notice(
                f"Dropped {dropped:,} tokens from pairs, as they are no ordinary words: "
                "numbers, signs, addresses, or over-long."
            )
        return sources

    def _of(self, file: str) -> list[tuple[int, str]]:
        return sorted((line, cause) for name, line, cause in self.skipped if name == file)

    def _refuse_mostly_bad(self, at_least: int) -> None:
        for file, bad in self.bad.items():
            if bad >= at_least and bad > self.good[file]:
                line, cause = self._of(file)[0]
                raise InputError(
                    f"{file}, line {line}: {cause}. Most of its records are bad "
                    f"({bad:,} of {bad + self.good[file]:,}): check the file, or --input-format."
                )
