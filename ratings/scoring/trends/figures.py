"""What a snapshot holds. It is stored as documents, so that a page reads a row or a few, however large the site.

cities                    every city as a `Town`, largest first
by-city:MEASURE:SUBJECT   a `Figure` for each city
within:CITY               a `Sheet`: lists of figures, by topic
within:                   a sheet of all cities together, if they are alike
"""

from enum import StrEnum
from math import sqrt
from typing import Any, NamedTuple

from ratings.scoring.trends.across import Estimate
from ratings.scoring.votes import POSITIVE

CITIES = "cities"
# With fewer restaurants, a city's figures say more about which ones were collected than about the city.
FEWEST_TO_RANK = 5
FEWEST_TO_SUGGEST = 10
DISCOUNT_FOR_ONE = 1.5
# A speciality is on offer at this many of a city's restaurants and this share of them, and is judged in this share
# of its reviews.
WIDESPREAD, WIDESPREAD_SHARE, SHARE_OF_REVIEWS = 3, 0.05, 0.005
FEWEST_SPECIALITIES = 4


class Topic(StrEnum):
    ASPECTS = "aspects"
    CUISINES = "cuisines"
    CATEGORIES = "categories"
    BANDS = "bands"
    LEVELS = "levels"
    LENGTHS = "lengths"
    RISING = "rising"
    OWN_DISHES = "own-dishes"
    OWN_WORDS = "own-words"
    SHIFTS = "shifts"


class Figure(NamedTuple):
    """An `Estimate` of something. `detail` holds what only its topic has."""

    key: str
    name: str
    value: float
    low: float | None
    high: float | None
    restaurants: int
    reviews: int
    detail: Any = None


Sheet = dict[str, list[Figure]]


class Town(NamedTuple):
    """A city's open, reviewed restaurants. Those of one `source` are alike; `site` names it, where it is known.

    `against_own_source` tells whether its words and dishes were set against cities of its source, or against all.
    """

    slug: str
    name: str
    restaurants: int
    reviews: int
    source: str
    site: str
    against_own_source: bool
    best_dishes: list[str]


def figure(key: object, name: str, estimate: Estimate, detail: Any = None) -> Figure:
    value, low, high, restaurants, reviews = estimate
    if low is not None and high is not None:
        low, high = round(low, 3), round(high, 3)
    return Figure(str(key), name, round(value, 3), low, high, restaurants, reviews, detail)


def by_city_key(measure: str, subject: str = "") -> str:
    return f"by-city:{measure}:{subject}"


def sheet_key(city: str = "") -> str:
    return f"within:{city}"


def years_topic(aspect: str) -> str:
    return f"years:{aspect}"


def surest_first(figures: list[Figure]) -> list[Figure]:
    """By the lower bound, as every best-first list is. Those of a single restaurant, which have none, follow."""
    return sorted(figures, key=lambda f: (f.low is None, -(f.value if f.low is None else f.low), f.key))


def worth_suggesting(figures: list[Figure]) -> list[Figure]:
    """Those that diners like, on the word of enough of them."""
    liked = [f for f in figures if f.value >= POSITIVE and f.reviews >= FEWEST_TO_SUGGEST]
    return sorted(liked, key=lambda f: (-safe_bet(f), f.key))


def specialities(figures: list[Figure], restaurants: int, reviews: int) -> list[Figure]:
    """What a city cooks well all over town, not one kitchen's triumph, unless it has too little else to show."""
    liked = worth_suggesting(figures)
    enough = max(WIDESPREAD, restaurants * WIDESPREAD_SHARE)
    widespread = [f for f in liked if f.restaurants >= enough and f.reviews >= reviews * SHARE_OF_REVIEWS]
    return widespread if len(widespread) >= FEWEST_SPECIALITIES else liked


def safe_bet(found: Figure) -> float:
    """The lower bound. Of a few restaurants that is mostly noise, and of one there is none: they get a set discount."""
    if found.restaurants >= FEWEST_TO_RANK and found.low is not None:
        return found.low
    return found.value - DISCOUNT_FOR_ONE / sqrt(found.restaurants)
