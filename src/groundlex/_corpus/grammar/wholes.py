"""Established nouns of several words, such as *ice cream*, which count beside their heads."""

import numpy as np
import polars as pl

from groundlex._corpus.grammar.tagsets import Label, Pos
from groundlex._corpus.grammar.tree import Tree
from groundlex._relations.relation import ROLES

_LONGEST = 4  # Words.


def wholes(tree: Tree, listed: pl.Series) -> pl.DataFrame:
    """Return each whole's ``lemma``, ``form`` and ``tag``, its head ``token`` and its ``first``."""
    modifies = tree.is_(Pos.NOUN, Pos.PROPN, Pos.ADJ, Pos.VERB)
    modifies &= tree.has(Label.AMOD, Label.COMPOUND, Label.NMOD) & (tree.head > tree.index)
    heads = np.flatnonzero(tree.is_(Pos.NOUN) if len(listed) else [])
    candidates = []
    for length in range(2, _LONGEST + 1):
        first = heads - length + 1  # Before the first token lies ``NONE``, which modifies nothing.
        heads = heads[modifies[first] & (tree.head[first] <= heads)]
        first = heads - length + 1
        candidates.append(
            {
                "token": heads,
                "first": first,
                "forms": tree.phrases(heads - 1, length - 1),
                "lemmas": tree.phrases(heads - 1, length - 1, "lemma"),
            }
        )
    found = pl.concat(map(pl.DataFrame, candidates))
    last = tree.tokens.select("form", "lemma", "tag")[found["token"]]
    # "Drugs dealer" is a drug dealer, but a higher court is no high court.
    of_nouns = pl.Series(tree.is_(Pos.NOUN)[found["first"].to_numpy()])
    found = found.with_columns(*last).with_columns(
        form=pl.format("{} {}", "forms", pl.col("form").str.to_lowercase()),
        by_forms=pl.format("{} {}", "forms", "lemma"),
        by_lemmas=pl.when(of_nouns).then(pl.format("{} {}", "lemmas", "lemma")),
    )
    spelled = pl.concat(
        found.select("token", "first", "form", "tag", lemma=spelling)
        for spelling in ("form", "by_lemmas", "by_forms")
    )
    known = spelled.filter(pl.col("lemma").is_in(listed.implode()))
    return known.sort("first", descending=True, maintain_order=True).unique("token", keep="last")


def with_wholes(pairs: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    """Repeat each pair for the wholes that its nouns head, unless it lies within one."""
    for role, other in (ROLES, ROLES[::-1]):
        partner, token = pl.col(f"{other}_token"), f"{role}_token"
        matched = pairs.join(found, left_on=token, right_on="token")
        outer = matched.filter(~partner.is_between("first", token))
        pairs = pl.concat([pairs, outer.with_columns(**{role: "lemma"}).select(pairs.columns)])
    return pairs
