"""``blend``: the candidates, ranked by their links, their likeness and their fit with the nouns."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import batched

import numpy as np
import polars as pl

from groundlex._arrays import Array, Distinct, rows_by, unit, values_at
from groundlex._metaphor import metaphoricity
from groundlex._metaphor.candidates import SLIGHT, Use, candidates, is_offered
from groundlex._metaphor.stand_ins import StandIns, stand_ins
from groundlex._metaphor.uses import dictionary
from groundlex._preferences.blend import blend
from groundlex._preferences.factors import products
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import OBJ, named
from groundlex._weights import fitted

CHOSEN = {
    # The tuning sets' paraphrases are nearly all single words, so a fit would bar phrasal verbs.
    "phrasal": -0.7,
    # They have no literal uses, for which a less concrete word is of another sense: cut, reduce.
    "paler": -10.0,
}
BEHIND = 3.5  # Chosen: a candidate that is so far behind the best, in log odds, is not offered.
_SHORT_LIST = 30  # So many candidates are tried with the nouns.
_FITTING = -1.0  # Chosen: the log odds with the nouns that a literal paraphrase must have.
_TRANSITIVE = 0.04  # Chosen: a lower share of objects is a parser's slips.
_BLOCK, _THREADS = 2000, 4


def suggest(model: Preferences, uses: Sequence[Use], top: int) -> list[list[str]]:
    """Return the lemmas for each use, best first."""
    blocks = [
        block
        for span in map(model.vocabulary.span, "av")
        for block in batched(
            sorted({use for use in uses if use.word in span}), _BLOCK, strict=False
        )
    ]

    def lists(block: Sequence[Use]) -> dict[Use, list[str]]:
        found = _by_merit(evidence(model, block))
        found = found.filter(pl.col("merit") > pl.col("merit").max().over("use") - BEHIND)
        heads = found.group_by("use").agg(pl.col("lemma").head(top))
        return {block[use]: lemmas for use, lemmas in heads.iter_rows()}

    # The first block loads what all need. NumPy and Polars let the others run side by side.
    best = lists(blocks[0]) if blocks else {}
    with ThreadPoolExecutor(min(pl.thread_pool_size(), _THREADS)) as pool:
        for more in pool.map(lists, blocks[1:]):
            best |= more
    return [best.get(use, []) for use in uses]


def evidence(model: Preferences, uses: Sequence[Use]) -> pl.DataFrame:
    """Return each ``use`` with each ``lemma`` that is offered, and the features of that."""
    (found, anchors, nouns), words = candidates(model, uses), np.array([use.word for use in uses])
    found = _by_merit(_with_words(model, _transitive(model, found, nouns), words))
    found = found.filter(pl.int_range(pl.len()).over("use") < _SHORT_LIST).drop("merit")
    others = stand_ins(model, model.vocabulary.pos_of(uses[0].word))
    found = _with_fit(model, _with_likeness(others, found, words, anchors), nouns)
    # A literal use has only its nouns to tell the word's senses apart.
    fits = (pl.col("fit") > _FITTING) | (pl.col("seen") > 0) | (pl.col("say") > SLIGHT)
    return found.filter(fits, is_offered(if_seen=pl.col("seen") > 0))


def _by_merit(found: pl.DataFrame) -> pl.DataFrame:
    weights = fitted("paraphrase") | CHOSEN
    terms = (pl.col(name) * weight for name, weight in weights.items() if name in found.columns)
    found = found.with_columns(merit=pl.sum_horizontal(terms).round(5))
    return found.sort("use", -pl.col("merit"), "lemma")


def _transitive(model: Preferences, found: pl.DataFrame, nouns: pl.DataFrame) -> pl.DataFrame:
    """Where there is an object, leave out the common verbs that hardly ever have one."""
    numbers = found["number"].to_numpy()
    frequency = values_at(model.vocabulary.frequency, numbers)
    objects = values_at(model.pairs(OBJ).totals().as_predicate, numbers)
    has_object = found["use"].is_in(nouns.filter(relation=OBJ.name)["use"].implode()).to_numpy()
    return found.filter(~(has_object & (objects + 1 < _TRANSITIVE * frequency)))


def _with_words(model: Preferences, found: pl.DataFrame, words: Array) -> pl.DataFrame:
    numbers, uses = found["number"].to_numpy(), dictionary(model.language)
    gap = model.concreteness[words[found["use"].to_numpy()]] - model.concreteness[numbers]
    paler = pl.Series(np.maximum(np.nan_to_num(gap), 0))
    frequency = np.nan_to_num(model.zipf[numbers] - 4)
    return found.with_columns(
        is_listed=pl.col("listed") > 0,
        listed_figurative=pl.col("listed") * pl.col("say"),
        listed_sure=pl.col("listed") * pl.col("sure"),
        synonym_sure=pl.col("synonym") * pl.col("sure"),
        frequency=frequency,
        extreme_frequency=frequency**2,
        figurative=np.nan_to_num(
            uses.share[metaphoricity.entries_of(model, np.maximum(numbers, 0))]
        ),
        paler=paler * (pl.col("say") < SLIGHT),
        phrasal=pl.col("lemma").str.contains(" ", literal=True),
    )


def _with_likeness(
    others: StandIns, found: pl.DataFrame, words: Array, anchors: pl.DataFrame
) -> pl.DataFrame:
    """Add each candidate's cosines to the word, and to the mean of its paraphrases."""
    use, numbers = found["use"].to_numpy(), found["number"].to_numpy()
    numbers = np.where(numbers == UNKNOWN, words[use], numbers)
    every = Distinct.of(np.concatenate([words, numbers, anchors["number"].to_numpy()]))
    own, theirs, listed = np.split(every.which, np.cumsum([len(words), len(numbers)]))
    is_known, columns = found["number"].to_numpy() != UNKNOWN, {}
    # Each use has a few paraphrases. Its first are added at once, then its second, and so on.
    owners = anchors["use"].to_numpy()
    turns = sorted(rows_by(anchors.select(pl.int_range(pl.len()).over("use")).to_series()).items())
    for name, units in others.units(every.values).items():
        means = units[own] * np.float32(SLIGHT)
        weighted = units[listed] * anchors["listed"].to_numpy()[:, None].astype(np.float32)
        for _, turn in turns:
            means[owners[turn]] += weighted[turn]
        columns[name] = products(units, own[use], units, theirs) * is_known
        columns[f"listed_{name}"] = products(unit(means), use, units, theirs)
    return found.with_columns(**columns)


def _with_fit(model: Preferences, found: pl.DataFrame, nouns: pl.DataFrame) -> pl.DataFrame:
    """Add the mean over the nouns of each candidate's log odds, and of whether it was seen."""
    known = found.with_row_index("row").filter(pl.col("number") != UNKNOWN)
    asked = known.select("row", "use", "number").join(nouns, on="use", maintain_order="left")
    fit, seen = np.zeros((2, found.height))
    for name, rows in sorted(rows_by(asked["relation"]).items()):
        row, words, its = asked[rows].select("row", "number", "noun").to_numpy().T
        blended = blend(model, named(name), words, its)
        np.add.at(fit, row, blended.log_odds)
        np.add.at(seen, row, blended.places >= 0)
    sizes = np.maximum(np.bincount(asked["row"].to_numpy(), minlength=found.height), 1)
    return found.with_columns(fit=fit / sizes, seen=seen / sizes)
