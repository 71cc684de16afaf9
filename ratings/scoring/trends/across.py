"""A mean across restaurants. Reviews of one restaurant resemble each other, so the restaurant is the witness."""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

from ratings.scoring.trends.sums import UNIT
from ratings.scoring.votes import Z_95, effective_count

# One restaurant's number of reviews, and the total of their values in hundredths.
Count = tuple[int, int]

# A restaurant with this many reviews weighs half as much as one with very many.
HALF_WEIGHT_AT = 5
# Two or three restaurants that happen to agree prove little. So two imaginary ones, which differ as restaurants
# usually do, join in the spread, though not in the mean: by half a point, or by a third of an amount.
IMAGINARY_RESTAURANTS = 2
USUAL_SPREAD_IN_POINTS = 0.5
USUAL_SPREAD_AS_SHARE = 1 / 3


class Estimate(NamedTuple):
    """A value with its 95% interval. A single restaurant says nothing of others, so it has none."""

    value: float
    low: float | None
    high: float | None
    restaurants: int
    reviews: int


def mean_score(counts: Sequence[Count]) -> Estimate:
    """Of values from 1 to 5."""
    return clipped(across(means_of(counts), [n for n, _ in counts], USUAL_SPREAD_IN_POINTS), 1.0, 5.0)


def mean_amount(counts: Sequence[Count]) -> Estimate:
    """Of values with no upper limit, such as prices."""
    means = means_of(counts)
    usual = USUAL_SPREAD_AS_SHARE * fsum(means) / len(means)
    return clipped(across(means, [n for n, _ in counts], usual), 0.0, float("inf"))


def mean_shift(pairs: Sequence[tuple[Count, Count]]) -> Estimate:
    """How far the same restaurants moved between two periods, so that openings and closures do not pass for change."""
    befores, afters = zip(*pairs, strict=True)
    moves = [after - before for before, after in zip(means_of(befores), means_of(afters), strict=True)]
    found = across(moves, [min(before[0], after[0]) for before, after in pairs], USUAL_SPREAD_IN_POINTS)
    return found._replace(reviews=sum(before[0] + after[0] for before, after in pairs))


def means_of(counts: Sequence[Count]) -> list[float]:
    return [total / (reviews * UNIT) for reviews, total in counts]


def across(means: Sequence[float], reviews: Sequence[int], usual_spread: float) -> Estimate:
    if len(means) == 1:
        return Estimate(means[0], None, None, 1, reviews[0])
    weights = [n / (n + HALF_WEIGHT_AT) for n in reviews]
    whole = fsum(weights)
    mean = fsum([weight * x for weight, x in zip(weights, means, strict=True)]) / whole
    k = effective_count(weights)
    spread = k * fsum([weight * (x - mean) ** 2 for weight, x in zip(weights, means, strict=True)]) / whole
    freedom = k - 1 + IMAGINARY_RESTAURANTS
    margin = student_95(freedom) * sqrt((spread + IMAGINARY_RESTAURANTS * usual_spread**2) / freedom / k)
    return Estimate(mean, mean - margin, mean + margin, len(means), sum(reviews))


def clipped(estimate: Estimate, least: float, most: float) -> Estimate:
    if estimate.low is None or estimate.high is None:
        return estimate
    return estimate._replace(low=max(least, estimate.low), high=min(most, estimate.high))


def student_95(freedom: float) -> float:
    """Student's t for a 95% interval, by Fisher's expansion: within 1% from two degrees of freedom up.

    SciPy has it exactly, but takes longer to import than a small site's whole snapshot takes to work out.
    """
    z = Z_95
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))
