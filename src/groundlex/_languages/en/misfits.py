"""Words with a tag that they never have, or not in their place. The parse around them is wrong."""

from functools import cache

import polars as pl

from groundlex._languages.en.function_words import GIVEN_NAMES
from groundlex._languages.en.kinds import is_listed, is_noun_of
from groundlex._languages.en.terse import at_start, in_sentence
from groundlex._languages.en.usage import share, usage
from groundlex._languages.generic import Hint

# Chosen: a word that was met so often, and nearly always as one kind, is of no kind that it
# hardly ever is.
_MET, _NEARLY_ALWAYS, _HARDLY_EVER = 20, 0.85, 0.02
_OFTEN = 0.2  # Chosen: the share of its uses with which a noun in -ing may be a verb.
_STAND_INS = {"singular": "thing", "plural": "things", "adjective": "strange"}
_TAG, _WORD = pl.col("tag"), pl.col("word")
_IS_NOUN, _IS_RELATIVE = _TAG.is_in(["NN", "NNS"]), _WORD.is_in(["that", "which", "who"])


@cache
def _participles() -> pl.Series:
    is_participle = share("participle") > _HARDLY_EVER
    return usage().forms.filter(is_participle, _WORD.str.ends_with("ing"))["word"]


def misfits(tokens: pl.DataFrame) -> list[Hint]:
    """``tokens`` have their ``row``, their ``sentence`` and their usage."""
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
    lacks_g = (pl.col("all") < _MET) & (_WORD + "g").is_in(_participles().implode())
    lacks_g &= ~is_listed(_WORD, "n")  # A bobbin is not bobbing.
    stand_in = pl.coalesce(
        *(
            pl.when(is_misfit & (share(kind) > _NEARLY_ALWAYS)).then(pl.lit(word))
            for kind, word in _STAND_INS.items()
        ),
        pl.when(lacks_g & (pl.col("form") == _WORD) & (_TAG != "VBG")).then(_WORD + "g"),
        pl.when(_WORD == "and/or").then(pl.lit("or")),
        *_missed_clauses(),
        *_missed_voices(),
        pl.when(_is_missed_name()).then(pl.lit("John")),
        pl.when(_ends_question()).then(pl.lit("take")),
        pl.when(_is_missed_relative()).then(pl.lit("took")),
    )
    found = tokens.select("row", stand_in=stand_in).drop_nulls()
    commas = [*_between_clauses(tokens), *_around_relatives(tokens)]
    return [
        *(Hint(row, word, {}) for row, word in found.iter_rows()),
        *(Hint(row, None, {row: ","}) for row in commas),
        *_verbs_as_modifiers(tokens),
    ]


def _missed_clauses() -> list[pl.Expr]:
    """Return stand-ins for "let's *order* pizza", "soup*'s* boiling" and "hospital *to* close"."""
    clitic = _WORD.is_in(["'s", "’s"])
    suggests = (clitic & (_WORD.shift() == "let")).shift() & is_listed(_WORD, "v")
    suggests &= _TAG.is_in(["NN", "JJ"])
    is_gerund = _WORD.str.ends_with("ing") & (share("participle") > _OFTEN)
    is_gerund &= in_sentence(_TAG == ".")
    ends_phrase = (is_gerund & (pl.col("head") != 1) & (_TAG.shift(-1) != "IN")).shift(-1)
    is_doer = pl.col("start") & (pl.col("head") == 0) & is_noun_of(_WORD, "person", "group")
    announces = (_TAG == "TO") & (is_doer & _TAG.is_in(["NN", "NNS"])).shift()
    announces &= in_sentence(pl.col("label") == "dobj")
    is_verbless = ~in_sentence(_TAG.is_in(["VBD", "VBP", "VBZ", "MD"]))
    return [
        pl.when(suggests).then(pl.lit("take")),
        pl.when(clitic & (_TAG == "POS") & ends_phrase & is_verbless).then(pl.lit("is")),
        pl.when(announces & is_verbless).then(pl.lit("will")),
    ]


def _missed_voices() -> list[pl.Expr]:
    """Return stand-ins for "was *scared* by the dog" and "the heir *named* the lord"."""
    label = pl.col("label")
    is_passive = (_TAG.shift(-1) == "IN") & (_WORD.shift(-1) == "by")
    is_participle = (share("participle", "finite") > _HARDLY_EVER) | (label.shift(-1) == "agent")
    is_passive &= (label == "acomp") & is_participle
    is_active = (_TAG == "VBN") & (label == "acl") & (share("finite") > _OFTEN / 2)
    is_active &= _TAG.shift(-1).is_in(["DT", "PRP$", "PRP", "NN", "NNS"]) & (
        _WORD.shift(-1) != "all"
    )
    is_active &= in_sentence(_TAG == ".") & ~in_sentence(_TAG.is_in(["VBD", "VBP", "VBZ", "MD"]))
    return [pl.when(is_passive).then(pl.lit("taken")), pl.when(is_active).then(pl.lit("took"))]


