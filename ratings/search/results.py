"""What a search answers with."""

from dataclasses import dataclass
from enum import StrEnum

from ratings.scoring.votes import Rating
from ratings.search.places import Place
from ratings.search.query import Query


class About(StrEnum):
    ASPECT = "aspect"
    CATEGORY = "category"
    DISH = "dish"


@dataclass(frozen=True, slots=True)
class Reason:
    """A rating that bears on a place's rank. `key` is the aspect's or category's slug, or the dish's id.

    `edge` is how far it stands above the normal level, where that is why it is given.
    """

    about: About
    key: str
    name: str
    rating: Rating
    edge: float | None = None
    weight: int = 0


@dataclass(frozen=True, slots=True)
class Match:
    """`lead` is the rating that the list is ordered by, and `unknown` what was asked about and has no data here.

    `rank` is None for a place that is listed without having earned a rank: closed, unsure, or put first for its name.
    """

    place: Place
    rank: int | None
    lead: Reason
    overall: Reason
    asked: tuple[Reason, ...]
    strengths: tuple[Reason, ...]
    weaknesses: tuple[Reason, ...]
    favourites: tuple[Reason, ...]
    unknown: tuple[str, ...]
    unsure: bool
    silent: bool
    km: float | None


@dataclass(frozen=True, slots=True)
class Filter:
    """One part of a query, and the query without it."""

    kind: str
    label: str
    without: Query


@dataclass(frozen=True, slots=True)
class Results:
    """`total` counts the whole list, of which `matches` is one page. `sure` of them pass every filter.

    A place may fail no filter but lack the data for some. `unsure` counts those that are in the list, because
    `query.unknown` asks for them or no other place is. `left_out` counts the rest, and `lacking` says what they lack.
    """

    query: Query
    filters: tuple[Filter, ...]
    order: str
    matches: tuple[Match, ...]
    total: int
    sure: int
    unsure: int
    left_out: int
    located: bool
    lacking: dict[str, int]
    lost: bool
    ignored: tuple[str, ...]
    corrections: tuple[tuple[str, str], ...]
    namesakes: tuple[Place, ...]
    wants_position: bool
