"""A search's places on a map."""

from dataclasses import dataclass

from ratings.search.find import Listing
from ratings.search.geography import Point
from ratings.search.guide import Guide
from ratings.search.places import Place
from ratings.search.query import Query

MOST_PINS = 200


@dataclass(frozen=True, slots=True)
class Pin:
    place: Place
    rank: int | None


@dataclass(frozen=True, slots=True)
class Pins:
    """`unshown` counts the list's places that have no position, or come too far down it."""

    pins: tuple[Pin, ...]
    centre: Point | None
    unshown: int


def pins_of(guide: Guide, query: Query, text: str = "") -> Pins:
    listing = Listing(guide, query, text)
    located = [place for place in listing.places if place.point][:MOST_PINS]
    pins = tuple(Pin(place, listing.ranks.get(place.id)) for place in located)
    return Pins(pins, listing.ranking.centre, len(listing.places) - len(pins))
