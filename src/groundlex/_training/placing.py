"""Giving every word its kin, and letting them speak for the words that were seldom seen."""

from collections.abc import Iterable, Mapping
from itertools import count

import numpy as np

from groundlex._arrays import Array, unit
from groundlex._preferences.factors import KIN, KIN_SAY, Factor
from groundlex._preferences.kin import Describer, well_known, with_kins_fields
from groundlex._preferences.pairs import Pairs
from groundlex._preferences.parts import Latent
from groundlex._preferences.vocabulary import UNKNOWN, Vocabulary
from groundlex._vectors.vectors import Vectors

# Chosen: what a word's own counts show has half of the say with so many uses (in finding its kin),
# partners (for a noun) or nouns (for a predicate in one relation).
_OWN_USES, _OWN_PARTNERS, _OWN_NOUNS = 60, 40, 6


def kin_of(
    vocabulary: Vocabulary,
    familiar: Mapping[str, Array],
    latent: Latent | None,
    vectors: Vectors | None,
    inherited: Array | None,
) -> Array:
    """Return a row for each word. Those that have one among the ``inherited`` keep it."""
    kin = np.full((len(vocabulary), KIN), UNKNOWN, np.int32) if inherited is None else inherited
    describer = Describer(vocabulary.language, vectors)
    for pos, numbers in familiar.items():
        known, numbers = well_known(vocabulary, numbers, pos), numbers[kin[numbers, 0] == UNKNOWN]
        company = None
        if latent and pos == "n":
            uses = vocabulary.frequency[numbers, None].astype(np.float32)
            own, theirs = (latent.nouns.placed(some, None).vectors for some in (numbers, known))
            company = own * uses / (uses + _OWN_USES), theirs
        places = describer.kin(vocabulary.lemmas(numbers), vocabulary.lemmas(known), pos, company)
        kin[numbers] = np.append(known, UNKNOWN)[places]
    return kin


def fields_of(vocabulary: Vocabulary, kin: Array) -> Array:
    """Return each noun's class in the lexicon. One that it lacks has the commonest of its kin's."""
    fields, span = np.zeros(len(vocabulary), np.uint8), vocabulary.span("n")
    nouns = slice(span.start, span.stop)
    fields[nouns] = vocabulary.language.noun_fields(vocabulary.words[nouns])
    return with_kins_fields(fields, kin)


def steadied_latent(latent: Latent, relations: Iterable[Pairs], kin: Array) -> Latent:
    """A few chance meetings put a rare word anywhere, so it is drawn towards its kin."""
    nouns, slots, size = latent.nouns, latent.slots, len(kin)
    partners, vectors = np.zeros(size), slots.units(np.arange(len(slots.numbers)))
    for start, pairs in zip(count(0, size), relations, strict=False):
        partners += np.bincount(pairs.arguments, minlength=size)
        rows = slice(*np.searchsorted(slots.numbers, [start, start + size]))
        predicates = slots.numbers[rows] - start
        own = np.bincount(pairs.predicates, minlength=size)[predicates]
        vectors[rows] = _steadied(vectors[rows], predicates, kin, own / (own + _OWN_NOUNS))
    own = partners[nouns.numbers]
    of_nouns = _steadied(nouns.every, nouns.numbers, kin, own / (own + _OWN_PARTNERS))
    return Latent(Factor.of(nouns.numbers, unit(of_nouns)), Factor.of(slots.numbers, unit(vectors)))


def _steadied(vectors: Array, numbers: Array, kin: Array, own_say: Array) -> Array:
    """Return each word's vector mixed with the mean of its kin's."""
    place = np.full(len(kin) + 1, UNKNOWN)
    place[numbers] = np.arange(len(numbers))
    rows = place[kin[numbers]]
    say = KIN_SAY * (rows >= 0)
    total = say.sum(axis=1)
    mean = np.zeros_like(vectors)
    for column in range(KIN):
        mean += vectors[rows[:, column]] * (say[:, column] / np.maximum(total, 1e-9))[:, None]
    own = np.where(total > 0, own_say, 1).astype(np.float32)[:, None]
    return np.asarray(own * vectors + (1 - own) * mean)
