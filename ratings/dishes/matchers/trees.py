"""Boosted trees as plain arrays, laid out so that a few rows are scored in a handful of numpy calls."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]

# A tree asks eight questions, so its answers pack into one byte, which indexes a table of the leaf that they lead to.
SPLITS = 8


class Trees:
    """From `features` and `thresholds`, each trees by 8, and `leaves`, trees by 256."""

    def __init__(self, arrays: Arrays) -> None:
        self._features = arrays["features"].astype(np.intp).ravel()
        self._thresholds = arrays["thresholds"].ravel()
        self._leaves = arrays["leaves"].astype(np.float64).ravel()
        self._tables = np.arange(len(arrays["leaves"])) << SPLITS

    def probabilities(self, rows: Sequence[Sequence[float]]) -> list[float]:
        values = np.array(rows, dtype=np.float32)  # as scikit-learn rounds them
        answers = np.packbits(values.take(self._features, axis=1) > self._thresholds, axis=1)
        logits = self._leaves.take(self._tables + answers).sum(axis=1)
        chances: list[float] = (1 / (1 + np.exp(-logits))).tolist()
        return chances
