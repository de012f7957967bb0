"""``match``: for each verb, a plausible and an implausible noun that are alike in other ways."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._errors import InputError
from groundlex._lexicon.wordnet import lexicon
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.properties import Properties
from groundlex._preferences.scoring import DIGITS
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._preferences.wholes import leaning_blend
from groundlex._relations.relation import OBJ, POS_NAMES, Relation, named

CONDITIONS = ("plausible", "implausible")

# These are chosen, to leave enough nouns to match on while the two conditions stay far apart.
_POOL = 4000  # The commonest nouns, which participants know; more where the verbs are many.
_NOUNS_PER_VERB = 6  # The least that the pool has for each verb.
_BEST = 12  # Attested nouns tried as the plausible one.
_AS_OBJECT = 0.1  # The least share of its uses in which a noun of the pool is an object.
_WORST = 0.15  # The share of the pool that is tried as the implausible one.


class Matcher:
    """Matches one verb after another, using no noun twice."""

    def __init__(
        self, model: Preferences, properties: Properties, names: Sequence[str], verbs: int
    ) -> None:
        self._model, self._names = model, list(names)
        pool = _pool(model)
        columns = [properties.of(model.vocabulary.lemmas(pool), pool, name) for name in names]
        values = np.empty((len(names), len(pool)))
        for index, (name, column) in enumerate(zip(names, columns, strict=True)):
            if not column.dtype.is_numeric():
                raise InputError(f"{name} does not hold numbers, so nothing can be matched on it.")
            values[index] = column.cast(pl.Float64).to_numpy()
        pool_size = max(_POOL, _NOUNS_PER_VERB * verbs)
        complete = np.flatnonzero(np.isfinite(values).all(axis=0))[:pool_size]
        self._pool, self._values = pool[complete], values.T[complete]
        self._scaled = self._values
        if len(complete):
            self._scaled = self._values / np.maximum(self._values.std(axis=0), 1e-9)
        self._free = np.ones(len(complete), bool)
        self._drift = np.zeros(len(names))

    def rows(self, typed: pl.Series, relations: pl.Series) -> pl.DataFrame:
        rows = [self._row(word, named(name)) for word, name in zip(typed, relations, strict=True)]
        schema: dict[str, Any] = dict.fromkeys(("relation", "lemma", *CONDITIONS), pl.String)
        schema |= {
            f"{condition}_{name}": pl.Float64
            for name in ("score", *self._names)
            for condition in CONDITIONS
        }
        return pl.DataFrame(rows, schema=schema | {"reason": pl.String})

    def _row(self, typed: str | None, relation: Relation) -> dict[str, Any]:
        if not relation.modelled:
            return {"reason": f"{relation} has only counts, so no pair is known to be implausible"}
        model, pos = self._model, relation.predicate_pos
        if not (readings := model.reader.one(typed or "", [pos])):
            return {"relation": relation.name, "reason": model.reader.why_unknown(typed, [pos])}
        reading = max(readings, key=lambda one: model.reader.uses_in(one, relation))
        number, relation = reading.number, reading.in_place_of(relation)
        row: dict[str, Any] = {"relation": relation.name, "lemma": model.vocabulary.words[number]}
        chosen = self._choose(number, model.consulted_for(relation))
        if chosen is None:
            reason = f"no unused pair of nouns is left for this {POS_NAMES[pos]} in {relation}"
            return row | {"reason": reason}
        for condition, (place, score) in zip(CONDITIONS, chosen, strict=True):
            row[condition] = model.vocabulary.words[int(self._pool[place])]
            row[f"{condition}_score"] = round(score, DIGITS)
            for name, value in zip(self._names, self._values[place].tolist(), strict=True):
                row[f"{condition}_{name}"] = value
        return row

    def _choose(self, number: int, relation: Relation) -> list[tuple[int, float]] | None:
        """Return the place in the pool, and the score, of a noun for each of ``CONDITIONS``."""
        predicates = np.full(len(self._pool), number)
        seen = self._model.pairs(relation).find(predicates, self._pool) >= 0
        free_seen, free_unseen = seen & self._free, ~seen & self._free
        if not free_seen.any() or not free_unseen.any():
            return None
        scores = leaning_blend(self._model, relation, predicates, self._pool).scores
        order = np.argsort(-scores, kind="stable")
        worst_count = max(_BEST, int(_WORST * len(order)))
        good = order[free_seen[order]][:_BEST]
        bad = order[free_unseen[order]][-worst_count:]
        gap = self._scaled[good, None] - self._scaled[None, bad]
        contrast = scores[good, None] - scores[None, bad]
        # Each pair should match, and lean against whatever imbalance the earlier ones left.
        cost = 2 * (gap**2).sum(axis=2) + ((gap + self._drift) ** 2).sum(axis=2) - contrast
        row, column = np.unravel_index(np.where(contrast > 0, cost, np.inf).argmin(), cost.shape)
        if contrast[row, column] <= 0:
            return None
        self._drift += gap[row, column]
        self._free[[good[row], bad[column]]] = False
        return [(int(place), float(scores[place])) for place in (good[row], bad[column])]


def _pool(model: Preferences) -> Array:
    """Return the nouns that nobody would take for a verb, a name or an abbreviation."""
    vocabulary = model.vocabulary
    nouns = np.array(vocabulary.span("n"), int)
    words = vocabulary.lemmas(nouns)
    usable = words.str.contains(r"^\p{L}{3,}$").to_numpy() & (vocabulary.frequency[nouns] > 0)
    for pos in "va":
        other = vocabulary.exactly(words, pos)
        usable &= (other == UNKNOWN) | (vocabulary.frequency[other] < vocabulary.frequency[nouns])
    if len(nouns) > _POOL and OBJ in model.relations:
        # Nouns such as sake and midst live in set phrases, and fit no verb.
        as_object = model.pairs(OBJ).totals().as_argument[nouns]
        usable &= as_object >= _AS_OBJECT * vocabulary.frequency[nouns]
    if model.language.has_wordnet and len(nouns) > _POOL:
        entries = lexicon().find(words, "n")
        usable &= (entries >= 0) & (lexicon().entry_count[entries] > 0)
    elif len(nouns) > _POOL and len(sure := model.language.dictionary_words["lemma"]):
        usable &= words.is_in(sure.implode()).to_numpy()
    return np.asarray(nouns[usable])


def balance(rows: pl.DataFrame, names: Sequence[str]) -> pl.DataFrame:
    """Return each condition's mean, and their difference in pooled standard deviations."""
    lines = []
    for name in ("score", *names):
        plausible, implausible = (pl.col(f"{condition}_{name}") for condition in CONDITIONS)
        gap = plausible.mean() - implausible.mean()
        pooled_deviation = ((plausible.var() + implausible.var()) / 2).sqrt()
        line = rows.select(
            property=pl.lit(name),
            plausible=plausible.mean(),
            implausible=implausible.mean(),
            standardised_difference=pl.when(gap == 0).then(0.0).otherwise(gap / pooled_deviation),
        )
        lines.append(line)
    return pl.concat(lines)
