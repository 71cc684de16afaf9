"""A kind of dish across restaurants: the best ramen in San Francisco."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Exists, F, OuterRef, Q

from ratings.models import CategoryRating, Dish
from ratings.models.results import RatingQuerySet
from ratings.queries.aspects import FIGURES
from ratings.queries.dishes import MENU_ORDERS, RatedDish, rated, with_ratings
from ratings.scoring.votes import Rating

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


def still_served() -> Q:
    """Of a category's rating: unless all of the restaurant's dishes of the kind are retired."""
    dishes = Dish.objects.filter(restaurant=OuterRef("restaurant"), category=OuterRef("category"))
    return Q(~Exists(dishes.filter(retired=True))) | Q(Exists(dishes.filter(retired=False)))


def on_offer(city: str = "") -> RatingQuerySet[CategoryRating]:
    """Pooled ratings at open restaurants that still serve the kind."""
    in_city = Q(restaurant__city__slug=city) if city else Q()
    return CategoryRating.objects.filter(still_served(), in_city, pooled=True, restaurant__closed=False)


def ranking(category: str, city: str = "") -> RatingQuerySet[CategoryRating]:
    """Best first, for `contenders` to load a page of. Those with no score come last, most mentioned first."""
    return on_offer(city).filter(category=category).order_by(F("low").desc(nulls_last=True), "-popularity", "pk")


def contenders(ratings: RatingQuerySet[CategoryRating], category: str) -> list[Contender]:
    columns = ("restaurant", "restaurant__slug", "restaurant__name", "restaurant__city__name", "popularity")
    rows = list(ratings.values_list(*columns, *FIGURES))
    dishes = Dish.objects.filter(restaurant__in=[row[0] for row in rows], category=category, retired=False)
    best = defaultdict(list)
    for dish in rated(with_ratings(dishes).filter(Q(whole__low__isnull=False)).order_by(*MENU_ORDERS["best"])):
        best[dish.restaurant_slug].append(dish)
    return [
        Contender(pk, slug, name, city, popularity, Rating(*figures), best[slug][:DISHES_SHOWN])
        for pk, slug, name, city, popularity, *figures in rows
    ]


def cities_with(category: str) -> list[CityCount]:
    """The cities whose reviews name the category, the one with the most restaurants first."""
    ratings = on_offer().filter(category=category, restaurant__city__isnull=False)
    counts = ratings.values_list("restaurant__city__slug", "restaurant__city__name").annotate(restaurants=Count("pk"))
    return [CityCount(*row) for row in counts.order_by("-restaurants", "restaurant__city__slug")]


def pooled_rating(restaurant: int, category: str, pooled: bool = True) -> tuple[Rating, int]:
    """The rating, and how many reviews name the category."""
    ratings = CategoryRating.objects.filter(restaurant=restaurant, category=category, pooled=pooled)
    row = ratings.values_list("popularity", *FIGURES).first()
    return (Rating(*row[1:]), row[0]) if row else (Rating(), 0)
