"""From a shard, whatever its formats, to sentences."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._corpus.grammar.sentences import Sentences
from groundlex._corpus.parser import Parser
from groundlex._corpus.readers import conll
from groundlex._corpus.readers.chunks import Chunk, Shard, shard_key
from groundlex._corpus.readers.passages import passages
from groundlex._corpus.readers.tally import Tally
from groundlex._corpus.rereading import reread
from groundlex._jobs.cache import digest
from groundlex._languages.generic import Language
from groundlex._languages.registry import language_of

_COLUMNS = (
    "form written lemma pos tag features label head start space line chunk stated_text".split()
)


@dataclass(frozen=True)
class Reader:
    """Turns shards into sentences. Parsed input needs no parser, so none is chosen until asked."""

    lang: str
    parser_name: str | None = None
    keep_parses: bool = False

    @property
    def language(self) -> Language:
        """The reader travels to workers, so it holds only the code."""
        return language_of(self.lang)

    @cached_property
    def parser(self) -> Parser:
        return Parser.choose(self.language, self.parser_name)

    def parser_for(self, shard: Shard) -> Parser | None:
        return None if all(map(conll.is_parsed, shard)) else self.parser

    def key(self, shard: Shard) -> str:
        """Return what tells these sentences from any others: content, parser and code."""
        parser = self.parser_for(shard)
        return digest(self.lang, parser and parser.identity, shard_key(shard))

    def read(self, shard: Shard, tally: Tally) -> Sentences:
        """Return the sentences, with each token's ``line`` and the number of its ``chunk``."""
        frames, raw = [], {}
        for number, chunk in enumerate(shard):
            if conll.is_parsed(chunk):
                chunk_number = pl.lit(number, pl.Int64)
                tokens = conll.read_tokens(chunk, tally)
                frames.append(tokens.with_columns(chunk=chunk_number))
            else:
                raw[number] = chunk
        if raw:
            frames.append(self._parse(raw, tally))
        return Sentences.of(pl.concat([frame.select(_COLUMNS) for frame in frames]), self.language)

    def as_parsed(self, texts: list[str]) -> pl.DataFrame:
        """Return the tokens of passages as the parser gives them, and as they were ``written``."""
        flat = [re.sub("\n+", " ", text) for text in texts]
        prepared = list(map(self.language.prepared, flat))
        tokens = self.parser.parse_cached(prepared, keep=self.keep_parses)
        return tokens.with_columns(written=_as_written(tokens, flat, prepared))

    def _parse(self, chunks: dict[int, Chunk], tally: Tally) -> pl.DataFrame:
        found = [
            (number, *passage)
            for number, chunk in chunks.items()
            for passage in passages(chunk, tally, self.language)
        ]
        texts = [text for _, _, text in found]
        tokens = self.as_parsed(texts)
        tokens = self.language.mended(reread(tokens, self.language.hints(tokens), self.parser))
        passage = tokens["passage"].to_numpy()
        chunk, line = np.array([row[:2] for row in found], np.int64).reshape(-1, 2)[passage].T
        if any("\n" in text for text in texts):
            line = line + _breaks_before(texts, passage, tokens["offset"].to_numpy())
        return tokens.with_columns(chunk=chunk, line=line, stated_text=pl.lit(None, pl.String))


def _as_written(tokens: pl.DataFrame, written: list[str], prepared: list[str]) -> pl.Series:
    """Return each token as it stood in the text, before that was prepared for the parser."""
    changed = np.array([one != other for one, other in zip(written, prepared, strict=True)], bool)
    rows = np.flatnonzero(changed[tokens["passage"].to_numpy()])
    spans = tokens[rows].select("passage", "offset", pl.col("form").str.len_chars()).iter_rows()
    forms = [written[passage][start : start + length] for passage, start, length in spans]
    return tokens["form"].clone().scatter(rows, pl.Series(forms, dtype=pl.String))


def _breaks_before(texts: list[str], passage: Array, offset: Array) -> Array:
    """Count the line breaks before each offset, in which a run of them is one character."""
    is_break = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32) == ord("\n")
    place = np.cumsum(~(is_break & np.roll(is_break, 1))) - 1
    breaks, starts = place[is_break], place[np.cumsum([0, *map(len, texts[:-1])])][passage]
    return np.asarray(np.searchsorted(breaks, starts + offset) - np.searchsorted(breaks, starts))
