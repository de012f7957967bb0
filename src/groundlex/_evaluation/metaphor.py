"""Evaluating paraphrases, and the detection of metaphors in pairs or in sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._errors import InputError, choose
from groundlex._evaluation import statistics
from groundlex._evaluation.agreement import Row, separation
from groundlex._evaluation.gold import by_item
from groundlex._jobs.progress import notice
from groundlex._model.model import Model
from groundlex._preferences.pair_table import PairTable
from groundlex._tables.header import Choices, Column
from groundlex._tables.numbers import NUMBER
from groundlex._tables.reading import TableLike, read_table, with_roles
from groundlex._tables.table import Table, rows
lazy from groundlex._corpus.readers.tally import Tally
lazy from groundlex._events.clauses import line_shards, one_line
lazy from groundlex._metaphor import checking
lazy from groundlex._metaphor import table as metaphors

_DEPTH = 10  # MRR looks at this many suggestions.
_RANKED = 1000  # MAP looks at this many.
_PARAPHRASE = r"[^;,|\s]([^;,|]*[^;,|\s])?"  # What lies between separators, less outer spaces.
_LABEL = Column("metaphorical", ("metaphor", "label", "figurative"), pattern=NUMBER)
_SENTENCE = Column("sentence", ("context",), is_prose=True)
_TOKEN = Column("token", ("position", "verb_index", "verb_idx"), required=False, pattern=NUMBER)
_WORD = Column("head", ("verb", "adjective", "word", "target"), required=False)


def detection(
    model: Model,
    gold: TableLike,
    methods: Sequence[str],
    choices: Choices,
    *,
    relation: str | None = None,
    parser: str | None = None,
) -> Iterator[Row]:
    """Gold rows are pairs, or sentences with a word's ``token`` (from 0) or the word itself."""
    for method in methods:
        choose("The method", method, ["blend"])
    table = read_table(gold, [replace(_SENTENCE, required=False), _LABEL], choices)
    if "sentence" not in table.roles:
        pairs = PairTable.read(
            model.preferences, table, [*metaphors.COLUMNS, _LABEL], choices, relation
        )
        pairs.table.describe(pairs.remark)
        pairs = _one_row_an_item(pairs)
        table, scores = (
            pairs.table,
            metaphors.columns(model.preferences, pairs, "blend", 1)["metaphoricity"],
        )
    else:
        table = _with_labels(with_roles(table, [_SENTENCE, _TOKEN, _WORD, _LABEL], choices))
        if not table.roles.keys() & {"token", "head"}:
            raise InputError(
                f'{table.name} has sentences, but no column "token" or "verb" to say which word '
                "is meant."
            )
        table.describe()
        details = [table.words("token"), table.words("head")]
        table, _ = by_item(
            table, ["sentence"], details, {"metaphorical": table.numbers("metaphorical")}
        )
        scores = _in_sentences(model, table, parser)
    if missing := scores.null_count():
        first = table.lines.filter(scores.is_null())[0]
        notice(
            f"{table.name}: no score for {rows(missing)}, from line {first} on. Such a word "
            "is unknown, or was not found as a verb or an adjective."
        )
    yield {"method": "blend", "n": len(scores)} | _detection(scores.to_numpy(), table)


def _in_sentences(model: Model, table: Table, parser: str | None) -> pl.Series:
    """Return the ``metaphoricity`` that ``check`` gives each row's word."""
    known, sentences = model.preferences, one_line(table.words("sentence"))
    distinct = sentences.unique(maintain_order=True)
    texts = checking.texts(known, line_shards(distinct), parser, None, Tally())
    found = checking.checked(known, texts, every=True)
    found = found.with_columns(sentence=distinct.gather(found["line"]))
    asked = pl.DataFrame({"sentence": sentences, "word": table.words("head").str.to_lowercase()})
    is_meant = (pl.col("word") == pl.col("verb").str.to_lowercase()) | (
        pl.col("word") == pl.col("lemma")
    )
    is_meant |= pl.col("word") == pl.col("lemma").str.extract(r"^(\S+)")
    is_meant |= (
        pl.col("word") == pl.concat_str("verb", "particle", separator=" ").str.to_lowercase()
    )
    if "token" in table.roles:
        asked = asked.with_columns(token=table.numbers("token"))
        words = sentences.str.split(" ")
        is_outside = (asked["token"] < 0) | (asked["token"] >= words.list.len())
        table.refuse(
            is_outside,
            table.words("token"),
            "the sentence has no token {}. Count from 0, by spaces.",
        )
        place = pl.col("sentence").str.head(pl.col("start")).str.count_matches(" ")
        found = found.with_columns(place=place)
        is_meant = (
            pl.when(pl.col("token").is_null())
            .then(is_meant)
            .otherwise(pl.col("place") == pl.col("token"))
        )
    asked = asked.with_row_index()
    met = asked.join(found, on="sentence", maintain_order="left_right").filter(is_meant)
    first = met.unique("index", keep="first").select("index", "metaphoricity")
    return asked.join(first, on="index", how="left", maintain_order="left")["metaphoricity"]


