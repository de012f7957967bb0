"""The data of a word's view: its profile, with the lists of the rarer relations left for later."""

from functools import lru_cache
from typing import Any

import numpy as np

from groundlex._errors import InputError
from groundlex._preferences.association import TEXT_WEIGHT
from groundlex._preferences.wholes import supports_of
from groundlex._profiles.meanings import meanings
from groundlex._profiles.profile import minor_slots, ranked_slots, related_words
from groundlex._profiles.slots import Listing, Row, Slot, least_count
from groundlex._profiles.word import Word
from groundlex._relations.relation import AMOD, COMPOUND, COOCCURRENCE, OBJ, SUBJ, Relation
from groundlex._render.profile import uses_frame

WORDS = 12
_CLASSES = 5
_WITH_CLASSES = (OBJ, SUBJ, AMOD, COMPOUND)


def word_view(word: Word, listing: Listing) -> dict[str, Any]:
    # Once for all nouns: sought list by list, they would take half of every view's time.
    nouns = word.model.vocabulary.span("n")
    supports_of(word.model, np.arange(nouns.start, nouns.stop))
    slots = [slot for slot in ranked_slots(word, None) if slot.total]
    overview = listing if word.relation else listing._replace(least=least_count(slots))
    later = minor_slots(slots)
    columns = [column(slot, overview) for slot in slots if slot not in later]
    return {
        "lemma": word.lemma,
        "name": word.name,
        "pos": word.pos,
        "zipf": word.zipf and round(word.zipf, 1),
        "concreteness": word.concreteness,
        "other_pos": word.other_pos(),
        "other_readings": [
            {"lemma": one.lemma, "pos": one.pos} for one in word.others if not one.relation
        ],
        "note": word.note,
        **_about(word),
        "columns": [one for one in columns if one["words"]],
        "further": [_heading(slot) for slot in later if slot.total >= overview.least],
    }


@lru_cache(maxsize=256)
def _about(word: Word) -> dict[str, Any]:
    """What stays the same as the slider moves."""
    return related_words(word) | {"uses": uses_frame(word, meanings(word).uses, WORDS).to_dicts()}


def slot_of(word: Word, relation: Relation, role: str) -> Slot:
    for slot in ranked_slots(word, relation):
        if slot.role == role:
            return slot
    raise InputError(f"{word.label} has no such partners.")


def _heading(slot: Slot) -> dict[str, Any]:
    return {
        "relation": slot.relation.name,
        "role": slot.role,
        "partner_pos": slot.partner_pos,
        "title": slot.label,
        "total": int(slot.total),
    }


def column(slot: Slot, listing: Listing) -> dict[str, Any]:
    only_tags = set(slot.word.model.relations) == {COOCCURRENCE}
    with_classes = slot.has_classes and (slot.relation in _WITH_CLASSES or only_tags)
    words = slot.words(listing)
    return _heading(slot) | {
        "words": words,
        "has_more": len(slot.attested[0]) > len(words)
        and (len(words) == listing.top or listing.least > 1),
        "classes": classes(slot, TEXT_WEIGHT if listing.text_share is None else listing.text_share)
        if with_classes
        else None,
    }


def classes(slot: Slot, weight: float) -> list[Row]:
    # At the far end the slider shows pictures alone, with classes that text never had.
    method = "vsp" if weight == 0 or not slot.pairs.has_text else "isp"
    return slot.classes(method, weight, _CLASSES)
