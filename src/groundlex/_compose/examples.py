"""Learning what an expression means from the words around it in a user's text.

No parser is needed. A string mentions an expression if the splitter reads it as that one, and the
mean of the bundled vectors of its neighbours then stands in for a vector of its own.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array, places, unit
from groundlex._compose.blend import Learned
from groundlex._compose.items import ROLES
from groundlex._compose.lexical import SAME_WORD
from groundlex._compose.mentions import Finder, tokenized
from groundlex._compose.spaces import Space
from groundlex._corpus.readers import conll
from groundlex._corpus.readers.chunks import Chunk, Reading, shards
from groundlex._corpus.readers.folders import Found
from groundlex._corpus.readers.passages import passages
from groundlex._corpus.readers.tally import Tally
from groundlex._errors import InputError
from groundlex._jobs.progress import progress
from groundlex._languages.generic import Language
from groundlex._vectors.reading import bundled_vectors
from groundlex._weights import fitted

# These are chosen.
_WINDOW = 10  # Tokens on either side.
_EMPTY, _TELLING = 6.3, 4.0  # The Zipf frequencies at which a neighbour has no say, and a full one.
_BLOCK = 1024
_DOUBT, _AMPLE = 3, 0.75  # So many examples have half a say, and nine have all that was fitted.


class Corpus(NamedTuple):
    found: Found
    reading: Reading


class Learner:
    def __init__(self, language: Language, items: pl.DataFrame) -> None:
        if not (vectors := bundled_vectors(language)):
            raise InputError(
                f'--text learns in the bundled vectors, and there are none for "{language.code}". '
                "Make your own with groundlex embed text, and give them to --text-vectors."
            )
        self._language, self._vectors = language, vectors
        self._lemma = lru_cache(1 << 18)(language.splitter.lemma)
        self._finder = Finder(language.splitter, items)
        self._parts = Space(vectors, language.splitter).rows(items)[1:]
        self.counts = np.zeros(items.height, np.int64)
        self._contexts = np.zeros((items.height, vectors.dimensions), np.float32)
        self._nearest = np.zeros((len(ROLES), items.height))

    def read(self, corpus: Corpus, at_most: int | None = None) -> Learner:
        """Learn from each expression's mentions, or from the first ``at_most`` of them."""
        (found, reading), tally = corpus, Tally()
        with progress("Reading", found.size) as advance:
            for shard in shards(found.files, reading, kind="text", advance=advance):
                texts = [text for chunk in shard for text in _texts(chunk, tally, self._language)]
                tokens = tokenized(pl.Series(texts, dtype=pl.String))
                mentions = self._finder(tokens)
                if at_most:
                    earlier = pl.int_range(pl.len()).over("row") + self.counts[mentions["row"]]
                    mentions = mentions.filter(earlier < at_most)
                self._add(tokens, mentions)
        tally.close(found.files)
        return self

    def _add(self, tokens: pl.DataFrame, mentions: pl.DataFrame) -> None:
        for some in mentions.iter_slices(_BLOCK):
            row, first, last = (some[name].to_numpy() for name in ("row", "first", "last"))
            around = first[:, None] + np.arange(-_WINDOW, _WINDOW + 1)
            inside = np.clip(around, 0, tokens.height - 1)
            passage = tokens["passage"].to_numpy()
            is_neighbour = (around == inside) & (passage[inside] == passage[first, None])
            # A particle leaves the words before it to the context.
            own_end = np.where(some["verb"].to_numpy(), first, last)[:, None]
            is_neighbour &= (around < first[:, None]) | (around > own_end)
            is_neighbour &= around != last[:, None]
            units, say, which = self._words(tokens["word"].gather(inside.ravel()))
            which = which.reshape(around.shape)
            neighbours, say = units[which], say[which] * is_neighbour
            np.add.at(self.counts, row, say.any(axis=1))
            np.add.at(self._contexts, row, unit(np.einsum("ij,ijk->ik", say, neighbours)))
            for sums, parts in zip(self._nearest, self._parts, strict=True):
                cosines = np.einsum("ijk,ik->ij", neighbours, self._vectors.units(parts[row]))
                np.add.at(sums, row, (np.minimum(cosines, SAME_WORD) * (say > 0)).max(axis=1))

    def _words(self, words: pl.Series) -> tuple[Array, Array, Array]:
        """Return the vector and the say of each distinct word, and which one each word is."""
        splitter, distinct = self._language.splitter, words.unique(maintain_order=True)
        lemmas = pl.Series(map(self._lemma, distinct.to_list()), dtype=pl.String)
        rows = self._vectors.find_first(lemmas, distinct)
        say = np.clip((_EMPTY - splitter.frequencies(lemmas)) / (_EMPTY - _TELLING), 0, 1)
        is_content = ~distinct.str.to_lowercase().is_in(list(splitter.FUNCTION_WORDS)).to_numpy()
        say = (say * is_content * (rows >= 0)).astype(np.float32)
        return self._vectors.units(rows), say, places(distinct, words)

    @property
    def contexts(self) -> Array:
        """The mean of each row's neighbours."""
        return np.asarray(self._contexts / np.maximum(self.counts, 1)[:, None])

    @property
    def learned(self) -> Learned:
        """Return how near each part is to the contexts, with NaN where there are none."""
        # Most of any context is what all have in common.
        own = unit(self.contexts - fitted("contexts")[self._language.code])
        found, counts = {}, np.where(self.counts > 0, self.counts, np.nan)
        for role, rows, nearest in zip(ROLES, self._parts, self._nearest, strict=True):
            gaps = np.where(rows >= 0, 0 * counts, np.nan)
            found[f"{role}_context"] = np.einsum("ij,ij->i", own, self._vectors.units(rows)) + gaps
            found[f"{role}_neighbour"] = nearest / counts + gaps
        return Learned(found, np.minimum(self.counts / (self.counts + _DOUBT) / _AMPLE, 1))


def _texts(chunk: Chunk, tally: Tally, language: Language) -> Iterator[str]:
    if conll.is_parsed(chunk):
        tokens = conll.read_tokens(chunk, tally)
        sentences = tokens.group_by(pl.col("start").cum_sum(), maintain_order=True)
        yield from sentences.agg(pl.col("form").str.join(" "))["form"]
    else:
        yield from (text for _, text in passages(chunk, tally, language))
