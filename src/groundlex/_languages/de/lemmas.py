"""German lemmas, checked against a dictionary.

spaCy's small pipeline guesses lemmas from their endings, and so misses most strong verbs
(*frisst*, *geschnitten*) and cuts unknown words short (*Bürgeranlieg*).
"""

from functools import lru_cache

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._languages.de.nouns import features_of, noun_lemma
from groundlex._languages.de.revision import revised
from groundlex._languages.de.verbs import Use, adjective_lemma, unknown_verb, verb_lemma

_KINDS = ("NOUN", "VERB", "AUX", "ADJ", "ADV")
_DEPENDENTS = {"oa": Use.ACCUSATIVE, "da": Use.DATIVE, "oc": Use.CLAUSE}


def with_checked_lemmas(tokens: pl.DataFrame) -> pl.DataFrame:
    pos, tag = pl.col("pos"), pl.col("tag")
    arguments = (
        "form",
        "lemma",
        "pos",
        pl.when(pos.is_in(["ADJ", "ADV"])).then(tag).otherwise(pl.lit("")),
        pl.when(pos == "NOUN").then("features").otherwise(pl.lit("")),
        "use",
    )
    tokens = tokens.with_columns(_features(tokens), use=_uses(tokens))
    return revised(tokens, pos.is_in(_KINDS), arguments, _checked, "lemma").drop("use")


def _features(tokens: pl.DataFrame) -> pl.Series:
    """The article "eine" is surer than the tagger."""
    articles = (
        tokens["form"].is_in(["eine", "Eine", "einer"]) & (tokens["tag"] == "ART")
    ).arg_true()
    nouns = articles.cast(pl.Int64) + tokens["head"].gather(articles)
    return tokens["features"].clone().scatter(nouns.unique(), "Gender=Fem|Number=Sing")


def _uses(tokens: pl.DataFrame) -> Array:
    """Return each token's ``Use``. Only a form with ge- can be in doubt, so others get none."""
    head = np.arange(tokens.height) + tokens["head"].to_numpy()
    above, label = tokens["lemma"].gather(head), tokens["label"]
    governed = (label == "oc") | (label == "pd")
    under_auxiliary = governed & above.is_in(["haben", "sein"])
    participle = tokens["tag"].str.ends_with("PP") | under_auxiliary
    participle &= ~tokens["form"].shift(1, fill_value="").eq("zu")
    signs = {
        Use.PARTICIPLE: participle,
        Use.WITH_SEIN: governed & (above == "sein"),
        Use.PASSIVE: governed & (above == "werden"),
    }
    uses = np.zeros(tokens.height, np.int64)
    for use, sign in signs.items():
        uses[sign.to_numpy()] |= use
    for name, use in _DEPENDENTS.items():
        uses[head[(label == name).to_numpy()]] |= use
    in_doubt = participle & tokens["form"].str.contains("[gG]e")
    return np.where(in_doubt.to_numpy(), uses, 0)


@lru_cache(maxsize=1 << 18)
def _checked(form: str, guess: str, pos: str, tag: str, features: str, use: int) -> str:
    if not any(map(str.isalpha, form)):
        return guess
    if pos == "NOUN":
        return noun_lemma(form, guess, features_of(features))
    if pos in ("VERB", "AUX"):
        return verb_lemma(form, guess, Use(use)) or unknown_verb(form, guess)
    if pos == "ADJ" or tag == "ADJD":
        return adjective_lemma(form, guess, declined=tag != "ADJD" and not tag.startswith("V"))
    return form
