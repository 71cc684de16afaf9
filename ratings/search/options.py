"""The filters that have data behind them, in one city or everywhere."""

from collections import Counter
from dataclasses import dataclass

from ratings.search.catalogue import Catalogue, remembered
from ratings.search.places import Label
from ratings.taxonomy import Slug

MOST_CITIES = 100
MOST_CUISINES = 50


@dataclass(frozen=True, slots=True)
class Options:
    """Cities and cuisines are the commonest, by name. The search box reaches the rest."""

    cities: tuple[Label, ...]
    cuisines: tuple[Label, ...]
    prices: tuple[int, ...]
    aspects: frozenset[Slug]
    addresses: bool
    positions: bool


@remembered
def options(catalogue: Catalogue, city: str) -> Options:
    places = catalogue.by_city[city]
    cuisines = Counter(cuisine for place in places for cuisine in place.cuisines).most_common(MOST_CUISINES)
    return Options(
        cities=by_name(list(catalogue.cities.values())[:MOST_CITIES]),
        cuisines=by_name([cuisine for cuisine, _ in cuisines]),
        prices=tuple(sorted({place.price_level for place in places if place.price_level})),
        aspects=frozenset(catalogue.typicals.get(city, ())),
        addresses=any(place.address or place.postcode for place in places),
        positions=any(place.point for place in places),
    )


def by_name(labels: list[Label]) -> tuple[Label, ...]:
    return tuple(sorted(labels, key=lambda label: label.name.casefold()))
