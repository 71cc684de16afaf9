"""Which restaurants serve a dish, and how it does at each."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ratings.dishes.words import keywords
from ratings.models import Category
from ratings.search.columns import Columns
from ratings.search.index import WordIndex
from ratings.search.places import Label
from ratings.search.tables import Column, Table, Tables, rows_of


class Served(NamedTuple):
    """A cell for each place. `dish` is 0 where a whole category is meant, `low` NaN where too few reviews judge it."""

    there: Column
    dish: Column
    low: Column


class DishBook:
    def __init__(self, tables: Tables, columns: Columns) -> None:
        self._tables, self._columns = tables, columns

    @cached_property
    def all_categories(self) -> dict[int, Category]:
        """By code."""
        codes = self._tables.codes
        return {codes[category.pk]: category for category in Category.with_merged.all() if category.pk in codes}

    @cached_property
    def categories(self) -> dict[str, Label]:
        """Those that some review names, the most widely served first."""
        return {kind.pk: Label(kind.pk, kind.name) for kind, _ in self.counted(self._tables.categories)}

    def counted(self, ratings: Table) -> list[tuple[Category, int]]:
        """The categories of these ratings, each with its number of them, the commonest first."""
        counts, known = enumerate(np.bincount(ratings["category"]).tolist()), self.all_categories
        found = [(known[code], count) for code, count in counts if count and code in known]
        return sorted(found, key=lambda pair: (-pair[1], pair[0].pk))

    @cached_property
    def names(self) -> WordIndex:
        words, texts = self._tables.words, list(self._tables.codes)
        dishes = words["dish"][np.argsort(words["word"], kind="stable")].data
        counts = np.bincount(words["word"])
        spans = zip(texts, counts.tolist(), counts.cumsum().tolist(), strict=False)
        return WordIndex({text: dishes[end - count : end] for text, count, end in spans if count})

    def rows(self, dishes: Collection[int]) -> Table:
        every = self._tables.dishes
        return rows_of(every, np.isin(every["dish"], np.fromiter(dishes, int)))

    def restaurants_with(self, words: Sequence[str]) -> set[int]:
        return set(self.rows(self.names.holding(words))["restaurant"].tolist())

    def served(self, dish: str) -> Served:
        """For a category's slug, or for words of a dish's name."""
        return self._category(dish) if dish in self.categories else self._best_named(keywords(dish))

    def _category(self, slug: str) -> Served:
        tables, columns, code = self._tables, self._columns, self._tables.codes.find(slug)
        rated = rows_of(tables.categories, tables.categories["category"] == code)
        serving = np.concatenate([rated["restaurant"], tables.dishes["restaurant"][tables.dishes["category"] == code]])
        return Served(columns.among(serving), np.zeros_like(columns.id), columns.spread(rated, "low"))

    def _best_named(self, words: Sequence[str]) -> Served:
        """Where several of a restaurant's dishes hold the words, the one to order stands for them."""
        ordered = best_first(self.rows(self.names.holding(words)))
        best, columns = rows_of(ordered, np.unique(ordered["restaurant"], return_index=True)[1]), self._columns
        return Served(columns.among(best["restaurant"]), columns.spread(best, "dish", 0), columns.spread(best, "low"))


def best_first(dishes: Table) -> Table:
    """NaN sorts last."""
    return rows_of(dishes, np.lexsort((dishes["dish"], -dishes["low"])))
