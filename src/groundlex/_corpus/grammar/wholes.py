"""Established nouns of several words, such as *ice cream*, which count beside their heads."""

from __future__ import annotations

import numpy as np
import polars as pl

from groundlex._corpus.grammar.tagsets import Label, Pos
from groundlex._corpus.grammar.tree import Tree
from groundlex._relations.relation import ROLES

_LONGEST = 4  # Words.


def wholes(tree: Tree, listed: pl.Series) -> pl.DataFrame:
    """Return each whole's ``lemma`` and ``form``, its head ``token`` and its ``first`` one."""
    modifies = tree.is_(Pos.NOUN, Pos.PROPN, Pos.ADJ, Pos.VERB)
    modifies &= tree.has(Label.AMOD, Label.COMPOUND, Label.NMOD) & (tree.head > tree.index)
    heads = np.flatnonzero(tree.is_(Pos.NOUN) if len(listed) else [])
    spelled = []
    for length in range(2, _LONGEST + 1):
        first = heads - length + 1  # Before the first token lies ``NONE``, which modifies nothing.
        heads = heads[modifies[first] & (tree.head[first] <= heads)]
        first = heads - length + 1
        form = tree.phrases(heads, ["form"] * length)
        found = pl.DataFrame({"token": heads, "first": first, "form": form})
        # "Drugs dealer" is a drug dealer, but a higher court is no high court.
        of_nouns = tree.is_(Pos.NOUN)[first]
        spelled += [
            found.with_columns(lemma="form"),
            found.filter(of_nouns).with_columns(
                lemma=tree.phrases(heads[of_nouns], ["lemma"] * length)
            ),
            found.with_columns(lemma=tree.phrases(heads, ["form"] * (length - 1) + ["lemma"])),
        ]
    known = pl.concat(spelled).filter(pl.col("lemma").is_in(listed.implode()))
    return known.unique("token", keep="last")


def with_wholes(pairs: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    """Repeat each pair for the wholes that its nouns head, unless it lies within one."""
    for role, other in (ROLES, ROLES[::-1]):
        partner, token = pl.col(f"{other}_token"), f"{role}_token"
        matched = pairs.join(found, left_on=token, right_on="token")
        outer = matched.filter(~partner.is_between("first", token))
        pairs = pl.concat([pairs, outer.with_columns(**{role: "lemma"}).select(pairs.columns)])
    return pairs
