"""What search keeps in memory of a restaurant."""

import datetime
from dataclasses import dataclass

from ratings.search.geography import Point


@dataclass(frozen=True, slots=True)
class Label:
    slug: str
    name: str


@dataclass(frozen=True, slots=True)
class Place:
    id: int
    slug: str
    name: str
    city: Label | None
    cuisines: tuple[Label, ...]
    price_level: int | None
    address: str
    postcode: str
    point: Point | None
    closed: bool
    reviews: int
    last_date: datetime.date | None
