"""Telling a line that was broken to fit a page from one that ends a passage."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

_CLOSED = re.compile(r"""[.!?…]["'”’“»«)\]*_]*\s*$""")
_INNER_STOP = re.compile(r"[.!?]\W? +\W?[A-Z]")
_OWN_LINE = re.compile(
    r"\s*(#{1,6} |[-*+•·\uf0b7] |\d{1,3}[.)] |\|)"
)  # A heading, an item, a table row.
_BROKEN_WORD = re.compile(r"\b([^\W\d_]+)[-\xad](\n+)([^\W\d_]\S*) ?")
_NARROWEST, _WIDEST = 24, 130
_PAGE_BREAK = 6  # Empty lines that a sentence may run over.


def is_wrapped(text: str) -> bool:
    """Say whether paragraphs were broken into lines of a fixed width, as in Project Gutenberg."""
    lines = [line.rstrip() for line in text.split("\n")]
    lengths = sorted(filter(None, map(len, lines)))
    if len(lengths) < 2 or not _NARROWEST <= (width := lengths[len(lengths) * 19 // 20]) <= _WIDEST:
        return False
    breaks = [(line, after.lstrip()) for line, after in pairwise(lines) if line and after]
    # The next word would not have fitted, give or take a little, and the sentence goes on.
    forced = [
        (line, after)
        for line, after in breaks
        if len(line) + len(after.split()[0]) >= 0.85 * width and not _CLOSED.search(line)
    ]
    if not forced or 2 * len(forced) < len(breaks):
        return False
    # Captions and lists of stimuli are also of one length, but have few stops or all begin alike.
    stops = sum(bool(_INNER_STOP.search(line)) for line, _ in forced)
    if len(forced) > 2 and 8 * stops >= len(forced):
        return True
    ends = [line for line, after in pairwise([*lines, ""]) if line and not after]
    closed = sum(bool(_CLOSED.search(line)) for line in ends)
    begun_alike = sum(line.split()[0] == after.split()[0] for line, after in forced)
    return 2 * closed >= len(ends) and len(forced) <= 3 * closed and not begun_alike


def passage_lines(lines: Sequence[str], *, wrapped: bool) -> Iterator[range]:
    """Yield the lines of each passage: of a paragraph if the text is wrapped, or else one line.

    Passages over which a sentence plainly runs on are one, even across the end of a page.
    """
    singly = (range(number, number + 1) for number, line in enumerate(lines) if line)
    run: list[range] = []
    for span in _paragraphs(lines) if wrapped else singly:
        if run and not _runs_on(lines, run[-1], span):
            yield from _joined(lines, run)
            run = []
        run.append(span)
    yield from _joined(lines, run) if run else ()


def _paragraphs(lines: Sequence[str]) -> Iterator[range]:
    """A paragraph ends at an empty line, a heading or the next item of a list."""
    first = 0
    for number, (line, after) in enumerate(pairwise([*lines, ""])):
        if not line:
            first = number + 1
        elif not after or line.startswith("#") or _starts_anew(line, after):
            yield range(first, number + 1)
            first = number + 1


def _starts_anew(line: str, after: str) -> bool:
    return bool(_OWN_LINE.match(after)) and not (line[-1].islower() and after[0].isdigit())


def _runs_on(lines: Sequence[str], earlier: range, later: range) -> bool:
    line, after = lines[earlier[-1]], lines[later[0]]
    if not after.lstrip("> ")[:1].islower() or later[0] - earlier[-1] > _PAGE_BREAK:
        return False
    return not (_CLOSED.search(line) or line.endswith(":") or line.startswith("#"))


def _joined(lines: Sequence[str], run: list[range]) -> list[range]:
    """A run is one passage only from a capital to a stop: some corpora have neither."""
    whole = range(run[0].start, run[-1].stop)
    is_sentence = (
        len(run) > 1 and not lines[whole[0]][0].islower() and _CLOSED.search(lines[whole[-1]])
    )
    return [whole] if is_sentence else run


def rejoined(paragraph: str, is_one_word: Callable[[str, str], bool]) -> str:
    """Mend the words that were broken at a hyphen. The line then ends after the word."""

    def whole(found: re.Match[str]) -> str:
        first, breaks, rest = found.groups()
        second = re.split(r"[\W\d_]", rest)[0]
        closed = "\xad" in found[0] or is_one_word(first, second)
        return f"{first}{'' if closed else '-'}{rest}{breaks}"

    return _BROKEN_WORD.sub(whole, paragraph) if "\n" in paragraph else paragraph
