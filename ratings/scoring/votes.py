"""From reviews' votes on one thing to its score and interval."""

import datetime
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import fsum, sqrt
from operator import mul
from statistics import median

ReviewId = int
Votes = Mapping[ReviewId, float]

FEWEST_REVIEWS = 3
IMAGINARY_VOTES = (2.0, 4.0)
NEWEST_AT_FULL_WEIGHT = 10
Z_95 = 1.96
# A vote between the two is mixed or neutral.
POSITIVE, NEGATIVE = 3.5, 2.5


@dataclass(frozen=True, slots=True)
class Rating:
    """`mean` is the weighted mean of the votes, and `effective` the number of equal reviews that they are worth."""

    score: float | None = None
    low: float | None = None
    high: float | None = None
    mean: float | None = None
    effective: float = 0.0
    reviews: int = 0
    positive: int = 0
    negative: int = 0


@dataclass(frozen=True)
class Recency:
    """When each review was written, if that is known, and how fast old ones fade."""

    dates: Mapping[ReviewId, datetime.date | None] = field(default_factory=dict)
    half_life_years: float = 2.0

    @cached_property
    def days(self) -> dict[ReviewId, int]:
        return {review: date.toordinal() for review, date in self.dates.items() if date}

    def weights(self, reviews: Collection[ReviewId]) -> dict[ReviewId, float]:
        """Age counts from the tenth-newest review, not from today, so nothing needs rating again as time passes."""
        known = self.days
        days = {review: known[review] for review in reviews if review in known}
        if len(days) <= NEWEST_AT_FULL_WEIGHT:
            return dict.fromkeys(reviews, 1.0)
        anchor = sorted(days.values())[-NEWEST_AT_FULL_WEIGHT]
        half_life = self.half_life_years * 365.25
        # The cap keeps a review of any age, under any half-life, from weighing exactly nothing.
        dated = {
            review: 0.5 ** min((anchor - day) / half_life, 100) if day < anchor else 1.0 for review, day in days.items()
        }
        if len(dated) == len(reviews):
            return dated
        return dict.fromkeys(reviews, median(dated.values())) | dated


def cast_votes(scores: Iterable[tuple[ReviewId, float]]) -> dict[ReviewId, float]:
    """One vote for each review: the mean of its scores."""
    votes: dict[ReviewId, float] = {}
    # Most reviews have one score, which needs no list and no sum.
    several: dict[ReviewId, list[float]] = {}
    for review, score in scores:
        if review not in votes:
            votes[review] = score
        elif review in several:
            several[review].append(score)
        else:
            several[review] = [votes[review], score]
    for review, own in several.items():
        votes[review] = fsum(own) / len(own)
    return votes


def weighted_mean(votes: Votes, weights: Mapping[ReviewId, float]) -> float:
    own = [weights[review] for review in votes]
    return fsum(map(mul, own, votes.values())) / fsum(own)


def effective_count(weights: Collection[float]) -> float:
    return fsum(weights) ** 2 / fsum(map(mul, weights, weights))


def rate_votes(votes: Votes, recency: Recency) -> Rating:
    """Rate a thing that has no parts, such as a dish."""
    if not votes:
        return Rating()
    weights = recency.weights(votes)
    return rate_mean(weighted_mean(votes, weights), votes, weights)


def rate_mean(mean: float, votes: Votes, weights: Mapping[ReviewId, float]) -> Rating:
    """Pull a mean toward 3 by two imaginary reviews, and take its interval from the spread of the votes."""
    n = effective_count(weights.values())
    score = low = high = None
    if len(votes) >= FEWEST_REVIEWS:
        score = score_of(n * mean, n)
        scale = n / fsum(weights.values())
        spread = scale * fsum([weights[review] * (vote - score) ** 2 for review, vote in votes.items()])
        low, high = interval(score, spread, n)
    positive = len([vote for vote in votes.values() if vote >= POSITIVE])
    negative = len([vote for vote in votes.values() if vote <= NEGATIVE])
    return Rating(score, low, high, mean, n, len(votes), positive, negative)


def score_of(total: float, n: float) -> float:
    """From the sum of `n` votes."""
    return (total + sum(IMAGINARY_VOTES)) / (n + 2)


def interval(score: float, spread: float, n: float) -> tuple[float, float]:
    """`spread` is the sum of the `n` real votes' squared distances from the score."""
    spread += fsum((vote - score) ** 2 for vote in IMAGINARY_VOTES)
    margin = Z_95 * sqrt(spread / ((n + 1) * (n + 2)))
    return max(1.0, score - margin), min(5.0, score + margin)


def edge(score: float | None, mean: float | None, effective: float, typical: float) -> float:
    """How far above an aspect's normal level a restaurant stands, shrunk where the evidence is thin."""
    if score is None or mean is None:
        return 0.0
    return (mean - typical) * effective / (effective + 2)
