"""Slips of the German tagger that the dictionary shows up."""

from functools import lru_cache

import polars as pl

from groundlex._languages.de.dictionary import is_adjective, listed
from groundlex._languages.de.revision import revised
from groundlex._languages.de.verbs import Use, verb_lemma
from groundlex._languages.generic import Hint

_NUMERAL = (
    "^(ein|zwei|drei|vier|fünf|sechs?|sieb(en)?|acht|neun|zehn|elf|zwölf|zwanzig|zig|ßig|und"
    "|hundert|tausend){2,}$"
)


def missed_numerals(tokens: pl.DataFrame) -> list[Hint]:
    """*Dreihundert* ends like a participle, and then governs the clause."""
    missed = tokens["form"].str.contains(_NUMERAL) & (tokens["tag"] != "CARD")
    return [Hint(row, "drei", {}) for row in missed.arg_true()]


def with_checked_pos(tokens: pl.DataFrame) -> pl.DataFrame:
    """Look up the verbs, and the words whose tag, part of speech and letter case disagree."""
    tokens, tag, pos = _with_past_tenses(tokens), pl.col("tag"), pl.col("pos")
    verb = (pos == "VERB") | (tag.str.contains("^V[VM]") & (pos != "AUX"))
    noun = tag.is_in(["NN", "NE", "FM"]) & ~pos.is_in(["NOUN", "PROPN"])
    unmarked_noun = (pos == "NOUN") & (pl.col("start") | pl.col("form").str.contains(r"^\p{Ll}"))
    doubtful = verb | noun | unmarked_noun | ((tag == "ADJA") & (pos != "ADJ"))
    return revised(tokens, doubtful, ("form", "tag", "pos", "start"), _pos, "pos")


def _with_past_tenses(tokens: pl.DataFrame) -> pl.DataFrame:
    """An attribute that heads a clause, with its own subject or object, is a verb: *kochte*."""
    row, label = pl.int_range(pl.len()), pl.col("label")
    governs = row.is_in((row + pl.col("head")).filter(label.is_in(["sb", "oa"])).implode())
    is_verb = (pl.col("tag") == "ADJA") & label.is_in(["ROOT", "cj", "rc"]) & governs
    is_verb &= pl.col("form").str.contains("ten?$") & ~pl.col("form").str.contains(
        "^(..+)?ge...+ten?$"
    )
    mended = {"tag": "VVFIN", "pos": "VERB"}
    return tokens.with_columns(
        pl.when(is_verb).then(pl.lit(value)).otherwise(name).alias(name)
        for name, value in mended.items()
    )


@lru_cache(maxsize=1 << 17)
def _pos(form: str, tag: str, pos: str, start: bool) -> str:
    word = form.lower() if start else form
    if not word.islower():
        return "NOUN" if listed(form) and tag.startswith(("N", "F")) else pos
    if pos == "NOUN" and listed(form.capitalize()) and (start or tag == "NN"):
        return pos
    if listed(word) is None:
        return pos
    adjective = is_adjective(word)
    if tag.startswith("V") and pos == "VERB" and not (adjective and listed(word) != word):
        return pos
    if tag == "ADJA" and adjective:
        return "ADJ"
    if verb_lemma(word, "", Use(0)):
        return "VERB" if tag.startswith("V") or pos == "NOUN" else pos
    may_be_noun = start and pos == "NOUN" and adjective and word.endswith("e")
    if may_be_noun or pos not in ("NOUN", "VERB"):
        return pos
    return "ADJ" if adjective else "X"
