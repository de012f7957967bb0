"""Rows laid out for people: in a terminal, or in a notebook."""

import html
from collections.abc import Sequence
from itertools import zip_longest

import polars as pl

_EIGHTHS = " ▏▎▍▌▋▊▉"
_CONTROL = r"[\p{Cc}\u202a-\u202e\u2066-\u2069]"  # A cell must not steer the terminal.


def flat(frame: pl.DataFrame, joiner: str = ";") -> pl.DataFrame:
    """Make text of lists and durations, for formats that have one plain value in a cell."""

    def plain(column: pl.Series) -> pl.Series:
        if column.dtype == pl.List:
            return column.cast(pl.List(pl.String)).list.join(joiner)
        if column.dtype in (pl.Categorical, pl.Enum):
            return column.cast(pl.String)
        return column.dt.to_string("iso") if column.dtype == pl.Duration else column

    return pl.DataFrame(map(plain, frame))


def as_text(column: pl.Series, digits: int = 3) -> pl.Series:
    if column.dtype.is_float():
        column = column.fill_nan(None).round(digits).cast(pl.Decimal(38, digits), strict=False)
    return column.cast(pl.String).fill_null("").str.replace_all(_CONTROL, " ")


def aligned(frame: pl.DataFrame) -> str:
    """Return a plain table. No cell is cut short, and an empty ``reason`` is left out."""
    padded: list[pl.Series] = []
    for column in flat(frame, ", "):
        if column.name == "reason" and column.is_null().all():
            continue
        cells = pl.concat([as_text(pl.Series([column.name])), as_text(column)])
        width = max(cells.str.len_chars().top_k(1))
        cells = pl.concat([cells[:1], pl.Series(["─" * width]), cells[1:]])
        pad = cells.str.pad_start if column.dtype.is_numeric() else cells.str.pad_end
        padded.append(pad(width).alias(str(len(padded))))
    lines = pl.DataFrame(padded).select(pl.concat_str(pl.all(), separator="  ")).to_series()
    return "\n".join(lines.str.strip_chars_end())


def bar(share: float, width: int = 6) -> str:
    whole, part = divmod(round(max(0.0, min(1.0, share)) * width * 8), 8)
    return ("█" * whole + _EIGHTHS[part])[:width].ljust(width)


def side_by_side(columns: Sequence[Sequence[str]], width: int) -> list[str]:
    """Return lines that show these columns of lines, each cut to its share of the width."""
    share = width // len(columns) - 2

    def fit(line: str) -> str:
        return (line if len(line) <= share else line[: share - 1] + "…").ljust(share)

    return ["  ".join(map(fit, row)).rstrip() for row in zip_longest(*columns, fillvalue="")]


def html_table(frame: pl.DataFrame) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    text = pl.DataFrame(as_text(column) for column in flat(frame, ", "))
    body = "".join(row(cells, "td") for cells in text.iter_rows())
    return f"<table><thead>{row(frame.columns, 'th')}</thead><tbody>{body}</tbody></table>"
