"""Addresses and distances."""

from collections.abc import Collection
from math import asin, cos, radians, sin, sqrt
from statistics import median
from typing import NamedTuple

from ratings.dishes.words import split_words

EARTH_RADIUS_KM = 6371.0
SHORT_FORMS = {
    "street": "st", "avenue": "ave", "av": "ave", "road": "rd", "boulevard": "blvd", "drive": "dr", "lane": "ln",
    "place": "pl", "square": "sq", "north": "n", "south": "s", "east": "e", "west": "w",
}  # fmt: skip


class Point(NamedTuple):
    latitude: float
    longitude: float

    def km_to(self, other: "Point") -> float:
        """As the crow flies, by the haversine formula."""
        north = sin(radians(other.latitude - self.latitude) / 2)
        east = sin(radians(other.longitude - self.longitude) / 2)
        chord = north**2 + cos(radians(self.latitude)) * cos(radians(other.latitude)) * east**2
        return 2 * EARTH_RADIUS_KM * asin(min(1.0, sqrt(chord)))


def address_words(text: str) -> list[str]:
    """The same for "12 North Main Street" and "12 N Main St"."""
    return [SHORT_FORMS.get(word, word) for word in split_words(text)]


def middle(points: Collection[Point]) -> Point:
    """The point nearest to the median, so that one far-off namesake of a street does not drag the centre away."""
    centre = Point(median(point.latitude for point in points), median(point.longitude for point in points))
    return min(sorted(points), key=centre.km_to)
