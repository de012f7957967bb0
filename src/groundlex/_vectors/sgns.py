"""The inner loop of skip-gram with negative sampling (Mikolov et al. 2013).

All the words of a window share its negative samples (Ji et al. 2016). The output rows can then
stay in the fastest cache while each context word passes over them once to score, once to learn.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from groundlex._arrays import Array
from groundlex._jobs.kernels import fast_kernel

LANES = 16  # Rows are padded with zeros to a multiple of this, the widest vector register.
DROPPED, BREAK = -1, -2

_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407  # Knuth's MMIX generator.

# From -8 to 8 in steps of 1/64, so that item 512 is for a score of 0.
_SIGMOID = (1 / (1 + np.exp(-np.linspace(-8, 8, 1025)))).astype(np.float32)


class Noise(NamedTuple):
    """Walker's alias table: slot ``i`` gives ``i`` with ``chance[i]``, else ``alias[i]``."""

    chance: Array
    alias: Array


@fast_kernel
def alias_table(weights: Array) -> tuple[Array, Array]:
    chance, alias = weights * len(weights) / weights.sum(), np.arange(len(weights))
    small, large = list(np.flatnonzero(chance < 1)), list(np.flatnonzero(chance >= 1))
    while small and large:
        poor, rich = small.pop(), large[-1]
        alias[poor] = rich
        chance[rich] -= 1 - chance[poor]
        if chance[rich] < 1:
            small.append(large.pop())
    return chance.astype(np.float32), alias.astype(np.int32)


@fast_kernel
def _step(score: np.float32, label: int, rate: np.float32) -> np.float32:
    nearest = np.uint32(
        min(max(score * np.float32(64) + np.float32(512.5), np.float32(0)), np.float32(1024))
    )
    return np.float32((np.float32(label) - _SIGMOID[nearest]) * rate)


@cache
def trainer(width: int) -> Callable[..., None]:
    """Compile the loop for one row width: with that known, it is unrolled into vector code."""

    def train(
        words: Array, inputs: Array, outputs: Array, noise: Noise, window: int, negative: int,
        rate: float, seed: int,
    ) -> None:  # fmt: skip
        chance, alias = noise
        state, slots = np.uint64(seed), np.uint64(len(chance))
        rows, rates = np.zeros(6, np.int64), np.zeros(6, np.float32)
        out = np.zeros(6 * width, np.float32)
        for centre, word in enumerate(words):
            if word == BREAK:
                continue
            state = state * np.uint64(_MULTIPLIER) + np.uint64(_INCREMENT)
            reach = 1 + int((state >> np.uint64(32)) * np.uint64(window) >> np.uint64(32))
            first, last = centre, centre + 1
            while first > max(centre - reach, 0) and words[first - 1] != BREAK:
                first -= 1
            while last <= min(centre + reach, len(words) - 1) and words[last] != BREAK:
                last += 1
            # Six output rows at a time: the word and five negatives, then any further negatives.
            for group in range(0, negative + 1, 6):
                for k in range(6):
                    state = state * np.uint64(_MULTIPLIER) + np.uint64(_INCREMENT)
                    slot = (state >> np.uint64(32)) * slots >> np.uint64(32)
                    coin = np.float32(state >> np.uint64(16) & np.uint64(0xFFFF)) / np.float32(
                        65536
                    )
                    drawn = np.int64(slot) if coin < chance[slot] else np.int64(alias[slot])
                    rows[k] = word if group + k == 0 else drawn
                    idle = group + k > negative or (group + k > 0 and drawn == word)
                    rates[k] = 0 if idle else rate
                for k in range(6):
                    row = outputs[rows[k]]
                    for i in range(width):
                        out[k * width + i] = row[i]
                for context in range(first, last):
                    if context == centre:
                        continue
                    vector = inputs[words[context]]
                    a = b = c = d = e = f = np.float32(0)
                    for i in range(width):
                        a += vector[i] * out[i]
                        b += vector[i] * out[width + i]
                        c += vector[i] * out[2 * width + i]
                        d += vector[i] * out[3 * width + i]
                        e += vector[i] * out[4 * width + i]
                        f += vector[i] * out[5 * width + i]
                    a, b = _step(a, group == 0, rates[0]), _step(b, 0, rates[1])
                    c, d = _step(c, 0, rates[2]), _step(d, 0, rates[3])
                    e, f = _step(e, 0, rates[4]), _step(f, 0, rates[5])
                    for i in range(width):
                        old = vector[i]
                        vector[i] = old + (
                            a * out[i] + b * out[width + i] + c * out[2 * width + i]
                            + d * out[3 * width + i] + e * out[4 * width + i]
                            + f * out[5 * width + i]
                        )  # fmt: skip
                        out[i] += a * old
                        out[width + i] += b * old
                        out[2 * width + i] += c * old
                        out[3 * width + i] += d * old
                        out[4 * width + i] += e * old
                        out[5 * width + i] += f * old
                for k in range(5, -1, -1):
                    if rates[k]:
                        row = outputs[rows[k]]
                        for i in range(width):
                            row[i] = out[k * width + i]

    return fast_kernel(train)
