"""The one extraction of relations from UD-style sentences."""

from collections.abc import Container

import numpy as np
import polars as pl

from groundlex._arrays import Array, Ragged
from groundlex._corpus.grammar.clauses import DEPTH, Clauses
from groundlex._corpus.grammar.prepositions import cases
from groundlex._corpus.grammar.sentences import Sentences
from groundlex._corpus.grammar.tagsets import FUNCTION_ADVERBS, Label, Pos
from groundlex._corpus.grammar.tree import NONE, Tree
from groundlex._relations.relation import (
    ADVMOD,
    AMOD,
    COMPOUND,
    CONJ,
    IOBJ,
    NMOD,
    OBJ,
    OBL,
    PRED,
    PREPOSITIONAL,
    SUBJ,
    XCOMP,
    Relation,
)

_NEIGHBOURS = 3  # In a list, a word is paired with so many of the next.
_OF_TWO_WORDS = [CONJ.name, COMPOUND.name, XCOMP.name]  # "Mouse mouse" is a list or a stutter.
_FUNCTION_FEATURES = r"Polarity=Neg|PronType=[^|]*(Int|Rel|Neg)"

type Arcs = tuple[Array, Array]
"""The tokens of some heads, and those of their dependents."""


def relations(sentences: Sentences) -> pl.DataFrame:
    """Return ``relation``, ``head``, ``dependent`` and ``head_pos``, and the two tokens' places."""
    return extract(sentences)[0]


def extract(
    sentences: Sentences, only: Container[Relation] | None = None, *, pronouns: bool = False
) -> tuple[pl.DataFrame, Array]:
    """Return the relations, and the tokens that would be in one if they were ordinary words.

    With ``pronouns``, those and names count as nouns, and so does "the *captive*".
    """
    tree, kind = sentences.tree, parts_of_speech(sentences)
    if pronouns:
        is_argument = tree.has(Label.NSUBJ, Label.NSUBJ_PASS, Label.OBJ, Label.AGENT, Label.OBL)
        kind[tree.is_(Pos.PRON, Pos.PROPN) | (tree.is_(Pos.ADJ) & is_argument)] = ord("n")
    clauses, conjuncts = Clauses(tree, sentences.language.grammar), _conjuncts(tree)
    preposition = _prepositions(sentences)
    frames = []
    for relation, (heads, reached) in _arcs(tree, clauses, conjuncts):
        if only is not None and relation not in only:
            continue
        # An arc reaches the noun that a pronoun refers to, and that noun's conjuncts.
        referents = dependents = clauses.referent[reached] % len(kind)  # NONE is the last place.
        arc = np.arange(len(heads))
        if relation != CONJ:
            arc, dependents = conjuncts.items(referents)
        if relation == PRED:  # The clause has the noun under the adjective.
            heads, dependents = dependents, heads[arc]
        else:
            heads = heads[arc]
        kept = np.logical_or.reduce(
            [
                (kind[heads] == ord(one.head_pos)) & (kind[dependents] == ord(one.dependent_pos))
                for one in relation.variants
            ]
        )
        arc, heads, dependents = arc[kept], heads[kept], dependents[kept]
        name: pl.Expr | pl.Series = pl.lit(relation.name)
        if relation in PREPOSITIONAL:
            has_own = (dependents != referents[arc]) & (preposition[dependents] != NONE)
            marked = np.where(has_own, dependents, reached[arc])
            name = f"{relation}:" + _markers(tree, marked, preposition[marked])
        places = pl.DataFrame({"head_token": heads, "dependent_token": dependents})
        frames.append(places.with_columns(relation=name))
    return _with_words(pl.concat(frames).drop_nulls(), sentences, kind)


def _with_words(
    pairs: pl.DataFrame, sentences: Sentences, kind: Array
) -> tuple[pl.DataFrame, Array]:
    places = pairs.select("head_token", "dependent_token").to_numpy()
    is_word = sentences.word_nodes[places]
    names = {ord(pos): pos for pos in "nva"}
    pairs = pairs.with_columns(
        head=sentences.words.gather(pairs["head_token"]),
        dependent=sentences.words.gather(pairs["dependent_token"]),
        head_pos=pl.Series(kind[places[:, 0]]).replace_strict(names, return_dtype=pl.String),
    )
    repeats = pl.col("relation").is_in(_OF_TWO_WORDS) & (pl.col("head") == pl.col("dependent"))
    return pairs.filter(is_word.all(axis=1), ~repeats), np.unique(places[~is_word])


