"""The value of each pair of senses, and the loop that solves many tag sets."""

from typing import NamedTuple

import numpy as np

from groundlex._arrays import Array, Ragged
from groundlex._jobs.kernels import part
from groundlex._lexicon.wordnet import ADJECTIVE, NOUN, VERB
from groundlex._tags.solver import solve

RUNNERS_UP = 2
_FAVOUR = 8.0  # Chosen: the lead of a runner-up of the favoured part of speech.
_FAR = 120  # More steps than any path has.


class Network(NamedTuple):
    """The lexicon's arrays that similarity needs."""

    synset_pos: Array
    ancestors: Ragged
    steps: Array
    verb_classes: Ragged
    lesk_bags: Ragged
    definitions: Ragged


class Options(NamedTuple):
    """The senses that each distinct tag may have. Those of one entry lie together.

    ``own`` is what each sense is worth by itself, whatever the other tags are.
    """

    starts: Array
    synset: Array
    entry: Array
    own: Array
    is_plural: Array
    """For each tag: whether it is a plural noun, if it is a noun."""


class Scenes(NamedTuple):
    """A unit vector for each distinct tag, and for each option the ``row`` of its sense's, or -1.

    A sense gains its product with the direction of the other tags' sum.
    """

    tags: Array
    senses: Array
    row: Array
    for_noun: float


class PairValues(NamedTuple):
    """What a pair is worth: the similarity of its senses, plus its entries' affinity.

    With ``averaged``, the sum is divided by the number of other tags, so that a large set does
    not drown a tag's own evidence. ``by_pos`` is added for each pair of parts of speech. It says
    that a list of three bare words names one action, and fades as a set's size departs from three.
    It is nothing where a tag is plural: who writes *dogs* writes *running*.
    A sense whose definition has the other tag's word earns ``mention``, however large the set.
    """

    partners: Ragged
    affinity: Array
    by_pos: Array
    averaged: bool
    mention: float


@part
def solve_sets(
    sets: Ragged,
    options: Options,
    scenes: Scenes,
    network: Network,
    values: PairValues,
    budget: int,
) -> tuple[Array, Array]:
    """Return each tag's chosen option and its runners-up or -1, and whether each set was proved."""
    chosen = np.full((len(sets.values), 1 + RUNNERS_UP), -1)
    proved, distance = np.ones(len(sets.starts) - 1, np.bool_), far_apart(network)
    for number in range(len(proved)):
        first, last = sets.starts[number], sets.starts[number + 1]
        members, own, pair, starts = set_problem(
            sets.values[first:last], options, scenes, network, values, distance
        )
        choice, proved[number] = solve(own, pair, starts, budget)
        gains = own.copy()
        for tag, option in enumerate(choice):
            gains[: starts[tag]] += pair[option, : starts[tag]]
            gains[starts[tag + 1] :] += pair[option, starts[tag + 1] :]
        for tag, option in enumerate(choice):
            its = slice(starts[tag], starts[tag + 1])
            _rank(
                members[option],
                members[its],
                gains[its],
                options.synset,
                network.synset_pos,
                chosen[first + tag],
            )
    return chosen, proved


@part
def _rank(
    best: int, members: Array, gains: Array, synsets: Array, pos: Array, ranked: Array
) -> None:
    """List the best option and those of other synsets. A noun leads, and then the best's like."""
    for place in range(len(ranked)):
        ranked[place], most, taken = best, -np.inf, synsets[best]
        favoured = pos[synsets[ranked[0]]] if place else NOUN
        for at, member in enumerate(members):
            if synsets[member] == taken:
                gains[at] = -np.inf
            gain = gains[at] + _FAVOUR * (pos[synsets[member]] == favoured)
            if gain > most:
                best, most = member, gain
        if most == -np.inf:
            return


@part
def far_apart(network: Network) -> Array:
    """Return working space for path lengths. It is left as it was found."""
    return np.full(len(network.synset_pos), _FAR, np.uint8)


@part
def set_problem(
    tags: Array,
    options: Options,
    scenes: Scenes,
    network: Network,
    values: PairValues,
    distance: Array,
) -> tuple[Array, Array, Array, Array]:
    """Return the tags' options, the value of each and of each pair, and where each tag's begin."""
    starts = np.zeros(len(tags) + 1, np.int64)
    for slot, tag in enumerate(tags):
        starts[slot + 1] = starts[slot] + options.starts[tag + 1] - options.starts[tag]
    members = np.empty(starts[-1], np.int64)
    for slot, tag in enumerate(tags):
        for place in range(starts[slot], starts[slot + 1]):
            members[place] = options.starts[tag] + place - starts[slot]
    synsets, entries = options.synset[members], options.entry[members]
    own = options.own[members]
    if len(scenes.row):
        _add_scenes(own, tags, scenes.row[members], starts, scenes)
    fading = 0.0 if options.is_plural[tags].any() else 0.5 ** abs(len(tags) - 3)
    return (
        members,
        own,
        _pair_matrix(synsets, entries, starts, network, values, distance, fading),
        starts,
    )


