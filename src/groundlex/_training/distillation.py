"""From teachers' answers to a matrix of low rank, with a few numbers for each word."""

from collections.abc import Iterable

import numpy as np
from sklearn.utils.extmath import randomized_svd

from groundlex._arrays import Array
from groundlex._training.teacher import Answers

_ROUNDS = 3


class Votes:
    """What pairs add to their words' own log probabilities, averaged over the teachers.

    Side 0 is that of the rows, and side 1 that of the columns.
    """

    def __init__(self, frequencies: tuple[Array, Array]) -> None:
        self._logs = [np.log1p(one, dtype=np.float32) for one in frequencies]
        self._total, self._say = np.zeros((2, *map(len, frequencies)), np.float32)
        self._means: dict[tuple[int, int], list[Array]] = {}

    def add(self, answers: Iterable[Answers], sought: int) -> None:
        """Take in answers in which the words of one side filled the gap."""
        for values, rows, columns, say in answers:
            for side, places, axis in ((1 - sought, rows, 1), (sought, columns, 0)):
                mean = values.mean(axis, keepdims=True)
                values -= mean
                spread = np.full(len(self._logs[side]), np.nan)
                spread[places] = mean.ravel() - mean.mean()
                self._means.setdefault((side, sought), []).append(spread)
            cells = np.ix_(rows, columns) if sought else np.ix_(columns, rows)
            self._total[cells] += say * (values if sought else values.T)
            self._say[cells] += say

    def mirror(self) -> None:
        """Let each cell of a square matrix count for the one across the diagonal too."""
        self._total, self._say = self._total + self._total.T, self._say + self._say.T

    def __bool__(self) -> bool:
        return bool(self._means)

    def scalars(self, side: int) -> list[Array]:
        """Return how likely each word is in a gap, and how evenly it spreads its bets if given."""
        keys = (side, side), (side, 1 - side)
        return [_filled(self._means.get(key), self._logs[side]) for key in keys]

    def answered(self, side: int) -> Array:
        return np.asarray(self._say.any(axis=1 - side))

    def factors(self, rank: int, seed: int) -> tuple[Array, Array]:
        """Factorise, filling the cells that nobody answered from the round before."""
        matrix, missing = self._total, self._say == 0
        matrix /= np.maximum(self._say, np.float32(1e-9))
        rows, columns = (np.exp(log / 12) for log in self._logs)  # Common words weigh more.
        matrix *= rows[:, None]
        matrix *= columns
        rank = min(rank, *matrix.shape)
        for _ in range(_ROUNDS):
            left, values, right = randomized_svd(matrix, rank, n_iter=1, random_state=seed)
            np.copyto(matrix, left * values @ right, where=missing)
        return left * np.sqrt(values) / rows[:, None], right.T * np.sqrt(values) / columns[:, None]


def _filled(means: list[Array] | None, log_frequency: Array) -> Array:
    """Average over teachers. Where none answered, go by the word's frequency in the corpus."""
    if not means:
        return np.zeros(len(log_frequency))
    answered = np.isfinite(means).sum(axis=0)
    mean, known = np.nansum(means, axis=0) / np.maximum(answered, 1), answered > 0
    design = np.stack([log_frequency, np.ones(len(mean))], axis=1)
    guess = design @ np.linalg.lstsq(design[known], mean[known])[0]
    return np.asarray(np.where(known, mean, guess))
