"""The words that may stand in for a verb or an adjective, in the sense that its nouns give it.

The dictionary of uses has paraphrases for each figurative sense, and WordNet leads from those, or
for a literal use from the word itself, to more. Words that only keep the same company are never
offered, since opposites do that best.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array, Distinct, ascending, logistic
from groundlex._languages.generic import Language
from groundlex._metaphor import metaphoricity
from groundlex._metaphor.metaphoricity import Pairings
from groundlex._metaphor.stand_ins import LINKS, StandIns, stand_ins
from groundlex._metaphor.uses import Level, Matches, dictionary
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import Relation

SLIGHT = 0.1  # Chosen: a sense with less say than this is passed over.
_SHARPNESS = 12  # Chosen: how much more say a sense has for each step of closeness, in log odds.
_MISFIT = 0.5  # Chosen: what melts may vanish, but nobody vanishes it. In closeness.
_VIVID = 0.4  # Chosen: in closeness.
_LATER = 0.3  # Chosen: what each place further down a sense's paraphrases takes from one.
_SUPPORT = 0.85  # Chosen: what its links must add up to, for a word that no sense lists.


class Use(NamedTuple):
    """A verb or an adjective, with the relation and the noun of each of its arguments."""

    word: int
    arguments: tuple[tuple[Relation, int], ...]
    is_figurative: bool = False
    """Whether that is known already."""


class Candidates(NamedTuple):
    rows: pl.DataFrame
    """Each ``use`` with a ``lemma``, its ``number``, its links, and the dictionary's ``say``.

    That is ``sure`` as far as a noun is close to a figurative sense.
    """
    anchors: pl.DataFrame
    """The dictionary's paraphrases that the model has."""
    nouns: pl.DataFrame
    """Each ``use`` with the ``relation`` and ``noun`` of each argument."""


def candidates(model: Preferences, uses: Sequence[Use]) -> Candidates:
    """The words have one part of speech. Some rows are offered only if they prove to be seen."""
    pos, words = model.vocabulary.pos_of(uses[0].word), np.array([use.word for use in uses])
    owner, pairs = _pairings(uses)
    matched = metaphoricity.matches(model, pairs)
    listed = _listed(model, words, owner, matched)
    listed = listed.with_columns(number=model.vocabulary.spelled(listed["lemma"], pos))
    chances = _chances(model, len(uses), owner, pairs, matched)
    chances[[use.is_figurative for use in uses]] = 1
    # The dictionary has a say as far as the use is figurative, and it has such a sense.
    say = chances * (np.bincount(listed["use"].to_numpy(), minlength=len(uses)) > 0)
    anchors = listed.filter(pl.col("number") != UNKNOWN)
    found = _linked(stand_ins(model, pos), words, anchors, listed)
    # A vivid use stays far from the word's own synonyms, even if its noun is a new one.
    levels, nearest = dictionary(model.language).level[matched.sense], np.zeros(len(uses))
    closeness = matched.closeness + _VIVID * (levels == Level.VIVID)
    np.maximum.at(
        nearest, owner[matched.pair], np.minimum(closeness, 1) * (levels != Level.LITERAL)
    )
    use = found["use"].to_numpy()
    found = found.with_columns(say=say[use], sure=(say * nearest)[use])
    found = _without_itself(model, found.filter(is_offered(if_seen=pl.lit(True))), words)
    return Candidates(
        found, anchors, pl.DataFrame({"use": owner, "relation": pairs.relation, "noun": pairs.noun})
    )


def is_offered(if_seen: pl.Expr) -> pl.Expr:
    """For a figurative use, a synonym of the word itself may be one of its literal sense."""
    own, say = pl.col("synonym") + pl.col("broader") + pl.col("narrower"), pl.col("say")
    by_paraphrases = pl.col("listed_synonym") + pl.col("listed_broader")
    support = by_paraphrases + pl.min_horizontal(own, 2 * by_paraphrases)
    as_figurative = (pl.col("listed") > 0) | (support > _SUPPORT)
    as_itself = (own > _SUPPORT / 3) & ((pl.col("sure") < 0.5) | (if_seen & (by_paraphrases > 0)))
    return (as_figurative & ((say > SLIGHT) | if_seen)) | as_itself


def figurative(model: Preferences, uses: Sequence[Use]) -> Array:
    """Return the metaphoricity of each use: that of its most figurative argument."""
    owner, pairs = _pairings(uses)
    return _chances(model, len(uses), owner, pairs, metaphoricity.matches(model, pairs))


def _chances(
    model: Preferences, size: int, owner: Array, pairs: Pairings, matched: Matches
) -> Array:
    found = np.zeros(size)
    odds = metaphoricity.log_odds(metaphoricity.features(model, pairs, matched))
    np.maximum.at(found, owner, logistic(odds))
    return found


def _pairings(uses: Sequence[Use]) -> tuple[Array, Pairings]:
    rows = [
        (row, use.word, relation.name, noun)
        for row, use in enumerate(uses)
        for relation, noun in use.arguments
    ]
    schema = {"use": pl.Int64, "word": pl.Int64, "relation": pl.String, "noun": pl.Int64}
    use, word, relation, noun = pl.DataFrame(rows, schema, orient="row")
    return use.to_numpy(), Pairings(word.to_numpy(), relation, noun.to_numpy())


