"""A search, from the diner's words to the results."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from heapq import nsmallest

from ratings.models.restaurants import PRICE_LEVELS
from ratings.search.guide import Guide
from ratings.search.query import NEAREST, Query
from ratings.search.ranking import Ranked, Ranking
from ratings.search.reasons import explain
from ratings.search.results import Filter, Results
from ratings.search.understand import understand

PAGE_SIZE = 15
MOST_NAMESAKES = 4
MOST_WIDER = 6


class Listing:
    """Every place that a search lists, in order."""

    def __init__(self, guide: Guide, query: Query, text: str) -> None:
        self.understood = understood = understand(text, query, guide)
        self.ranking = Ranking(understood.query, guide)
        self.ranked = ranked = Ranked([], [], [], {}) if understood.lost else self.ranking.ranked()
        listed = [*ranked.sure, *ranked.unsure] if understood.query.unknown else ranked.sure or ranked.hopeful
        # Whoever types a whole name wants that place first, whatever else its words could mean.
        called = [place for place in listed if place.id in understood.called]
        called += (guide.catalogue.places[pk] for pk in sorted(understood.called - {place.id for place in called}))
        self.places = [*called, *(place for place in listed if place.id not in understood.called)]
        earned = (p for p in self.places if not (p.closed or p.id in ranked.gaps or p.id in understood.called))
        self.ranks = {place.id: rank for rank, place in enumerate(earned, 1)}


def search(guide: Guide, query: Query, text: str = "", offset: int = 0, limit: int = PAGE_SIZE) -> Results:
    """The places that fit the query and the words together."""
    listing = Listing(guide, query, text)
    understood, ranking, ranked, listed = listing.understood, listing.ranking, listing.ranked, listing.places
    query, places = understood.query, guide.catalogue.places
    shown = listed[offset : offset + limit]
    others = (places[pk] for pk in understood.namesakes - {place.id for place in listed})
    others = (place for place in others if not query.city or (place.city and place.city.slug == query.city))
    namesakes = nsmallest(MOST_NAMESAKES, others, key=lambda place: (len(place.name), -place.reviews, place.id))
    left_out = sorted(ranked.gaps.keys() - {place.id for place in listed})
    return Results(
        query=query,
        filters=tuple(filters(ranking)),
        order=order(ranking),
        matches=tuple(explain(shown, ranking, listing.ranks, ranked.gaps)),
        total=len(listed),
        sure=len(ranked.sure),
        unsure=sum(place.id in ranked.gaps for place in listed),
        left_out=len(left_out),
        located=any(place.point for place in listed),
        lacking=dict(Counter(about for pk in left_out for about in ranked.gaps[pk]).most_common()),
        lost=understood.lost,
        ignored=understood.ignored,
        corrections=understood.corrections,
        namesakes=tuple(namesakes),
        wants_position=not ranking.centre and (understood.near_me or query.sort == NEAREST),
    )


def wider(guide: Guide, results: Results) -> list[tuple[Filter, int]]:
    """For a search that found nothing: the filters whose removal would find something, and how many places."""
    counted = ((found, len(Listing(guide, found.without, "").places)) for found in results.filters[:MOST_WIDER])
    return [(found, count) for found, count in counted if count]


def filters(ranking: Ranking) -> Iterator[Filter]:
    query, guide, catalogue = ranking.query, ranking.guide, ranking.catalogue
    if query.name:
        yield Filter("Name", query.name, replace(query, name=""))
    if query.dish:
        yield Filter("Dish", ranking.dish_name, replace(query, dish=""))
    for cuisine in query.cuisines:
        rest = tuple(other for other in query.cuisines if other != cuisine)
        yield Filter("Cuisine", catalogue.cuisines[cuisine].name, replace(query, cuisines=rest))
    for need in query.needs:
        rest = tuple(other for other in query.needs if other != need)
        sort = "" if query.sort == need else query.sort
        yield Filter("Good for", guide.aspects[need].name, replace(query, needs=rest, sort=sort))
    if query.prices:
        levels = " or ".join(PRICE_LEVELS[level].lower() for level in sorted(query.prices))
        yield Filter("Price", levels.capitalize(), replace(query, prices=()))
    yield from place_filters(ranking)
    if query.occasion:
        yield Filter("Occasion", guide.occasions[query.occasion].name, replace(query, occasion="", weights={}))
    if query.weights:
        yield Filter("Ranking", "My own weights", replace(query, weights={}))


def place_filters(ranking: Ranking) -> Iterator[Filter]:
    query = ranking.query
    around = f"Within {query.within:g} km of" if query.within and ranking.centre else ""
    nowhere = replace(query, within=None, sort="" if query.sort == NEAREST else query.sort)
    if query.at:
        yield Filter(around or "Near", "Where I am", replace(nowhere, at=None))
        if query.where:
            yield Filter("Address", query.where, replace(query, where=""))
    elif query.where:
        yield Filter(around or "Address", query.where, replace(nowhere, where=""))
    if query.city:
        yield Filter("City", ranking.catalogue.cities[query.city].name, replace(query, city=""))


def order(ranking: Ranking) -> str:
    """In the diner's words, and in the order of precedence of `Ranking.merit`."""
    query, aspects = ranking.query, ranking.guide.aspects
    if query.sort == NEAREST and ranking.centre:
        return "Nearest first"
    if ranking.sorted_by:
        return f"Best first, by {aspects[ranking.sorted_by].name.lower()}"
    if ranking.weights:
        return "Best first, by what matters to you"
    if query.dish:
        return f"Best {ranking.dish_name.lower()} first"
    if query.needs:
        return "Best first, overall and for what you asked"
    return "Best first"
