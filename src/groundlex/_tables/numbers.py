"""Numbers as people write them: with decimal commas, or with marks between the thousands."""

from typing import Literal

import polars as pl

NUMBER = r"[-+−]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?"
NO_VALUE = ("", "na", "n/a", "nan", "null", "none", "-", ".", "#n/a")

type Use = Literal["value", "count", "rating"]
"""A count has no decimals. Of ratings, only the order and the proportions matter."""


def is_numeric(column: pl.Series) -> bool:
    """Say whether most of what a column holds is numbers."""
    if column.dtype != pl.String:
        return column.dtype.is_numeric() or column.dtype == pl.Boolean
    given = cleaned(column).drop_nulls()
    return 2 * given.str.contains(f"^{NUMBER}$").sum() > len(given)


def cleaned(typed: pl.Series) -> pl.Series:
    """Return the cells with a plain minus, no spaces between digits, and nulls for no value."""
    text = typed.str.strip_chars().str.replace("−", "-")
    text = text.str.replace_all(r"(\d)[\s'’](\d{3})", "$1$2")
    text = text.str.replace_all(r"(\d)[\s'’](\d{3})", "$1$2")  # Matches cannot overlap.
    return text.set(text.str.to_lowercase().is_in(NO_VALUE).fill_null(True), None)


def parsed(text: pl.Series, use: Use, decimal_comma: bool) -> tuple[pl.Series, pl.Series]:
    """Return the numbers, null where a cell is none, and which cells can be read in two ways.

    ``decimal_comma`` says that the file's separator is a semicolon, as where commas are decimal.
    """
    doubtful = pl.repeat(False, len(text), eager=True)
    for mark, other in (",.", ".,"):
        marked = text.str.contains(mark, literal=True).fill_null(False)
        grouped = text.str.contains(rf"^[-+]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+(\{other}\d+)?$")
        if not marked.any() or not (grouped == marked).all():
            continue
        usual_decimal = (mark == ",") == decimal_comma
        clear = text.str.contains(rf"\{mark}.*\{mark}|\{other}").any()
        if clear or (use == "count" and not usual_decimal):
            text = text.str.replace_all(mark, "", literal=True)
            break
        if _in_doubt(text, marked, use, usual_decimal=usual_decimal):
            doubtful = marked
    return text.str.replace(",", ".").cast(pl.Float64, strict=False), doubtful


def _in_doubt(text: pl.Series, marked: pl.Series, use: Use, *, usual_decimal: bool) -> bool:
    """Every marked cell is like 1,234. Say whether that may be a thousand, to some effect."""
    if use == "count":
        return True
    if usual_decimal:
        # 1.234 beside 987 is out of scale as a decimal; 512.375 beside it is not.
        hundreds = text.str.contains(r"^[-+]?\d{3}$").any()
        return hundreds and not text.str.contains(r"^[-+]?\d{3}[.,]").any()
    return use == "value" or marked.sum() < text.count()
