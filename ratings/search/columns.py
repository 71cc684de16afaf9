"""The places as columns, in the order of their ids, so that a search tests and sorts them all at once."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from ratings.search.geography import Point, km_between
from ratings.search.places import Place
from ratings.search.tables import Column, Table, rows_of


class Standings(NamedTuple):
    """As much of one aspect's ratings as ranking needs, with a cell for each place. NaN where it has no score."""

    score: Column
    low: Column
    mean: Column
    effective: Column

    @property
    def known(self) -> Column:
        return ~np.isnan(self.score)

    @property
    def floor(self) -> Column:
        """The lower bound, which is 0 without a score."""
        return np.nan_to_num(self.low)


class Columns:
    def __init__(self, places: Sequence[Place]) -> None:
        self.place = np.fromiter(places, object)
        self.id = np.array([place.id for place in places], int)
        self.closed = np.array([place.closed for place in places], bool)
        self.reviews = np.array([place.reviews for place in places], int)
        self.price_level = np.array([place.price_level or 0 for place in places], int)
        self.has_cuisine = np.array([bool(place.cuisines) for place in places], bool)
        self.has_address = np.array([bool(place.address or place.postcode) for place in places], bool)
        self._points = np.array([place.point or (np.nan, np.nan) for place in places], float).reshape(-1, 2)
        self._in_city, self._with_cuisine = defaultdict(list), defaultdict(list)
        for place in places:
            if place.city:
                self._in_city[place.city.slug].append(place.id)
            for cuisine in place.cuisines:
                self._with_cuisine[cuisine.slug].append(place.id)

    def among(self, ids: Collection[int] | Column) -> Column:
        return np.isin(self.id, ids if isinstance(ids, np.ndarray) else list(ids))

    def in_city(self, city: str) -> Column:
        """With no city, all."""
        return self.among(self._in_city.get(city, [])) if city else np.ones_like(self.closed)

    def open_in(self, city: str) -> Column:
        return np.asarray(self.in_city(city) & ~self.closed)

    def open_rows(self, table: Table, city: str) -> Table:
        """Those of the city's open restaurants."""
        return rows_of(table, np.isin(table["restaurant"], self.id[self.open_in(city)]))

    def serving(self, cuisines: Collection[str]) -> Column:
        return self.among([place for cuisine in cuisines for place in self._with_cuisine.get(cuisine, [])])

    def km_from(self, centre: Point) -> Column:
        """NaN where a place has no position."""
        return km_between(centre, *self._points.T)

    def spread(self, table: Table, title: str, missing: float = np.nan) -> Column:
        """A column of a table that has at most one row for each restaurant, with a cell for every place."""
        cells = np.full(len(self.id), missing, table[title].dtype)
        cells[np.searchsorted(self.id, table["restaurant"])] = table[title]
        return cells
