"""Nouns of several words. A model knows little of each, so it leans on a word that it knows well.

That word is the head where the whole is a kind of it (*orange juice*), and else the nearest
well-known word above it in the lexicon (*dessert* for *ice cream*).
"""

from functools import lru_cache

import numpy as np
import polars as pl

from groundlex._arrays import Array, values_at
from groundlex._lexicon.wordnet import lexicon
from groundlex._preferences.blend import Blend, blend
from groundlex._preferences.factors import cosines
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import UNKNOWN
from groundlex._relations.relation import Relation

# These are chosen.
_WELL_KNOWN = 7000  # The commonest nouns.
_OWN_PAIRS = 400  # With so many pairs in a relation, a whole has half of the say.
_STEP = 0.15  # What a step up the hierarchy costs, beside a cosine in the latent model.
# What the head gains if the whole is a kind of it, if the whole's definition names it, and if
# neither. Even then the whole's own company may speak for it.
_KIND_OF_HEAD, _NAMED_HEAD, _OTHER_HEAD = 0.5, -0.35, -0.7
_RARE_SENSE = 0.02  # A dog may be a sausage, but so rarely that a hot dog is no dog.
_NICKNAME = 0.3  # What a sense loses if it is a person: a hot dog, a guinea pig.
_PERSON = "noun.person"
_TELLING = 10  # Uses of a pair with which a whole is listed beside the word that it leans on.
_OWN_USES = 20  # With so many uses, the cosines of a whole count half.


def leaning_blend(
    model: Preferences,
    relation: Relation,
    predicates: Array,
    arguments: Array,
    *,
    explain: bool = False,
) -> Blend:
    """Judge pairs as ``blend`` does, but a whole partly as the word that it leans on."""
    own = blend(model, relation, predicates, arguments, explain=explain)
    supports = leaned_on(model, relation, predicates, arguments)
    if not len(rows := np.flatnonzero(supports != UNKNOWN)):
        return own
    other = blend(model, relation, predicates[rows], supports[rows], explain=explain)
    pairs = model.pairs(relation).totals().as_argument[arguments[rows]]
    say = (pairs / (pairs + _OWN_PAIRS)).astype(np.float32)
    # What was seen of the whole itself is never talked down.
    say[(own.places[rows] >= 0) & (own.log_odds[rows] > other.log_odds)] = 1
    ours, theirs = ([one.log_odds, *one.parts.values()] for one in (own, other))
    for values, leaned in zip(ours, theirs, strict=True):
        values[rows] = say * values[rows] + (1 - say) * leaned
    return own


def leaned_on(model: Preferences, relation: Relation, predicates: Array, arguments: Array) -> Array:
    """Return the number of the noun that each argument leans on, or ``UNKNOWN``.

    A whole may mean two kinds of thing (an *x-ray* is a ray or a photo). The pair then chooses.
    """
    first, second = supports_of(model, arguments)
    if len(rows := np.flatnonzero(second != UNKNOWN)):
        odds = [blend(model, relation, predicates[rows], one[rows]) for one in (first, second)]
        better = rows[odds[1].log_odds > odds[0].log_odds]
        first[better] = second[better]
    return np.asarray(first)


def is_echo(model: Preferences, relation: Relation, predicates: Array, arguments: Array) -> Array:
    """Mark the pairs that add nothing to a list: *cut telegraph wire* beside *cut wire*."""
    pairs, echoes = model.pairs(relation), np.zeros(len(arguments), bool)
    if relation.modelled:
        supports = supports_of(model, arguments)[0]
        rows = np.flatnonzero(supports != UNKNOWN)
        own, leaned = (
            values_at(pairs.both, pairs.find(predicates[rows], nouns[rows]))
            for nouns in (arguments, supports)
        )
        echoes[rows] = (own < _TELLING) & (own < leaned)
    return echoes


def supports_of(model: Preferences, words: Array) -> Array:
    """Return the two nouns that each word may lean on. They are remembered."""
    supports, is_sought = _supports(model)
    if not is_sought[words].all():
        is_new = np.zeros(len(is_sought), bool)
        is_new[words] = True
        new = np.flatnonzero(is_new & ~is_sought)
        span = model.vocabulary.span("n")
        nouns = new[(new >= span.start) & (new < span.stop)]
        wholes = nouns[model.vocabulary.words.gather(nouns).str.contains("[ -]").to_numpy()]
        if len(wholes) and model.language.has_wordnet:
            supports[:, wholes] = _best_supports(model, wholes)
        is_sought[new] = True
    return supports.take(words, axis=1)


@lru_cache(maxsize=4)
def _supports(model: Preferences) -> tuple[Array, Array]:
    """Each is sought when it is first needed. A last item answers for unknown words."""
    size = len(model.vocabulary) + 1
    return np.full((2, size), UNKNOWN, np.int32), np.zeros(size, bool)


