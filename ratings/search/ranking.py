"""Which places a query keeps, and in what order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from ratings.models.occasions import HEAVIEST
from ratings.scoring.votes import edge
from ratings.search.dishes import Served
from ratings.search.geography import Point
from ratings.search.guide import Guide
from ratings.search.places import Place
from ratings.search.query import NEAREST, Query
from ratings.search.tables import Column
from ratings.taxonomy import ROOT, Slug

# A need is met where diners, on balance, speak well of it.
MET_ABOVE = 3.0
# With fewer scored places than this, a city's normal level is little more than the places themselves.
FEWEST_FOR_TYPICAL = 5
# A place whose cuisine or whereabouts is unknown is hardly ever the one wanted, whatever else is known of it.
DISH_UNJUDGED, LONG_SHOT = 20, 100
WEIGHED = "what matters to you"


@dataclass(frozen=True, slots=True)
class Test:
    """`about` names the data that it takes: "Parking", "price". `doubt` is how much the lack of it counts.

    Each column has a cell for every place: whether it has that data, and if so whether it passes.
    """

    about: str
    known: Column
    passes: Column | bool = True
    doubt: int = 1


@dataclass(frozen=True, slots=True)
class Ranked:
    """`unsure` are the places that fail no test but lack the data for some, which `gaps` names.

    `hopeful` are those of them that are at least of the right kind and in the right spot.
    """

    sure: list[Place]
    unsure: list[Place]
    hopeful: list[Place]
    gaps: dict[int, Sequence[str]]


class Ranking:
    def __init__(self, query: Query, guide: Guide) -> None:
        self.query, self.guide, self.catalogue = query, guide, guide.catalogue
        self.weights = guide.weights(query)
        self.sorted_by = query.sort if query.sort != NEAREST else ""
        self.columns = self.catalogue.columns

    @cached_property
    def served(self) -> Served:
        return self.catalogue.dishes.served(self.query.dish)

    @cached_property
    def centre(self) -> Point | None:
        query = self.query
        if query.at or not query.where or not (query.within or query.sort == NEAREST):
            return query.at
        return self.catalogue.locate(query.where, query.city)

    @cached_property
    def dish_name(self) -> str:
        category = self.catalogue.dishes.categories.get(self.query.dish)
        return category.name if category else self.query.dish.capitalize()

    @cached_property
    def typical(self) -> dict[Slug, float]:
        """Each aspect's normal level: in the city searched, or else anywhere."""
        typicals = self.catalogue.typicals
        local = {a: t for a, t in typicals.get(self.query.city, {}).items() if t.restaurants >= FEWEST_FOR_TYPICAL}
        return {aspect: typical.mean for aspect, typical in (typicals.get("", {}) | local).items()}

    def ranked(self) -> Ranked:
        columns, tests = self.columns, list(self.tests())
        kept, doubts = self.candidates(), np.zeros_like(columns.id)
        for test in tests:
            kept &= test.passes | ~test.known
            doubts += test.doubt * ~test.known
        keys = (columns.closed, doubts, -self.merit(), -self.catalogue.standings(ROOT).floor, -columns.reviews)
        # The last key counts most, and ties stay in the order of ids.
        order = np.flatnonzero(kept)[np.lexsort([key[kept] for key in reversed(keys)])]
        sure, unsure = order[doubts[order] == 0], order[doubts[order] > 0]
        return Ranked(
            columns.place[sure].tolist(),
            columns.place[unsure].tolist(),
            columns.place[unsure[doubts[unsure] < LONG_SHOT]].tolist(),
            dict(zip(columns.id[unsure].tolist(), gaps(tests, unsure), strict=True)),
        )

    def candidates(self) -> Column:
        """A closed place is found only by name."""
        query, columns = self.query, self.columns
        eligible = columns.among(self.catalogue.named(query.name)) if query.name else ~columns.closed
        return eligible & columns.in_city(query.city) & (self.served.there if query.dish else True)

    def tests(self) -> Iterable[Test]:
        query, columns, standings = self.query, self.columns, self.catalogue.standings
        for cuisine in query.cuisines:
            yield Test("cuisine", columns.has_cuisine, columns.serving(self.catalogue.kinds_of(cuisine)), LONG_SHOT)
        if query.prices:
            yield Test("price", columns.price_level > 0, np.isin(columns.price_level, query.prices))
        yield from self.place_tests()
        if query.dish:
            yield Test(self.dish_name, ~np.isnan(self.served.low), doubt=DISH_UNJUDGED)
        for need in query.needs:
            yield Test(self.guide.aspects[need].name, standings(need).known, standings(need).score > MET_ABOVE)
        if self.sorted_by:
            yield Test(self.guide.aspects[self.sorted_by].name, standings(self.sorted_by).known)
        elif self.weights and not query.dish and not query.name:
            yield Test(WEIGHED, np.logical_or.reduce([standings(aspect).known for aspect in self.weights]))

    def place_tests(self) -> Iterable[Test]:
        query, centre, columns = self.query, self.centre, self.columns
        if query.where and (query.at or not query.within or not centre):
            there = self.catalogue.at_address(query.where, query.city)
            # An address that no restaurant has is more likely mistyped than one of those that are missing.
            yield Test("address", columns.has_address | (not there), columns.among(there), LONG_SHOT)
        if centre and (query.within or query.sort == NEAREST):
            km = columns.km_from(centre)
            yield Test("position", ~np.isnan(km), km <= (query.within or np.inf), LONG_SHOT)

    def merit(self) -> Column:
        """What orders the list, highest first."""
        query, standings = self.query, self.catalogue.standings
        if query.sort == NEAREST and self.centre:
            return np.nan_to_num(-self.columns.km_from(self.centre), nan=-np.inf)
        if self.sorted_by:
            return standings(self.sorted_by).floor
        if self.weights:
            return self.fit()
        if query.dish:
            return np.nan_to_num(self.served.low)
        if query.needs:
            # Half and half: the easiest parking in town should not lift a poor restaurant to the top.
            return standings(ROOT).floor + sum(standings(need).floor for need in query.needs) / len(query.needs)
        return standings(ROOT).floor

    def fit(self) -> Column:
        """The diner's weights times each aspect's edge. A dish that was asked for weighs the most that anything can."""
        total = np.zeros(len(self.columns.id))
        if self.query.dish and not np.isnan(lows := self.served.low).all():
            total += HEAVIEST * np.nan_to_num(lows - np.nanmean(lows))
        for aspect, weight in self.weights.items():
            if aspect in self.typical:
                # Its arithmetic takes columns as it takes numbers.
                all_places: Any = self.catalogue.standings(aspect)
                edges = edge(all_places.score, all_places.mean, all_places.effective, self.typical[aspect])
                total += weight * np.nan_to_num(edges)
        return total


def gaps(tests: Sequence[Test], positions: Column) -> list[Sequence[str]]:
    """The names of the data that each of these places lacks. Thousands of places lack the same few things."""

    @cache
    def names(known: tuple[bool, ...]) -> Sequence[str]:
        return tuple(dict.fromkeys(test.about for test, has in zip(tests, known, strict=True) if not has))

    return list(map(names, zip(*(test.known[positions].tolist() for test in tests), strict=True)))
