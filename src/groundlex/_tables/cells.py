"""A table file's content, before anything is known about its header."""

import polars as pl
lazy from charset_normalizer import from_bytes

from groundlex._errors import InputError
from groundlex._tables.workbook import Workbook

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

type Content = str | pl.DataFrame | Workbook
"""The text of a text file, the frame of a Parquet file, or a workbook."""


def unpack(data: bytes, file: str) -> Content:
    if data.startswith(b"PAR1"):
        try:
            return pl.read_parquet(data)
        except (pl.exceptions.PolarsError, OSError) as error:
            raise InputError(f"{file} is a damaged Parquet file. Save it again.") from error
    if data.startswith(_WORKBOOK):
        return Workbook(data, file)
    return decode(data, file)


def decode(data: bytes, file: str) -> str:
    """Return the text of a file that a person saved, with every kind of line end made one."""
    fitting = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1, preemptive_behaviour=False
    )
    # Text that is valid UTF-8 is UTF-8, however well it might read as something else.
    best = min(fitting, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if best is None or "\0" in (text := str(best)):
        raise InputError(
            f"{file} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 CSV or Excel."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")
