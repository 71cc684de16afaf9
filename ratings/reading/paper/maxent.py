"""A maximum-entropy classifier that scikit-learn has fitted, as plain arrays."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import numpy as np

from ratings.reading.chances import Floats, softmax


class Maxent:
    """`weights` has a row for each feature, and `bias` and each row a number for each class."""

    def __init__(self, features: Sequence[str], classes: Sequence[str], weights: Floats, bias: Floats) -> None:
        self.classes = list(classes)
        self._rows = {feature: row for row, feature in enumerate(features)}
        self._weights, self._bias = weights, bias

    def chances(self, cases: Iterable[Iterable[str]]) -> Floats:
        """A row for each case, given as its features. Unknown features count for nothing."""
        rows = self._rows
        sums = [self._weights[[rows[name] for name in features if name in rows]].sum(0) for features in cases]
        return softmax(np.array(sums, np.float32).reshape(-1, len(self.classes)) + self._bias)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            features, classes = (arrays[name].tobytes().decode().split("\n") for name in ("features", "classes"))
            return cls(features, classes, arrays["weights"].astype(np.float32), arrays["bias"])

    def save(self, path: Path) -> None:
        features, classes = (np.frombuffer("\n".join(names).encode(), np.uint8) for names in (self._rows, self.classes))
        weights = self._weights.astype(np.float16)
        np.savez_compressed(path, features=features, classes=classes, weights=weights, bias=self._bias)
