"""A word's profile as text with bars, and as a figure."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence

import polars as pl
lazy from matplotlib.figure import Figure

from groundlex._preferences.association import TEXT_WEIGHT
from groundlex._preferences.reading import exact
from groundlex._profiles.profile import Profile, Section
from groundlex._profiles.slots import Row, Slot
from groundlex._profiles.word import Word
from groundlex._relations.relation import (
    ADVMOD,
    CONJ,
    COOCCURRENCE,
    IOBJ,
    OBJ,
    PLAIN,
    PRED,
    XCOMP,
    Relation,
    named,
)
from groundlex._tables import figures
from groundlex._tables.layout import bar, side_by_side
from groundlex._tables.results import Results

_CLASSES, _PANELS, _BRIEFLY = 5, 6, 8
_PREPOSITIONS, _ABREAST = 4, 3  # Of the relations that are only counted.
_BETWEEN = {PRED: "is", CONJ: "and/or", XCOMP: "(to)"}


def profile_results(profile: Profile) -> Results:
    return Results(profile.frame, show=lambda _: "\n".join(_lines(profile)), draw=_draw)


def title(relation: Relation, role: str, lemma: str) -> str:
    """Show where the partner goes: ``obj: cut _``."""
    if relation == COOCCURRENCE:
        return "cooc: tagged on the same photo, in no grammatical relation"
    head, dependent = (lemma, "_") if role == "dependent" else ("_", lemma)
    if relation == ADVMOD:
        return f"{relation}: {'adverbs' if role == 'dependent' else 'words'} that go with {lemma}"
    if relation.dependent_first:
        return f"{relation}: {dependent} {head}"
    between = _BETWEEN.get(relation) or relation.preposition
    return f"{relation}: {' '.join(filter(None, [head, between, dependent]))}"


def _lines(profile: Profile) -> Iterator[str]:
    word, sections = profile.word, profile.sections
    width = min(max(shutil.get_terminal_size((120, 24)).columns, 72), 160)
    concrete = "" if word.concreteness is None else f", concreteness {word.concreteness:.2f}"
    met = "never seen" if word.zipf is None else f"Zipf frequency {word.zipf:.1f}"
    yield f"{word.label}, {met}{concrete}"
    if word.note:
        yield word.note
    if word.others:
        labels = ", ".join(other.label for other in word.others)
        yield textwrap.fill(f"other readings: {labels}; see {_query(word.others[0])}", width)
    for name, words in profile.related.items():
        if words:
            yield textwrap.fill(f"{name.replace('_', ' ')}: {', '.join(words[:12])}", width)
    minor = [one for one in sections if len(sections) > 2 and _is_minor(one.slot.relation)]
    minor.sort(key=lambda one: -sum(row.get("count", 0) for row in one.rows))
    counted = [one for one in sections if not one.slot.relation.modelled and one not in minor]
    counted += [one for one in minor if not one.slot.relation.modelled][:_PREPOSITIONS]
    brief = [one for one in minor if one not in counted]
    in_full = [one for one in sections if one.slot.relation.modelled and one not in minor]
    for section in sorted(in_full, key=lambda one: one.slot.relation != OBJ):
        yield from _in_full(section, profile, width)
    if counted:
        yield from _by_log_dice(counted, width)
    if brief:
        yield from _briefly(brief, width)


def _query(word: Word) -> str:
    option = f"--relation {word.relation}" if word.relation else f"--pos {word.pos}"
    return f'prefs "{exact(word.lemma)}" {option}'


def _is_minor(relation: Relation) -> bool:
    return relation == IOBJ or relation not in PLAIN


def _heading(slot: Slot) -> str:
    return title(slot.relation, slot.role, slot.word.lemma)


def _in_full(section: Section, profile: Profile, width: int) -> Iterator[str]:
    slot, rows = section
    strength = f" (strength {rows[0]['strength']:.2f})" if rows[0]["strength"] else ""
    yield f"\n{_heading(slot)}{strength}\n{'─' * width}"
    panels = _by_source(slot, rows, profile.top) if profile.method == "blend" else [{"": rows}]
    for panel in panels:
        columns = [[name] * bool(name) + _bars(listed) for name, listed in panel.items() if listed]
        if columns:
            yield from side_by_side(columns, width)


def _by_log_dice(sections: list[Section], width: int) -> Iterator[str]:
    yield f"\ncollocations (count, logDice)\n{'─' * width}"
    columns = [
        [_heading(slot), *(f"  {row['word']}{_evidence(row)}" for row in rows)]
        for slot, rows in sections
    ]
    for start in range(0, len(columns), _ABREAST):
        abreast = [*columns[start:], *[[""]] * _ABREAST][: min(_ABREAST, len(columns))]
        yield from [""] * bool(start)
        yield from side_by_side(abreast, width)


def _briefly(sections: list[Section], width: int) -> Iterator[str]:
    yield f"\nfurther relations (see each with --relation)\n{'─' * width}"
    for slot, rows in sections[:_BRIEFLY]:
        partners = ", ".join(_label(row, 2) for row in rows)
        yield from side_by_side([[f"{_heading(slot):27} {partners}"]], width)
    if others := dict.fromkeys(slot.relation.name for slot, _ in sections[_BRIEFLY:]):
        yield textwrap.fill("and " + ", ".join(others), width)


def _by_source(slot: Slot, rows: list[Row], top: int) -> Iterator[dict[str, list[Row]]]:
    if slot.selects and slot.relation != COOCCURRENCE:
        methods = {"text": "lsp", "pictures": "vsp"}
        if slot.word.model.has("text") and slot.word.model.has("pictures"):
            methods["both"] = "isp"
        yield {
            f"classes in {name} ({method})": slot.classes(method, TEXT_WEIGHT, min(top, _CLASSES))
            for name, method in methods.items()
        }
    yield {
        "words in text (count)": slot.commonest("text", top),
        "words in pictures (count)": slot.commonest("pictures", top),
        "words in both (blend; count, logDice)": rows,
    }


def _bars(rows: Sequence[Row]) -> list[str]:
    most = max(row["score"] for row in rows)
    lines = []
    for row in rows:
        score = f"{row['score']:5}" if isinstance(row["score"], int) else f"{row['score']:5.2f}"
        share = row["score"] / most if most > 0 else 0
        lines.append(f"{bar(share)}{score} {_label(row, 12)}{_evidence(row)}")
    return lines


def _evidence(row: Row) -> str:
    if "count" not in row:
        return ""
    return f" ({row['count']}, {row['log_dice']:.1f})" if row["count"] else " (inferred)"


def _label(row: Row, members: int) -> str:
    return str(row.get("word") or " ".join(row["members"][:members]))


def _draw(frame: pl.DataFrame, figure: Figure) -> None:
    groups = frame.partition_by("relation", "role", maintain_order=True)[:_PANELS]
    height = 1 + 0.25 * max(map(len, groups))
    for axes, group in zip(figures.panels(figure, len(groups), height=height), groups, strict=True):
        rows = group.to_dicts()
        figures.bars(axes, [_label(row, 4) for row in rows], group["score"].to_list())
        axes.set_title(title(named(rows[0]["relation"]), rows[0]["role"], rows[0]["lemma"])[:40])
