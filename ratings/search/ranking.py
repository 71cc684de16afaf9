"""Which places a query keeps, and in what order."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from ratings.models.occasions import HEAVIEST
from ratings.scoring.votes import edge
from ratings.search.dishes import Served
from ratings.search.geography import Point
from ratings.search.guide import Guide
from ratings.search.places import Place, Standing
from ratings.search.query import NEAREST, Query
from ratings.taxonomy import ROOT, Slug

# A need is met where diners, on balance, speak well of it.
MET_ABOVE = 3.0
# With fewer scored places than this, a city's normal level is little more than the places themselves.
FEWEST_FOR_TYPICAL = 5
# A place whose cuisine or whereabouts is unknown is hardly ever the one wanted, whatever else is known of it.
DISH_UNJUDGED, LONG_SHOT = 20, 100
WEIGHED = "what matters to you"

# Whether a place passes, or None where the data to tell is missing.
Verdict = bool | None


@dataclass(frozen=True, slots=True)
class Test:
    """`about` names the data that it takes: "Parking", "price". `doubt` is how much the lack of it counts."""

    about: str
    passes: Callable[[Place], Verdict]
    doubt: int = 1


@dataclass(frozen=True, slots=True)
class Ranked:
    """`unsure` are the places that fail no test but lack the data for some, which `gaps` names.

    `hopeful` are those of them that are at least of the right kind and in the right spot.
    """

    sure: list[Place]
    unsure: list[Place]
    hopeful: list[Place]
    gaps: dict[int, list[str]]


class Ranking:
    def __init__(self, query: Query, guide: Guide) -> None:
        self.query, self.guide, self.catalogue = query, guide, guide.catalogue
        self.weights = guide.weights(query)
        self.sorted_by = query.sort if query.sort != NEAREST else ""
        self.scores = self.catalogue.standings({ROOT, self.sorted_by or ROOT, *query.needs, *self.weights})
        self.served: dict[int, Served] = self.catalogue.dishes.served(query.dish) if query.dish else {}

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
        tests = list(self.tests())
        kept, gaps, doubts = [], {}, {}
        for place in self.candidates():
            missing = []
            for test in tests:
                verdict = test.passes(place)
                if verdict is None:
                    missing.append(test)
                elif not verdict:
                    break
            else:
                kept.append(place)
                if missing:
                    gaps[place.id] = list(dict.fromkeys(test.about for test in missing))
                    doubts[place.id] = sum(test.doubt for test in missing)
        merit, overall = self.merit(), self.scores[ROOT]
        kept.sort(key=lambda p: (p.closed, doubts.get(p.id, 0), -merit(p), -low(overall, p), -p.reviews, p.id))
        return Ranked(
            [place for place in kept if place.id not in gaps],
            [place for place in kept if place.id in gaps],
            [place for place in kept if 0 < doubts.get(place.id, 0) < LONG_SHOT],
            gaps,
        )

    def candidates(self) -> Iterable[Place]:
        """A closed place is found only by name."""
        query = self.query
        places = self.catalogue.by_city[query.city]
        if query.name:
            named = (self.catalogue.places[pk] for pk in self.catalogue.named(query.name))
            places = [place for place in named if not query.city or (place.city and place.city.slug == query.city)]
        return [place for place in places if place.id in self.served] if query.dish else places

    def tests(self) -> Iterable[Test]:
        query = self.query
        for cuisine in query.cuisines:
            yield self.serves(self.catalogue.kinds_of(cuisine))
        if query.prices:
            yield Test("price", lambda place: None if place.price_level is None else place.price_level in query.prices)
        yield from self.place_tests()
        if query.dish:
            yield Test(self.dish_name, lambda place: True if self.served[place.id].standing else None, DISH_UNJUDGED)
        for need in query.needs:
            yield self.meets(need)
        if self.sorted_by:
            scored = self.scores[self.sorted_by]
            yield Test(self.guide.aspects[self.sorted_by].name, lambda place: place.id in scored or None)
        elif self.weights and not query.dish and not query.name:
            known = set().union(*(self.scores[aspect] for aspect in self.weights))
            yield Test(WEIGHED, lambda place: place.id in known or None)

    def serves(self, kinds: set[str]) -> Test:
        return Test(
            "cuisine", lambda place: any(c.slug in kinds for c in place.cuisines) if place.cuisines else None, LONG_SHOT
        )

    def meets(self, need: Slug) -> Test:
        scores = self.scores[need]
        return Test(self.guide.aspects[need].name, lambda p: scores[p.id].score > MET_ABOVE if p.id in scores else None)

    def place_tests(self) -> Iterable[Test]:
        query, centre = self.query, self.centre
        if query.where and (query.at or not query.within or not centre):
            there = self.catalogue.at_address(query.where, query.city)
            # An address that no restaurant has is more likely mistyped than one of those that are missing.
            yield Test("address", lambda p: p.id in there if p.address or p.postcode or not there else None, LONG_SHOT)
        if centre and (query.within or query.sort == NEAREST):
            reach = query.within or float("inf")
            yield Test("position", lambda place: centre.km_to(place.point) <= reach if place.point else None, LONG_SHOT)

    def merit(self) -> Callable[[Place], float]:
        """What orders the list, highest first."""
        query, centre = self.query, self.centre
        if query.sort == NEAREST and centre:
            return lambda place: -centre.km_to(place.point) if place.point else float("-inf")
        if self.sorted_by:
            return lambda place: low(self.scores[self.sorted_by], place)
        if self.weights:
            return self.fit()
        if query.dish:
            return lambda place: standing.low if (standing := self.served[place.id].standing) else 0.0
        overall, needs = self.scores[ROOT], [self.scores[need] for need in query.needs]
        if needs:
            # Half and half: the easiest parking in town should not lift a poor restaurant to the top.
            return lambda place: low(overall, place) + sum(low(need, place) for need in needs) / len(needs)
        return lambda place: low(overall, place)

    def fit(self) -> Callable[[Place], float]:
        """The diner's weights times each aspect's edge. A dish that was asked for weighs the most that anything can."""
        weighed = [(w, self.scores[a], self.typical[a]) for a, w in self.weights.items() if a in self.typical]
        lows = {place: served.standing.low for place, served in self.served.items() if served.standing}
        usual = fmean(lows.values()) if lows else 0.0

        def fit(place: Place) -> float:
            total = HEAVIEST * (lows.get(place.id, usual) - usual)
            for weight, scores, typical in weighed:
                if standing := scores.get(place.id):
                    total += weight * edge(standing.score, standing.mean, standing.effective, typical)
            return total

        return fit


def low(scores: Mapping[int, Standing], place: Place) -> float:
    standing = scores.get(place.id)
    return standing.low if standing else 0.0
