"""A model with some more words for one query: those that a user's vectors can place."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._errors import InputError
from groundlex._languages.typed import tidied
from groundlex._preferences.factors import KIN, Factor
from groundlex._preferences.kin import Describer, well_known, with_kins_fields
from groundlex._preferences.pairs import Pairs
from groundlex._preferences.parts import Latent, Teacher
from groundlex._preferences.preferences import Preferences
from groundlex._preferences.vocabulary import SOURCES, UNKNOWN
from groundlex._relations.relation import Relation
from groundlex._vectors.reading import VectorsLike, load_vectors
from groundlex._vectors.vectors import Vectors


def extended(
    model: Preferences, source: VectorsLike, unknown: Iterable[tuple[str, pl.Series]]
) -> Preferences:
    """Add those of some typed words, under each part of speech, that have a vector."""
    vectors, vocabulary = load_vectors(source), model.vocabulary
    if not (vectors.find(vocabulary.words) >= 0).any():
        raise InputError(
            "The vectors have no word in common with the model, so they can place none. "
            f'Give vectors of words in the language "{model.language.code}".'
        )
    typed: dict[str, set[str]] = {}
    for pos, words in unknown:
        typed.setdefault(pos, set()).update(words.drop_nulls().to_list())
    describer, added = Describer(model.language, vectors), {}
    for pos in sorted(typed.keys() & set("nva")):
        if len(lemmas := _lemmas(model, typed[pos], pos, vectors)):
            span = np.array(vocabulary.span(pos), int)
            known = well_known(vocabulary, span[vectors.find(vocabulary.lemmas(span)) >= 0], pos)
            kin = np.append(known, UNKNOWN)[describer.kin(lemmas, vocabulary.lemmas(known), pos)]
            added[pos] = lemmas.filter(kin[:, 0] != UNKNOWN), kin[kin[:, 0] != UNKNOWN]
    return _Extended(model, added) if added else model


def _lemmas(model: Preferences, typed: set[str], pos: str, vectors: Vectors) -> pl.Series:
    reader, forms = model.reader, model.language.typed_words(lambda: model.vocabulary.forms)
    texts = (tidied(text) for text in typed if not reader.is_pronoun(text))
    phrases = {one.words for text in texts for way in forms.phrases(text, pos) for one in way}
    rows = [(words, lemma) for words in phrases for lemma in forms.lemmas(words, pos)]
    found = pl.DataFrame(rows, dict.fromkeys(("form", "word"), pl.String), orient="row")
    found = found.filter(vectors.find(found["word"]) >= 0)
    is_lemma = (pl.col("form") != pl.col("word")) | (pl.len().over("form") == 1)
    lemmas = found.filter(is_lemma)["word"].unique().sort()
    return lemmas.filter(model.vocabulary.spelled(lemmas, pos) == UNKNOWN)


class _Extended(Preferences):
    """The new words come last in their parts of speech, so the others' numbers move up."""

    def __init__(self, base: Preferences, added: Mapping[str, tuple[pl.Series, Array]]) -> None:
        super().__init__(base._folder)
        self._base, old = base, len(base.vocabulary)
        new = [words.to_frame().with_columns(pos=pl.lit(pos)) for pos, (words, _) in added.items()]
        words = pl.concat([base._words, *new], how="diagonal").with_row_index()
        words = words.sort("pos", maintain_order=True).with_columns(
            pl.col(SOURCES).fill_null(0),
            pl.col("class").fill_null(-1),
            pl.col("clustered").fill_null(False),
        )
        order = words["index"].to_numpy()
        self._moved = np.append(np.argsort(order)[:old], UNKNOWN)
        kin = np.full((old, KIN), UNKNOWN) if base.kin is None else base.kin
        kin = np.concatenate([kin, *(rows for _, rows in added.values())])
        self._words, self.kin = words.drop("index"), self._moved[kin[order]]
        fields = np.append(base.fields[:-1], np.zeros(len(order) - old, int))[order]
        fields[order >= old] = with_kins_fields(fields, self.kin)[order >= old]
        self.fields = np.append(fields, 0)
        of_kin = np.nan_to_num(base.concreteness[kin[old:]], nan=0.5).mean(axis=1)
        self.concreteness = np.append(np.append(base.concreteness[:-1], of_kin)[order], np.nan)

    def pairs(self, relation: Relation) -> Pairs:
        if relation not in self._pairs:
            old, size = self._base.pairs(relation), len(self.vocabulary)
            keys = self._moved[old.predicates] * size + self._moved[old.arguments]
            counts = old.text, old.pictures, old.users, old.users_pictures
            self._pairs[relation] = Pairs(size, keys, *counts)
        return self._pairs[relation]

    @cached_property
    def latent(self) -> Latent | None:
        latent = self._base.latent
        return latent and latent._replace(nouns=self._renumbered(latent.nouns))

    def slots(self, relation: Relation) -> Factor | None:
        slots = self._base.slots(relation)
        return slots and self._renumbered(slots)

    def teacher(self, relation: Relation) -> Teacher | None:
        teacher = self._base.teacher(relation)
        return teacher and Teacher(*map(self._renumbered, teacher))

    @cached_property
    def company(self) -> dict[str, Factor]:
        return {name: self._renumbered(table) for name, table in self._base.company.items()}

    def _renumbered(self, factor: Factor) -> Factor:
        return Factor(self._moved[factor.numbers], factor.codes, factor.scalars)
