"""One restaurant's ratings over time."""

import datetime
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from ratings.models import History, Restaurant
from ratings.queries import sentences
from ratings.queries.aspects import TOO_BROAD
from ratings.scoring.trends.change import Change, Direction, Months, Period, change_at, first_day, periods
from ratings.scoring.votes import Rating
from ratings.taxonomy import ROOT, Slug, Taxonomy

LATELY_IN_MONTHS = 12


@dataclass(frozen=True, slots=True)
class Move:
    aspect: Slug
    name: str
    direction: Direction
    before: Rating
    after: Rating


@dataclass(frozen=True, slots=True)
class Moves:
    """What moved between the reviews up to `until` and those from `since` on, among the `tested` aspects."""

    since: datetime.date
    until: datetime.date
    tested: int
    moved: list[Move]


@dataclass(frozen=True, slots=True)
class OverTime:
    """`lately` sets the twelve months up to its last review against all before them."""

    periods: list[Period]
    lately: Moves


def months_of(restaurants: Collection[int]) -> dict[int, dict[Slug, Months]]:
    stored = History.objects.filter(restaurant__in=restaurants).values_list("restaurant", "months")
    return {
        restaurant: {aspect: Months(*columns) for aspect, columns in months.items()} for restaurant, months in stored
    }


def over_time(place: Restaurant, tree: Taxonomy, aspect: Slug = ROOT) -> OverTime | None:
    """None where no dated review speaks of the aspect. Moves are of it and of those under it."""
    history = months_of([place.pk]).get(place.pk, {})
    if aspect not in history:
        return None
    month = history[ROOT].months[-1] - LATELY_IN_MONTHS + 1
    under = [slug for slug in history if slug in tree.nodes and aspect in tree.lineage(slug)]
    changes = {slug: change_at(history[slug], month) for slug in under}
    return OverTime(periods(history[aspect]), moves(changes, tree, first_day(month)))


def moves(changes: Mapping[Slug, Change], tree: Taxonomy, since: datetime.date) -> Moves:
    """The overall score first, and then the largest moves."""
    tested = {
        slug: change
        for slug, change in changes.items()
        if change.testable and slug in tree.nodes and (slug == ROOT or slug not in TOO_BROAD)
    }
    moved = [
        Move(slug, tree.label(slug), direction, change.before, change.after)
        for slug, change in sorted(tested.items(), key=lambda pair: (pair[0] != ROOT, -abs(pair[1].size), pair[0]))
        if (direction := change.direction)
    ]
    return Moves(since, datetime.date.fromordinal(max(1, since.toordinal() - 1)), len(tested), moved)


def witnesses_between(
    place: Restaurant, tree: Taxonomy, aspect: Slug, start: datetime.date | None, end: datetime.date | None
) -> sentences.Witnesses:
    """The dated reviews that speak of the aspect, from `start` to `end`, both included."""
    return sentences.on_aspect(place, tree, aspect, (start or datetime.date.min, end or datetime.date.max))
