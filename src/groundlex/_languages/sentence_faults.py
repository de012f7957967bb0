"""What makes a sentence a poor example for a dictionary, as far as its surface shows."""

import polars as pl

from groundlex._languages.generic import Language

# These are chosen.
_IDEAL_LENGTH, _LENGTH_STEP = 11, 4  # Words; a point for each so many from the ideal.
_FRAGMENT = 100  # More than the rest costs, so that whole sentences come first.
_FAULTS = {
    r"\d+": 1,
    r"[,;:–—]": 1,
    r"[(\[\"“„«]": 2,
    r"[/\\|<>@#*_=+{}&%]": 3,
    r"\b\p{Lu}{2,}\b": 3,
}


def faults(text: pl.Expr, language: Language) -> pl.Expr:
    """Return 0 for a whole, plain sentence of middling length that stands by itself."""
    whole = text.str.contains(r"""^["“„']?\p{Lu}.*[.!?]["”“']?$""")
    length = text.str.count_matches(r"\S+").cast(pl.Int64)
    opening = text.str.extract(r"^\W*(\w+)").str.to_lowercase()
    marks = (text.str.count_matches(pattern) * cost for pattern, cost in _FAULTS.items())
    return pl.sum_horizontal(
        (length - _IDEAL_LENGTH).abs() // _LENGTH_STEP,
        _FRAGMENT * ~whole,
        2 * opening.is_in(language.looking_back),
        *marks,
    ).cast(pl.Int64)
