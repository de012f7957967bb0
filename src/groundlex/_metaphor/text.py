"""Parsed text as ``check`` needs it: its words, and each verb's and adjective's nouns."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._corpus.grammar.extraction import parts_of_speech
from groundlex._corpus.grammar.participants import participants
from groundlex._corpus.grammar.sentences import Sentences, sentence_texts
from groundlex._corpus.grammar.tagsets import Label, Pos
from groundlex._corpus.grammar.tree import NONE
from groundlex._relations.relation import PRED

_MARKUP = 500  # Chosen: the characters that may stand between two words, as an address does.


class Text(NamedTuple):
    tokens: pl.DataFrame
    """Each has its ``word``, a lemma with any particle, and its ``kind``, such as ``v``."""
    pairs: pl.DataFrame
    """As ``participants`` has them. Under ``pred`` are all adjectives, before their noun or not."""
    lines: Sequence[Mapping[int, str]]
    """Those of each ``chunk`` by their numbers, if it is running text."""

    @classmethod
    def of(cls, sentences: Sentences, lines: Sequence[Mapping[int, str]]) -> Text:
        kind, tokens = parts_of_speech(sentences)[:-1], sentences.tokens
        width = pl.col("written").str.len_chars() + pl.col("space")
        particle = sentences.particle[:-1]
        tokens = tokens.select(
            "written", "space", "tag", "line", "chunk", "sentence", "place",
            word=sentences.words,
            kind=pl.Series(kind).replace_strict({ord(one): one for one in "nva"}, default=None),
            particle=tokens["written"].gather(pl.Series(particle).replace(NONE, None)),
            offset=(width.cum_sum() - width).over("sentence"),
        )  # fmt: skip
        pairs = pl.concat([participants(sentences), _attributes(sentences)], how="diagonal_relaxed")
        pairs = pairs.sort("head_token", maintain_order=True)
        return cls(
            tokens, pairs.with_columns(event=pairs["head_token"].rle_id().cast(pl.Int64)), lines
        )

    def starts(self, tokens: Array) -> pl.Series:
        """Return where these tokens start in their lines as the files have them, markup and all."""
        line = pl.struct("chunk", "line")
        asked = self.tokens[tokens].select(line).to_series().implode()
        rows = self.tokens.with_row_index().filter(line.is_in(asked))
        found, last, text, cursor = {}, None, "", 0
        for token, chunk, number, written in rows.select(
            "index", "chunk", "line", "written"
        ).iter_rows():
            if (chunk, number) != last:
                last, text, cursor = (chunk, number), self.lines[chunk].get(number, ""), 0
            # A sign may have been an entity, and must not be taken for a later one.
            reach = len(written) + _MARKUP * written[:1].isalnum()
            if (start := text.find(written, cursor, cursor + reach)) >= 0:
                found[token], cursor = start, start + len(written)
        return pl.Series(map(found.get, tokens.tolist()), dtype=pl.Int64)

    def sentences(self, numbers: pl.Series) -> pl.Series:
        texts = sentence_texts(self.tokens, numbers)
        return numbers.replace_strict(texts["sentence"], texts["text"], return_dtype=pl.String)


def _attributes(sentences: Sentences) -> pl.DataFrame:
    """Return the adjectives before nouns, and those that are joined to them by *and*."""
    tree, tokens = sentences.tree, sentences.tokens
    is_adjective = tree.is_(Pos.ADJ) | sentences.attributive_verbs
    first = np.where(tree.has(Label.CONJ), tree.head, tree.index)
    adjectives = np.flatnonzero(
        is_adjective & (tree.has(Label.AMOD) & tree.is_(Pos.NOUN)[tree.head])[first]
    )
    nouns = tree.head[first[adjectives]]
    return pl.DataFrame({"head_token": adjectives, "dependent_token": nouns}).with_columns(
        relation=pl.lit(PRED.name),
        head=sentences.words.gather(adjectives),
        dependent=sentences.words.gather(nouns),
        form=tokens["form"].gather(nouns).str.to_lowercase(),
        is_name=False,
        is_pronoun=False,
        is_direct=True,
        loose=False,
        distance=np.abs(nouns - adjectives),
    )
