"""Finding the verbs of orders, captions and headlines, which parsers take for nouns.

"Drain pasta" and "water bottle" look alike. The bundled corpus says how often the first word is a
verb with an object, and whether the two are a usual modifier and noun.
"""

import polars as pl

from groundlex._languages.en.kinds import is_listed, is_noun_of
from groundlex._languages.en.usage import CLASSES, PARTICLES, share, usage
from groundlex._languages.generic import Hint

_NOUNS = ("NN", "NNS", "NNP", "NNPS")
_DETERMINERS = ("DT", "PRP$")
_BETWEEN_ORDERS = ("and", "then", ",")
_SUBORDINATORS = "until till if when so as while that which who before after ; : (".split()
_LONGEST = 60  # Tokens in a sentence that is read again.
# Chosen: the share of a word's uses that must be as a verb with an object. It is least where other
# signs point to an order, and most inside a sentence.
_WITH_SIGNS, _OPENING, _INSIDE = 0.0003, 0.02, 0.08
_NOMINAL = 0.2  # Chosen: with this share of its uses, a word may begin a noun phrase.
_PLAINLY = 0.3  # Chosen: with this share of its uses, a reading needs no further sign.

_ROW, _TAG, _LABEL, _WORD = pl.col("row"), pl.col("tag"), pl.col("label"), pl.col("word")
_OPENS, _BARE, _TRANSITIVE = pl.col("start"), pl.col("before_bare_noun"), share("object")


def missed_verbs(tokens: pl.DataFrame) -> list[Hint]:
    """``tokens`` have their ``row``, their ``sentence`` and their usage."""
    if (tokens := _without_statements(tokens)).is_empty():
        return []
    tokens = _described(tokens)
    inner = tokens.filter(_is_inner_verb()).sort(_TRANSITIVE, _ROW).unique("sentence", keep="last")
    # "Storm damages homes" is no order to storm them.
    tokens = tokens.join(inner.select("sentence", rival=_TRANSITIVE), on="sentence", how="left")
    orders = _orders(tokens.sort("row"))
    return [
        *_order_hints(orders),
        *_inner_hints(inner.join(orders, on="sentence", how="anti")),
        *(Hint(row, "agree", {}) for row in tokens.filter(_ends_statement())["row"]),
    ]


def in_sentence(condition: pl.Expr) -> pl.Expr:
    return pl.col("sentence").is_in(pl.col("sentence").filter(condition).implode())


def at_start(values: pl.Expr) -> pl.Expr:
    """Return the value at each token's first in its sentence. A window costs ten times as much."""
    return pl.when(_OPENS).then(values).forward_fill()


def _has_object() -> pl.Expr:
    return _ROW.is_in((_ROW + pl.col("head")).filter(_LABEL == "dobj").implode())


def _without_statements(tokens: pl.DataFrame) -> pl.DataFrame:
    """Leave out the sentences whose main clause has a finite verb beyond doubt."""
    is_finite = _TAG.is_in(["VBZ", "VBD"]) & (share("finite") > _PLAINLY)
    is_finite |= (_TAG == "VBZ") & _has_object() & (share("finite") > _OPENING)
    is_finite |= _TAG.is_in(["MD", "VBP"]) & _WORD.shift().is_in(["i", "we", "you", "they"])
    is_finite |= _WORD.is_in(["are", "have", "do", "am"]) & (_TAG == "VBP")
    is_finite |= (_LABEL == "aux") & (_TAG == "MD") | _WORD.is_in(["'s", "’s"]) & (_TAG == "VBZ")
    subordinates = _WORD.is_in(_SUBORDINATORS)
    in_main_clause = subordinates.cum_sum() == at_start(subordinates.cum_sum() - subordinates)
    is_statement = in_sentence(is_finite & in_main_clause & ~_OPENS)
    return tokens.filter(~is_statement, ~in_sentence(_ROW - at_start(_ROW) >= _LONGEST))


def _described(tokens: pl.DataFrame) -> pl.DataFrame:
    """Say what follows each word, past any particle."""
    has_particle = _WORD.shift(-1).is_in(PARTICLES).fill_null(False)

    def following(column: pl.Expr) -> pl.Expr:
        return pl.when(has_particle).then(column.shift(-2)).otherwise(column.shift(-1))

    def before(condition: pl.Expr) -> pl.Expr:
        return (following(condition & ~_OPENS) & ~_OPENS.shift(-1)).fill_null(False)

    is_nominal = share("singular", "plural", "adjective", "name", "modifier") > _NOMINAL
    pair = pl.concat_str(_WORD, _WORD.shift(-1), separator=" ")
    is_usual_pair = pair.is_in(usage().modifiers.implode()).fill_null(False)
    is_nominal |= is_usual_pair
    is_nominal |= (pl.col("all") == 0) & _WORD.str.contains(r"^\p{L}")
    is_nominal &= ~_TAG.is_in([*_DETERMINERS, "IN", "CC", "TO", "PRP", "POS"])
    is_nominal &= (_TAG != "RB") | (share("singular", "plural") > 1 - _PLAINLY)
    return tokens.with_columns(
        next_row=following(_ROW),
        before_bare_noun=before(is_nominal),
        before_article=before(_TAG.is_in(_DETERMINERS)),
        before_number=before(_TAG == "CD"),
        before_food=before(is_noun_of(_WORD, "food", "plant")),
        has_particle=has_particle,
        has_object=_has_object(),
        is_usual_pair=is_usual_pair,
    )


