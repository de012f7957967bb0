"""The data of a word's view: a profile, as far as the page shows it."""

from itertools import groupby, islice
from typing import Any

from groundlex._preferences.association import TEXT_WEIGHT
from groundlex._preferences.preferences import Preferences
from groundlex._profiles.profile import Profile
from groundlex._profiles.slots import Listing, Row, Slot, slots_of
from groundlex._profiles.word import Word
from groundlex._relations.relation import AMOD, COMPOUND, OBJ, PLAIN, SUBJ, Relation

_WORDS, _CLASSES, _COLUMNS = 12, 5, 6
_PREPOSITIONS = 14  # The commonest in the model are ranked; a view shows its word's commonest.
_FIXED_COLUMNS = 2  # These keep their place, and the others go by their totals.
_WITH_CLASSES = (OBJ, SUBJ, AMOD, COMPOUND)


class WordViews:
    def __init__(self, model: Preferences) -> None:
        self._model = model
        plain = [relation for relation in model.relations if relation in PLAIN]
        others = [relation for relation in model.relations if relation not in PLAIN]
        families = groupby(others, lambda relation: relation.family)
        commonest = [one for _, family in families for one in islice(family, _PREPOSITIONS)]
        self._shown = sorted(plain + commonest, key=lambda relation: relation != OBJ)

    def view(self, typed: str, pos: str | None) -> dict[str, Any]:
        word = Word.find(self._model, typed, pos)
        relations = [self._model.consulted_for(word.relation)] if word.relation else self._shown
        slots = [slot for relation in relations for slot in slots_of(word, relation)]
        totals = {slot: slot.total for slot in slots}
        attested = [slot for slot, total in totals.items() if total]
        fixed = [slot for slot in attested if slot.relation.modelled][:_FIXED_COLUMNS]
        ranked = fixed + sorted(
            (slot for slot in attested if slot not in fixed), key=lambda slot: -totals[slot]
        )
        shown = [slot for slot in ranked if slot.relation.modelled][:_COLUMNS]
        shown += [slot for slot in ranked if not slot.relation.modelled][:_COLUMNS]
        return {
            "lemma": word.lemma,
            "pos": word.pos,
            "zipf": word.zipf and round(word.zipf, 1),
            "concreteness": word.concreteness,
            "other_pos": word.other_pos(),
            "other_readings": [
                {"lemma": other.lemma, "pos": other.pos, "label": other.label}
                for other in word.others
            ],
            "note": word.note,
            **Profile(word, Listing(), []).related,
            "columns": [self._column(slot) for slot in shown],
        }

    def classes(self, typed: str, pos: str | None, relation: Relation, weight: float) -> list[Row]:
        return _classes(Slot(Word.find(self._model, typed, pos), relation, selects=True), weight)

    def _column(self, slot: Slot) -> dict[str, Any]:
        with_classes = slot.has_classes and (
            slot.relation in _WITH_CLASSES or len(self._shown) == 1
        )
        return {
            "relation": slot.relation.name,
            "role": slot.role,
            "partner_pos": slot.partner_pos,
            "title": slot.label,
            "by_log_dice": not slot.relation.modelled,
            "words": slot.words(Listing(_WORDS)),
            "classes": _classes(slot, TEXT_WEIGHT) if with_classes else None,
        }


def _classes(slot: Slot, weight: float) -> list[Row]:
    # At the far end the slider shows pictures alone, with classes that text never had.
    method = "vsp" if weight == 0 or not slot.pairs.has_text else "isp"
    return slot.classes(method, weight, _CLASSES)
