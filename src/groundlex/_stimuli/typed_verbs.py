"""A list of verbs as people type or paste it."""

import re

from groundlex._preferences.preferences import Preferences
from groundlex._stimuli.design import Words, split

_BULLET = re.compile(r"^(\d+[.)]|[-–•*]) +")


def typed_verbs(model: Preferences, typed: Words) -> list[str]:
    return [verb for text in split(typed) for verb in _parted(model, _BULLET.sub("", text))]


def _parted(model: Preferences, text: str) -> list[str]:
    """Spaces part verbs too, as in "peel cut off park", unless the text may be one phrase."""
    reader, words, pieces = model.reader, text.split(), []

    def is_verb(words: list[str]) -> bool:
        readings = reader.one(" ".join(words), "v")
        return bool(readings) and not any(one.is_part for one in readings)

    if len(words) < 2 or is_verb(words):
        return [text]
    while words:
        size = next((size for size in (3, 2) if is_verb(words[:size])), 1)
        pieces.append(" ".join(words[:size]))
        del words[:size]
    if len(pieces) == 2:  # "Peel potatoes" has an object, though there is a verb to potato.
        likeliest = [reader.one(piece, "nv")[:1] for piece in pieces]
        is_list = all(one and model.vocabulary.pos_of(one[0].number) == "v" for one in likeliest)
    else:  # A word that is none at all is a mistyped verb.
        others = [piece for piece in pieces if not is_verb([piece])]
        is_known = any(one in model.language.in_prose or reader.one(one, "na") for one in others)
        is_list = 2 * len(others) < len(pieces) and not is_known
    return pieces if is_list else [text]