def _orders(tokens: pl.DataFrame) -> pl.DataFrame:
    """Return the imperatives of the sentences in which the parser has missed one."""
    tokens = tokens.with_columns(
        is_verb=is_listed(_WORD, "v"), is_other=is_listed(_WORD, "n", "a", "r")
    )
    is_verb, previous = pl.col("is_verb"), _WORD.shift()
    only_a_verb = is_verb & ~pl.col("is_other")
    article, usual = pl.col("before_article"), pl.col("is_usual_pair")
    # The lexicon lists "please" and "like" as verbs too.
    is_small_word = pl.col("all") > 2 * pl.sum_horizontal(*CLASSES)
    could_be_verb = (is_verb & ~is_small_word) | (share("base") > _PLAINLY)
    fits = could_be_verb & (_BARE | article | pl.col("before_number"))
    is_order = (_TAG == "VB") & (_OPENS | (previous == "then"))
    joined = previous.is_in(_BETWEEN_ORDERS) & _TAG.is_in(["VB", "VBP"])
    among_orders = (is_order | (_OPENS & could_be_verb & article)).any().over("passage")
    among_orders |= in_sentence(joined & (share("base") > _PLAINLY))
    tokens, among_orders = tokens.with_columns(among_orders=among_orders), pl.col("among_orders")
    needed = pl.when(among_orders | pl.col("before_food")).then(_WITH_SIGNS).otherwise(_OPENING)
    opens = (needed < _TRANSITIVE) | only_a_verb | (article & ~pl.col("has_particle"))
    opens &= ~usual | (share("base") > _PLAINLY) | (among_orders & (_TRANSITIVE > _OPENING))
    opens &= among_orders | (pl.col("rival").fill_null(0) <= _TRANSITIVE)
    # "Clean rooms and friendly staff" lists things.
    is_list = in_sentence((previous == "and") & (_TAG == "JJ")) & (share("adjective") > _PLAINLY)
    # By itself, "Season with salt" is too like "Bowl with fruit".
    seasons = could_be_verb & among_orders & (_WORD.shift(-1) == "with")
    tokens = tokens.with_columns(
        opens=(_OPENS & ((fits & opens & ~is_list) | (seasons & (_TAG != "VB")))).fill_null(False)
    )
    follows = previous.is_in(_BETWEEN_ORDERS) & in_sentence(pl.col("opens") | is_order)
    follows &= fits & ~usual
    follows &= (_TRANSITIVE > _INSIDE) | only_a_verb | article | (previous == "then")
    orders = tokens.filter(pl.col("opens") | follows)
    is_read = (_TAG == "VB") & pl.col("has_object") & (~_BARE | ~pl.col("has_particle"))
    return orders.filter(in_sentence(~is_read))


def _order_hints(orders: pl.DataFrame) -> list[Hint]:
    doubtful = (share("base") < _PLAINLY) | (~_OPENS & _TAG.is_in(_NOUNS))
    rows = orders.select(_ROW, _OPENS, "next_row", _BARE, doubtful).iter_rows()
    return [
        Hint(
            row,
            "take" if is_doubtful else None,
            ({row: "Then you must"} if opens else {}) | ({after: "the"} if is_bare else {}),
        )
        for row, opens, after, is_bare, is_doubtful in rows
    ]


def _is_inner_verb() -> pl.Expr:
    """In a sentence with no verb, one may hide among the nouns: "girl feeding ducks"."""
    has_verb = _TAG.is_in(["VB", "VBP", "VBZ", "VBD", "MD"]) & (share("base", "finite") > _PLAINLY)
    noun = share("singular", "plural", "name")
    after_noun = (_TAG.is_in(_NOUNS) | (_OPENS & (noun > 1 - _OPENING))).shift() & ~_OPENS
    after_plural = (share("plural") > _PLAINLY).shift()
    agrees = pl.when(after_plural).then(share("base")).otherwise(share("finite"))
    # As a headline's second word, a plural is seldom a modifier.
    is_second = _WORD.str.contains("[^s]s$") & _OPENS.shift()
    needed = pl.when(is_second).then(_OPENING).otherwise(_INSIDE)
    is_missed = ~_TAG.str.starts_with("V") | _LABEL.is_in(["amod", "compound"])
    is_missed &= pl.col("form") == _WORD
    fits = after_noun & _BARE & ~pl.col("has_particle") & ~pl.col("is_usual_pair") & is_missed
    return (
        fits & (_is_gerund() | (agrees > needed)) & (needed < _TRANSITIVE) & ~in_sentence(has_verb)
    )


def _ends_statement() -> pl.Expr:
    """A plural and a verb are a sentence, as "Dogs bark." is and "Arms race." is not."""
    after_plural = (_OPENS & (share("plural") > _PLAINLY)).shift()
    needed = pl.when(pl.col("is_usual_pair").shift()).then(_INSIDE).otherwise(_OPENING)
    is_missed = ~_TAG.is_in(["VBP", "VBD"]) & (share("base") > needed) & is_listed(_WORD, "v")
    return after_plural & is_missed & ~_OPENS & _WORD.shift(-1).is_in([".", "!"])


def _is_gerund() -> pl.Expr:
    return _WORD.str.ends_with("ing") & (share("participle") > _INSIDE)


def _inner_hints(verbs: pl.DataFrame) -> list[Hint]:
    stand_in = (
        pl.when(_is_gerund())
        .then(pl.lit("taking"))
        .when(share("base") > share("finite"))
        .then(pl.lit("take"))
        .when(_WORD.str.ends_with("s"))
        .then(pl.lit("takes"))
        .otherwise(pl.lit("took"))
    )
    return [
        Hint(row, verb, ({row: "is"} if verb == "taking" else {}) | {row + 1: "the"})
        for row, verb in verbs.sort("row").select(_ROW, stand_in).iter_rows()
    ]
