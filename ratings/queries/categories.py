"""A kind of dish across restaurants: the best ramen in San Francisco."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import Q

from ratings.models import Category, CategoryRating, Dish
from ratings.queries.aspects import FIGURES
from ratings.queries.dishes import MENU_ORDERS, RatedDish, rated, with_ratings
from ratings.scoring.votes import Rating
from ratings.search.catalogue import Catalogue
from ratings.search.tables import rows_of

DISHES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Contender:
    """One restaurant's pooled rating for a category, with its best dishes of that kind."""

    restaurant: int
    restaurant_slug: str
    restaurant_name: str
    city: str | None
    popularity: int
    rating: Rating
    dishes: list[RatedDish]


@dataclass(frozen=True, slots=True)
class CityCount:
    slug: str
    name: str
    restaurants: int


def ranking(catalogue: Catalogue, category: str, city: str = "") -> list[int]:
    """The open restaurants that still serve it, best first. Those with no score come last, most mentioned first."""
    every = catalogue.tables.categories
    served = rows_of(every, (every["category"] == catalogue.tables.codes.find(category)) & every["served"])
    rated = catalogue.columns.open_rows(served, city)
    return list(rated["restaurant"][np.lexsort((rated["restaurant"], -rated["popularity"], -rated["low"]))].tolist())


def contenders(restaurants: Sequence[int], category: str) -> list[Contender]:
    """Load a page of `ranking`."""
    columns = ("restaurant", "restaurant__slug", "restaurant__name", "restaurant__city__name", "popularity")
    ratings = CategoryRating.objects.filter(restaurant__in=restaurants, category=category, pooled=True)
    rows = sorted(ratings.values_list(*columns, *FIGURES), key=lambda row: restaurants.index(row[0]))
    dishes = Dish.objects.filter(restaurant__in=restaurants, category=category, retired=False)
    best = defaultdict(list)
    for dish in rated(with_ratings(dishes).filter(Q(whole__low__isnull=False)).order_by(*MENU_ORDERS["best"])):
        best[dish.restaurant_slug].append(dish)
    return [
        Contender(pk, slug, name, city, popularity, Rating(*figures), best[slug][:DISHES_SHOWN])
        for pk, slug, name, city, popularity, *figures in rows
    ]


def cities_with(catalogue: Catalogue, category: str) -> list[CityCount]:
    """The cities whose reviews name the category, the one with the most restaurants first."""
    cities = (catalogue.places[pk].city for pk in ranking(catalogue, category))
    counts = sorted(Counter(city.slug for city in cities if city).items(), key=lambda pair: (-pair[1], pair[0]))
    return [CityCount(slug, catalogue.cities[slug].name, restaurants) for slug, restaurants in counts]


def named_in(catalogue: Catalogue, city: str = "") -> list[tuple[Category, int]]:
    """Each category with the number of open restaurants whose reviews name it, the commonest first."""
    return catalogue.dishes.counted(catalogue.columns.open_rows(catalogue.tables.categories, city))


def pooled_rating(restaurant: int, category: str, pooled: bool = True) -> tuple[Rating, int]:
    """The rating, and how many reviews name the category."""
    ratings = CategoryRating.objects.filter(restaurant=restaurant, category=category, pooled=pooled)
    row = ratings.values_list("popularity", *FIGURES).first()
    return (Rating(*row[1:]), row[0]) if row else (Rating(), 0)
