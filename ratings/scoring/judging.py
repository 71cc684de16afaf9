"""Helping a person to make pairwise judgements on Saaty's scale."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import log
from statistics import geometric_mean
from typing import NamedTuple

from ratings.scoring.ahp import Priorities, prioritise
from ratings.scoring.tree import Comparisons, comparison_matrix
from ratings.taxonomy import Slug

STRONGEST = 9
SCALE = (*(float(n) for n in range(STRONGEST, 0, -1)), *(1 / n for n in range(2, STRONGEST + 1)))
# That is 105 pairs, and where Saaty's table of random indices ends.
MOST_BRANCHES = 15


class Advice(NamedTuple):
    """The judgement that most needs changing, what the others imply for it, and the consistency ratio with that."""

    first: Slug
    second: Slug
    ratio: float
    consistency: float


def on_the_scale(ratio: float) -> float:
    return min(SCALE, key=lambda step: abs(log(step / ratio)))


def weigh(branches: Sequence[Slug], comparisons: Comparisons) -> Priorities:
    return prioritise(comparison_matrix(list(branches), comparisons))


def by_pair(branches: Sequence[Slug], comparisons: Comparisons) -> dict[tuple[Slug, Slug], float]:
    """Every pair once, in the branches' order."""
    cells = comparison_matrix(list(branches), comparisons)
    return {(branches[i], branches[j]): cells[i][j] for i, j in combinations(range(len(branches)), 2)}


def advise(branches: Sequence[Slug], comparisons: Comparisons) -> Advice:
    """Of three branches or more: the one change that does most for consistency."""
    cells, given = comparison_matrix(list(branches), comparisons), by_pair(branches, comparisons)
    options = []
    for i, j in combinations(range(len(branches)), 2):
        others = (k for k in range(len(branches)) if k not in (i, j))
        implied = on_the_scale(geometric_mean(cells[i][k] * cells[k][j] for k in others))
        pair = branches[i], branches[j]
        options.append(Advice(*pair, implied, weigh(branches, given | {pair: implied}).consistency))
    return min(options, key=lambda advice: advice.consistency)


def from_weights(weights: Mapping[Slug, float]) -> dict[tuple[Slug, Slug], float]:
    """Judgements that give about these weights, and agree with each other."""
    least = max(weights.values()) / STRONGEST
    return {
        (first, second): on_the_scale(max(least, weights[first]) / max(least, weights[second]))
        for first, second in combinations(weights, 2)
    }
