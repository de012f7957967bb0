"""Expressions with their parts, as every signal takes them."""

import numpy as np
import polars as pl

from groundlex._languages.compounds import Split, Splitter

ROLES = ("modifier", "head")
LEMMA_OF = {"expression": "lemma", "modifier": "modifier_lemma", "head": "head_lemma"}
_SCHEMA = dict(zip(Split._fields, [*[pl.String] * 3, pl.Boolean, pl.Float64], strict=True))


def find_parts(
    splitter: Splitter,
    expressions: pl.Series,
    modifiers: pl.Series | None = None,
    heads: pl.Series | None = None,
) -> pl.DataFrame:
    """Return ``expression``, ``modifier``, ``head``, their lemmas, and ``verb`` (true or false).

    This goes by spelling and frequency alone, so that it serves before there are any vectors.
    """
    return best(readings(splitter, expressions, modifiers, heads))


def readings(
    splitter: Splitter,
    expressions: pl.Series,
    modifiers: pl.Series | None = None,
    heads: pl.Series | None = None,
) -> pl.DataFrame:
    """Return the rival readings of each ``row``, best first. A cut has a ``merit``.

    The user's own parts are taken where there are any, and are never in doubt.
    """
    typed = expressions.str.normalize("NFC").str.replace_all(r"[\s_]+", " ").alias("expression")
    # One flat list, since the garbage collector would walk a list of tuples again and again.
    cells: list[object] = []
    counts = []
    for text in typed.to_list():
        counts.append(len(splits := splitter(text or "")))
        for split in splits:
            cells += split
    columns = {name: cells[place :: len(_SCHEMA)] for place, name in enumerate(_SCHEMA)}
    rows = np.repeat(np.arange(len(counts)), counts)
    items = pl.DataFrame(columns, schema=_SCHEMA).with_columns(
        typed.gather(rows), pl.col("lemma", *ROLES).replace("", None), row=rows, agreement=0
    )
    for role, given in zip(ROLES, (modifiers, heads), strict=True):
        lemmas = items[role]
        if given is not None and given.count():
            given = given.str.normalize("NFC").gather(rows)
            parts = given.drop_nulls().unique().to_list()
            normal = given.replace({part: splitter.normal(part, role == "head") for part in parts})
            items = items.with_columns(
                given.fill_null(lemmas).alias(role),
                agreement=pl.col("agreement") + normal.eq_missing(lemmas),
                merit=pl.when(given.is_null()).then("merit"),
            )
            lemmas = normal.fill_null(lemmas)
        spellings = {part: splitter.listed(part) for part in lemmas.drop_nulls().unique().to_list()}
        respelled = {part: listed for part, listed in spellings.items() if part != listed}
        items = items.with_columns(lemmas.replace(respelled).alias(LEMMA_OF[role]))
    # Where the user gave one part, the other comes from a cut that has it too.
    agreed = pl.col("agreement") == pl.col("agreement").max().over("row")
    return (items.filter(agreed) if items["agreement"].sum() else items).drop("agreement")


def best(rivals: pl.DataFrame) -> pl.DataFrame:
    return rivals.filter(pl.col("row").is_first_distinct()).drop("row")