def _is_missed_name() -> pl.Expr:
    """As in "*Bill* ate a sandwich"."""
    before_verb = (_TAG.is_in(["VBD", "VBZ", "MD"]) | (share("finite") > _NEARLY_ALWAYS)).shift(-1)
    return pl.col("start") & pl.col("form").is_in(GIVEN_NAMES) & (_TAG != "NNP") & before_verb


def _ends_question() -> pl.Expr:
    """As in "Which cake did the girl *bake*?"."""
    asks = in_sentence(pl.col("start") & _WORD.is_in(["what", "which", "who", "whom", "whose"]))
    helper = _WORD.is_in(["do", "does", "did"]) & _TAG.shift(-1).is_in(["DT", "PRP$", "PRP", "NNP"])
    has_subject = helper.cum_sum().shift(2) > at_start(helper.cum_sum())
    is_last = (_WORD.shift(-1) == "?") & is_listed(_WORD, "v") & (_TAG.shift() != "DT")
    return asks & has_subject & is_last & ~in_sentence(_TAG == "VB")


def _is_missed_relative() -> pl.Expr:
    """As in "the dog that *bit* the postman"."""
    is_noun_for_verb = (_TAG == "NN") & (pl.col("label") == "relcl") & (pl.col("finite") > 0)
    return is_noun_for_verb & _IS_RELATIVE.shift() & (_TAG.shift(-1) == "DT")


def _around_relatives(tokens: pl.DataFrame) -> list[int]:
    """In "The nurse who helped the doctor smiled", parsers let the doctor smile."""
    label, row = pl.col("label"), pl.col("row")
    opens = _IS_RELATIVE & ((pl.col("head") == 0) & _IS_NOUN).shift()
    opens &= (label.shift(-1) == "relcl") & (_TAG.shift(-2) == "DT")
    goes_on = _TAG.is_in(["VBD", "VBZ"]) & (label.shift() == "nsubj") & _IS_NOUN.shift()
    goes_on &= opens.shift(4) | opens.shift(5)
    found = tokens.with_columns(opens=opens, goes_on=goes_on)
    found = found.filter(pl.col("opens") | pl.col("goes_on"))
    return found.filter(in_sentence(pl.col("goes_on"))).select(row).to_series().to_list()


def _verbs_as_modifiers(tokens: pl.DataFrame) -> list[Hint]:
    """Find the verbs of "…, the lamp *cooked* dinner" and "slashed spending and *froze* wages"."""
    label, head = pl.col("label"), pl.col("row") + pl.col("head")
    is_verb = label.is_in(["amod", "compound"]) & (pl.col("head") > 0)
    is_main = (pl.col("head") == 0) | ((label == "conj") & _TAG.gather(head).str.starts_with("VB"))
    has_subject = (share("singular", "plural") > _OFTEN).shift() & (_TAG.shift(2) == "DT")
    has_subject &= _TAG.is_in(["VBD", "VBN"]) & (share("finite") > _OFTEN / 2)
    has_subject &= is_main.gather(head) & in_sentence(_TAG == ".")
    first_verb = pl.when(label == "conj").then(pl.when(label == "dobj").then(head).gather(head))
    tense = pl.when(_WORD.str.ends_with("s")).then(pl.lit("VBZ")).otherwise(pl.lit("VBD"))
    goes_on = (_WORD.shift() == "and") & (_TAG.gather(first_verb.gather(head)) == tense)
    goes_on &= (pl.col("object") > pl.col("modifier")) & (share("finite") > _HARDLY_EVER)
    found = tokens.filter(is_verb & (has_subject | goes_on))
    return [Hint(row, "took", {row + 1: "the"}) for row in found["row"]]


def _between_clauses(tokens: pl.DataFrame) -> list[int]:
    """Find the *and* of "cut the onions and the waiter poured the wine", if it was missed."""
    label, row = pl.col("label"), pl.col("row")
    is_finite = _TAG.is_in(["VBD", "VBZ"]) | ((_TAG == "VBN") & (_TAG.shift(-1) == "DT"))
    joins_object = (label == "conj") & (row + pl.col("head")).is_in(
        row.filter(label == "dobj").implode()
    )
    begins = (joins_object & is_finite.shift(-1)).shift(-2) & (_TAG.shift(-1) == "DT")
    return tokens.filter(_WORD == "and", begins, _WORD.shift() != ",")["row"].to_list()
