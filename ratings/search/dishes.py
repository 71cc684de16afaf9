"""Which restaurants serve a dish, and how it does at each."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count

from ratings.dishes.words import keywords
from ratings.models import CategoryRating, Dish, DishRating
from ratings.scoring.dishes import WHOLE
from ratings.search.index import WordIndex
from ratings.search.places import Label, Standing


class Served(NamedTuple):
    """`dish` is None where a whole category is meant, and `standing` where too few reviews judge it."""

    dish: int | None
    standing: Standing | None


class DishBook:
    def __init__(self) -> None:
        self._by_category: dict[str, dict[int, Served]] = {}

    @cached_property
    def categories(self) -> dict[str, Label]:
        """Those that some review names, the most widely served first."""
        counted = CategoryRating.objects.filter(pooled=True).values_list("category", "category__name")
        rows = counted.annotate(places=Count("pk")).order_by("-places", "category")
        return {slug: Label(slug, name) for slug, name, _ in rows}

    @cached_property
    def _dishes(self) -> tuple[WordIndex, dict[int, int]]:
        rows = list(Dish.objects.filter(retired=False).values_list("pk", "restaurant", "name"))
        return WordIndex((pk, keywords(name)) for pk, _, name in rows), {pk: restaurant for pk, restaurant, _ in rows}

    @cached_property
    def standings(self) -> dict[int, Standing]:
        rows = DishRating.objects.scored().filter(aspect=WHOLE).values_list("dish", *Standing._fields)
        return {dish: Standing(*figures) for dish, *figures in rows}

    @property
    def names(self) -> WordIndex:
        return self._dishes[0]

    @property
    def restaurant_of(self) -> dict[int, int]:
        return self._dishes[1]

    def restaurants_with(self, words: Sequence[str]) -> set[int]:
        return {self.restaurant_of[dish] for dish in self.names.holding(words)}

    def served(self, dish: str) -> dict[int, Served]:
        """By restaurant, for a category's slug or for words of a dish's name."""
        if dish not in self.categories:
            return self._best_named(keywords(dish))
        if dish not in self._by_category:
            self._by_category[dish] = self._category(dish)
        return self._by_category[dish]

    def _category(self, slug: str) -> dict[int, Served]:
        on_menu = Dish.objects.filter(category=slug, retired=False).values_list("restaurant", flat=True).distinct()
        served = dict.fromkeys(on_menu, Served(None, None))
        rated = CategoryRating.objects.filter(category=slug, pooled=True)
        for restaurant, score, *figures in rated.values_list("restaurant", *Standing._fields):
            served[restaurant] = Served(None, None if score is None else Standing(score, *figures))
        return served

    def _best_named(self, words: Sequence[str]) -> dict[int, Served]:
        """Where several of a restaurant's dishes hold the words, the one to order stands for them."""
        restaurant_of, scored = self.restaurant_of, self.standings
        worst_first = sorted(self.names.holding(words), key=lambda d: (scored[d].low if d in scored else 0, -d))
        best = {restaurant_of[dish]: dish for dish in worst_first}
        return {restaurant: Served(dish, scored.get(dish)) for restaurant, dish in best.items()}
