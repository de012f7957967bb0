"""Telling a source's format from its first lines."""

import csv
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from groundlex._corpus.readers.wrapping import is_wrapped
from groundlex._errors import InputError, listed
from groundlex._relations.columns import PAIR_COLUMNS
from groundlex._streams import suffix
from groundlex._tables.delimited import Header, headers, widest
from groundlex._tables.header import Column, is_header, plain
from groundlex._tables.numbers import NUMBER

RECORDS = ("jsonl", "json", "csv", "parquet")
PROSE = (
    "text",
    "prose",
    "wrapped",
    "conll",
    "vertical",
    "bnc",
    "wikiextractor",
    "flickr",
    *RECORDS,
)
TAGS = ("tags", "yfcc", *RECORDS)
NAMES = (*dict.fromkeys(PROSE + TAGS), "counts")
ALIASES = {"conllu": "conll", "conllx": "conll", "coco": "json", "tsv": "csv", "vert": "vertical"}

TEXT_COLUMNS = (
    "text",
    "caption",
    "sentence",
    "captions",
    "sentences",
    "content",
    "body",
    "comment",
)
TAG_COLUMNS = ("tags", "user_tags", "usertags", "keywords", "hashtags")
COUNT_COLUMNS = (*PAIR_COLUMNS, Column("count", ("frequency", "freq", "f", "n"), pattern=NUMBER))
OWNER_COLUMNS = ("owner", "user", "user_id", "uid", "user_nsid")

_LIST_ITEM = r"\s*(\W|o|\w{1,3}[.)]|[^\W\d][\w .]{0,30}:)\t"  # A bullet, a number or a speaker.
_TITLE_LINES = 6  # A header is looked for in so many.
_FOREIGN = {
    "%PDF": "a PDF file",
    "PK\x03\x04": "a zip archive or an office document",
    "{\\rtf": "an RTF document",
}


@dataclass(frozen=True)
class Sample:
    """The beginning of a file."""

    file: str
    text: str

    @property
    def lines(self) -> list[str]:
        whole = self.text.split("\n")
        return [line for line in whole[: -1 if len(whole) > 200 else None] if line.strip()]

    def mostly(self, pattern: str, skipping: str = "$^") -> bool:
        lines = [line for line in self.lines[:500] if not re.match(skipping, line)]
        return 2 * sum(bool(re.match(pattern, line)) for line in lines) > len(lines)


def of_kind(kind: str) -> tuple[str, ...]:
    """Return the formats that a source of text, captions or tags may have."""
    return (*(TAGS if kind == "tags" else PROSE), "counts")


def recognise(sample: Sample, kind: str, columns: Sequence[str]) -> str:
    """Return the format's name, or refuse the file. ``columns`` may hold the text or tags."""
    name = _structured(sample, columns) or ("tags" if kind == "tags" else _prose(sample, columns))
    if name not in of_kind(kind):
        wanted, option = ("tag sets", "--text") if kind == "tags" else ("sentences", "--tags")
        raise InputError(
            f"{sample.file} is a {name} file: it has no {wanted}. Give it to {option}."
        )
    # Captions often lack capitals and stops, so none is taken to run on.
    return "text" if (kind, name) == ("captions", "prose") else name


def refuse_binary(sample: Sample) -> None:
    kind = next((kind for magic, kind in _FOREIGN.items() if sample.text.startswith(magic)), None)
    if kind or sample.text[:2000].count("\0") > 1 or sample.text.count("\0") > 20:
        raise InputError(
            f"{sample.file} is {kind or 'a binary file'}, not text. Unpack it, or export it as "
            "plain text or CSV; if it is text in another encoding, give --encoding."
        )


def _structured(sample: Sample, columns: Sequence[str]) -> str | None:
    start = sample.text.lstrip()
    if sample.mostly(r"(\d+\t([^\t]*\t){21}([^\t]*\t){0,2}[01]\s*$)"):
        return "yfcc"
    if suffix(sample.file) in (".conllu", ".conll", ".conllx") or sample.mostly(
        r"\d+([-.]\d+)?(\t[^\t]*){4,5}\t(\d+|_)\t[^\t\d]", skipping="#"
    ):
        return "conll"
    if sample.mostly(r'\s*\{\s*".*\}\s*$', skipping="```|//|#") and len(sample.lines) > 1:
        return "jsonl"
    if re.match(r'\{\s*"|\[\s*[{"]', start):
        return "jsonl" if _is_record(sample.lines[0]) else "json"
    if start.startswith("<") and (markup := _markup(sample)):
        return markup
    if count_header(sample.text):
        return "counts"
    return "csv" if csv_header(sample, columns) else None