@part
def _add_scenes(own: Array, tags: Array, rows: Array, starts: Array, scenes: Scenes) -> None:
    """The scene chooses among a tag's nouns, which keep the share ``for_noun`` of their gain."""
    total = np.zeros(scenes.tags.shape[1], np.float32)
    for tag in tags:
        total += scenes.tags[tag]
    for slot, tag in enumerate(tags):
        others = total - scenes.tags[tag]
        length = np.float32(1e-6) + np.dot(others, others)
        before = after = -np.inf
        for option in range(starts[slot], starts[slot + 1]):
            if rows[option] >= 0:
                product = np.dot(others, scenes.senses[rows[option]])
                before = max(before, own[option])
                own[option] += product / np.sqrt(length)
                after = max(after, own[option])
        for option in range(starts[slot], starts[slot + 1]):
            if rows[option] >= 0:
                own[option] += (before - after) * (1 - scenes.for_noun)


@part
def _pair_matrix(
    synsets: Array,
    entries: Array,
    starts: Array,
    network: Network,
    values: PairValues,
    distance: Array,
    fading: float,
) -> Array:
    pair = np.zeros((len(synsets), len(synsets)), np.float32)
    tag_count = len(starts) - 1
    scale = 1 / max(tag_count - 1, 1) if values.averaged else 1.0
    ancestors, ancestor_starts = network.ancestors.values, network.ancestors.starts
    steps = network.steps
    classes, class_starts = network.verb_classes.values, network.verb_classes.starts
    bags, bag_starts = network.lesk_bags.values, network.lesk_bags.starts
    partners, partner_starts = values.partners.values, values.partners.starts
    pos = network.synset_pos[synsets]
    shared = np.zeros(len(synsets))  # The part of a pair's value that its entries decide.
    for tag in range(1, tag_count):
        for a in range(starts[tag], starts[tag + 1]):
            synset_a = synsets[a]
            if len(partners) and (a == starts[tag] or entries[a] != entries[a - 1]):
                first, last = partner_starts[entries[a]], partner_starts[entries[a] + 1]
                for b in range(starts[tag]):
                    if b and entries[b] == entries[b - 1]:
                        shared[b] = shared[b - 1]
                        continue
                    place = _find(partners, first, last, entries[b])
                    affinity = values.affinity[place] if place >= 0 else 0
                    shared[b] = fading * values.by_pos[pos[a], pos[b]] + affinity
            for link in range(ancestor_starts[synset_a], ancestor_starts[synset_a + 1]):
                distance[ancestors[link]] = steps[link]
            for b in range(starts[tag]):
                synset_b, alike = synsets[b], 0.0
                if pos[a] == pos[b] == NOUN:
                    path = _FAR
                    for link in range(ancestor_starts[synset_b], ancestor_starts[synset_b + 1]):
                        path = min(path, int(distance[ancestors[link]]) + int(steps[link]))
                    alike = 1 / (1 + path)
                elif pos[a] == pos[b] == VERB:
                    if synset_a == synset_b or _overlap(classes, class_starts, synset_a, synset_b):
                        alike = 1.0
                elif pos[a] == pos[b] == ADJECTIVE:
                    size_a = bag_starts[synset_a + 1] - bag_starts[synset_a]
                    size_b = bag_starts[synset_b + 1] - bag_starts[synset_b]
                    common = _overlap(bags, bag_starts, synset_a, synset_b)
                    alike = 2 * common / max(size_a + size_b, 1)
                pair[a, b] = pair[b, a] = scale * (alike + shared[b])
            for link in range(ancestor_starts[synset_a], ancestor_starts[synset_a + 1]):
                distance[ancestors[link]] = _FAR
    if values.mention:
        _add_mentions(pair, synsets, entries, network.definitions, values.mention)
    return pair


@part
def _add_mentions(
    pair: Array, synsets: Array, entries: Array, definitions: Ragged, value: float
) -> None:
    starts, words = definitions
    for a, synset in enumerate(synsets):
        mentioned = False
        for b, entry in enumerate(entries):
            if b == 0 or entry != entries[b - 1]:
                mentioned = (
                    entry != entries[a]
                    and _find(words, starts[synset], starts[synset + 1], entry) >= 0
                )
            if mentioned:
                pair[a, b] += value
                pair[b, a] += value


@part
def _overlap(items: Array, starts: Array, row_a: int, row_b: int) -> int:
    """Count what two sorted rows share."""
    a, b, count = starts[row_a], starts[row_b], 0
    while a < starts[row_a + 1] and b < starts[row_b + 1]:
        left, right = items[a], items[b]
        count += left == right
        a += left <= right
        b += left >= right
    return count


@part
def _find(items: Array, first: int, last: int, wanted: int) -> int:
    while first < last:
        middle = (first + last) // 2
        if items[middle] == wanted:
            return middle
        if items[middle] < wanted:
            first = middle + 1
        else:
            last = middle
    return -1
