"""Finding expressions in running text, in any of their forms, without a parser."""

from collections.abc import Iterator
from functools import lru_cache

import polars as pl

from groundlex._languages.compounds import Splitter
from groundlex._languages.entries import keys_of

_TOKEN = r"[\p{L}\p{M}]+(?:['’-][\p{L}\p{M}]+)*|[.,;:!?]"
_KEPT = 1 << 19  # Strings whose readings are remembered.
_ONSET = 3  # Letters, which all forms of a word share unless it is irregular.


def tokenized(texts: pl.Series) -> pl.DataFrame:
    """Return each ``word`` or stop, with its ``passage``."""
    words = texts.str.normalize("NFC").str.extract_all(_TOKEN).to_frame("word")
    return words.with_row_index("passage").explode("word").drop_nulls()


class Finder:
    """Cheap tests choose the strings that may be mentions, and the splitter reads those."""

    def __init__(self, splitter: Splitter, items: pl.DataFrame) -> None:
        self._splitter, self._infinitives = splitter, lru_cache(_KEPT)(splitter.infinitives)
        self._read = lru_cache(_KEPT)(lambda text: splitter(text)[0])
        typed, plain = pl.col("expression"), splitter.plain
        self._items = (
            items.with_row_index("row")
            .drop_nulls("head")
            .select(
                "row",
                "verb",
                key=self._key(),
                particle=pl.when("verb").then(plain(pl.col("modifier")).str.extract(r"^(\S+)")),
                onset=plain(pl.col("lemma")).str.head(_ONSET),
                base=plain(pl.col("head")),
                head=plain(pl.col("head")).str.head(_ONSET),
                words=typed.str.count_matches(r"[ -]") + 1,
            )
        )

    def _key(self) -> pl.Expr:
        lemmas = pl.col("lemma").str.replace(self._splitter.INFLECTION, "")
        return keys_of(self._splitter, lemmas, pl.col("verb"))

    def __call__(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """Return the ``row`` of each mention's item, and its ``first`` and ``last`` token."""
        word = pl.col("word")
        is_stop = word.str.contains(r"^[.,;:!?]")
        tokens = tokens.with_columns(plain=self._splitter.plain(word)).with_columns(
            first=pl.int_range(pl.len()),
            onset=pl.col("plain").str.head(_ONSET),
            clause=(is_stop | (pl.col("passage") != pl.col("passage").shift()))
            .fill_null(True)
            .cum_sum(),
        )
        candidates = pl.concat([*self._adjacent(tokens), *self._separated(tokens)])
        texts = candidates["text"].unique()
        read = pl.DataFrame(
            [(text, one.lemma, one.verb) for text in texts for one in [self._read(text)]],
            schema={"text": pl.String, "lemma": pl.String, "verb": pl.Boolean},
            orient="row",
        )
        wanted = read.select("text", key=self._key()).join(self._items, on="key")
        found = candidates.join(wanted.select("text", "row", "verb"), on="text").drop("text")
        return found.sort("first", "last", "row").unique(
            ["row", "last"], keep="last", maintain_order=True
        )

    def _adjacent(self, tokens: pl.DataFrame) -> Iterator[pl.DataFrame]:
        """Yield single words, and runs that begin and end as an expression does."""
        starts = tokens.filter(pl.col("onset").is_in(self._items["onset"].implode()))
        yield starts.select("first", last="first", text="word")
        nouns = self._items.filter(~pl.col("verb"))
        for length in sorted({2, *nouns["words"].unique()} - {1}):
            runs = starts.filter(pl.col("first") + length <= tokens.height)
            ends = tokens[runs["first"] + length - 1]
            wanted = nouns.filter(pl.col("words").clip(2) == length)
            runs = runs.with_columns(head=ends["onset"], last=ends["first"])
            runs = runs.filter(pl.col("clause") == ends["clause"])
            runs = runs.join(wanted, on=["onset", "head"], how="semi")
            words = [tokens["word"].gather(runs["first"] + step) for step in range(length)]
            yield runs.select(
                "first", "last", text=pl.concat_str(map(pl.lit, words), separator=" ")
            )

    def _separated(self, tokens: pl.DataFrame) -> Iterator[pl.DataFrame]:
        """Yield each word that a particle follows in its clause."""
        verbs = self._items.filter("verb")
        is_last = (pl.col("clause") != pl.col("clause").shift(-1)).fill_null(True)
        is_last |= pl.col("plain").shift(-1).is_in(self._splitter.CONJUNCTIONS)
        particles = tokens.filter(
            pl.col("plain").is_in(verbs["particle"].implode()),
            is_last | (not self._splitter.PARTICLE_ENDS_CLAUSE),
        ).select("clause", last="first", particle="plain", typed="word")
        steps = pl.DataFrame({"back": range(1, self._splitter.REACH + 1)}, {"back": pl.Int64})
        pairs = particles.join(steps, how="cross").with_columns(
            first=pl.col("last") - pl.col("back")
        )
        pairs = pairs.join(tokens.select("first", "clause", "word"), on=["first", "clause"])
        words = pairs["word"].unique()
        bases = pl.Series("base", map(self._infinitives, words), pl.List(pl.String))
        forms = pl.DataFrame([words, bases]).explode("base").join(verbs, on="base")
        yield pairs.join(forms, on=["word", "particle"], how="semi").select(
            "first", "last", text=pl.concat_str("word", "typed", separator=" ")
        )
