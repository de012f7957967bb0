"""Unit vectors at four bits a number, which moves a cosine by about .01 at 300 dimensions."""

import numpy as np

from groundlex._arrays import Array

_STEP = 0.48  # Of a standard deviation. The outer levels are then rare, so the codes compress.
_LEVELS = (np.arange(16, dtype=np.float32) - 7.5) * np.float32(_STEP)
_BYTES = np.stack([_LEVELS[np.arange(256) >> 4], _LEVELS[np.arange(256) & 15]], axis=1)


def pack(units: Array) -> Array:
    """One fixed rotation comes first, so that every dimension has the same spread."""
    dimensions = units.shape[1]
    rotation, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(dimensions, dimensions)))
    standardised = units @ rotation * np.sqrt(dimensions)
    codes = np.clip(np.floor(standardised / _STEP) + 8, 0, 15)
    codes = np.pad(codes.astype(np.uint8), [(0, 0), (0, dimensions % 2)])
    return np.asarray(codes[:, ::2] << 4 | codes[:, 1::2])


def unpack(codes: Array, dimensions: int) -> Array:
    pairs = _BYTES.view(np.uint64)[:, 0].take(codes)  # Both numbers of a byte in one look-up.
    return np.asarray(pairs.view(np.float32)[:, :dimensions])
