"""Addresses and distances."""

from collections.abc import Collection
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ratings.dishes.words import split_words
from ratings.sources.addresses import SHORT_FORMS

EARTH_RADIUS_KM = 6371.0


class Point(NamedTuple):
    latitude: float
    longitude: float

    def km_to(self, other: "Point") -> float:
        return float(km_between(self, *other))


def km_between(centre: Point, latitudes: ArrayLike, longitudes: ArrayLike) -> NDArray[Any]:
    """As the crow flies, by the haversine formula."""
    north = np.sin(np.radians(np.subtract(latitudes, centre.latitude)) / 2)
    east = np.sin(np.radians(np.subtract(longitudes, centre.longitude)) / 2)
    chord = north**2 + np.cos(np.radians(centre.latitude)) * np.cos(np.radians(latitudes)) * east**2
    return np.asarray(2 * EARTH_RADIUS_KM * np.arcsin(np.minimum(1.0, np.sqrt(chord))))


def address_words(text: str) -> list[str]:
    """The same for "12 North Main Street" and "12 N Main St"."""
    return [SHORT_FORMS.get(word, word) for word in split_words(text)]


def middle(points: Collection[Point]) -> Point:
    """The point nearest to the median, so that one far-off namesake of a street does not drag the centre away."""
    centre = Point(median(point.latitude for point in points), median(point.longitude for point in points))
    ordered = sorted(points)
    return ordered[km_between(centre, *np.array(ordered).T).argmin()]
