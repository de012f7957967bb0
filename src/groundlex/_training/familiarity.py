"""Which words people know best. Teachers are asked about those, and rarer ones lean on them."""

import numpy as np
import polars as pl

from groundlex._arrays import Array, places
from groundlex._preferences.vocabulary import SOURCES, Vocabulary
from groundlex._vectors.vectors import Vectors

_ZIPF = 0.05  # A word of rank r makes up about this share of a text, divided by r.
_PHYSICAL = 0.5  # Chosen: people know things and trades better than writing shows.


def by_familiarity(vocabulary: Vocabulary, vectors: Vectors | None) -> dict[str, Array]:
    """Return the numbers of each part of speech, from the best known down.

    The order of the vectors' keys is a second opinion, which tells a corpus's jargon.
    """
    frame = vocabulary.frame
    counted = frame.select(pl.sum_horizontal(SOURCES)).to_series().to_numpy()
    level = np.log10(1 + counted)
    if vectors is not None:
        ranks = places(vectors.words, frame["word"]) + 1
        elsewhere = np.where(ranks > 0, _ZIPF * counted.sum() / np.maximum(ranks, 1), counted / 30)
        # A key does not say its part of speech: "dog" is common, but not as a verb.
        uses = pl.sum_horizontal(SOURCES) + 1
        share = frame.select(share=uses / uses.sum().over("word"))
        level = (level + np.log10(1 + 2 * elsewhere * share["share"].to_numpy())) / 2
    physical = vocabulary.language.concreteness(frame["word"], frame["pos"])
    level += _PHYSICAL * np.nan_to_num(physical, nan=0.3)
    spans = {pos: vocabulary.span(pos) for pos in "nva"}
    return {
        pos: span.start + np.argsort(-level[span.start : span.stop], kind="stable")
        for pos, span in spans.items()
    }
