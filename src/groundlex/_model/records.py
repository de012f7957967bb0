"""What a query about one item returns. A value that the model cannot know is ``None``."""

from dataclasses import dataclass, field, fields
from typing import Self

from groundlex._tables.results import Results


@dataclass(frozen=True)
class Record:
    results: Results = field(repr=False, compare=False)
    """The same as one row, with any further columns that were asked for, such as ``explain``'s."""

    @classmethod
    def of(cls, results: Results) -> Self:
        row = results[0]
        names = [column.name for column in fields(cls) if column.name != "results"]
        return cls(results, **{name: row[name] for name in names})


@dataclass(frozen=True)
class Score(Record):
    head: str
    dependent: str
    relation: str
    head_lemma: str | None
    dependent_lemma: str | None
    score: float | None
    count: int | None
    evidence: str
    reason: str | None
    note: str | None


@dataclass(frozen=True)
class Event(Record):
    score: float | None
    subject_lemma: str | None
    verb_lemma: str | None
    object_lemma: str | None
    oblique_lemma: str | None
    subject_score: float | None
    object_score: float | None
    oblique_score: float | None
    weakest: str | None
    evidence: str
    reason: str | None
    note: str | None


@dataclass(frozen=True)
class Paraphrase(Record):
    verb: str
    lemma: str | None
    suggestions: list[str]
    metaphoricity: float | None
    literal: bool | None
    reason: str | None
    note: str | None


@dataclass(frozen=True)
class Composition(Record):
    expression: str
    modifier: str | None
    head: str | None
    score: float | None
    modifier_score: float | None
    head_score: float | None
    evidence: str
    score_low: float | None
    score_high: float | None
    modifier_score_low: float | None
    modifier_score_high: float | None
    head_score_low: float | None
    head_score_high: float | None
    signals: list[str]
    reason: str | None
