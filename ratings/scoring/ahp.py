"""The Analytic Hierarchy Process: weights from pairwise comparisons (Eatery, equations 2 to 6)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

Matrix = Sequence[Sequence[float]]

CONSISTENCY_LIMIT = 0.1
# Saaty's mean consistency index of random matrices, from 3×3 up. It levels off, so the last serves for larger ones.
RANDOM_INDEX = (0.58, 0.90, 1.12, 1.24, 1.32, 1.41, 1.45, 1.49, 1.51, 1.53, 1.56, 1.57, 1.59)


@dataclass(frozen=True, slots=True)
class Priorities:
    weights: tuple[float, ...]
    consistency: float

    @property
    def acceptable(self) -> bool:
        return self.consistency < CONSISTENCY_LIMIT


def ratios(counts: Sequence[float]) -> Matrix:
    """The paper's improvement: how often two aspects come up stands in for a judgement of their importance."""
    return [[row / column for column in counts] for row in counts]


def prioritise(matrix: Matrix) -> Priorities:
    cells = np.array(matrix, dtype=float)
    weights = tuple((cells / cells.sum(axis=0)).mean(axis=1).tolist())
    size = len(cells)
    if size < 3:
        return Priorities(weights, 0.0)
    index = (float(np.linalg.eigvals(cells).real.max()) - size) / (size - 1)
    return Priorities(weights, round(max(0.0, index) / RANDOM_INDEX[min(size - 3, len(RANDOM_INDEX) - 1)], 9))
