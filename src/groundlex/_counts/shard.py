"""What one shard adds to the counts. These are the pure functions that workers run."""

from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
import polars as pl

from groundlex._corpus.grammar.extraction import extract
from groundlex._corpus.grammar.sentences import Sentences
from groundlex._corpus.grammar.tagsets import Pos
from groundlex._corpus.grammar.wholes import with_wholes
from groundlex._corpus.parser import Parser
from groundlex._corpus.reader import Reader
from groundlex._corpus.readers.chunks import Shard, shard_key
from groundlex._corpus.readers.tally import Tally
from groundlex._counts.count_tables import table_counts
from groundlex._counts.examples import best_examples
from groundlex._jobs.cache import code_digest, digest
from groundlex._relations.relation import IOBJ, OBJ, OBL, SUBJ
lazy from groundlex._corpus.readers.tag_sets import read_sets
lazy from groundlex._tags.readings import normalised
lazy from groundlex._tags.senses import Problem, objective

_POS = np.full(len(Pos), "", dtype=object)
_POS[[Pos.NOUN, Pos.VERB, Pos.ADJ, Pos.ADV]] = "n", "v", "a", "r"
_ROWS = pl.len().cast(pl.Int64)


@dataclass(frozen=True)
class Counter:
    """Counts the shards of one kind of source."""

    source: str
    reader: Reader
    examples: bool = False
    sense_method: str = "context"

    def parser_for(self, shard: Shard) -> Parser | None:
        unparsed = self.source != "tags" and shard[0].format != "counts"
        return self.reader.parser_for(shard) if unparsed else None

    def key(self, shard: Shard) -> str:
        """Return what tells this work from any other: content, options, models and code."""
        parser = self.parser_for(shard)
        tools: object = parser.identity if parser else None
        if self.source == "tags":
            tools = self.sense_method, code_digest("data/senses", "data/weights")
        return digest(self.source, self.reader.lang, self.examples, tools, shard_key(shard))

    def __call__(self, shard: Shard) -> dict[str, pl.DataFrame]:
        tally = Tally()
        if shard[0].format == "counts":
            parts = table_counts(shard[0], self.source, self.reader.language, tally)
        elif self.source == "tags":
            parts = {"sets": self._tag_sets(shard, tally)}
        else:
            source = pl.lit(self.source)
            counted = self._sentence_counts(shard, tally)
            parts = {name: frame.with_columns(source=source) for name, frame in counted.items()}
        return parts | {"tally": tally.to_frame()}

    def _sentence_counts(self, shard: Shard, tally: Tally) -> dict[str, pl.DataFrame]:
        sentences = self.reader.read(shard, tally)
        pairs, dropped = extract(sentences)
        in_chunks = np.bincount(sentences.tokens["chunk"].to_numpy()[dropped], minlength=len(shard))
        for chunk, count in zip(shard, in_chunks.tolist(), strict=True):
            tally.dropped[chunk.file] += count
        pairs = with_wholes(pairs, sentences.wholes)
        parts = {
            "pairs": pairs.group_by("relation", "head", "dependent", "head_pos").agg(count=_ROWS),
            "words": _words(sentences),
            "clauses": _clauses(pairs),
        }
        if self.examples:
            parts["examples"] = best_examples(pairs, sentences, shard)
        return parts

    def _tag_sets(self, shard: Shard, tally: Tally) -> pl.DataFrame:
        """Return each set's lemmas by part of speech. ``key`` tells an owner's copies of a set."""
        sets = pl.concat(read_sets(chunk, tally) for chunk in shard)
        tags = pl.col("tags").list.eval(normalised(pl.element())).list.unique().list.sort()
        sets = sets.select("owner", tags=tags.list.join("\t"))
        distinct = sets.select("tags").unique().with_row_index("set")
        senses = Problem(distinct["tags"].str.split("\t"), objective(self.sense_method)).solve()
        sets = sets.join(distinct, on="tags").join(_lemmas_by_pos(senses), on="set")
        owned = sets.select(pl.concat_str("owner", "tags", separator="\t")).to_series()
        keys = pl.Series(map(_lasting_hash, owned), dtype=pl.UInt64)
        return sets.select("n", "v", "a", key=keys)


def _lemmas_by_pos(senses: pl.DataFrame) -> pl.DataFrame:
    """Return each ``set`` with its lemmas in the columns ``n``, ``v`` and ``a``, parted by tabs."""
    words = senses.filter(pl.col("lemma").str.contains(r"^\p{L}[\p{L}' -]*\p{L}$"))
    lemmas = words.select("set", "pos", "lemma").unique().sort("lemma")
    return lemmas.group_by("set").agg(
        pl.col("lemma").filter(pl.col("pos") == pos).str.join("\t").alias(pos) for pos in "nva"
    )


def _lasting_hash(text: str | None) -> int | None:
    """Saved counts keep it, and Polars' own hash changes between versions."""
    return None if text is None else int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def _words(sentences: Sentences) -> pl.DataFrame:
    """Count each form of each content word. Names and all other words count under no lemma."""
    kinds = np.where(sentences.attributive_verbs, Pos.ADJ, sentences.tree.pos)[:-1]
    tokens = sentences.tokens.select("form", "tag", lemma=sentences.words, pos=kinds)
    words = tokens.filter(sentences.is_word).group_by(pl.all()).agg(count=_ROWS)
    words = words.with_columns(
        pl.col("form").str.to_lowercase(), pl.col("pos").replace_strict(dict(enumerate(_POS)))
    )
    wholes = sentences.wholes.select(
        "form", "tag", "lemma", pos=pl.lit("n"), count=pl.lit(1, pl.Int64)
    )
    # A whole is no further word of the text, so it is taken off again under no lemma.
    words = pl.concat([words, wholes, wholes.with_columns(-pl.col("count"), pos=pl.lit(""))])
    is_content = pl.col("pos") != ""
    blanked = pl.when(is_content).then(pl.col("lemma", "form", "tag")).otherwise(pl.lit(""))
    return (
        words.with_columns(blanked)
        .group_by("lemma", "pos", "form", "tag")
        .agg(pl.col("count").sum())
    )


def _clauses(pairs: pl.DataFrame) -> pl.DataFrame:
    """Count each two arguments of one verb: the subject first, then objects, then obliques."""
    relation, core = pl.col("relation"), [SUBJ.name, OBJ.name, IOBJ.name]
    rank = relation.replace_strict(core, list("012"), default=relation, return_dtype=pl.String)
    arguments = pairs.filter(relation.is_in(core) | relation.str.starts_with(OBL.name))
    arguments = arguments.with_columns(rank=rank)
    both = arguments.join(arguments, on="head_token", suffix="_2").filter(
        pl.col("rank") < pl.col("rank_2"), pl.col("dependent_token") != pl.col("dependent_token_2")
    )
    return both.group_by(
        verb="head",
        first_relation="relation",
        first="dependent",
        second_relation="relation_2",
        second="dependent_2",
    ).agg(count=_ROWS)
