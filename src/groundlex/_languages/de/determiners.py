"""Articles, possessives and quantifiers, which the tagger may take for adjectives or names."""

from __future__ import annotations

import polars as pl

_ENDING = "e[mnrs]?"
_AMOUNTS = "all|ander|beid|einig|etlich|manch|mehrer|meist|sämtlich|solch|viel|wenig"
_QUANTIFIER = f"^({_AMOUNTS}){_ENDING}$"
_POSSESSIVE = f"^([kmds]?ein|ihr|unse?r|eue?r|dies|jed|jen|welch)(?:{_ENDING})?$"
_CLIPPED = "^['’]?(?:so)?n(?:e[mnr]?)?$"  # As in "nen Laptop".


def with_determiners(tokens: pl.DataFrame) -> pl.DataFrame:
    pos, word = pl.col("pos"), pl.col("form").str.to_lowercase()
    mistaken = (pos == "ADJ") | ((pl.col("label") == "nk") & (pl.col("head") > 0) & (pos != "DET"))
    quantifier = pos.is_in(["ADJ", "DET", "PRON"]) & word.str.contains(_QUANTIFIER)
    clipped = mistaken & pl.col("form").str.contains(_CLIPPED)
    possessive = mistaken & word.str.contains(_POSSESSIVE)
    return tokens.with_columns(
        pos=pl.when((quantifier & mistaken) | clipped | possessive)
        .then(pl.lit("DET"))
        .otherwise(pos),
        lemma=pl.when(quantifier)
        .then(word.str.extract(_QUANTIFIER))
        .when(clipped)
        .then(pl.lit("ein"))
        .otherwise("lemma"),
    )
