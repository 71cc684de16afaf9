"""Every restaurant's ratings and dishes, as columns of numbers. A change has only its own restaurant's rows read."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratings.dishes.words import keywords
from ratings.models import AspectRating, CategoryRating, Dish
from ratings.queries.dishes import with_ratings

Column = NDArray[Any]
Table = Mapping[str, Column]

# Short queries take little memory, and let the threads that answer requests have their turns.
RESTAURANTS_AT_ONCE = 100
# A missing figure is NaN. Aspects, categories and words are their `Codes`.
COLUMNS: dict[str, dict[str, type]] = {
    "aspects": {"restaurant": int, "aspect": np.int32, "score": float, "low": float, "mean": float, "effective": float},
    "categories": {"restaurant": int, "category": np.int32, "low": float, "popularity": int, "served": bool},
    "dishes": {"restaurant": int, "dish": int, "category": np.int32, "low": float},
    "words": {"restaurant": int, "dish": int, "word": np.int32},
}


class Codes(dict[str, int]):
    """A number for each text, given when it is first asked for with brackets."""

    def __missing__(self, text: str) -> int:
        return self.setdefault(text, len(self))

    def find(self, text: str) -> int:
        """For a visitor's text, which must not take up a number. No row has -1."""
        return self.get(text, -1)


def table(name: str, rows: Sequence[Sequence[Any]] = ()) -> Table:
    columns = zip(*rows, strict=True) if rows else [()] * len(COLUMNS[name])
    return {title: np.array(cells, kind) for (title, kind), cells in zip(COLUMNS[name].items(), columns, strict=True)}


def rows_of(table: Table, wanted: Column) -> Table:
    return {title: column[wanted] for title, column in table.items()}


def joined(tables: Sequence[Table]) -> Table:
    return {title: np.concatenate([table[title] for table in tables]) for title in tables[0]}


@dataclass(frozen=True)
class Tables:
    """Scored aspects, pooled categories, dishes that are not retired, and the words of those dishes' names."""

    aspects: Table = field(default_factory=lambda: table("aspects"))
    categories: Table = field(default_factory=lambda: table("categories"))
    dishes: Table = field(default_factory=lambda: table("dishes"))
    words: Table = field(default_factory=lambda: table("words"))
    codes: Codes = field(default_factory=Codes)

    def updated(self, changed: Sequence[int], gone: Collection[int]) -> "Tables":
        """A copy, since searches in other threads are still using this one."""
        if not changed and not gone:
            return self
        parts = {}
        for name in COLUMNS:
            old: Table = getattr(self, name)
            parts[name] = [rows_of(old, ~np.isin(old["restaurant"], [*changed, *gone]))]
        for first in range(0, len(changed), RESTAURANTS_AT_ONCE):
            for name, rows in read(changed[first : first + RESTAURANTS_AT_ONCE], self.codes):
                parts[name].append(table(name, rows))
        return Tables(**{name: joined(tables) for name, tables in parts.items()}, codes=self.codes)


def read(restaurants: Sequence[int], codes: Codes) -> Iterable[tuple[str, Sequence[Sequence[Any]]]]:
    scored = AspectRating.objects.scored().filter(restaurant__in=restaurants).values_list(*COLUMNS["aspects"])
    yield "aspects", [(place, codes[aspect], *figures) for place, aspect, *figures in scored]

    columns = ["restaurant", "pk", "category", "whole__low", "name", "retired"]
    every = list(with_ratings(Dish.objects.filter(restaurant__in=restaurants)).values_list(*columns))
    dishes = [row[:-1] for row in every if not row[-1]]
    yield "dishes", [(place, dish, codes[kind or ""], low) for place, dish, kind, low, _ in dishes]
    words_of = cache(lambda name: {codes[word] for word in keywords(name)})
    yield "words", [(place, dish, word) for place, dish, _, _, name in dishes for word in words_of(name)]

    # A category is served unless all of the restaurant's dishes of that kind are retired.
    gone = {(row[0], row[2]) for row in every if row[-1]} - {(row[0], row[2]) for row in dishes}
    pooled = CategoryRating.objects.filter(restaurant__in=restaurants, pooled=True)
    rows = pooled.values_list("restaurant", "category", "low", "popularity")
    yield "categories", [(place, codes[kind], *figures, (place, kind) not in gone) for place, kind, *figures in rows]
