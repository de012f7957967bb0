"""The paragraph that says, for a paper, how a set was made."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import polars as pl

from groundlex._errors import listed
from groundlex._languages.generic import Language
from groundlex._stimuli.design import CROSSED, MATCHED, REVERSED, Design
from groundlex._store import Folder
from groundlex._version import VERSION

_MEASURES = {
    "score": "plausibility with its verb (a score from 0 to 1)",
    "frequency": "frequency (Zipf scale, in the model's corpus)",
    "length": "length (letters)",
    "concreteness": "concreteness (the model's estimate from 0 to 1, not human ratings)",
}
_SCORES = {"score": "plausibility score", "event_score": "score of the whole event"}
_DESIGNS = {
    MATCHED: "The conditions differed in one noun, and no such noun was chosen twice.",
    CROSSED: "Nouns were crossed over items, so that each served in both conditions.",
    REVERSED: "The {} version of an item was made by exchanging its subject and its object.",
}
_EVIDENCE = {
    "listed": "For {:,} of the items, the nouns were drawn from lists written by a language model, "
    "and checked against the plausibility scores.",
    "inferred": "For {:,} of the items, one noun or more was chosen by plausibility scores alone.",
    "pinned": "For {:,} of the items, we chose one noun or more ourselves.",
}
_UNITS = {"text": "words of text", "captions": "words of captions", "tags": "photo tags"}
_MOST_SOURCES = 25


def about_model(folder: Folder, language: Language) -> str:
    manifest, names = folder.manifest, defaultdict(list)
    for source in [*manifest.get("base_sources", ()), *manifest["sources"]]:
        names[source["source"]].append(source["name"].split(".")[0])
    sources = [
        f"{total:,} {_UNITS[kind]}{_some(list(dict.fromkeys(names[kind])))}"
        for kind, total in manifest["totals"].items()
        if total
    ]
    name = (
        "its bundled model"
        if folder.path == language.bundled("model")
        else f'the model "{folder.path.name}"'
    )
    text = (
        f"groundlex {VERSION}, with {name} for {language.name} "
        f"(saved by version {manifest['groundlex']}), "
        f"which was learned from {listed(sources or ['counts'], 'and')}"
    )
    if teachers := manifest.get("teachers"):
        text += f", and from the judgements of {listed(teachers, 'and')}"
    return text


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_SOURCES
    rest = f" and {more:,} more" if more > 0 else ""
    return f" ({', '.join(names[:_MOST_SOURCES])}{rest})" if names else ""


def of_set(
    model: str, design: Design, items: pl.DataFrame, summary: pl.DataFrame, norms: Mapping[str, str]
) -> str:
    """``items`` has the ``evidence`` of the complete rows, and ``norms`` each column's table."""
    conditions, counts = design.conditions, dict(items["evidence"].value_counts().iter_rows())
    text = [
        f"We made {items.height:,} item{'s' * (items.height != 1)} in the conditions "
        f"{listed(conditions, 'and')}, using {model}. The random seed was {design.seed}.",
        _DESIGNS[design.kind].format(conditions[1]),
        *(told.format(counts[kind]) for kind, told in _EVIDENCE.items() if kind in counts),
    ]
    if design.properties and design.kind == MATCHED:
        measures = listed(_measures(design.properties, norms), "and")
        text.append(f"Within items, nouns were matched on {measures}.")
    if design.tolerances:
        limits = listed((f"{most:g} in {name}" for name, most in design.tolerances.items()), "and")
        text.append(f"The nouns that were chosen for an item differed by at most {limits}.")
    lists = f"The items were distributed over {len(conditions)} lists in a Latin square"
    return " ".join(
        [*text, _of_balance(summary, conditions), f"{lists}, each in a pseudorandom order."]
    )


def of_check(
    model: str, summary: pl.DataFrame, conditions: Sequence[str], norms: Mapping[str, str]
) -> str:
    measures = listed(_measures(summary["property"].to_list(), norms), "and")
    return f"We obtained each noun's {measures} using {model}. {_of_balance(summary, conditions)}"


def _measures(names: Sequence[str], norms: Mapping[str, str]) -> list[str]:
    return [f"{name} (from {norms[name]})" if name in norms else _MEASURES[name] for name in names]


def _of_balance(summary: pl.DataFrame, conditions: Sequence[str]) -> str:
    def figure(value: float | None) -> str:
        return "n/a" if value is None else f"{value:z.2f}"

    lines, difference = [], "largest d" if len(conditions) > 2 else "d"
    for row in summary.iter_rows(named=True):
        means = ", ".join(f"{figure(row[one])} ({figure(row[f'{one}_sd'])})" for one in conditions)
        name = _SCORES.get(row["property"], row["property"])
        lines.append(f"{name} {means}, {difference} = {figure(row['standardised_difference'])}")
    order = listed(conditions, "and")
    return f"Means (and standard deviations) for {order} were: {'; '.join(lines)}."
