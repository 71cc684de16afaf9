"""Which of a passage's candidates become opinions."""

from collections.abc import Sequence

import numpy as np

from ratings.reading.candidates import Candidates
from ratings.reading.chances import Floats, logistic

LEAST_CHANCE = 0.25
LEAST_SECOND_CHANCE = 0.3


def weigh(evidence: Floats, weights: Sequence[float]) -> Floats:
    """A logistic regression, its intercept last."""
    return logistic(evidence @ np.array(weights[:-1], np.float32) + weights[-1])


def choose(candidates: Candidates, weights: Sequence[float]) -> list[tuple[int, int]]:
    """The number of each pair and aspect chosen, in the order of the text.

    A sentence judges a thing once for each aspect. Words may stand for a second aspect ("cheap and tasty") only if no
    other words in their sentence do.
    """
    chances = weigh(candidates.evidence, weights)
    is_best = chances == chances.max(1, keepdims=True)
    likely = chances > np.where(is_best, LEAST_CHANCE, LEAST_SECOND_CHANCE)
    sentences, targets = candidates.sentences.tolist(), candidates.targets[:, 1].tolist()
    words = candidates.words[:, 0].tolist()
    judged: dict[tuple[int, int, int], int] = {}
    first_words: dict[tuple[int, int], int] = {}
    for pair, aspect in np.argwhere(likely)[np.argsort(-(chances + is_best)[likely], kind="stable")].tolist():
        said_by = first_words.setdefault((sentences[pair], aspect), words[pair])
        if is_best[pair, aspect] or said_by == words[pair]:
            judged.setdefault((sentences[pair], targets[pair], aspect), pair)
    return sorted((pair, aspect) for (_, _, aspect), pair in judged.items())
