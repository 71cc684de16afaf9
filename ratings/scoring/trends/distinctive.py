"""The words and dishes that set a city apart: log-odds ratios with an informative Dirichlet prior.

The method is Monroe, Colaresi and Quinn's (2008). Their variance takes every use of a word for an independent event;
ours takes each restaurant's uses together, so that one busy restaurant's name cannot pass for a city's habit.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from math import exp, log, sqrt
from typing import NamedTuple

from ratings.scoring.trends.across import Estimate
from ratings.scoring.votes import Z_95

# The prior is the two sides together, scaled to this share of the smaller one.
PRIOR_SHARE = 0.25
LEAST_RATIO = 1.5
FEWEST_REVIEWS = 8


class Bar(NamedTuple):
    """What a term needs to be listed: restaurants whose reviews use it, and standard errors above even odds."""

    restaurants: int
    z: float


FOR_DISHES = Bar(2, Z_95)
# Thousands of words are tried, and one that only two restaurants use is usually a name.
FOR_WORDS = Bar(3, 2.58)


@dataclass(slots=True)
class Usage:
    """For each term, over some restaurants: the reviews that use it, their squares, and the restaurants."""

    reviews: Counter[str] = field(default_factory=Counter)
    squares: Counter[str] = field(default_factory=Counter)
    restaurants: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, groups: Iterable[tuple[int, Iterable[str]]]) -> "Usage":
        """Each group is the terms that one restaurant has in the same number of reviews, after that number."""
        # Grouped so, millions of terms are counted by Counter's own loop, which is ten times as fast as ours.
        by_count: dict[int, Counter[str]] = {}
        for count, terms in groups:
            if count not in by_count:
                by_count[count] = Counter()
            by_count[count].update(terms)
        reviews: dict[str, int] = {}
        squares: dict[str, int] = {}
        restaurants: dict[str, int] = {}
        for count, places in by_count.items():
            for term, n in places.items():
                reviews[term] = reviews.get(term, 0) + n * count
                squares[term] = squares.get(term, 0) + n * count * count
                restaurants[term] = restaurants.get(term, 0) + n
        return cls(Counter(reviews), Counter(squares), Counter(restaurants))

    def add(self, other: "Usage") -> None:
        self.reviews.update(other.reviews)
        self.squares.update(other.squares)
        self.restaurants.update(other.restaurants)


def distinctive(here: Usage, everywhere: Usage, bar: Bar, leave_out: Collection[str] = ()) -> Mapping[str, Estimate]:
    """Odds ratios against the rest of `everywhere`, surest first, of the terms that clear the bar."""
    size, whole = here.reviews.total(), everywhere.reviews.total()
    rest = whole - size
    prior = PRIOR_SHARE * min(size, rest)
    if not prior:
        return {}
    found = []
    for term, restaurants in here.restaurants.items():
        if restaurants < bar.restaurants or here.reviews[term] < FEWEST_REVIEWS:
            continue
        if term in leave_out or everywhere.reviews[term] == whole:
            continue
        alpha = prior * everywhere.reviews[term] / whole
        own = here.reviews[term] + alpha
        others = everywhere.reviews[term] - here.reviews[term] + alpha
        delta = log(own / (size + prior - own)) - log(others / (rest + prior - others))
        squares = here.squares[term]
        error = sqrt((squares + alpha) / own**2 + (everywhere.squares[term] - squares + alpha) / others**2)
        if delta > max(bar.z * error, log(LEAST_RATIO)):
            bounds = exp(delta - Z_95 * error), exp(delta + Z_95 * error)
            found.append((-delta / error, term, Estimate(exp(delta), *bounds, restaurants, here.reviews[term])))
    return {term: estimate for _, term, estimate in sorted(found)}
