"""Articles, possessives and quantifiers, which the tagger may take for adjectives or names."""

import polars as pl

_ENDING = "e[mnrs]?"
_QUANTIFIER = (  # Its lemma is in one of the two groups.
    "^(?:(alle|andere|beide|einige|etliche|mehrere|sämtliche)[mnrs]?"
    f"|(manch|meist|solch|viel|wenig){_ENDING})$"
)
_POSSESSIVE = f"^([kmds]?ein|ihr|unse?r|eue?r|dies|jed|jen|welch)(?:{_ENDING})?$"
_CLIPPED = "^['’]?(?:so)?n(?:e[mnr]?)?$"  # As in "nen Laptop".


def with_determiners(tokens: pl.DataFrame) -> pl.DataFrame:
    pos, word = pl.col("pos"), pl.col("form").str.to_lowercase()
    mistaken = (pos == "ADJ") | ((pl.col("label") == "nk") & (pl.col("head") > 0) & (pos != "DET"))
    quantifier = pos.is_in(["ADJ", "DET", "PRON"]) & word.str.contains(_QUANTIFIER)
    quantifier &= word != "meister"  # It is always the noun.
    clipped = mistaken & pl.col("form").str.contains(_CLIPPED)
    possessive = mistaken & word.str.contains(_POSSESSIVE)
    return tokens.with_columns(
        pos=pl.when((quantifier & mistaken) | clipped | possessive)
        .then(pl.lit("DET"))
        .otherwise(pos),
        lemma=pl.when(quantifier)
        .then(word.str.replace(_QUANTIFIER, "${1}${2}"))
        .when(clipped)
        .then(pl.lit("ein"))
        .when(pl.col("tag") == "CARD")
        .then(word)
        .otherwise("lemma"),
    )
