"""Prepositions under their nouns, as in UD, and each as one word however many it is written as."""

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._corpus.grammar.tagsets import Label, Pos
from groundlex._corpus.grammar.tree import NONE, Tree
from groundlex._languages.generic import GrammarWords

_LONGEST = 3  # Words in a preposition.


def lower_prepositions(tree: Tree, words: GrammarWords) -> None:
    # Version 1 of UD has no obl: its nmod stands under verbs too, and for agents.
    old_oblique = tree.has(Label.NMOD) & tree.is_(Pos.VERB)[tree.head]
    _lower(tree)
    _join_listed(tree, words.complex_prepositions)
    _join_fixed(tree)
    _skip_directions(tree)
    tree.label[old_oblique] = Label.OBL
    by = tree.has_child(tree.has(Label.CASE) & tree.among("lemma", *words.agent_prepositions))
    perfect = tree.has_child(tree.has(Label.AUX)) & ~tree.has_child(tree.has(Label.AUX_PASS))
    tree.label[old_oblique & by & (tree.participle & ~perfect)[tree.head]] = Label.AGENT
    # German UD calls a dative and a prepositional object alike; RASP calls the latter iobj.
    with_case = tree.has_child(tree.has(Label.CASE) & tree.is_(Pos.ADP))
    tree.label[with_case & tree.has(Label.IOBJ)] = Label.OBL
    arguments = np.flatnonzero(tree.has(Label.IOBJ) & tree.among("label", "obl:arg"))
    tree.label[arguments[(cases(tree, arguments) != "dat").fill_null(False).to_numpy()]] = Label.OBL


def cases(tree: Tree, nouns: Array) -> pl.Series:
    """Return the case of each noun, such as ``ine``, or null."""
    return tree.tokens["features"].gather(nouns).str.extract(r"\bCase=(\w+)").str.to_lowercase()


def _lower(tree: Tree) -> None:
    nominal = tree.is_(Pos.NOUN, Pos.PROPN, Pos.PRON)
    under_preposition = nominal & tree.is_(Pos.ADP)[tree.head]
    governed = tree.has(Label.POBJ) | (tree.has(Label.KERNEL, Label.OBJ) & under_preposition)
    nouns = tree.child(governed & ~governed[tree.head])
    nouns = nouns[nouns != NONE]
    # "Pending" and "including" are tagged as verbs, but are no forms of one here.
    unusual = tree.has(Label.CASE) & tree.is_(Pos.VERB)
    unusual[tree.head[nouns]] = ~tree.is_(Pos.ADP)[tree.head[nouns]]
    rows = np.flatnonzero(unusual[:-1])
    _rename(tree, rows, tree.tokens["form"].gather(rows))
    tree.promote(nouns, Label.CASE)
    _relabel(tree, nouns[~tree.has(Label.AGENT, Label.CONJ)[nouns]])


def _relabel(tree: Tree, nouns: Array) -> None:
    tree.label[nouns] = np.where(tree.is_(Pos.VERB)[tree.head[nouns]], Label.OBL, Label.NMOD)


def _rename(tree: Tree, rows: Array, names: pl.Series) -> None:
    if len(rows):
        tree.rename(rows, names.str.to_lowercase())
        tree.pos[rows] = Pos.ADP


def _join_listed(tree: Tree, listed: tuple[str, ...]) -> None:
    """Schemes and parsers build "in front of" in every way, so it is found by its words."""
    last_words = {phrase.rpartition(" ")[2] for phrase in listed}
    candidates = np.flatnonzero(tree.among("lemma", *last_words))
    for length in range(_LONGEST, 1, -1) if listed else ():
        ends = candidates[candidates >= length - 1]
        phrases = tree.phrases(ends, length)
        found = phrases.is_in(listed).to_numpy()
        ends, phrases = ends[found], phrases.filter(found)
        span = ends[:, None] - np.arange(length)
        governs = tree.has(Label.CASE)[span] & (tree.head[span] > ends[:, None])
        found = governs.any(axis=1)
        ends, span = ends[found], span[found]
        nouns = tree.head[span[np.arange(len(span)), governs[found].argmax(axis=1)]]
        for _ in range(length):
            inside = (tree.head[nouns, None] == span).any(axis=1)
            _take_place_of_head(tree, nouns[inside])
        _relabel(tree, nouns[tree.has(Label.OBL, Label.NMOD, Label.ADVMOD, Label.AMOD)[nouns]])
        tree.head[span], tree.label[span], tree.pos[span] = nouns[:, None], Label.OTHER, Pos.ADP
        tree.label[ends] = Label.CASE
        _rename(tree, ends, phrases.filter(found))
        candidates = np.setdiff1d(candidates, ends, assume_unique=True)


def _take_place_of_head(tree: Tree, tokens: Array) -> None:
    heads = tree.head[tokens]
    tree.head[tokens], tree.label[tokens] = tree.head[heads], tree.label[heads]


def _join_fixed(tree: Tree) -> None:
    """UD marks the further words of a preposition itself."""
    further = np.flatnonzero(tree.has(Label.FIXED) & tree.has(Label.CASE)[tree.head])
    if len(further):
        rows = np.union1d(further, tree.head[further])
        first = np.where(tree.has(Label.CASE)[rows], rows, tree.head[rows])
        words = pl.DataFrame({"first": first, "form": tree.tokens["form"].gather(rows)})
        words = words.group_by("first").agg(pl.col("form").str.join(" "))
        _rename(tree, words["first"].to_numpy(), words["form"])


def _skip_directions(tree: Tree) -> None:
    """In "went back to school" and "came from behind the door", the noun is the verb's."""
    direction = tree.is_(Pos.ADV, Pos.ADP) & tree.has(Label.ADVMOD, Label.OBL, Label.PRT)
    direction &= tree.is_(Pos.VERB)[tree.head]
    nouns = tree.has(Label.NMOD, Label.OBL) & direction[tree.head] & (tree.head < tree.index)
    tree.head[nouns], tree.label[nouns] = tree.head[tree.head[nouns]], Label.OBL