def _listed(model: Preferences, words: Array, owner: Array, matched: Matches) -> pl.DataFrame:
    """Return how strongly the figurative senses that each ``use`` may have list each ``lemma``."""
    uses = dictionary(model.language)
    use, sense = uses.senses.items(metaphoricity.entries_of(model, words))
    closeness = matched.closeness - np.float32(_MISFIT) * ~matched.has_relation
    senses = pl.concat(
        [
            pl.DataFrame(
                {"use": use, "sense": sense, "closeness": np.full(len(use), -1, np.float32)}
            ),
            pl.DataFrame(
                {"use": owner[matched.pair], "sense": matched.sense, "closeness": closeness}
            ),
        ]
    )
    senses = senses.filter(uses.level[senses["sense"].to_numpy()] != Level.LITERAL)
    senses = senses.group_by("use", "sense", maintain_order=True).agg(pl.max("closeness"))
    say = (_SHARPNESS * pl.col("closeness").cast(pl.Float64)).exp()
    senses = senses.with_columns(
        say=say / say.sum().over("use"), lemma=uses.paraphrases.gather(senses["sense"])
    )
    senses = senses.filter(pl.col("say") >= pl.col("say").max().over("use") * SLIGHT)
    lemmas = senses.with_columns(place=pl.int_ranges(pl.col("lemma").list.len())).explode(
        "lemma", "place"
    )
    strength = pl.col("say") / (1 + _LATER * pl.col("place"))
    return lemmas.group_by("use", "lemma", maintain_order=True).agg(listed=strength.sum())


def _linked(
    others: StandIns, words: Array, anchors: pl.DataFrame, listed: pl.DataFrame
) -> pl.DataFrame:
    """Add the words that WordNet links to each word and to its paraphrases, but no opposite."""
    size, (use, numbers, say) = (
        len(others.model.vocabulary),
        (anchors[name].to_numpy() for name in ("use", "number", "listed")),
    )
    sources = Distinct.of(np.concatenate([words, numbers]))
    links, found_links = others.links(sources.values), []
    for of, owner, weights in zip(
        np.split(sources.which, [len(words)]),
        (np.arange(len(words)), use.astype(int)),
        (np.ones(len(words)), say),
        strict=True,
    ):
        which, at = links.candidates.places(of)
        found_links.append((owner[which] * size + links.candidates.values[at], at, weights[which]))
    # Only these may be offered, so that the far more numerous others need no row.
    (own_keys, own_at, _), (keys, at, _) = found_links
    is_near, is_strong = (
        links.strengths[:2].any(axis=0),
        links.strengths[:3].sum(axis=0) > _SUPPORT / 3,
    )
    wanted = ascending(
        own_keys[is_strong[own_at]], keys[is_near[at]], use.astype(int) * size + numbers
    )
    columns = dict(zip(("use", "number"), np.divmod(wanted, size), strict=True))
    for prefix, (keys, at, weights) in zip(("", "listed_"), found_links, strict=True):
        rows = np.searchsorted(wanted, keys).clip(max=max(len(wanted) - 1, 0))
        kept = np.flatnonzero(wanted[rows] == keys) if len(wanted) else rows[:0]
        rows, at, weights = rows[kept], at[kept], weights[kept]
        for name, strengths in zip((*LINKS, "opposite"), links.strengths, strict=True):
            columns[prefix + name] = np.bincount(rows, strengths[at] * weights, len(wanted)).astype(
                float
            )
    linked, names = pl.DataFrame(columns), list(columns)[2:]
    # A paraphrase keeps the dictionary's spelling, and need not be in the model.
    found = pl.concat(
        [
            linked.join(anchors, on=["use", "number"], how="full", coalesce=True),
            listed.filter(number=UNKNOWN),
        ],
        how="diagonal",
    )
    lemmas = others.model.vocabulary.lemmas(found["number"].to_numpy())
    found = found.with_columns(
        pl.col("lemma").fill_null(lemmas), pl.col(*names, "listed").fill_null(0)
    )
    is_opposed = (pl.col("opposite") > 0) | (pl.col("listed_opposite") > 0)
    return found.filter(~is_opposed | (pl.col("listed") > 0)).drop("opposite", "listed_opposite")


def _without_itself(model: Preferences, found: pl.DataFrame, words: Array) -> pl.DataFrame:
    """*Cut down* does not explain *cut*, nor *realise* *realize*."""

    def stems(lemmas: pl.Series) -> pl.Series:
        distinct = lemmas.unique()
        keys = pl.Series([_stem(model.language, one) for one in distinct], dtype=pl.String)
        return lemmas.replace_strict(distinct, keys, return_dtype=pl.String)

    return found.filter(
        stems(found["lemma"]) != stems(model.vocabulary.lemmas(words)).gather(found["use"])
    )


@lru_cache(maxsize=1 << 16)
def _stem(language: Language, lemma: str) -> str:
    return language.variants.key(lemma.partition(" ")[0])
