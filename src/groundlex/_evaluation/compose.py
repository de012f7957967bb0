"""``evaluate compose``: agreement by rated column, and the paper's subsets and sweep."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._compose.filters import Filtered, imageability_column
from groundlex._compose.lexical import Senses
from groundlex._compose.scorer import Scorer
from groundlex._compose.table import COLUMNS, items_of
from groundlex._errors import InputError
from groundlex._evaluation import statistics
from groundlex._evaluation.agreement import Row, agreement
from groundlex._evaluation.gold import RATING, by_item, ratings, with_rating
from groundlex._languages.generic import Language
from groundlex._model.model import Model, compose_scorer
from groundlex._preferences.properties import Properties
from groundlex._tables.header import Choices, Column, plain
from groundlex._tables.numbers import NUMBER
from groundlex._tables.reading import TableLike, read_table, with_roles
from groundlex._tables.table import Table
from groundlex._vectors.reading import VectorsLike

_RATED = {"rating": "whole", "modifier_rating": "modifier", "head_rating": "head"}
_ALL_COLUMNS = (
    *COLUMNS,
    RATING,
    Column("modifier_rating", required=False, pattern=NUMBER),
    Column("head_rating", required=False, pattern=NUMBER),
)
_STEPS = 21
_MIN_FOR_THIRDS = 9  # A correlation takes three rows.

# How the columns of a gold table or of norms begin, for each kind of subset.
_PROPERTIES = {
    "ambiguity": ("ambig", "senses", "polysem"),
    "frequency": ("freq", "zipf"),
    "concreteness": ("conc", "cnc", "abstconc"),
    "imageability": ("img", "imag"),
}


@dataclass(frozen=True)
class Details:
    """What the figures need besides the rows."""

    pictures: Filtered | None
    sweep: pl.DataFrame | None


def evaluate(
    model: Model,
    golds: Sequence[tuple[str, TableLike]],
    methods: Sequence[str],
    choices: Choices,
    *,
    word_column: str | None = None,
    lang: str | None = None,
    text_vectors: VectorsLike | None = None,
    image_vectors: VectorsLike | None = None,
    filter: str | Sequence[str] = (),
    threshold: float | None = None,
    norms: TableLike | None = None,
    norms_sheet: str | None = None,
    encoder: str | None = None,
    subsets: bool = False,
    sweep: bool = False,
) -> tuple[list[Row], Details]:
    base, properties = compose_scorer(
        model,
        lang,
        "blend",
        text_vectors,
        image_vectors,
        filter,
        threshold,
        norms,
        encoder,
        {"word": word_column},
        norms_sheet,
    )
    picture_methods = ["visual", "mid"] if base.picture_signal == "visual" else []
    applicable = ["blend", "text", *picture_methods, "late"]
    scorers = {
        name: Scorer(base.language, name, base.text, base.pictures, encoder)
        for name in methods or applicable
    }
    rows: list[Row] = []
    swept: list[Row] = []
    for name, table in _joined(golds, choices):
        items = items_of(base, table)
        scores = {method: scorer.score(items)[0] for method, scorer in scorers.items()}
        for target, role in enumerate(_RATED):  # In the order of the scores' rows.
            if role not in table.roles:
                continue
            label = {"gold": name, "rated": _RATED[role], "column": table.roles[role]}
            rated = ratings(table, role)
            predicted = {method: by_target[target] for method, by_target in scores.items()}
            groups = _subsets(table, items, rated, properties, base.language) if subsets else ()
            for subset, members in [("all", None), *groups]:
                subset_label = label | {"subset": subset} if subsets else label
                rows += [subset_label | row for row in agreement(rated, predicted, members)]
            if sweep and role != "rating":
                swept += [label | row for row in _sweep(base, items, rated, part=target - 1)]
    return rows, Details(base.pictures, pl.DataFrame(swept) if swept else None)


def _joined(
    golds: Sequence[tuple[str, TableLike]], choices: Choices
) -> Iterator[tuple[str, Table]]:
    """Yield the tables. Files with other columns about the same expressions become one."""
    key_column = {role: name for role, name in choices.columns.items() if role == "expression"}
    key = Choices(key_column, choices.sheet)
    # The user's columns may be spread over the files, so at first only the key is looked for.
    columns = COLUMNS[:1] if choices.columns or choices.ignored else _ALL_COLUMNS
    names = [name for name, _ in golds]
    tables = [read_table(gold, columns, key) for _, gold in golds]
    if len(tables) > 1 and not _stand_alone(tables, choices) and (merged := _merged(tables)):
        names, tables = [" + ".join(names)], [merged]
    for name, table in zip(names, tables, strict=True):
        table = with_roles(table, _ALL_COLUMNS, choices)
        if not _RATED.keys() & table.roles.keys():
            table = with_rating(table)
        table.describe()
        parts = [table.words("modifier"), table.words("head")]
        judged = {role: table.numbers(role, "rating") for role in _RATED if role in table.roles}
        yield name, by_item(table, ["expression"], parts, judged)[0]


def _stand_alone(tables: list[Table], choices: Choices) -> bool:
    """Tell whether each file is a gold table by itself.

    It is if it has all the columns that the user chose. With none chosen, each must have ratings,
    and two must rate the same thing.
    """
    if choices.columns or choices.ignored:
        chosen = {plain(name) for name in choices.columns.values() if name}
        return all(chosen <= set(map(plain, table.frame.columns)) for table in tables)
    rated = [_RATED.keys() & table.roles.keys() for table in tables]
    return all(rated) and sum(map(len, rated)) > len(set().union(*rated))


def _merged(tables: list[Table]) -> Table | None:
    first, frame = tables[0], tables[0].frame
    for table in tables[1:]:
        keys = table.words("expression")
        if not first.words("expression").is_in(keys.implode()).any():
            return None
        table.refuse(
            keys.is_duplicated() & keys.is_not_null(),
            keys,
            '"{}" comes twice, so the files cannot be joined.',
        )
        rows = first.words("expression").replace_strict(
            keys, pl.int_range(len(keys), eager=True), default=None
        )
        taken = {plain(name) for name in frame.columns}
        frame = frame.with_columns(
            column.gather(rows) for column in table.frame if plain(column.name) not in taken
        )
    return replace(first, frame=frame, decimal_comma=any(table.decimal_comma for table in tables))


def _subsets(
    table: Table, items: pl.DataFrame, rated: Array, properties: Properties, language: Language
) -> Iterator[tuple[str, Array]]:
    """Yield one sense against several, and thirds by each other property that can be had."""
    for name in _PROPERTIES:
        values = _property(name, table, items, properties, language)
        if values is None:
            continue
        if name == "ambiguity":
            yield "ambiguity: one sense", values == 1
            yield "ambiguity: several", values > 1
        else:
            yield from _thirds(name, values)
    yield from _thirds("compositionality", rated)


def _thirds(name: str, values: Array) -> Iterator[tuple[str, Array]]:
    if np.isfinite(values).sum() >= _MIN_FOR_THIRDS:
        low, high = np.nanquantile(values, [1 / 3, 2 / 3])
        yield f"{name}: low", values <= low
        yield f"{name}: mid", (values > low) & (values <= high)
        yield f"{name}: high", values > high


def _property(
    name: str, table: Table, items: pl.DataFrame, properties: Properties, language: Language
) -> Array | None:
    """Take a property from the gold table, or else the norms, or else the model or the lexicon."""
    words, prefixes = items["expression"], _PROPERTIES[name]
    for header in table.frame.columns:
        if plain(header).removeprefix("compound_").startswith(prefixes):
            return table.numbers(header).to_numpy()
    if properties.norms and (column := properties.norms.find_column(prefixes)):
        return properties.norms.numbers(words, column).to_numpy()
    if name == "ambiguity":
        if not language.has_wordnet:
            return None
        return Senses(items["lemma"], items["verb"].to_numpy()).count
    if name == "imageability" or properties.model is None:
        return None
    numbers = properties.numbers(items["lemma"])
    return Properties(properties.model).of(words, numbers, name).to_numpy()


def _sweep(base: Scorer, items: pl.DataFrame, rated: Array, part: int) -> Iterator[Row]:
    """Add pictures to the text model word by word, the most promising words first (Figure 5).

    ``part`` is 0 for the modifier and 1 for the head.
    """
    if base.pictures is None:
        raise InputError("--sweep adds pictures word by word. Give --image-vectors.")
    pictures = replace(base.pictures, filters=base.pictures.picture_filters)
    scorer = Scorer(base.language, "mid", base.text, pictures)
    assert scorer.picture_space
    signals = scorer.paper_signals(items)
    text, visual, known = signals["text"][part], signals["visual"][part], np.isfinite(rated)
    words = scorer.picture_space.rows(items)[[0, part + 1]]  # The expressions, and this part.
    orders = {}
    if pictures.vectors.pictures:
        orders["dispersion"] = pictures.dispersions
    if imageability_column(pictures.norms):
        orders["imageability"] = -pictures.imageabilities
    for name, values in orders.items():
        # Ranks, so that words without a value come last, and still one at a time.
        ranks = np.append(values.argsort(kind="stable").argsort(), np.inf)
        pictured_ranks = np.sort(ranks[np.unique(words[words >= 0])])
        for share in np.linspace(0, 1, _STEPS):
            count = round(share * len(pictured_ranks))
            last_rank = pictured_ranks[count - 1] if count else -np.inf
            used = (ranks[words] <= last_rank).all(axis=0) & np.isfinite(visual)
            scores = statistics.with_median(np.where(used, (text + visual) / 2, text)[known])
            yield {
                "order": name,
                "share": round(share, 2),
                "pairs": int(used.sum()),
                "spearman": statistics.spearman(scores, rated[known]),
            }
