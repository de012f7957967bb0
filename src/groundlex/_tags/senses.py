"""List sense disambiguation: one WordNet sense for each tag of a set."""

import re
from collections.abc import Sequence
from functools import cache, partial

import numpy as np
import polars as pl

from groundlex._arrays import Array, Distinct, Ragged
from groundlex._corpus.readers.chunks import Reading, Shard, shards
from groundlex._corpus.readers.folders import find_files
from groundlex._corpus.readers.tag_sets import MAX_TAGS, TOO_MANY, read_sets, split_tags
from groundlex._corpus.readers.tally import Tally
from groundlex._errors import InputError, choose
from groundlex._jobs.kernels import compiled
from groundlex._jobs.progress import progress
from groundlex._jobs.shards import Workers
from groundlex._lexicon.describing import described
from groundlex._lexicon.wordnet import lexicon
from groundlex._tables.layout import aligned
from groundlex._tables.results import Results
from groundlex._tags.objectives import Context, Paper
from groundlex._tags.readings import normalised, readings
from groundlex._tags.similarity import (
    RUNNERS_UP,
    Network,
    Options,
    far_apart,
    set_problem,
    solve_sets,
)
from groundlex._tags.tables import bundled_tables

METHODS = ("context", "paper")
_FEW_SENSES = 100  # Python solves so many in less time than Numba takes to start.
# WordNet has most of these, as abbreviations: astatine, Indiana. In capitals they may be just that.
_FUNCTION_WORDS = """a an the at as by for from in into of on to with and or it he she they we i me
    my his her its our their""".split()
_FULL_STOP = re.compile(r"(?<=\w\w)[.!?]+\s*$")  # That of "U.S." stays.
BUDGET = 100_000  # Search nodes a set. Unlike seconds, they give the same result on any machine.


@cache
def objective(method: str) -> Context | Paper:
    if choose("The method", method, METHODS) == "paper":
        return Paper()
    return Context(bundled_tables())


class Problem:
    """Tag sets as the arrays that the solver takes.

    The order of a set's tags does not matter, nor does a tag that is repeated.
    """

    def __init__(
        self, sets: pl.Series, goal: Context | Paper, left_out: pl.Expr | bool = False
    ) -> None:
        words = lexicon()
        tags = sets.to_frame("tag").with_row_index("set").explode("tag").drop_nulls("tag")
        tags = tags.with_columns(
            form=pl.when(left_out).then(pl.lit("")).otherwise(normalised(pl.col("tag")))
        )
        forms = tags["form"].unique().sort()
        entries = readings(forms)
        which, senses = words.senses.places(entries["entry"].to_numpy().astype(np.int64))
        sizes = np.bincount(entries["place"].to_numpy()[which], minlength=len(forms))
        places = forms.to_frame().with_row_index("place").filter(sizes > 0)
        self._tags = tags.join(places, on="form", how="left", maintain_order="left")
        self._known = self._tags.select("set", "place").drop_nulls().unique().sort("set", "place")
        self._sets = Ragged.sized(
            np.bincount(self._known["set"].to_numpy(), minlength=len(sets)),
            self._known["place"].to_numpy().astype(np.int64),
        )
        is_plural = entries["inflected"] & (words.entries["pos"].gather(entries["entry"]) == "n")
        self._options = Options(
            starts=Ragged.sized(sizes, senses).starts,
            synset=words.senses.values[senses],
            entry=words.sense_entry[senses],
            own=goal.own_values(entries, which, senses),
            is_plural=np.bincount(entries["place"].to_numpy(), is_plural, len(forms)) > 0,
        )
        self._senses = senses
        self._scenes = goal.scenes(forms, entries, self._options.synset)
        self._network = Network(*(getattr(words, part) for part in Network._fields))
        self._values = goal.pair_values

    def matrices(self, number: int) -> tuple[Array, Array, Array]:
        """Return one set's objective as ``solve`` takes it, for checking against other solvers."""
        tags, distance = self._sets.row(number), far_apart(self._network)
        problem = compiled(set_problem)(
            tags, self._options, self._scenes, self._network, self._values, distance
        )
        return problem[1:]

    def solve(self, budget: int = BUDGET, *, describe: bool = False) -> pl.DataFrame:
        """Return ``set``, ``tag``, ``lemma``, ``pos``, ``synset`` and ``optimal`` for each tag."""
        words, options = lexicon(), self._options
        is_small = np.diff(options.starts)[self._sets.values].sum() <= _FEW_SENSES
        ranked, proved = (solve_sets if is_small else compiled(solve_sets))(
            self._sets, options, self._scenes, self._network, self._values, budget
        )
        known = self._known.with_columns(
            *words.entries.select("lemma", "pos")[options.entry[ranked[:, 0]]],
            synset=words.synsets["name"].gather(options.synset[ranked[:, 0]]),
        )
        if describe:
            known = known.with_columns(_descriptions(np.append(self._senses, -1)[ranked]))
        tags = self._tags.join(known, on=["set", "place"], how="left", maintain_order="left")
        return tags.drop("form", "place").with_columns(optimal=proved[tags["set"].to_numpy()])