def _arcs(tree: Tree, clauses: Clauses, conjuncts: Ragged) -> list[tuple[Relation, Arcs]]:
    def attached(label: Label, wanted: Array | bool = True) -> Arcs:
        dependents = np.flatnonzero(tree.has(label) & wanted)
        return tree.head[dependents], dependents

    def slot(filler: Array) -> Arcs:
        return np.flatnonzero(filler != NONE), filler[filler != NONE]

    has_object = clauses.object != NONE
    return [
        (SUBJ, slot(np.where(clauses.passive, NONE, clauses.subject))),
        (SUBJ, attached(Label.AGENT)),
        (OBJ, slot(np.where(has_object, NONE, clauses.patient))),
        (OBJ, slot(clauses.object)),
        (IOBJ, slot(np.where(has_object, clauses.patient, NONE))),
        (IOBJ, attached(Label.IOBJ)),
        (OBL, attached(Label.OBL)),
        (AMOD, attached(Label.AMOD)),
        (COMPOUND, attached(Label.COMPOUND)),
        (ADVMOD, attached(Label.ADVMOD)),
        (CONJ, _coordinated(tree, conjuncts)),
        (NMOD, attached(Label.NMOD)),
        (NMOD, attached(Label.OBL, tree.is_(Pos.ADJ)[tree.head])),
        (PRED, slot(clauses.subject)),
        (XCOMP, attached(Label.XCOMP)),
    ]


def parts_of_speech(sentences: Sentences) -> Array:
    """Return the code of the letter under which each token may stand in a relation, or 0."""
    tree, words = sentences.tree, sentences.language.grammar
    copula = tree.among("lemma", *words.copulas) & (sentences.particle == NONE)
    main_auxiliary = tree.is_(Pos.AUX) & tree.among("lemma", *words.main_auxiliaries)
    verbal = tree.is_(Pos.VERB) | (main_auxiliary & ~tree.has(Label.AUX))
    adverbs = np.flatnonzero(tree.is_(Pos.ADV))
    is_function_word = tree.tokens[adverbs].select(
        pl.col("lemma").is_in(words.function_adverbs)
        | pl.col("tag").is_in(FUNCTION_ADVERBS)
        | pl.col("features").str.contains(_FUNCTION_FEATURES).fill_null(False)
    )
    kind = np.zeros(len(tree.head), np.uint8)
    kind[tree.is_(Pos.NOUN)] = ord("n")
    kind[verbal & ~copula] = ord("v")
    kind[tree.is_(Pos.ADJ) | sentences.attributive_verbs] = ord("a")
    kind[adverbs[~is_function_word.to_series().to_numpy()]] = ord("r")
    return kind


def _prepositions(sentences: Sentences) -> Array:
    """Return each token's preposition: the nearest before it, or else the first after it."""
    tree = sentences.tree
    is_preposition = tree.has(Label.CASE) & tree.is_(Pos.ADP) & sentences.word_nodes
    nearest = tree.child(is_preposition)
    before = np.flatnonzero(is_preposition & (tree.index < tree.head))
    np.maximum.at(nearest, tree.head[before], before)
    return nearest


def _markers(tree: Tree, nouns: Array, prepositions: Array) -> pl.Series:
    """Return each noun's preposition, or else its case, or else null."""
    bare = np.flatnonzero(prepositions == NONE)
    return tree.tokens["lemma"].gather(prepositions).scatter(bare, cases(tree, nouns[bare]))


def _conjuncts(tree: Tree) -> Ragged:
    """Return each token together with its later conjuncts."""
    first = np.arange(len(tree.index))
    later = np.flatnonzero(tree.has(Label.CONJ) & (tree.head != NONE))
    first[later] = tree.head[later]
    for _ in range(DEPTH):
        first[later] = first[first[later]]
    owners = np.concatenate([np.arange(len(first)), first[later]])
    members = np.concatenate([np.arange(len(first)), later])
    return Ragged.sized(np.bincount(owners), members[np.argsort(owners, kind="stable")])


def _coordinated(tree: Tree, conjuncts: Ragged) -> Arcs:
    """Pair the members of each list, whether a scheme chains them or hangs them on the first."""
    group, members = conjuncts.items(np.flatnonzero(np.diff(conjuncts.starts) > 1))
    # A conjunct with a subject of its own begins a new clause, and so a new list.
    is_clause = tree.has_child(tree.has(Label.NSUBJ, Label.NSUBJ_PASS))[members]
    group = np.cumsum(is_clause | (np.diff(group, prepend=-1) != 0))
    earlier, later = [], []
    for step in range(1, _NEIGHBOURS + 1):
        together = group[:-step] == group[step:]
        earlier.append(members[:-step][together])
        later.append(members[step:][together])
    return np.concatenate(earlier), np.concatenate(later)
