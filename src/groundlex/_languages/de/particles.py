"""Joining a separate particle to the verb that the dictionary has it with."""

import numpy as np
import polars as pl

from groundlex._arrays import Array
from groundlex._languages.de.dictionary import is_verb
from groundlex._languages.de.particle_verbs import PARTICLES
from groundlex._languages.de.spelling import frequency


def with_checked_particles(tokens: pl.DataFrame) -> pl.DataFrame:
    """An infinitive may be a particle too: "lernt ihn kennen"."""
    index = np.arange(tokens.height)
    head = index + tokens["head"].to_numpy()
    form, tag, label = pl.col("form"), pl.col("tag"), pl.col("label")
    kinds = tokens.select(
        particle=(label == "svp") | (tag == "PTKVZ"),
        infinitive=tag.str.starts_with("VV") & form.str.ends_with("en") & (label != "cj"),
        verb=pl.col("pos") == "VERB",
        finite=tag.is_in(["VVFIN", "VVIMP"]),
    )
    particle, infinitive, verb, finite = (kind.to_numpy() for kind in kinds)
    rows = np.flatnonzero((particle | infinitive) & verb[head] & (head != index))
    joined = rows[_are_verbs(tokens, rows, head[rows])]

    is_leaf = np.bincount(head, minlength=tokens.height) == 0
    loose = np.setdiff1d(np.flatnonzero(particle & is_leaf), joined)
    moved, verbs = _earlier_verbs(tokens, loose, verb & finite)
    head[moved] = verbs
    # A verb that no list has may well be new, but hardly with a rare particle or a second prefix.
    unlisted = np.setdiff1d(loose, moved)
    unlisted = unlisted[verb[head[unlisted]]]
    usual = tokens["form"].gather(unlisted).str.to_lowercase().is_in(PARTICLES)
    usual &= ~tokens["lemma"].gather(head[unlisted]).str.contains("^(ver|ent|er|be)..+e[lr]?n$")
    labels = tokens["label"].clone().scatter(unlisted[~usual.to_numpy()], "mo")
    labels.scatter(np.union1d(joined, moved), "svp")

    infinitives = joined[infinitive[joined]]
    head = np.where(np.isin(head, infinitives), head[head], head)
    labels.scatter(_false_datives(tokens, head, head[infinitives]), "oa")
    pos = tokens["pos"].clone().scatter(infinitives, "PART")
    return tokens.with_columns(labels, pos, head=(head - index).astype(np.int32))


def _are_verbs(tokens: pl.DataFrame, particles: Array, verbs: Array) -> Array:
    wholes = tokens["form"].gather(particles).str.to_lowercase() + tokens["lemma"].gather(verbs)
    return np.array([is_verb(whole) or frequency(whole) > 0 for whole in wholes], bool)


def _earlier_verbs(tokens: pl.DataFrame, particles: Array, finite: Array) -> tuple[Array, Array]:
    """Pair particles with a fitting one of their sentence's last two finite verbs."""
    sentence, verbs = np.cumsum(tokens["start"].to_numpy()), np.flatnonzero(finite)
    found = np.full(len(particles), -1)
    for back in (2, 1):
        place = np.searchsorted(verbs, particles) - back
        which = np.flatnonzero(place >= 0)
        tried, verb = particles[which], verbs[place[which]]
        fits = (sentence[tried] == sentence[verb]) & _are_verbs(tokens, tried, verb)
        found[which[fits]] = verb[fits]
    return particles[found >= 0], found[found >= 0]


def _false_datives(tokens: pl.DataFrame, head: Array, verbs: Array) -> Array:
    """The parser sees no transitive verb in "lernt den Nachbarn kennen", and gives a dative."""
    dative, accusative = ((tokens["label"] == label).to_numpy() for label in ("da", "oa"))
    transitive = verbs[
        (tokens["lemma"].gather(verbs).is_in(["bleiben", "gehen"]).not_()).to_numpy()
    ]
    return np.flatnonzero(dative & np.isin(head, np.setdiff1d(transitive, head[accusative])))
