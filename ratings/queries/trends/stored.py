"""Reading the snapshot of trends."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ratings.models import Aspect, Trend
from ratings.scoring.trends.figures import CITIES, Figure, Town, by_city_key, sheet_key
from ratings.scoring.votes import FEWEST_REVIEWS
from ratings.taxonomy import Taxonomy


class Trends:
    """One request's view of it. Each document is read once, however many charts need it."""

    def __init__(self) -> None:
        self._documents: dict[str, Any] = {}

    @cached_property
    def towns(self) -> dict[str, Town]:
        """By slug, largest first."""
        self._load([CITIES, sheet_key()])
        return {row[0]: Town(*row) for row in self._documents[CITIES] or []}

    @cached_property
    def tree(self) -> Taxonomy:
        return Aspect.objects.taxonomy()

    @property
    def all_alike(self) -> bool:
        """Whether the site's restaurants are from one source, so that its cities may be pooled."""
        self._load([sheet_key()])
        return self._documents[sheet_key()] is not None

    def load_cities(self, cities: Iterable[str]) -> None:
        """In one query, ahead of `within`."""
        self._load([sheet_key(city) for city in cities])

    def within(self, city: str, topic: str) -> list[Figure]:
        """With no city, the figures of all together."""
        self.load_cities([city])
        return showable((self._documents[sheet_key(city)] or {}).get(topic, []))

    def by_city(self, measure: str, subject: str = "") -> list[Figure]:
        self._load([key := by_city_key(measure, subject)])
        return showable(self._documents[key] or [])

    def by_subject_and_city(self, measure: str) -> dict[str, list[Figure]]:
        rows = Trend.objects.filter(key__startswith=(prefix := by_city_key(measure))).values_list("key", "content")
        return {key.removeprefix(prefix): showable(content) for key, content in rows}

    def _load(self, keys: list[str]) -> None:
        if missing := [key for key in keys if key not in self._documents]:
            found = Trend.objects.filter(key__in=missing).values_list("key", "content")
            self._documents |= dict.fromkeys(missing) | dict(found)


def showable(rows: list[list[Any]]) -> list[Figure]:
    """As everywhere, one or two reviews make no figure."""
    return [figure for figure in map(Figure._make, rows) if figure.reviews >= FEWEST_REVIEWS]