def paraphrase(
    model: Model,
    gold: TableLike,
    methods: Sequence[str],
    choices: Choices,
    *,
    relation: str | None = None,
) -> Iterator[Row]:
    wanted = [
        Column("paraphrases", ("paraphrase",), required=False),
        replace(_LABEL, required=False),
    ]
    pairs = PairTable.read(
        model.preferences, gold, [*metaphors.COLUMNS, *wanted], choices, relation
    )
    table = pairs.table
    if not {"paraphrases", "metaphorical"} & table.roles.keys():
        raise InputError(
            f'{table.name} has neither a column "paraphrases" nor a column "metaphorical".'
        )
    table.describe(pairs.remark)
    pairs = _one_row_an_item(pairs)
    table = pairs.table
    has_paraphrases = "paraphrases" in table.roles
    methods = methods or (metaphors.METHODS if has_paraphrases else ["blend"])
    top = _RANKED if has_paraphrases else 1
    baseline: Array | None = None
    for method in methods:
        answers = metaphors.columns(model.preferences, pairs, method, top)
        row: Row = {"method": method, "n": answers.height}
        if has_paraphrases:
            precision, figures = _ranking(answers["suggestions"].to_list(), table)
            row |= figures
            if baseline is None:
                baseline = precision
            else:
                row["against"] = methods[0]
                row |= _mean_with_interval("map_gain", precision - baseline)
        if "metaphorical" in table.roles:
            row = _detection(answers["metaphoricity"].to_numpy(), table) | row
        yield {"method": method} | row


def _one_row_an_item(pairs: PairTable) -> PairTable:
    table = pairs.table
    judgements = {"paraphrases": table.words("paraphrases")}
    if "metaphorical" in table.roles:
        table = _with_labels(table)
        judgements["metaphorical"] = table.numbers("metaphorical")
    judgements = {role: values for role, values in judgements.items() if role in table.roles}
    details = [table.words("subject"), pairs.relations]
    table, kept = by_item(table, ("head", "dependent"), details, judgements)
    return PairTable(table, pairs.relations.filter(kept))


def _with_labels(table: Table) -> Table:
    answers = dict.fromkeys(("1", "true", "yes", "metaphorical", "figurative"), 1.0)
    answers |= dict.fromkeys(("0", "false", "no", "literal"), 0.0)
    typed = table.words("metaphorical").str.to_lowercase().str.replace(r"[.,]0+$", "")
    labels = typed.replace_strict(answers, default=None)
    table.refuse(
        labels.is_null(), typed.fill_null(""), '"{}" is neither 1 (metaphorical) nor 0 (literal).'
    )
    return replace(table, frame=table.frame.with_columns(labels.alias(table.roles["metaphorical"])))


def _mean_with_interval(name: str, values: Array) -> Row:
    low, high = statistics.interval(
        lambda weights: float(np.average(values, weights=weights)), len(values)
    )
    return {name: values.mean(), f"{name}_low": low, f"{name}_high": high}


def _ranking(suggestions: list[list[str]], table: Table) -> tuple[Array, Row]:
    """Return each item's average precision, and the figures.

    As in the paper, ``map`` averages over the correct paraphrases in the ranking, and an item
    with none counts 0. ``map_covered`` leaves out the items without any candidate, as the paper
    did, and ``map_found`` those without a correct one. ``map_all`` divides by all the correct ones.
    """
    truth = table.words("paraphrases").fill_null("").str.to_lowercase().str.extract_all(_PARAPHRASE)
    precision, precision_of_all = np.zeros((2, len(suggestions)))
    first_hit = np.full(len(suggestions), np.inf)
    for item, (ranking, correct) in enumerate(zip(suggestions, map(set, truth), strict=True)):
        hits = np.flatnonzero([word in correct for word in ranking]) + 1
        if len(hits):
            precision_sum = (np.arange(1, len(hits) + 1) / hits).sum()
            precision[item] = precision_sum / len(hits)
            precision_of_all[item] = precision_sum / len(correct)
            first_hit[item] = hits[0]
    covered, found = np.array([*map(bool, suggestions)]), np.isfinite(first_hit)
    return precision, {
        "coverage": covered.mean(),
        **_mean_with_interval("mrr", (first_hit <= _DEPTH) / first_hit),
        **_mean_with_interval("map", precision),
        "map_covered": precision[covered].mean() if covered.any() else np.nan,
        "map_found": precision[found].mean() if found.any() else np.nan,
        "map_all": precision_of_all.mean(),
        "precision_at_1": (first_hit == 1).mean(),
    }


def _detection(scores: Array, table: Table) -> Row:
    positive = table.numbers("metaphorical").to_numpy() >= 0.5  # By half of its raters or more.
    f1 = statistics.f1(np.nan_to_num(scores) >= 0.5, positive)
    return {"coverage": np.isfinite(scores).mean(), **separation(scores, positive), "f1": f1}
