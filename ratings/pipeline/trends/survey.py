"""The restaurants that a snapshot covers, where each was collected from, and their stored sums."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast

from ratings.models import History, Restaurant, RestaurantVersion, Tally
from ratings.scoring.trends.across import Count

# Restaurants count as drawn from one source when this share of them is.
MOSTLY = 0.8


class Source(NamedTuple):
    """A review site or, where none was recorded, whatever was imported together."""

    key: str
    site: str = ""


HERE = Source("this site")


@dataclass(frozen=True, slots=True)
class Place:
    id: int
    city: int | None
    closed: bool
    price_level: int | None
    reviews: int
    cuisines: list[tuple[str, str]]
    source: Source


class Counted(NamedTuple):
    """One restaurant's tally."""

    place: Place
    overall: Count
    years: dict[str, Count]


Tallies = dict[tuple[str, str], list[Counted]]


def reviewed_places() -> list[Place]:
    cuisines = defaultdict(list)
    links = Restaurant.cuisines.through.objects.values_list("restaurant", "cuisine__slug", "cuisine__name")
    for restaurant, slug, name in links:
        cuisines[restaurant].append((slug, name))
    imported = first_imports()
    rows = Restaurant.objects.filter(summary__reviews__gt=0).values_list(
        "pk", "city", "closed", "price_level", "summary__reviews", "source"
    )
    places = []
    for pk, city, closed, price_level, reviews, site in rows:
        source = Source(f"site {site.casefold()}", site) if site else imported.get(pk, HERE)
        places.append(Place(pk, city, closed, price_level, reviews, cuisines[pk], source))
    return places


def first_imports() -> dict[int | None, Source]:
    """One import may hold several collections. Each then has a file that lists its own restaurants."""
    versions = RestaurantVersion.objects.order_by("-pk")
    return {
        restaurant: Source(f"file {file}" if kind == "restaurants" else f"import {imported}")
        for restaurant, file, kind, imported in versions.values_list(
            "restaurant", "file", "file__kind", "file__imported"
        )
    }


def common_source(places: Collection[Place]) -> Source | None:
    counts = Counter(place.source.key for place in places)
    sources = (place.source for place in places if counts[place.source.key] >= MOSTLY * len(places))
    return min(sources, default=None)


def tallies_of(city: int | None, places: Collection[Place]) -> Tallies:
    by_id = {place.id: place for place in places}
    rows = Tally.objects.filter(restaurant__city=city).values_list(
        "restaurant", "measure", "subject", "reviews", "total", Cast("years", TextField())
    )
    known = [row for row in rows if row[0] in by_id]
    # Decoded as one document: a call for each row would take most of a snapshot's time.
    years = json.loads(f"[{','.join(row[-1] for row in known)}]")
    tallies: Tallies = defaultdict(list)
    for (restaurant, measure, subject, reviews, total, _), by_year in zip(known, years, strict=True):
        tallies[measure, subject].append(Counted(by_id[restaurant], (reviews, total), by_year))
    return dict(sorted(tallies.items()))


def words_of(city: int) -> Iterator[tuple[str, int, list[str]]]:
    """An open restaurant's slug, a number of its sampled reviews, and the words that so many of them use."""
    histories = History.objects.filter(restaurant__city=city, restaurant__closed=False)
    for slug, groups in histories.values_list("restaurant__slug", "words").iterator():
        for count, words in groups:
            yield slug, count, words.split()