def _best_supports(model: Preferences, wholes: Array) -> Array:
    """Return the best for each whole, and below it the best for any sense of another field."""
    vocabulary = model.vocabulary
    words = vocabulary.words.gather(wholes)
    rows = words.to_frame("whole").with_row_index("which")
    rows = rows.with_columns(
        head=pl.col("whole").str.extract(r"([^ -]+)$"), entry=lexicon().find(words, "n")
    )
    as_heads = rows.select("which", lemma="head", merit=pl.lit(_OTHER_HEAD, pl.Float64))
    listed = rows.filter(pl.col("entry") >= 0)
    candidates = pl.concat([as_heads, _named_heads(listed), _above(listed)], how="diagonal")
    which, lemmas = candidates["which"].to_numpy(), candidates["lemma"]
    is_head = (lemmas == rows["head"].gather(which)).fill_null(False).to_numpy()
    nouns = vocabulary.exactly(lemmas, "n")  # A synset lists each spelling itself.
    nouns[is_head] = vocabulary.spelled(lemmas.filter(is_head), "n")
    is_well_known = nouns < vocabulary.span("n").start + _WELL_KNOWN
    is_usable = is_well_known | (is_head & (nouns < wholes[which]))
    kept = is_usable & (nouns != UNKNOWN) & (nouns != wholes[which])
    likeness = _likeness(model, wholes[which[kept]], nouns[kept], is_head[kept])
    ranked = candidates.filter(kept).with_columns(pl.col("merit") + likeness, noun=nouns[kept])
    ranked = ranked.sort(-pl.col("merit"), "noun", "field")
    field = pl.col("field")
    in_others = ranked.filter(field != field.first().over("which"), field != _PERSON)
    best = np.full((2, len(wholes)), UNKNOWN)
    for row, some in zip(best, (ranked, in_others), strict=True):
        firsts = some.unique("which", keep="first")
        row[firsts["which"].to_numpy()] = firsts["noun"].to_numpy()
    return best


def _named_heads(wholes: pl.DataFrame) -> pl.DataFrame:
    words = lexicon()
    whole, synsets = words.senses.items(wholes["entry"].to_numpy())
    sense, entries = words.definitions.items(synsets)
    named = wholes[whole[sense]].filter(pl.col("head") == words.entries["lemma"].gather(entries))
    return named.select("which", lemma="head", merit=pl.lit(_NAMED_HEAD, pl.Float64))


def _above(wholes: pl.DataFrame) -> pl.DataFrame:
    """Return each ``lemma`` at and above the senses of each whole, with its ``merit``."""
    words = lexicon()
    whole, synsets = words.senses.items(wholes["entry"].to_numpy())
    sense, places = words.ancestors.places(synsets)
    ancestor, members = words.members.items(words.ancestors.values[places])
    rows = wholes[whole[sense[ancestor]]].with_columns(
        lemma=words.entries["lemma"].gather(words.sense_entry[members]),
        share=words.sense_share[members],
        steps=words.steps[places][ancestor],
        field=words.synsets["field"].gather(synsets[sense[ancestor]]),
    )
    lemma, share, steps = pl.col("lemma"), pl.col("share"), pl.col("steps")
    # Orange juice is a fruit juice, and so a juice.
    has_head = lemma.str.ends_with(" " + pl.col("head")) & (steps > 0)
    heads = rows.filter(has_head | ((lemma == pl.col("head")) & (share > _RARE_SENSE)))
    others = rows.filter(share > _RARE_SENSE, ~lemma.str.contains("[ -]"))
    # A word stands for a synset only as far as it is used in that sense.
    merit = (share - 1) / 2 - _STEP * steps - _NICKNAME * (pl.col("field") == _PERSON)
    return pl.concat(
        [
            heads.select("which", "field", lemma="head", merit=pl.lit(_KIND_OF_HEAD, pl.Float64)),
            others.select("which", "field", lemma, merit=merit),
        ]
    )


def _likeness(model: Preferences, wholes: Array, nouns: Array, is_head: Array) -> Array:
    found = np.zeros(len(wholes))
    if model.latent:
        space = model.latent.nouns
        first, second = space.rows(wholes), space.rows(nouns)
        both = (first >= 0) & (second >= 0)
        found[both] = cosines(space, first[both], space, second[both])
    uses = model.vocabulary.frequency[wholes]
    # A head has its whole's counts too, which makes cream look like ice cream.
    found *= 1 - is_head * uses / np.maximum(model.vocabulary.frequency[nouns], uses).clip(1)
    return np.asarray(found * uses / (uses + _OWN_USES))
