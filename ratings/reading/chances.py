"""From a model's scores to chances, and from the chances of the five sentiments to one answer."""

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

SIGNS = np.array([[1, 1, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 1, 1]], np.float32)
"""Which of the five sentiments are negative, neutral and positive."""
_SCALE = np.arange(1, 6, dtype=np.float32)


def softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(-1, keepdims=True))
    odds /= odds.sum(-1, keepdims=True)
    return odds


def logistic(log_odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(log_odds / 2)) / 2  # unlike exp, it cannot overflow
    return chances


def likeliest_sentiments(chances: Floats) -> list[int]:
    """The likeliest sign comes first: 0.3 each for 4 and 5 outweigh 0.4 for 2."""
    signs = (chances @ SIGNS.T).argmax(1)
    sentiments: list[int] = ((chances * SIGNS[signs]).argmax(1) + 1).tolist()
    return sentiments


def expected_sentiments(chances: Floats) -> list[float]:
    return [round(score, 2) for score in (chances @ _SCALE).tolist()]