def _descriptions(ranked: Array) -> list[pl.Series]:
    """``ranked`` has each tag's sense and then its runners-up, or -1."""
    words, distinct = lexicon(), Distinct.of(ranked[ranked >= 0])
    names = words.synsets["name"].gather(words.senses.values[distinct.values])
    texts, places = described(distinct.values), np.full(ranked.shape, -1)
    places[ranked >= 0] = distinct.which
    others = pl.Series(places[:, 1:].ravel()).replace(-1, None)

    def listed(items: pl.Series) -> pl.Series:
        return items.gather(others).reshape((-1, RUNNERS_UP)).arr.to_list().list.drop_nulls()

    return [
        texts.gather(places[:, 0]).alias("description"),
        listed(names).alias("runners_up"),
        listed(texts).alias("runners_up_descriptions"),
    ]


def first_senses(tags: pl.Series) -> pl.DataFrame:
    """The baseline: the first sense of each tag's reading that WordNet's counts have most."""
    words = lexicon()
    forms = tags.to_frame("tag").select(normalised(pl.col("tag"))).to_series()
    candidates = readings(forms)
    counts = pl.Series(words.entry_count).gather(candidates["entry"])
    best = candidates.sort(-counts, "entry").unique("place", keep="first")
    entries = best["entry"].to_numpy()
    first_synsets = words.senses.values[words.senses.starts[entries]]
    names = words.synsets["name"].gather(first_synsets)
    best = best.with_columns(pos=words.entries["pos"].gather(entries), synset=names)
    return (
        forms.to_frame()
        .with_row_index("place")
        .join(best, on="place", how="left", maintain_order="left")
    )


def as_sets(tags: Sequence[str] | Sequence[Sequence[str]]) -> list[list[str]]:
    """Take one set, as a list or as a text with commas or spaces, or a list of sets."""
    if isinstance(tags, str):
        words = split_tags(text := _FULL_STOP.sub("", tags))
        return [_with_compounds(words) if words == text.split() else words]
    if all(isinstance(tag, str) for tag in tags):
        parts = [part.strip() for tag in tags for part in str(tag).split(",")]
        return [[part for part in parts if part]]
    return [split_tags(tag_set) if isinstance(tag_set, str) else list(tag_set) for tag_set in tags]


def _with_compounds(words: list[str]) -> list[str]:
    """Where only spaces part the tags, "golden retriever" is still one."""
    nouns, tags = lexicon().index("n"), words[:1]
    for word in words[1:]:
        both = f"{tags[-1]} {word}"
        if both.lower() in nouns and tags[-1].lower() not in _FUNCTION_WORDS:
            tags[-1] = both
        else:
            tags.append(word)
    return tags


def senses_of_lists(sets: Sequence[Sequence[str]], method: str) -> Results:
    if not any(sets):
        raise InputError("There are no tags. Give some, such as: girl eating cake.")
    if any(len(tags) > MAX_TAGS for tags in sets):
        raise InputError(f"A tag set cannot be solved: {TOO_MANY}.")
    tags = pl.Series([list(tags) for tags in sets], dtype=pl.List(pl.String))
    return Results(
        _rows(pl.DataFrame({"line": range(1, len(sets) + 1), "tags": tags}), method), show=_as_text
    )


def senses_of_file(file: str, method: str, reading: Reading, workers: Workers) -> Results:
    choose("The method", method, METHODS)
    found, tally, frames = find_files(file), Tally(), []
    paths = found.files
    if len(paths) > 1:
        raise InputError(
            f"{file} is a folder. Give one file, so that line numbers are unambiguous."
        )
    with progress("Tag senses", found.size) as advance:
        pieces = shards(paths, reading, kind="tags", advance=advance)
        for rows, counted in workers.map(partial(_shard_senses, method), pieces):
            frames.append(rows)
            tally.add(counted)
    tally.close(paths)
    if not sum(frame.height for frame in frames):
        raise InputError(f"{file} holds no tags.")
    return Results(pl.concat(frames), show=_as_text).made_from(paths)


def _as_text(frame: pl.DataFrame) -> str:
    return aligned(frame.drop("runners_up_descriptions"))


def _shard_senses(method: str, shard: Shard) -> tuple[pl.DataFrame, pl.DataFrame]:
    tally = Tally()
    return _rows(pl.concat(read_sets(chunk, tally) for chunk in shard), method), tally.to_frame()


def _rows(sets: pl.DataFrame, method: str) -> pl.DataFrame:
    is_function_word = pl.col("tag").is_in([*_FUNCTION_WORDS, *map(str.title, _FUNCTION_WORDS)])
    solved = Problem(sets["tags"], objective(method), is_function_word).solve(describe=True)
    unknown = pl.when(pl.col("synset").is_null()).then(pl.lit("not in WordNet"))
    reason = pl.when(is_function_word).then(pl.lit("a function word")).otherwise(unknown)
    return solved.select(sets["line"].gather(solved["set"]), pl.exclude("set"), reason=reason)
