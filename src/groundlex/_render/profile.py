"""A word's profile as text with bars, as a figure and as a workbook."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import batched

import polars as pl
lazy from matplotlib.figure import Figure

from groundlex._preferences.association import CLASS_METHODS, TEXT_WEIGHT
from groundlex._preferences.pairs import Source
from groundlex._preferences.reading import exact
from groundlex._profiles.meanings import Use
from groundlex._profiles.profile import Profile, Section, minor_slots
from groundlex._profiles.slots import Row, Slot
from groundlex._profiles.word import Word
from groundlex._relations.relation import COOCCURRENCE
from groundlex._tables import figures
from groundlex._tables.excel import Extra
from groundlex._tables.layout import bar, flat, side_by_side
from groundlex._tables.results import Results

_CLASSES, _PANELS, _COLUMN = 5, 6, 39
_BRIEFLY = 8  # Minor prepositions that get a line each.
_FIGURES = {
    "salience": "salience",
    "count": "log_dice",
    "logdice": "log_dice",
    "plausibility": "score",
}
_SOURCES: dict[Source, str] = {"text": "lsp", "pictures": "vsp"}
_NAMES = {"salience": "salience", "log_dice": "logDice", "score": "plausibility"}


@dataclass(frozen=True, repr=False, eq=False)
class _ProfileResults(Results):
    sheets: dict[str, pl.DataFrame] = field(default_factory=dict)

    def _extra_sheets(self) -> list[Extra]:
        return [Extra(name, flat(rows, ", ")) for name, rows in self.sheets.items() if rows.height]


def profile_results(profile: Profile) -> Results:
    uses = uses_frame(profile.word, profile.meanings.uses, profile.listing.top)
    sheets = {"uses": uses, "similar": pl.DataFrame({"similar": profile.related["similar"]})}
    figure = "count" if profile.listing.sort == "count" else _FIGURES[profile.listing.sort]
    return _ProfileResults(
        profile.frame,
        show=lambda _: "\n".join(_lines(profile)),
        draw=lambda frame, canvas: _draw(frame, canvas, figure),
        summary=uses,
        sheets=sheets,
    )


def uses_frame(word: Word, uses: list[Use], top: int) -> pl.DataFrame:
    schema = dict.fromkeys(("lemma", "pos", "meaning", "use"), pl.String)
    counts = dict.fromkeys(("text_count", "picture_count"), pl.Int64)
    rows = [(word.lemma, word.pos, one.name, one.use, one.partners[:top], *one[3:]) for one in uses]
    return pl.DataFrame(rows, {**schema, "partners": pl.List(pl.String), **counts}, orient="row")


def uses_text(word: Word, uses: list[Use], top: int) -> str:
    return "\n".join([word.label, *_uses(uses, top, _width())])


def _width() -> int:
    return min(max(shutil.get_terminal_size((120, 24)).columns, 72), 160)


def _rule(heading: str, width: int) -> str:
    return f"\n{heading}\n{'─' * width}"


def _lines(profile: Profile) -> Iterator[str]:
    word, sections, listing, width = profile.word, profile.sections, profile.listing, _width()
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
    if len(profile.meanings.uses) > 1:
        yield from _uses(profile.meanings.uses, listing.top, width)
    rarer = minor_slots([one.slot for one in sections])
    minor = [one for one in sections if one.slot in rarer]
    shown = [one for one in sections if one.slot not in rarer]
    if listing.method in CLASS_METHODS:
        for slot, rows in shown:
            yield _rule(_heading(slot) + _strength(rows), width)
            yield from side_by_side([_bars(rows)], width)
    else:
        yield from _in_columns(shown, _FIGURES[listing.sort], width)
    if minor:
        yield from _briefly(minor, width)
    if listing.method == "blend" and sections[0].slot.relation.modelled:
        yield from _by_source(sections[0], listing.top, width)


def _query(word: Word) -> str:
    option = f"--relation {word.relation}" if word.relation else f"--pos {word.pos}"
    return f'prefs "{exact(word.lemma)}" {option}'


def _heading(slot: Slot) -> str:
    return f"{slot.label} ({slot.relation})"


def _strength(rows: list[Row]) -> str:
    return f", strength {rows[0]['strength']:.2f}" if rows[0]["strength"] else ""


def _uses(uses: list[Use], top: int, width: int) -> Iterator[str]:
    yield _rule("uses (count in text : in pictures)", width)
    is_named = any(one.meaning for one in uses)
    names = max(len(one.name) for one in uses) * is_named
    for one in uses:
        counts = f"{one.count_in_text:5} : {one.count_in_pictures:<4}"
        start = f"{one.name * is_named:{names}}  {one.use or '':10} {counts} ".removeprefix("  ")
        yield textwrap.fill(
            ", ".join(one.partners[:top]),
            width,
            initial_indent=start,
            subsequent_indent=" " * len(start),
        )


def _in_columns(sections: list[Section], figure: str, width: int) -> Iterator[str]:
    yield _rule(f"collocations (count, {_NAMES[figure]})", width)
    abreast = min(width // _COLUMN, len(sections))
    for number, some in enumerate(batched(sections, abreast, strict=False)):
        headings = [textwrap.wrap(_heading(slot), width // abreast - 2) for slot, _ in some]
        columns = [
            [*heading, *(f"  {row['word']} ({_evidence(row, figure)})" for row in rows)]
            for heading, (_, rows) in zip(headings, some, strict=True)
        ]
        yield from [""] * bool(number)
        yield from side_by_side([*columns, *[[""]] * (abreast - len(some))], width)


def _evidence(row: Row, figure: str) -> str:
    if not row["count"]:
        return "inferred" if row["score"] is None else f"inferred, {row['score']:.2f}"
    return f"{row['count']}, {round(row[figure] or 0, 1 + (figure == 'score')) + 0}"


def _briefly(sections: list[Section], width: int) -> Iterator[str]:
    yield _rule("further prepositions (see each with --relation)", width)
    for slot, rows in sections[:_BRIEFLY]:
        partners = ", ".join(_label(row, 2) for row in rows)
        yield from side_by_side([[f"{_heading(slot):36} {partners}"]], width)
    if others := dict.fromkeys(slot.relation.name for slot, _ in sections[_BRIEFLY:]):
        yield textwrap.fill("and " + ", ".join(others), width)


def _by_source(section: Section, top: int, width: int) -> Iterator[str]:
    """Set text beside pictures, in the word's main relation."""
    slot, rows = section
    sources = [one for one in _SOURCES if slot.word.model.has(one)]
    panels = [{f"words in {one} (count)": slot.commonest(one, top) for one in sources}] * (
        len(sources) > 1
    )
    if slot.selects and slot.relation != COOCCURRENCE:
        methods = {str(one): _SOURCES[one] for one in sources} | ({"both": "isp"} if panels else {})
        panels.append(
            {
                f"classes in {name} ({method})": slot.classes(
                    method, TEXT_WEIGHT, min(top, _CLASSES)
                )
                for name, method in methods.items()
            }
        )
    tables = [
        [[name, *_bars(listed)] for name, listed in panel.items() if listed] for panel in panels
    ]
    if any(tables):
        yield _rule(f"{slot.label}, by source{_strength(rows)}", width)
    for columns in filter(None, tables):
        yield from side_by_side(columns, width)


def _bars(rows: Sequence[Row]) -> list[str]:
    scores = [row["score"] or 0 for row in rows]
    shown = [
        f"{score:5}" if isinstance(score, int) else f"{round(score, 2) + 0:5.2f}"
        for score in scores
    ]
    return [
        f"{bar(score / max(scores) if max(scores) > 0 else 0)}{text} {_label(row, 12)}"
        for row, score, text in zip(rows, scores, shown, strict=True)
    ]


def _label(row: Row, members: int) -> str:
    return str(row.get("word") or " ".join(row["members"][:members]))


def _draw(frame: pl.DataFrame, canvas: Figure, figure: str) -> None:
    groups = frame.partition_by("relation", "role", maintain_order=True)[:_PANELS]
    height = 1 + 0.25 * max(map(len, groups))
    for axes, group in zip(figures.panels(canvas, len(groups), height=height), groups, strict=True):
        name = figure if figure in group.columns and group[figure].count() else "score"
        labels = [_label(row, 4) for row in group.to_dicts()]
        figures.bars(axes, labels, group[name].fill_null(0).to_list())
        axes.set(title=group["label"][0][:40], xlabel=name.replace("_", " "))
