"""Parsing a sentence again, with plainer words and with those that a recipe leaves out."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._corpus.parser import Parser
from groundlex._languages.generic import Hint

_ADDED = -1
_ANNOTATIONS = ("lemma", "pos", "tag", "label", "head")


def reread(tokens: pl.DataFrame, hints: Sequence[Hint], parser: Parser) -> pl.DataFrame:
    """Return the same tokens, with a new parse for the sentences that have hints."""
    if not hints:
        return tokens
    bounds = np.append(np.flatnonzero(tokens["start"].to_numpy()), tokens.height)
    by_sentence = defaultdict(list)
    for hint in hints:
        by_sentence[int(np.searchsorted(bounds, hint.row, "right")) - 1].append(hint)
    texts, rows = [], []
    for number, found in by_sentence.items():
        text, places = _filled_in(tokens, range(*bounds[number : number + 2]), found)
        texts.append(text)
        rows += places
    again = _accepted(parser.parse_sentences(texts), np.array(rows))
    return tokens.with_columns(
        tokens[name].clone().scatter(again["row"], again[name]) for name in _ANNOTATIONS
    )


def _filled_in(
    tokens: pl.DataFrame, sentence: range, hints: list[Hint]
) -> tuple[list[tuple[str, bool]], list[int]]:
    """Return a sentence's words with the hinted ones among them, and the row of each."""
    added = {row: words.split() for hint in hints for row, words in hint.words.items()}
    stand_ins = {hint.row: hint.stand_in for hint in hints}
    forms, spaces = (tokens[name][sentence.start : sentence.stop] for name in ("form", "space"))
    text, rows = [], []
    for row, form, space in zip(sentence, forms.to_list(), spaces.to_list(), strict=True):
        for word in added.get(row, ()):
            text.append((word, True))
            rows.append(_ADDED)
        text.append((stand_ins[row] or form.lower() if row in stand_ins else form, space))
        rows.append(row)
    return text, rows


def _accepted(parsed: pl.DataFrame, rows: Array) -> pl.DataFrame:
    """Leave out the added words, and each sentence in which another word hangs on one of them."""
    head_rows = rows[np.arange(len(rows)) + parsed["head"].to_numpy()]
    parsed = parsed.with_columns(
        row=rows, head=(head_rows - rows).astype(np.int32), orphan=head_rows == _ADDED
    ).filter(rows != _ADDED)
    return parsed.filter(~pl.col("orphan").any().over("passage"))
