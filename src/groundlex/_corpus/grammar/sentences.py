"""Many UD-style sentences, and their words as they are counted."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._corpus.grammar.hyphens import joined
from groundlex._corpus.grammar.tagsets import Label, Pos
from groundlex._corpus.grammar.tree import NONE, Tree
from groundlex._corpus.grammar.universal import universal
from groundlex._corpus.grammar.wholes import wholes
from groundlex._languages.generic import Language

_LONGEST_WORD = 60  # Letters.
_WORD = r"^[\p{L}\p{M}]+(?:[-'’ ·\u200c\u200d][\p{L}\p{M}]+)*$"


@dataclass
class Sentences:
    tree: Tree
    language: Language

    @classmethod
    def of(cls, tokens: pl.DataFrame, language: Language) -> Sentences:
        numbered = joined(language.unsegmented(tokens.rechunk()), language).with_columns(
            sentence=pl.col("start").cum_sum()
        )
        return cls(universal(numbered, language), language)

    @property
    def tokens(self) -> pl.DataFrame:
        return self.tree.tokens

    @cached_property
    def particle(self) -> Array:
        """The particle of each verb that has a separate one."""
        tree = self.tree
        under_verb = tree.is_(Pos.VERB, Pos.AUX)[tree.head]
        is_idiom = tree.has_child(tree.has(Label.FIXED))
        return tree.child(tree.has(Label.PRT) & self.word_nodes & under_verb & ~is_idiom)

    @cached_property
    def is_word(self) -> Array:
        """Whether each token is an ordinary word, and not a number, address or sign."""
        lemma = self.tokens["lemma"]
        word = lemma.str.contains(_WORD)
        return (word & (lemma.str.len_chars() <= _LONGEST_WORD)).to_numpy()

    @cached_property
    def word_nodes(self) -> Array:
        """The same for the tree, whose arrays end with an item for ``NONE``."""
        return np.append(self.is_word, False)

    @cached_property
    def attributive_verbs(self) -> Array:
        """The tree's verbs that serve as adjectives, as in "broken glass"."""
        tree = self.tree
        serves, nonfinite = tree.has(Label.AMOD), tree.participle | tree.gerund
        serves |= tree.has(Label.CONJ) & nonfinite & (serves & (tree.head > tree.index))[tree.head]
        if self.language.participles_are_adjectives:
            serves |= tree.has(Label.PREDICATE) & nonfinite
        return np.asarray(serves & tree.is_(Pos.VERB))

    @cached_property
    def wholes(self) -> pl.DataFrame:
        return wholes(self.tree, self.language.noun_phrases)

    @cached_property
    def words(self) -> pl.Series:
        """Each token's lemma, with particle verbs whole: *cut off*, *anstrahlen*."""
        lemmas, forms = self.tokens["lemma"], self.tokens["form"]
        verbs = np.flatnonzero(self.particle != NONE)
        particles = forms.gather(self.particle[verbs]).str.to_lowercase()
        joined = self.language.particle_verbs(lemmas.gather(verbs), particles)
        has_it = _has_particle(lemmas.gather(verbs), forms.gather(verbs), particles)
        words = lemmas.clone().scatter(verbs, lemmas.gather(verbs).zip_with(has_it, joined))
        if self.language.participles_are_adjectives:  # "Broken glass" says nothing of "break".
            attributes = np.flatnonzero(self.attributive_verbs)
            words.scatter(attributes, forms.gather(attributes).str.to_lowercase())
        return words


def sentence_texts(tokens: pl.DataFrame, wanted: pl.Series) -> pl.DataFrame:
    """Return the ``text`` and ``length`` of the wanted ``sentence`` numbers."""
    spaced = pl.when("space").then(pl.col("written") + " ").otherwise("written")
    return (
        tokens.filter(pl.col("sentence").is_in(wanted.unique().implode()))
        .select("sentence", text=spaced)
        .group_by("sentence")
        .agg(pl.col("text").str.join("").str.strip_chars(), length=pl.len())
    )


def _has_particle(lemmas: pl.Series, forms: pl.Series, particles: pl.Series) -> pl.Series:
    """Some treebanks give "legt" the lemma *aanleggen* already, and write a stressed "vóór"."""
    lemma, form, particle = pl.lit(lemmas), pl.lit(forms).str.to_lowercase(), pl.lit(particles)
    bare = particle.str.normalize("NFD").str.replace_all(r"\p{M}", "")
    in_lemma = lemma.str.starts_with(particle) | lemma.str.starts_with(bare)
    in_form = form.str.starts_with(particle) | form.str.starts_with(bare)
    return pl.select((in_lemma & ~in_form) | lemma.str.ends_with(" " + particle)).to_series()
