"""A word's uses: its partners grouped by sense, each group pictured, figurative or neither.

A bundled, model-labelled table names the senses of common words, with a few partners of each.
Other partners go to the sense whose own are most like them, or else form groups by themselves.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl

from groundlex._arrays import Array, values_at
from groundlex._languages.generic import Language
from groundlex._lexicon.physical import NOUN_FIELDS
from groundlex._profiles.slots import Slot, least_count, slots_of
from groundlex._profiles.word import Word
from groundlex._relations.relation import AMOD, COMPOUND, CONJ, NMOD, OBJ, OBL, SUBJ
from groundlex._store import Kind, open_folder
from groundlex._vectors.reading import bundled_vectors

MEANINGS = Kind("meanings")
PICTURED, FIGURATIVE, LITERAL = "pictured", "figurative", "literal"
_PHYSICAL = "physical"

# These are chosen.
_TELLING = {
    "v": (OBJ, SUBJ, OBL),
    "n": (AMOD, OBJ, SUBJ, COMPOUND, NMOD, CONJ),
    "a": (AMOD,),
    "r": (),
}
_PER_SLOT, _PARTNERS = 40, 60  # The most salient ones are grouped.
_NEAR, _LEAD = 0.45, 0.1  # The cosine with a sense's partners, and its lead over the next sense.
_NEGLIGIBLE = 0.002  # A slot with less than this share of the pairs is passed over.
_VAGUE = 0.2  # What it loses for a verb or an adjective, or a person, which go with any sense.
_ELSEWHERE = 0.2  # What a cosine loses if the two partners have different places beside a verb.
_MISFIT = 0.3  # What it loses for a concrete noun in a figurative sense, or the other way round.
_LINKED, _GROUP = 0.3, 3  # The mean cosine within a group that has no name, and its least size.
_GROUP_USES = 8
_PERSON = NOUN_FIELDS.index("person")
_PICTURES, _PICTURED_SHARE = 3, 0.04
_ABSTRACT = 0.4  # The mean concreteness of nouns.


class Use(NamedTuple):
    meaning: str | None
    use: str | None
    partners: list[str]
    count_in_text: int
    count_in_pictures: int

    @property
    def name(self) -> str:
        """A group that has no meaning goes by its first partners."""
        return self.meaning or ", ".join(self.partners[:2]) + " …"


@dataclass(frozen=True)
class Meanings:
    uses: list[Use]
    """The commonest first."""
    of_pairs: dict[tuple[str, str, str], Use]
    """By relation, role and partner."""


class _Partners(NamedTuple):
    """An item for each partner in each slot, the most salient first."""

    slots: list[Slot]
    numbers: Array
    words: pl.Series
    marks: pl.Series
    """Its place beside a verb: ``s`` for a subject, a preposition, or nothing."""
    text: Array
    pictures: Array


@cache
def _table(language: Language) -> pl.DataFrame:
    """Return ``word``, ``pos``, ``meaning``, ``use``, and ``partners`` such as "s:plane hat"."""
    path = language.bundled("meanings")
    names = ("word", "pos", "meaning", "use", "partners")
    return (
        open_folder(path, MEANINGS).frame("senses")
        if path
        else pl.DataFrame(schema=dict.fromkeys(names, pl.String))
    )


def meanings(word: Word) -> Meanings:
    model = word.model
    senses = _table(model.language).filter(word=word.lemma, pos=word.pos)
    seeds = (
        senses.with_row_index("sense")
        .select("sense", pl.col("partners").str.split(" "))
        .explode("partners")
        .drop_nulls()
    )
    typed = pl.col("partners").str.replace_all("_", " ")
    seeds = seeds.select(
        "sense", mark=typed.str.extract("^(.+):").fill_null(""), word=typed.str.replace("^.+:", "")
    )
    if word.relation:  # To run out of something is none of the senses of run.
        seeds = seeds.filter(mark=word.relation.preposition)
    partners = _partners(word, seeds)
    if not (vectors := bundled_vectors(model.language)) or not len(partners.numbers):
        return Meanings([], {})
    units = vectors.units(model.rows_in(vectors, partners.numbers), centred=True)
    cosines = units @ vectors.units(vectors.find(seeds["word"]), centred=True).T
    # A rope is near a tie in the vectors, but is cut with a blade.
    concrete = np.nan_to_num(model.concreteness[partners.numbers], nan=0.5)[:, None]
    use = senses["use"].to_numpy()[seeds["sense"].to_numpy()]
    misfit = concrete * (use == FIGURATIVE) + (1 - concrete) * (use == _PHYSICAL)
    cosines -= _MISFIT * misfit * (word.pos != "n")
    is_noun = np.array([model.vocabulary.pos_of(one) == "n" for one in partners.numbers.tolist()])
    cosines -= _VAGUE * (~is_noun | (model.fields[partners.numbers] == _PERSON))[:, None]
    labels = _named(partners, cosines, seeds)
    if senses.height == 1 and not word.relation and model.user_weight == 1:
        labels[:] = 0
    elif word.pos != "n" and (seeds.is_empty() or model.user_weight > 1):
        # The partners of a noun would group by their own kinds, not by its senses.
        rest = np.flatnonzero(labels < 0)[:_PARTNERS]
        groups = _grouped(units[rest] @ units[rest].T)
        labels[rest] = np.where(groups < 0, -1, senses.height + groups)
    members = [np.flatnonzero(labels == one) for one in np.unique(labels[labels >= 0])]
    uses, of_pairs = [], dict[tuple[str, str, str], Use]()
    totals = [(partners.text + partners.pictures)[rows].sum() for rows in members]
    for total, rows in sorted(zip(totals, members, strict=True), key=lambda one: -one[0]):
        if labels[rows[0]] >= senses.height and total < _GROUP_USES:
            continue
        sense = senses.row(labels[rows[0]], named=True) if labels[rows[0]] < senses.height else {}
        counts = int(partners.text[rows].sum()), int(partners.pictures[rows].sum())
        shown = [
            f"{partners.slots[row].relation.preposition} {partners.words[row]}".strip()
            if word.pos == "v"
            else partners.words[row]
            for row in rows.tolist()
        ]
        use = _use(word, sense.get("use"), partners, rows)
        uses.append(Use(sense.get("meaning"), use, list(dict.fromkeys(shown)), *counts))
        for row in rows.tolist():
            of_pairs[
                partners.slots[row].relation.name, partners.slots[row].role, partners.words[row]
            ] = uses[-1]
    return Meanings(uses, of_pairs)


def _partners(word: Word, seeds: pl.DataFrame) -> _Partners:
    """Return the most salient partners, and any others that a sense lists."""
    families = [one.name for one in _TELLING[word.pos]]
    slots = [one for one in slots_of(word, None) if one.relation.family in families]
    least, total = least_count(slots), sum(slot.total for slot in slots)
    slots = [slot for slot in slots if slot.total > _NEGLIGIBLE * total]
    found = [np.zeros((5, 0))]
    for number, slot in enumerate(slots):
        partners, places = slot.salient(_PER_SLOT, least)
        lead = (
            0 if slot.relation.preposition else 2 if slot.relation == _TELLING[word.pos][0] else 1
        )
        counts = (values_at(one, places) for one in (slot.pairs.text, slot.pairs.pictures))
        found.append(
            np.array(
                [np.full(len(places), number), partners, *counts, slot.salience(places) + lead]
            )
        )
    table = np.hstack(found)
    which, numbers, text, pictures = table[:4, np.argsort(-table[4], kind="stable")].astype(int)
    marks = [
        (one.relation.preposition or "s" * (one.relation == SUBJ)) * (word.pos == "v")
        for one in slots
    ]
    words, marked = (
        word.model.vocabulary.lemmas(numbers),
        pl.Series(marks, dtype=pl.String).gather(which),
    )
    is_listed = (
        (marked + ":" + words).is_in((seeds["mark"] + ":" + seeds["word"]).implode()).to_numpy()
    )
    kept = np.flatnonzero(is_listed | (np.arange(len(numbers)) < _PARTNERS))
    return _Partners(
        [slots[one] for one in which[kept]],
        numbers[kept],
        words[kept],
        marked[kept],
        text[kept],
        pictures[kept],
    )


def _named(partners: _Partners, cosines: Array, seeds: pl.DataFrame) -> Array:
    """Return the sense of each partner, or -1 where none stands out."""
    if seeds.is_empty():
        return np.full(len(partners.numbers), -1)
    same_word, same_place = (
        np.array(ours.to_list(), object)[:, None] == np.array(seeds[name].to_list(), object)
        for ours, name in ((partners.words, "word"), (partners.marks, "mark"))
    )
    closeness = np.where(same_word & same_place, 2, cosines - _ELSEWHERE * ~same_place)
    senses = seeds["sense"].to_numpy()
    by_sense = np.column_stack(
        [np.where(senses == one, closeness, 0).max(axis=1) for one in range(senses.max() + 2)]
    )
    second, best = np.sort(by_sense, axis=1)[:, -2:].T
    return np.where((best > _NEAR) & (best - second > _LEAD), by_sense.argmax(axis=1), -1)


def _grouped(cosines: Array) -> Array:
    """Cluster by average linkage. Return each item's group, or -1 where that is too small."""
    labels, sizes = np.arange(len(cosines)), np.ones(len(cosines))
    means = cosines.astype(float)
    np.fill_diagonal(means, -np.inf)
    while len(means) and means.max() > _LINKED:
        one, other = np.unravel_index(means.argmax(), means.shape)
        means[one] = means[:, one] = np.average(means[[one, other]], 0, sizes[[one, other]])
        means[other] = means[:, other] = -np.inf
        labels[labels == other] = one
        sizes[one] += sizes[other]
    return np.where(sizes[labels] >= _GROUP, labels, -1)


def _use(word: Word, listed: str | None, partners: _Partners, rows: Array) -> str | None:
    """What people write about pictures is seldom figurative (Shutova, Tandon and de Melo 2015)."""
    pictures, text = partners.pictures[rows].sum(), partners.text[rows].sum()
    if (
        listed != FIGURATIVE
        and listed != LITERAL
        and pictures >= max(_PICTURES, _PICTURED_SHARE * (text + pictures))
    ):
        return PICTURED
    if listed:
        return FIGURATIVE if listed == FIGURATIVE else LITERAL
    is_abstract = (
        np.nan_to_num(word.model.concreteness[partners.numbers[rows]], nan=1).mean() < _ABSTRACT
    )
    is_physical = word.pos != "n" and partners.pictures.sum() >= _PICTURES
    return FIGURATIVE if is_physical and is_abstract and not pictures else None
