"""Evaluating preferences, similarity and senses on one gold table."""

from collections.abc import Iterator, Sequence

import numpy as np

from groundlex._arrays import Array
from groundlex._errors import InputError, choose
from groundlex._evaluation import statistics
from groundlex._evaluation.agreement import Row, agreement
from groundlex._evaluation.gold import RATING, by_item, ratings, with_rating
from groundlex._languages.registry import language_named
from groundlex._model.model import Model
from groundlex._preferences import scoring
from groundlex._preferences.pair_reading import with_vectors
from groundlex._preferences.pair_table import PairTable
from groundlex._relations.columns import PAIR_COLUMNS
from groundlex._tables.header import Choices, Column
from groundlex._tables.reading import TableLike, read_table
from groundlex._vectors.reading import VectorsLike, bundled_vectors, load_vectors
lazy from groundlex._tags.senses import METHODS, first_senses


def preferences(
    model: Model,
    gold: TableLike,
    methods: Sequence[str],
    choices: Choices,
    *,
    relation: str | None = None,
    weight: float | str | None = None,
    text_vectors: VectorsLike | None = None,
) -> Iterator[Row]:
    known = model.preferences
    pairs = PairTable.read(known, gold, [*PAIR_COLUMNS, RATING], choices, relation)
    table = with_rating(pairs.table)
    table.describe(pairs.remark)
    rated = {"rating": table.numbers("rating", "rating")}
    table, kept = by_item(table, ("head", "dependent"), [pairs.relations], rated)
    heads, dependents = table.words("head"), table.words("dependent")
    relations = pairs.relations.filter(kept)
    known = with_vectors(known, text_vectors, heads, dependents, relations)
    has_text = known.has("text")
    has_source = {"lsp": has_text, "isp": has_text, "vsp": known.has("pictures")}
    methods = methods or [name for name in scoring.METHODS if has_source.get(name, True)]
    scores = {}
    for method in methods:
        method, share = scoring.checked(known, method, weight if method.lower() == "isp" else None)
        frame, read = scoring.score_rows(known, heads, dependents, relations, method, share)
        scores[method] = frame["score"].to_numpy()
    frequencies = [np.nan_to_num(known.zipf[side.numbers]) for side in (read.head, read.dependent)]
    names = relations.unique(maintain_order=True)
    groups: dict[str, Array | None] = {"all": None} if len(names) > 1 else {}
    groups |= {name: (relations == name).to_numpy() for name in names}
    for name, rows in groups.items():
        for row in agreement(ratings(table), scores, rows, frequencies):
            yield {"column": table.roles["rating"], "relation": name, **row}


def similarity(
    model: Model,
    gold: TableLike,
    methods: Sequence[str],
    choices: Choices,
    *,
    lang: str | None = None,
    text_vectors: VectorsLike | None = None,
    image_vectors: VectorsLike | None = None,
) -> Iterator[Row]:
    words = [Column("word1", ("word_1",)), Column("word2", ("word_2",))]
    table = with_rating(read_table(gold, [*words, RATING], choices))
    table.describe()
    table, _ = by_item(table, ("word1", "word2"), [], {"rating": table.numbers("rating", "rating")})
    given = {"text": text_vectors, "visual": image_vectors}
    spaces = {name: load_vectors(source) for name, source in given.items() if source is not None}
    if not spaces and (bundled := bundled_vectors(language_named(lang or model.lang))):
        spaces["text"] = bundled
    scores = {}
    for name, vectors in spaces.items():
        name = vectors.meta["signal"] if len(spaces) == 1 else name
        if not methods or name in methods:
            first, second = vectors.find(table.words("word1")), vectors.find(table.words("word2"))
            scores[name] = vectors.cosines(first, second)
    if not scores:
        raise InputError(
            "There are no such vectors to evaluate. Give --text-vectors or --image-vectors."
        )
    for method in methods:
        choose("The method", method, scores)
    return ({"column": table.roles["rating"], **row} for row in agreement(ratings(table), scores))


def senses(
    model: Model, gold: TableLike, methods: Sequence[str], choices: Choices
) -> Iterator[Row]:
    """Gold rows have ``tags``, and their ``pos`` or ``synsets``, all separated by spaces."""
    wanted = [
        Column("tags"),
        Column("pos", required=False),
        Column("synsets", ("synset", "senses"), required=False),
    ]
    table = read_table(gold, wanted, choices)
    table.describe()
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
    pos = truth["pos"] if "pos" in truth else truth["synsets"].str.extract(r"\.(\w)\.\d+$")
    pos = pos.replace("s", "a")  # WordNet's satellites are adjectives.
    answers = {
        method: model.senses(lists["tags"].to_list(), method=method).frame
        for method in methods or METHODS
    }
    if not methods:
        answers["first sense"] = first_senses(truth["tags"])
    for method, frame in answers.items():
        row = {"method": method, "n": len(pos), "coverage": frame["synset"].is_not_null().mean()}
        row["verb_f1"] = statistics.f1(
            frame["pos"].eq_missing("v").to_numpy(), pos.eq_missing("v").to_numpy()
        )
        row["pos_accuracy"] = frame["pos"].eq_missing(pos).mean()
        if "synsets" in truth:
            row["accuracy"] = frame["synset"].eq_missing(truth["synsets"]).mean()
        yield row
