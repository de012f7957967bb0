"""Evaluating preferences, similarity, senses and paraphrases on one gold table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from groundlex._corpus.relations import PAIR_COLUMNS, relation_column
from groundlex._errors import InputError
from groundlex._evaluation import statistics
from groundlex._evaluation.agreement import RATING, Row, agreement, ratings
from groundlex._lexicon.ragged import Array
from groundlex._model.model import Columns, Model
from groundlex._preferences import scoring
from groundlex._tables.header import NUMBER, Column
from groundlex._tables.table import Table, TableLike, read_table
from groundlex._vectors.reading import VectorsLike, bundled_vectors, load_vectors

_DEPTH = 10  # MRR looks at this many suggestions.


def preferences(
    model: Model,
    gold: TableLike,
    methods: Sequence[str],
    columns: Columns,
    *,
    relation: str = "obj",
    weight: float | str | None = None,
) -> Iterator[Row]:
    table, known = read_table(gold, [*PAIR_COLUMNS, RATING], columns), model.preferences
    words, relations = (
        (table.words("head"), table.words("dependent")),
        relation_column(table, relation),
    )
    scores = {}
    for method in methods or [
        name
        for name in scoring.METHODS
        if name not in ("lsp", "isp", "vsp") or known.has("pictures" if name == "vsp" else "text")
    ]:
        method, share = scoring.checked(known, method, weight if method.lower() == "isp" else None)
        frame, numbers = scoring.score_rows(known, *words, relations, method, share)
        scores[method] = frame["score"].to_numpy()
    frequencies = [np.nan_to_num(known.zipf[found]) for found in numbers]
    groups = {
        name: (relations == name).to_numpy() for name in relations.unique(maintain_order=True)
    }
    for name, rows in ({"all": None} | groups if len(groups) > 1 else groups).items():
        for row in agreement(ratings(table), scores, rows, frequencies):
            yield {"relation": name, **row}


def similarity(
    model: Model,
    gold: TableLike,
    methods: Sequence[str],
    columns: Columns,
    *,
    lang: str | None = None,
    text_vectors: VectorsLike | None = None,
    image_vectors: VectorsLike | None = None,
) -> Iterator[Row]:
    table = read_table(
        gold, [Column("word1", ("word_1",)), Column("word2", ("word_2",)), RATING], columns
    )
    given = {"text": text_vectors, "visual": image_vectors}
    spaces = {name: load_vectors(source) for name, source in given.items() if source is not None}
    if not spaces and (bundled := bundled_vectors(lang or model.lang)):
        spaces["text"] = bundled
    scores = {}
    for name, vectors in spaces.items():
        name = vectors.meta["signal"] if len(spaces) == 1 else name
        if not methods or name in methods:
            scores[name] = vectors.cosines(
                *(vectors.find(table.words(role)) for role in ("word1", "word2"))
            )
    if not scores:
        raise InputError(
            "There are no such vectors to evaluate. Give --text-vectors or --image-vectors."
        )
    return agreement(ratings(table), scores)


def senses(
    model: Model, gold: TableLike, methods: Sequence[str], columns: Columns
) -> Iterator[Row]:
    """Gold rows have ``tags``, and their ``pos`` or ``synsets``, all separated by spaces."""
    from groundlex._tags.senses import METHODS, first_senses

    table = read_table(
        gold,
        [
            Column("tags"),
            Column("pos", required=False),
            Column("synsets", ("synset", "senses"), required=False),
        ],
        columns,
    )
    if len(table.roles) < 2:
        raise InputError(f'{table.name} has neither a column "pos" nor a column "synsets".')
    lists = {role: table.words(role).fill_null("").str.extract_all(r"\S+") for role in table.roles}
    for role, items in lists.items():
        table.refuse(
            items.list.len() != lists["tags"].list.len(),
            table.words(role),
            f'{role} "{{}}" is not one for each tag.',
        )
    truth = {role: items.explode().drop_nulls().str.to_lowercase() for role, items in lists.items()}
    pos = (
        truth["pos"] if "pos" in truth else truth["synsets"].str.extract(r"\.(\w)\.\d+$")
    ).replace("s", "a")
    found = {
        method: model.senses(lists["tags"].to_list(), method=method).frame
        for method in methods or METHODS
    }
    for method, frame in (
        found | ({} if methods else {"first sense": first_senses(truth["tags"])})
    ).items():
        row = {"method": method, "n": len(pos), "coverage": frame["synset"].is_not_null().mean()}
        row["verb_f1"] = statistics.f1(
            frame["pos"].eq_missing("v").to_numpy(), pos.eq_missing("v").to_numpy()
        )
        row["pos_accuracy"] = frame["pos"].eq_missing(pos).mean()
        yield row | (
            {"accuracy": frame["synset"].eq_missing(truth["synsets"]).mean()}
            if "synsets" in truth
            else {}
        )


def paraphrase(
    model: Model,
    gold: TableLike,
    methods: Sequence[str],
    columns: Columns,
    *,
    relation: str = "obj",
) -> Iterator[Row]:
    from groundlex._metaphor import table as metaphors

    wanted = [
        Column("paraphrases", ("paraphrase",), required=False),
        Column("metaphorical", ("metaphor", "label"), required=False, pattern=NUMBER),
    ]
    table = read_table(gold, [*metaphors.COLUMNS, *wanted], columns)
    if not {"paraphrases", "metaphorical"} & table.roles.keys():
        raise InputError(
            f'{table.name} has neither a column "paraphrases" nor a column "metaphorical".'
        )
    first = None
    for method in methods or (metaphors.METHODS if "paraphrases" in table.roles else ["blend"]):
        found = metaphors.columns(
            model.preferences,
            table,
            relation,
            method,
            top=1000 if "paraphrases" in table.roles else 1,
        )
        rows: Row = {"method": method, "n": found.height}
        if "paraphrases" in table.roles:
            precision, figures = _ranking(found["suggestions"].to_list(), table)
            rows |= figures
            if first is not None:
                gain = precision - first[1]
                low, high = statistics.interval(_mean_of(gain), len(gain))
                rows |= {
                    "against": first[0],
                    "map_gain": gain.mean(),
                    "map_gain_low": low,
                    "map_gain_high": high,
                }
            first = first or (method, precision)
        if "metaphorical" in table.roles:
            rows = _detection(found["metaphoricity"].to_numpy(), table) | rows
        yield {"method": method} | rows


def _mean_of(values: Array) -> statistics.Statistic:
    return lambda weights: float(np.average(values, weights=weights))


def _ranking(suggestions: list[list[str]], table: Table) -> tuple[Array, Row]:
    """Return each item's average precision, and the figures.

    As in the paper, ``map`` averages over the correct paraphrases in the ranking, and an item
    with none counts 0. ``map_all`` divides by all the correct ones, found or not.
    """
    truth = (
        table.words("paraphrases")
        .fill_null("")
        .str.to_lowercase()
        .str.extract_all(r"[^;,|\s]([^;,|]*[^;,|\s])?")
    )
    items = []
    for ranking, right in zip(suggestions, map(set, truth), strict=True):
        places = np.flatnonzero([word in right for word in ranking]) + 1
        total, best = (
            (np.arange(1, len(places) + 1) / places).sum(),
            places[0] if len(places) else np.inf,
        )
        items.append(
            [
                total / max(len(places), 1),
                total / max(len(right), 1),
                (best <= _DEPTH) / best,
                best == 1,
                bool(ranking),
            ]
        )
    precision, overall, reciprocal, top, covered = np.array(items, float).reshape(-1, 5).T
    row: Row = {"coverage": covered.mean()}
    for name, values in {"mrr": reciprocal, "map": precision}.items():
        row[name] = values.mean()
        row[f"{name}_low"], row[f"{name}_high"] = statistics.interval(_mean_of(values), len(values))
    return precision, row | {"map_all": overall.mean(), "precision_at_1": top.mean()}


def _detection(scores: Array, table: Table) -> Row:
    answers = {
        "1": True,
        "true": True,
        "yes": True,
        "metaphorical": True,
        "0": False,
        "false": False,
        "no": False,
        "literal": False,
    }
    typed = table.words("metaphorical").str.to_lowercase().str.replace(r"[.,]0+$", "")
    labels = typed.replace_strict(answers, default=None)
    table.refuse(labels.is_null(), typed, '"{}" is neither 1 (metaphorical) nor 0 (literal).')
    positive, filled = labels.to_numpy(), statistics.with_median(scores)
    area = statistics.auc(filled, positive)
    low, high = statistics.interval(area, len(scores))
    f1 = statistics.f1(np.nan_to_num(scores) >= 0.5, positive)
    return {
        "coverage": np.isfinite(scores).mean(),
        "auc": area(np.ones(len(scores))),
        "auc_low": low,
        "auc_high": high,
        "f1": f1,
    }
