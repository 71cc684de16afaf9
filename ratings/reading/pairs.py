"""Every way to pair a passage's opinions with its targets, laid out for the pair head."""

import numpy as np

from ratings.reading.chances import Integers

NO_TARGET = np.array([[0, 1]])
"""The passage's opening token stands in for the target of an opinion that has none."""

_GAPS = np.array([-32, -16, -8, -4, -2, -1, 0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64])
_REACH = 4
_SENTENCES_FROM = len(_GAPS) + 1
_RANKS_FROM = _SENTENCES_FROM + 2 * _REACH + 1
_UNPLACED = _RANKS_FROM + 2 * _REACH + 1
PLACEMENTS = _UNPLACED + 1


def place_pairs(opinions: Integers, targets: Integers, sentence_numbers: Integers) -> Integers:
    """How far each opinion lies from each target: in tokens, in sentences, and in other targets between the two.

    Spans are rows of a first token and an end. Targets are in order, the first being NO_TARGET. The result has shape
    (opinions, targets, 3) and holds numbers below PLACEMENTS.
    """
    opinion_starts, opinion_ends = opinions[:, :1], opinions[:, 1:]
    target_starts, target_ends = targets.T
    gaps = np.maximum(opinion_starts - target_ends + 1, 0) + np.minimum(opinion_ends - target_starts - 1, 0)
    sentences = sentence_numbers[opinion_starts] - sentence_numbers[target_starts]
    ranks = target_starts.searchsorted(opinion_starts) - np.arange(len(targets))

    placements = np.empty((*gaps.shape, 3), np.int64)
    placements[..., 0] = _GAPS.searchsorted(gaps)
    placements[..., 1] = _SENTENCES_FROM + _REACH + sentences.clip(-_REACH, _REACH)
    placements[..., 2] = _RANKS_FROM + _REACH + ranks.clip(-_REACH, _REACH)
    placements[:, 0] = _UNPLACED
    return placements
