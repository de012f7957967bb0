"""Events as they stand in sentences: one for each clause."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl

from groundlex._arrays import Array, values_at
from groundlex._corpus.grammar.participants import participants
from groundlex._corpus.reader import Reader
from groundlex._corpus.readers.chunks import Chunk, Shard
from groundlex._corpus.readers.files import BLOCK
from groundlex._corpus.readers.tally import Tally
from groundlex._events.arguments import Arguments, Kind, Role, is_time, pronoun_kinds
from groundlex._jobs.progress import progress
from groundlex._jobs.shards import Workers
from groundlex._preferences.amounts import meant
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import TELLING, UNKNOWN
from groundlex._relations.relation import AMOD, OBJ, PRED, SUBJ

_ROLES = {SUBJ.name: Role.SUBJECT, PRED.name: Role.SUBJECT, OBJ.name: Role.OBJECT}


def parsed(
    model: Preferences, texts: pl.Series, parser: str | None, jobs: int | None
) -> pl.DataFrame:
    """Return the ``participants`` of some texts, in order, with ``row`` and ``event``."""
    read, frames = partial(_read, Reader(model.language.code, parser)), []
    shards = list(line_shards(texts))
    with progress("Parsing", len(shards)) as advance:
        for frame in Workers(jobs).map(read, shards):
            frames.append(frame)
            advance(1)
    return pl.concat(frames).with_columns(
        event=pl.struct("row", "head_token").rle_id().cast(pl.Int64)
    )


def one_line(texts: pl.Series) -> pl.Series:
    return texts.fill_null("").str.replace_all(r"[\s\p{Cc}]+", " ")


def line_shards(texts: pl.Series) -> Iterator[Shard]:
    """Make each text a line, numbered from 0."""
    lines = one_line(texts)
    blocks = (lines.str.len_bytes().cast(pl.Int64).cum_sum() // BLOCK).to_numpy()
    starts = [0, *np.flatnonzero(np.diff(blocks)) + 1]
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=True):
        yield (Chunk("sentences", "text", int(start), "\n".join(lines[start:stop]).encode()),)


def _read(reader: Reader, shard: Shard) -> pl.DataFrame:
    sentences = reader.read(shard, Tally())
    found = participants(sentences)
    return found.with_columns(row=sentences.tokens["line"].gather(found["head_token"]))


def from_clauses(model: Preferences, found: pl.DataFrame) -> Arguments:
    """Return ``participants`` as the model's words. What is said to be red is a red thing.

    The column ``event`` numbers their clauses.
    """
    vocabulary, relations = model.vocabulary, found["relation"]
    verbs = predicate_numbers(model, found["head"], (relations != PRED.name).to_numpy())
    kinds = np.select(
        [found["is_pronoun"].to_numpy(), found["is_name"].to_numpy()],
        [pronoun_kinds(model, found["form"]), Kind.NAME],
        Kind.NOUN,
    )
    nouns = _nouns(model, found)
    nouns[found["is_pronoun"].to_numpy()] = UNKNOWN
    held = found.with_row_index("place").drop_nulls("content").filter(pl.col("whole").is_null())
    rows = held["place"].to_numpy()[
        np.array([*map(model.reader.is_amount, held["dependent"])], bool)
    ]
    if len(rows):
        contents = vocabulary.spelled(found["content"][rows], "n")
        nouns[rows] = meant(model, relations[rows], verbs[rows], nouns[rows], contents)
    roles = relations.replace_strict(_ROLES, default=Role.OBLIQUE, return_dtype=pl.UInt8)
    is_oblique = (roles == Role.OBLIQUE).to_numpy()
    kinds[is_time(model, nouns) & is_oblique] = Kind.NOUN  # On Tuesday.
    hosts = vocabulary.spelled(found["host"], "n")
    relations = relations.replace(PRED.name, AMOD.name)
    words = verbs, nouns, kinds, hosts, _nouns_as_typed(found), _verbs_as_typed(found, verbs)
    return Arguments(found["event"].to_numpy(), roles.to_numpy(), relations, *words)


def _nouns_as_typed(found: pl.DataFrame) -> pl.Series:
    """A capital stays where the lemma has one too, as a German noun's does."""
    return found["written"].zip_with(found["dependent"].str.contains(r"^\p{Lu}"), found["form"])


def _verbs_as_typed(found: pl.DataFrame, verbs: Array) -> pl.Series:
    """The lemma of a mistyped verb is a guess, and the user would not know it again."""
    return found["head_form"].zip_with(pl.Series(verbs == UNKNOWN), found["head"])


def predicate_numbers(model: Preferences, lemmas: pl.Series, is_verb: Array) -> Array:
    """Number verbs and adjectives. A particle verb that the model lacks is the verb alone."""
    numbers = np.full(len(lemmas), UNKNOWN)
    numbers[is_verb] = model.vocabulary.spelled(lemmas.filter(is_verb), "v")
    numbers[~is_verb] = model.vocabulary.spelled(lemmas.filter(~is_verb), "a")
    if len(rows := np.flatnonzero(is_verb & (numbers == UNKNOWN))):
        numbers[rows] = model.reader.many(lemmas[rows], "v").likeliest
    return numbers


def _nouns(model: Preferences, found: pl.DataFrame) -> Array:
    """A hot dog is no dog. A whole that the model has hardly met is judged by its head."""
    vocabulary = model.vocabulary
    heads, wholes = (vocabulary.spelled(found[name], "n") for name in ("dependent", "whole"))
    is_common = ~(found["is_pronoun"] | found["is_name"]).to_numpy()
    if len(rows := np.flatnonzero((heads == UNKNOWN) & is_common)):
        heads[rows] = model.reader.many(found["form"][rows], "n").likeliest
    return np.where(values_at(vocabulary.frequency, wholes) >= TELLING, wholes, heads)
