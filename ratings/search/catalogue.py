"""All that search knows of every restaurant, kept in each process, so that a search reads few rows."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, lru_cache, wraps
from itertools import pairwise
from typing import Any, Concatenate, ParamSpec, TypeVar

from ratings.models import City, Cuisine, Restaurant, Typical
from ratings.search.columns import Columns, Standings
from ratings.search.dishes import DishBook
from ratings.search.geography import Point, address_words, middle
from ratings.search.index import WordIndex, name_words
from ratings.search.places import Label, Place
from ratings.search.silence import is_silent
from ratings.search.tables import Tables, rows_of
from ratings.taxonomy import Slug

P = ParamSpec("P")
T = TypeVar("T")

Texts = tuple[tuple[int, str], ...]

# These move on whenever anything changes a restaurant's dishes or ratings.
VERSION = ("progress__revision", "progress__matched", "progress__rated", "progress__rated_at")
FALSE_KINDS = {
    (("latin", "american"), ("american",)),
    (("south", "american"), ("american",)),
    (("west", "indian"), ("indian",)),
    (("sushi", "bar"), ("bar",)),
    (("juice", "bar"), ("bar",)),
}


class Catalogue:
    """One moment's restaurants. It takes from the previous one the ratings and dishes of those that are unchanged."""

    def __init__(self, previous: "Catalogue | None" = None) -> None:
        loaded = list(load_places())
        self.places = {place.id: place for place, _ in loaded}
        self.columns = Columns(list(self.places.values()))
        self._versions: dict[int, Hashable] = {place.id: version for place, version in loaded}
        tables, before = (previous.tables, previous._versions) if previous else (Tables(), {})
        changed = [pk for pk, version in self._versions.items() if version != before.get(pk)]
        self.tables: Tables = tables.updated(changed, gone=before.keys() - self.places.keys())
        self.dishes = DishBook(self.tables, self.columns)
        self.answers: dict[Hashable, Any] = {}
        self._standings: dict[Slug, Standings] = {}

    def work_ahead(self) -> None:
        """Work out now what would otherwise fall to the first search that needs it."""
        for part in ("by_city", "cuisines_by_word", "names", "whole_names", "addresses", "typicals", "newest"):
            getattr(self, part)
        for part in ("categories", "names"):
            getattr(self.dishes, part)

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
        return name_indexes(tuple((place.id, place.name) for place in self.places.values()))[0]

    @cached_property
    def whole_names(self) -> WordIndex:
        return name_indexes(tuple((place.id, place.name) for place in self.places.values()))[1]

    @cached_property
    def addresses(self) -> WordIndex:
        """With the city, since people often end an address with it."""
        known = (place for place in self.places.values() if place.address or place.postcode)
        return address_index(tuple((p.id, f"{p.address} {p.postcode} {p.city.name if p.city else ''}") for p in known))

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

    def standings(self, aspect: Slug) -> Standings:
        if aspect not in self._standings:
            rated = rows_of(self.tables.aspects, self.tables.aspects["aspect"] == self.tables.codes.find(aspect))
            self._standings[aspect] = Standings(*(self.columns.spread(rated, title) for title in Standings._fields))
        return self._standings[aspect]


# Names and addresses seldom change, so one catalogue's indexes mostly serve the next.
@lru_cache(maxsize=1)
def name_indexes(names: Texts) -> tuple[WordIndex, WordIndex]:
    """By word, and by whole name. Neighbouring words are also run together, so that "fogharbor" finds "Fog Harbor"."""
    split = [(place, name_words(name)) for place, name in names]
    by_word = WordIndex.of((place, (*words, *map("".join, pairwise(words)))) for place, words in split)
    return by_word, WordIndex.of((place, ["".join(words)]) for place, words in split)


@lru_cache(maxsize=1)
def address_index(addresses: Texts) -> WordIndex:
    return WordIndex.of((place, address_words(address)) for place, address in addresses)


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


def load_places() -> Iterable[tuple[Place, Hashable]]:
    """In the order of their ids, each with its version."""
    cities = {pk: Label(slug, name) for pk, slug, name in City.objects.values_list("pk", "slug", "name")}
    cuisines = {pk: Label(slug, name) for pk, slug, name in Cuisine.objects.values_list("pk", "slug", "name")}
    cuisines_of = defaultdict(list)
    served = Restaurant.cuisines.through.objects.order_by("pk")
    for restaurant, cuisine in served.values_list("restaurant", "cuisine"):
        # An import may add a cuisine between the two queries.
        if cuisine in cuisines:
            cuisines_of[restaurant].append(cuisines[cuisine])
    columns = ("pk", "slug", "name", "city", "price_level", "address", "postcode", "latitude", "longitude", "closed")
    for row in Restaurant.objects.order_by("pk").values(*columns, "summary__reviews", "summary__last_date", *VERSION):
        located = row["latitude"] is not None and row["longitude"] is not None
        place = Place(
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
        yield place, tuple(row[part] for part in VERSION)


def is_kind_of(longer: tuple[str, ...], words: tuple[str, ...]) -> bool:
    return set(words) <= set(longer) and (longer == words or (longer, words) not in FALSE_KINDS)


def commonest_first(labels: Iterable[Label]) -> dict[str, Label]:
    return {label.slug: label for label, _ in Counter(labels).most_common()}
