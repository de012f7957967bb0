"""A sense in a few words. The lexicon has no definitions as sentences, so it makes its own."""

from functools import cache

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._lexicon.wordnet import lexicon

_NAMES, _KEY_WORDS = 3, 5
_COMMONEST = 0.012  # Chosen: a word that is in a larger share of the definitions tells nothing.


def described(senses: Array) -> pl.Series:
    """Return each sense's names, its kind and its definition's rarest words.

    For example, "cake, patty (dish): chop, flat, mass, food".
    """
    net = lexicon()
    synsets, own = net.senses.values[senses], net.sense_entry[senses]
    which, members = net.members.items(synsets)
    named = net.sense_entry[members]
    merit = np.where(named == own[which], np.inf, _usualness(members))
    names = _joined(which, named, merit, _NAMES, len(senses))
    which, words = net.definitions.items(synsets)
    uses = _defining_uses()[words]
    tells = (uses < _COMMONEST * net.synsets.height) & (words != own[which])
    key_words = _joined(which[tells], words[tells], -uses[tells], _KEY_WORDS, len(senses))
    return names + (" (" + _kind(senses) + ")").fill_null("") + (": " + key_words).fill_null("")


def other_names(senses: Array) -> pl.Series:
    """Return each sense's commonest other names, or else its kind, or else null."""
    net = lexicon()
    which, members = net.members.items(net.senses.values[senses])
    is_other = members != senses[which]
    which, members = which[is_other], members[is_other]
    names = _joined(which, net.sense_entry[members], _usualness(members), _NAMES, len(senses))
    return names.fill_null(_kind(senses))


def _kind(senses: Array) -> pl.Series:
    net = lexicon()
    below, places = net.ancestors.places(net.senses.values[senses])
    is_parent = net.steps[places] == 1
    parent, members = net.members.items(net.ancestors.values[places[is_parent]])
    which, above = below[is_parent][parent], net.sense_entry[members]
    merit = _usualness(members) - 1e9 * (above == net.sense_entry[senses][which])
    return _joined(which, above, merit, 1, len(senses))


def _usualness(senses: Array) -> Array:
    return np.asarray(lexicon().sense_share[senses] * np.sqrt(1 + lexicon().sense_count[senses]))


@cache
def _defining_uses() -> Array:
    return np.bincount(lexicon().definitions.values)


def _joined(which: Array, entries: Array, merit: Array, most: int, size: int) -> pl.Series:
    """Return the best few lemmas of each of ``size`` groups as one text, or null."""
    order = np.lexsort((-merit, which))
    order = order[np.arange(len(order)) - np.searchsorted(which, which) < most]
    rows = pl.DataFrame(
        {"which": which[order], "lemma": lexicon().entries["lemma"].gather(entries[order])}
    )
    rows = rows.group_by("which", maintain_order=True).agg("lemma")
    return (
        pl.Series(dtype=pl.String).clear(size).scatter(rows["which"], rows["lemma"].list.join(", "))
    )