def count_header(text: str) -> str:
    """Return the lines down to the header of a table of counts, or nothing if there is none."""

    def names_counts(cells: list[str]) -> bool:
        # Every file of a corpus is asked, and few lines of prose have cells for all three roles.
        return len(cells) >= 3 and is_header(cells, COUNT_COLUMNS)

    lines = text[:10_000].split("\n")[:_TITLE_LINES]
    header = widest(headers(lines, names_counts))
    return "\n".join(lines[: header.above + 1]) + "\n" if header else ""


def conll_columns(sample: Sample) -> tuple[str, ...]:
    """Return what each column holds. CoreNLP writes seven, with named entities in the fifth."""
    if sample.mostly(r"\d+(\t[^\t]*){4}\t\d+\t[^\t]+$", skipping="#"):
        return ("id", "form", "lemma", "tag", "entity", "head", "label")
    return ()


def _is_record(line: str) -> bool:
    try:
        record = json.loads(line)
    except ValueError, RecursionError:
        return False
    return isinstance(record, dict) and "annotations" not in record


def _markup(sample: Sample) -> str | None:
    if re.search(r"<bncDoc\b|<w [^>]*c5=", sample.text):
        return "bnc"
    if re.search(r"(?m)^<(s|p|doc|text)\b[^>]*>$", sample.text) and sample.mostly(
        r"[^\t]+\t|\S+$", skipping="<"
    ):
        return "vertical"
    if re.match(r"\s*<doc id=.* title=", sample.text):
        return "wikiextractor"
    if re.match(r"(?i)\s*<(\?xml|!doctype|html)", sample.text) or re.search(r"</\w+>", sample.text):
        raise _not_understood(sample, "XML or HTML other than the BNC's")
    return None


def _prose(sample: Sample, columns: Sequence[str]) -> str:
    if re.search(r"(?im)^Content-Transfer-Encoding: *(quoted-printable|base64)", sample.text):
        raise _not_understood(sample, "an e-mail as it was sent")
    if sample.mostly(r"(?i)(\S+\.(jpe?g|png)(#\d+)?|\d+)\t[^\t]* [^\t]*$"):
        return "flickr"
    if sample.mostly(r"[^\t ]+(\t[^\t ]+)*\t[A-Z][A-Z0-9$]+(\t|$)"):
        return "vertical"
    if sample.mostly(rf"(?!{_LIST_ITEM})\s*\S[^\t]*\t\s*\S") or suffix(sample.file) == ".csv":
        raise InputError(
            f"{sample.file} looks like a table, but has no column named "
            f"{listed(columns[:3])}; it begins with: {''.join(sample.lines[:1])[:80]}. Name the "
            "column with --column, add a header, or give --input-format text if it is prose."
        )
    if sample.mostly(r"\d+ +(\S+ +){5}\d+ +\S+|\(+[A-Z]+ |(\S+[/_][A-Z.,][A-Z0-9$]* ){3}", "#"):
        raise _not_understood(sample, "annotated text in an unknown layout")
    return prose_format(sample.text)


def prose_format(text: str) -> str:
    """``prose`` is like ``text``, but for a sentence that plainly runs on into the next line."""
    return "wrapped" if is_wrapped(text) else "prose"


def csv_header(sample: Sample, columns: Sequence[str]) -> Header | None:
    """Return a header that has one of the columns. Prose may begin so too, but not go on so."""
    wanted, lines = set(map(plain, columns)), sample.text.split("\n")[:200]
    named_table = suffix(sample.file) in (".csv", ".tsv")

    def has_column(names: list[str]) -> bool:
        return bool(wanted & set(map(plain, names))) and (named_table or len(names) > 1)

    found = headers(lines[: _TITLE_LINES if named_table else 1], has_column)
    if suffix(sample.file) == ".csv":
        return widest(found)
    return widest(header for header in found if _is_regular(header, lines[header.above + 1 :]))


def _is_regular(header: Header, lines: Sequence[str]) -> bool:
    try:
        widths = [len(row) for row in csv.reader(lines, delimiter=header.separator) if row]
    except csv.Error:
        return False
    return 4 * widths.count(len(header.names)) >= 3 * len(widths)


def _not_understood(sample: Sample, what: str) -> InputError:
    return InputError(
        f"{sample.file} is {what}, which cannot be read. "
        "Convert it to plain text or CoNLL-U; if it is plain text, give --input-format text."
    )
