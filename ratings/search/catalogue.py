"""All that search knows of every restaurant, kept in each process, so that a search reads few rows."""

import datetime
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from functools import cached_property, wraps
from itertools import pairwise
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db.models import Count, Max, Q, Sum

from ratings.models import AspectRating, City, Cuisine, Restaurant, Snapshot, Typical
from ratings.pipeline.snapshots import AT_MOST_EVERY
from ratings.search.dishes import DishBook
from ratings.search.geography import Point, address_words, middle
from ratings.search.index import WordIndex, name_words
from ratings.search.places import Label, Place, Standing
from ratings.search.silence import is_silent
from ratings.taxonomy import Slug

P = ParamSpec("P")
T = TypeVar("T")

# Loading more than this many takes a noticeable time, so it is done no more often than snapshots are taken.
LARGE = 2000
FALSE_KINDS = {
    (("latin", "american"), ("american",)),
    (("south", "american"), ("american",)),
    (("west", "indian"), ("indian",)),
    (("sushi", "bar"), ("bar",)),
    (("juice", "bar"), ("bar",)),
}


class Catalogue:
    """Each part but the places is loaded when it is first needed."""

    def __init__(self) -> None:
        self.places = {place.id: place for place in load_places()}
        self.dishes = DishBook()
        self.answers: dict[Hashable, Any] = {}
        self._standings: dict[Slug, dict[int, Standing]] = {}

    @cached_property
    def by_city(self) -> dict[str, list[Place]]:
        """The open places of each city, largest first, and under "" those of all."""
        places: dict[str, list[Place]] = {"": []} | {slug: [] for slug in self.cities}
        for place in self.places.values():
            if not place.closed:
                places[""].append(place)
                if place.city:
                    places[place.city.slug].append(place)
        return places

    @cached_property
    def cities(self) -> dict[str, Label]:
        """Largest first."""
        return commonest_first(place.city for place in self.places.values() if place.city)

    @cached_property
    def cuisines(self) -> dict[str, Label]:
        return commonest_first(cuisine for place in self.places.values() for cuisine in place.cuisines)

    @cached_property
    def names(self) -> WordIndex:
        """Neighbouring words are also run together, so that "fogharbor" finds "Fog Harbor"."""
        names = ((place.id, name_words(place.name)) for place in self.places.values())
        return WordIndex((place, (*words, *map("".join, pairwise(words)))) for place, words in names)

    @cached_property
    def whole_names(self) -> WordIndex:
        return WordIndex((place.id, ["".join(name_words(place.name))]) for place in self.places.values())

    @cached_property
    def addresses(self) -> WordIndex:
        """With the city, since people often end an address with it."""
        known = (place for place in self.places.values() if place.address or place.postcode)
        return WordIndex(
            (p.id, address_words(f"{p.address} {p.postcode} {p.city.name if p.city else ''}")) for p in known
        )

    @cached_property
    def cuisines_by_word(self) -> dict[str, list[Label]]:
        cuisines = defaultdict(list)
        for cuisine in self.cuisines.values():
            for word in set(name_words(cuisine.name)):
                cuisines[word].append(cuisine)
        return dict(cuisines)

    @cached_property
    def typicals(self) -> dict[str, dict[Slug, Typical]]:
        """By city, and under "" for all. An aspect is there if some open place has a score for it."""
        typicals: dict[str, dict[Slug, Typical]] = defaultdict(dict)
        for typical in Typical.objects.select_related("city"):
            typicals[typical.city.slug if typical.city else ""][typical.aspect] = typical
        return dict(typicals)

    @cached_property
    def newest(self) -> dict[Label | None, datetime.date]:
        """The date of each city's latest review."""
        dated = [(place.last_date, place.city) for place in self.places.values() if place.last_date]
        return {city: date for date, city in sorted(dated, key=lambda pair: pair[0])}

    def is_silent(self, place: Place) -> bool:
        return is_silent(place.last_date, self.newest.get(place.city))

    def named(self, name: str) -> set[int]:
        words = name_words(name)
        return self.names.resembling(words) or self.whole_names.resembling(["".join(words)] if words else [])

    def at_address(self, address: str, city: str) -> set[int]:
        found = self.addresses.holding(address_words(address))
        return {pk for pk in found if not city or ((its := self.places[pk].city) and its.slug == city)}

    def locate(self, address: str, city: str) -> Point | None:
        """Where an address is, going by the restaurants at it, or failing that in its street."""
        for words in (address, address.lstrip("0123456789")):
            if points := [point for pk in self.at_address(words, city) if (point := self.places[pk].point)]:
                return middle(points)
        return None

    def kinds_of(self, cuisine: str) -> set[str]:
        """The cuisine and those whose names hold its name: "Indian" takes in "North Indian"."""
        words = name_words(self.cuisines[cuisine].name)
        others = self.cuisines_by_word.get(words[0], []) if words else []
        return {cuisine} | {other.slug for other in others if is_kind_of(name_words(other.name), words)}

    def standings(self, aspects: Collection[Slug]) -> dict[Slug, dict[int, Standing]]:
        """For each aspect, the restaurants that have a score for it."""
        if missing := set(aspects) - self._standings.keys():
            loaded: dict[Slug, dict[int, Standing]] = {aspect: {} for aspect in missing}
            rows = AspectRating.objects.scored().filter(aspect__in=missing)
            for aspect, restaurant, *figures in rows.values_list("aspect", "restaurant", *Standing._fields):
                loaded[aspect][restaurant] = Standing(*figures)
            self._standings |= loaded
        return {aspect: self._standings[aspect] for aspect in aspects}


