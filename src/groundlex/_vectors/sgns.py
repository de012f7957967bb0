"""The inner loop of skip-gram with negative sampling (Mikolov et al. 2013).

All the words of a window share its negative samples (Ji et al. 2016). The output rows can then
stay in the fastest cache while each context word passes over them once to score, once to learn.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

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
def _next(state: np.uint64) -> np.uint64:
    return state * np.uint64(_MULTIPLIER) + np.uint64(_INCREMENT)


@fast_kernel
def _sample(state: np.uint64, noise: Noise) -> np.int64:
    slot = (state >> np.uint64(32)) * np.uint64(len(noise.chance)) >> np.uint64(32)
    coin = np.float32(state >> np.uint64(16) & np.uint64(0xFFFF)) / np.float32(65536)
    return np.int64(slot) if coin < noise.chance[slot] else np.int64(noise.alias[slot])


@fast_kernel
def _step(score: np.float32, label: int, rate: np.float32) -> np.float32:
    nearest = np.uint32(
        min(max(score * np.float32(64) + np.float32(512.5), np.float32(0)), np.float32(1024))
    )
    return np.float32((np.float32(label) - _SIGMOID[nearest]) * rate)


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch(_: Any, matrix: Any, place: Any) -> Any:
    """Numba has no function for LLVM's hint that an item will soon be read."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        hint = [builder.gep(data, [arguments[1]]), *map(ir.IntType(32), (0, 2, 1))]
        kind = ir.FunctionType(ir.VoidType(), [one.type for one in hint])
        builder.call(builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind), hint)

    return types.void(matrix, types.int64), emit


@fast_kernel
def _fetch(matrix: Array, row: int, width: int) -> None:
    for place in range(row * width, (row + 1) * width, LANES):
        _prefetch(matrix, place)


@cache
def trainer(width: int) -> Callable[..., None]:
    """Compile the loop for one row width: with that known, it is unrolled into vector code."""

    def train(
        words: Array, inputs: Array, outputs: Array, noise: Noise, window: int, negative: int,
        rate: float, seed: int,
    ) -> None:  # fmt: skip
        state = np.uint64(seed)
        rows, coming, rates = np.zeros(6, np.int64), np.zeros(6, np.int64), np.zeros(6, np.float32)
        # Samples are drawn a turn early, so that their rows can be fetched meanwhile.
        for k in range(6):
            state = _next(state)
            coming[k] = _sample(state, noise)
        for centre, word in enumerate(words):
            if word == BREAK:
                continue
            state = _next(state)
            reach = 1 + int((state >> np.uint64(32)) * np.uint64(window) >> np.uint64(32))
            _fetch(inputs, max(words[min(centre + window + 1, len(words) - 1)], 0), width)
            first, last = centre, centre + 1
            while first > max(centre - reach, 0) and words[first - 1] != BREAK:
                first -= 1
            while last <= min(centre + reach, len(words) - 1) and words[last] != BREAK:
                last += 1
            # Six output rows at a time: the word and five negatives, then any further negatives.
            for group in range(0, negative + 1, 6):
                for k in range(6):
                    state = _next(state)
                    drawn, coming[k] = coming[k], _sample(state, noise)
                    rows[k] = word if group + k == 0 else drawn
                    idle = group + k > negative or (group + k > 0 and drawn == word)
                    rates[k] = 0 if idle else rate
                ra, rb, rc = outputs[rows[0]], outputs[rows[1]], outputs[rows[2]]
                rd, re, rf = outputs[rows[3]], outputs[rows[4]], outputs[rows[5]]
                for context in range(first, last):
                    if context - first < 5:
                        _fetch(outputs, coming[context - first + 1], width)
                    if context == centre:
                        continue
                    vector = inputs[words[context]]
                    a = b = c = d = e = f = np.float32(0)
                    for i in range(width):
                        a += vector[i] * ra[i]
                        b += vector[i] * rb[i]
                        c += vector[i] * rc[i]
                        d += vector[i] * rd[i]
                        e += vector[i] * re[i]
                        f += vector[i] * rf[i]
                    a, b = _step(a, group == 0, rates[0]), _step(b, 0, rates[1])
                    c, d = _step(c, 0, rates[2]), _step(d, 0, rates[3])
                    e, f = _step(e, 0, rates[4]), _step(f, 0, rates[5])
                    for i in range(width):
                        old = vector[i]
                        vector[i] = old + (
                            a * ra[i] + b * rb[i] + c * rc[i] + d * rd[i] + e * re[i] + f * rf[i]
                        )
                        ra[i] += a * old
                        rb[i] += b * old
                        rc[i] += c * old
                        rd[i] += d * old
                        re[i] += e * old
                        rf[i] += f * old

    return fast_kernel(train)
