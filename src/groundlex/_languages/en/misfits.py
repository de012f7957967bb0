"""Words with a tag that they never have. The parse around them is wrong too."""

from __future__ import annotations

import polars as pl

from groundlex._languages.en.kinds import is_listed
from groundlex._languages.en.usage import share, usage
from groundlex._languages.generic import Hint

# Chosen: a word that was met so often, and nearly always as one kind, is of no kind that it
# hardly ever is.
_MET, _NEARLY_ALWAYS, _HARDLY_EVER = 20, 0.85, 0.02
_STAND_INS = {"singular": "thing", "plural": "things", "adjective": "strange"}
_TAG, _WORD = pl.col("tag"), pl.col("word")


def misfits(tokens: pl.DataFrame) -> list[Hint]:
    """``tokens`` have their ``row`` and their usage."""
    noun, adjective = share("singular", "plural", "name"), share("adjective")
    verb = share("base", "finite", "participle")
    # A noun that is seldom a verb may still be one: to book, to rate.
    may_be_verb = is_listed(_WORD.str.strip_suffix("s"), "v") | is_listed(_WORD, "v")
    as_tagged = (
        pl.when(_TAG.is_in(["NN", "NNS"]))
        .then(noun)
        .when(_TAG.str.starts_with("JJ"))
        .then(adjective)
        .when(_TAG.is_in(["VBP", "VBZ", "VBD"]) & ~may_be_verb)
        .then(verb)
        .when(_TAG == "RB")
        .then(1 - noun - adjective - verb - 1 / (pl.col("all") + 1))
    )
    is_misfit = (pl.col("all") >= _MET) & (as_tagged < _HARDLY_EVER)
    participles = usage().forms.filter(
        share("participle") > _HARDLY_EVER, _WORD.str.ends_with("ing")
    )
    lacks_g = (pl.col("all") < _MET) & (_WORD + "g").is_in(participles["word"].implode())
    lacks_g &= ~is_listed(_WORD, "n")  # A bobbin is not bobbing.
    stand_in = pl.coalesce(
        *(
            pl.when(is_misfit & (share(kind) > _NEARLY_ALWAYS)).then(pl.lit(word))
            for kind, word in _STAND_INS.items()
        ),
        pl.when(lacks_g & (pl.col("form") == _WORD) & (_TAG != "VBG")).then(_WORD + "g"),
        pl.when(_WORD == "and/or").then(pl.lit("or")),
    )
    found = tokens.select("row", stand_in=stand_in).drop_nulls()
    return [Hint(row, word, {}) for row, word in found.iter_rows()]
