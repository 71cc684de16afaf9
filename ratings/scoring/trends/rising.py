"""Dishes that a city's reviews name more often than they did."""

from collections.abc import Mapping
from math import fsum, sqrt
from typing import NamedTuple

from ratings.scoring.trends.across import Estimate, student_95

# A restaurant's reviews in the earlier years, and in the recent ones.
Split = tuple[int, int]

RECENT_SHARE = 0.2
EARLIER_YEARS = 5
FEWEST_RECENT = 5
# Hundreds of dishes are tried, so a rise must be well past the usual 1.96 standard errors to be listed at all.
LISTED_FROM_Z = 3.0
FEWEST_RESTAURANTS = 3


class Eras(NamedTuple):
    earlier: range
    recent: range


class Rise(NamedTuple):
    """The percentages of reviews that name the dish, and the difference between them, in points."""

    before: float
    after: float
    difference: Estimate


def eras(reviews: Mapping[int, int]) -> Eras | None:
    """From reviews by year: the latest years that hold a fifth of them, and up to five years before those."""
    years = sorted(reviews)
    recent: list[int] = []
    while years and sum(reviews[year] for year in recent) < RECENT_SHARE * sum(reviews.values()):
        recent.append(years.pop())
    earlier = [year for year in years if year >= recent[-1] - EARLIER_YEARS]
    return Eras(range(earlier[0], recent[-1]), range(recent[-1], recent[0] + 1)) if earlier else None


def rise(naming: Mapping[int, Split], reviews: Mapping[int, Split], totals: Split) -> Rise | None:
    """From each restaurant's reviews that name the dish, and all of them. None unless they name it clearly more.

    The interval goes by restaurant. It takes in zero where the rise is the doing of one or two of them.
    """
    early, late = totals
    named_early, named_late = map(sum, zip(*naming.values(), strict=True))
    if named_late < FEWEST_RECENT or not early:
        return None
    before, after = named_early / early, named_late / late
    pooled = (named_early + named_late) / (early + late)
    by_review = pooled * (1 - pooled) * (1 / early + 1 / late)
    if after - before <= LISTED_FROM_Z * sqrt(by_review):
        return None

    def pull(restaurant: int) -> float:
        (named_then, named_now), (then, now) = naming.get(restaurant, (0, 0)), reviews[restaurant]
        return (named_now - after * now) / late - (named_then - before * then) / early

    k = len(reviews)
    low = high = None
    points = 100 * (after - before)
    if k >= FEWEST_RESTAURANTS:
        by_restaurant = k / (k - 1) * fsum(pull(restaurant) ** 2 for restaurant in reviews)
        margin = 100 * student_95(k - 1) * sqrt(max(by_restaurant, by_review))
        low, high = max(-100.0, points - margin), min(100.0, points + margin)
    places = sum(now > 0 for _, now in naming.values())
    return Rise(100 * before, 100 * after, Estimate(points, low, high, places, named_late))
