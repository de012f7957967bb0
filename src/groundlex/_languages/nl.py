"""Dutch, for CoNLL-U."""

import polars as pl

from groundlex._languages.generic import GrammarWords, Language


class Dutch(Language):
    names = ("dutch", "nederlands")
    prefixes_particles = True
    grammar = GrammarWords(
        copulas=("zijn",), function_adverbs=("niet", "nooit", "hoe", "waar", "wanneer", "waarom")
    )

    def unsegmented(self, tokens: pl.DataFrame) -> pl.DataFrame:
        """The treebanks also call part of an idiom a particle: "laten zien"."""
        is_idiom = (pl.col("label") == "compound:prt") & pl.col("pos").is_in(
            ["VERB", "NOUN", "DET"]
        )
        label = pl.when(is_idiom).then(pl.lit("dep")).otherwise("label")
        return super().unsegmented(tokens).with_columns(label=label)


LANGUAGE = Dutch