def remembered(work_out: Callable[Concatenate[Catalogue, P], T]) -> Callable[Concatenate[Catalogue, P], T]:
    """Keep a function's answers for as long as the catalogue that they came from, and no longer."""

    @wraps(work_out)
    def remembering(catalogue: Catalogue, /, *args: P.args, **named: P.kwargs) -> T:
        key = (work_out, args, *named.items())
        if key not in catalogue.answers:
            catalogue.answers[key] = work_out(catalogue, *args, **named)
        answer: T = catalogue.answers[key]
        return answer

    return remembering


def load_places() -> Iterable[Place]:
    cities = {pk: Label(slug, name) for pk, slug, name in City.objects.values_list("pk", "slug", "name")}
    cuisines = {pk: Label(slug, name) for pk, slug, name in Cuisine.objects.values_list("pk", "slug", "name")}
    cuisines_of = defaultdict(list)
    served = Restaurant.cuisines.through.objects.order_by("pk")
    for restaurant, cuisine in served.values_list("restaurant", "cuisine"):
        # An import may add a cuisine between the two queries.
        if cuisine in cuisines:
            cuisines_of[restaurant].append(cuisines[cuisine])
    columns = ("pk", "slug", "name", "city", "price_level", "address", "postcode", "latitude", "longitude", "closed")
    for row in Restaurant.objects.order_by("pk").values(*columns, "summary__reviews", "summary__last_date"):
        located = row["latitude"] is not None and row["longitude"] is not None
        yield Place(
            id=row["pk"],
            slug=row["slug"],
            name=row["name"],
            city=cities.get(row["city"]),
            cuisines=tuple(cuisines_of[row["pk"]]),
            price_level=row["price_level"],
            address=row["address"],
            postcode=row["postcode"],
            point=Point(row["latitude"], row["longitude"]) if located else None,
            closed=row["closed"],
            reviews=row["summary__reviews"] or 0,
            last_date=row["summary__last_date"],
        )


def is_kind_of(longer: tuple[str, ...], words: tuple[str, ...]) -> bool:
    return set(words) <= set(longer) and (longer == words or (longer, words) not in FALSE_KINDS)


def commonest_first(labels: Iterable[Label]) -> dict[str, Label]:
    return {label.slug: label for label, _ in Counter(labels).most_common()}


def stamp() -> tuple[Any, ...]:
    """It changes whenever a restaurant is added, deleted, closed, touched or rated, or a snapshot is taken."""
    figures = Restaurant.objects.aggregate(
        Count("pk"),
        Max("pk"),
        Sum("progress__revision"),
        Max("progress__rated_at"),
        shut=Count("pk", filter=Q(closed=True)),
    )
    return (*figures.values(), Snapshot.objects.values_list("taken", flat=True).first())


class Shelf:
    """Holds the process's catalogue, and replaces it when the database has moved on."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._catalogue: Catalogue | None = None
        self._stamp: tuple[Any, ...] = ()
        self._checked = 0.0

    def current(self) -> Catalogue:
        with self._lock:
            recent = time.monotonic() - self._checked < AT_MOST_EVERY.total_seconds()
            if self._catalogue and recent and len(self._catalogue.places) > LARGE:
                return self._catalogue
            # Read first: a change made during the load then shows as a new stamp.
            latest = stamp()
            if not self._catalogue or latest != self._stamp:
                self._catalogue = Catalogue()
            self._stamp, self._checked = latest, time.monotonic()
            return self._catalogue

    def clear(self) -> None:
        with self._lock:
            self._catalogue = None


shelf = Shelf()
