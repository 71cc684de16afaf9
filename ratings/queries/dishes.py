"""One restaurant's dishes: what to order, what to skip, and the rated menu."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import Count, F, FilteredRelation, Q, QuerySet

from ratings.dishes.lexicon import load_lexicon
from ratings.dishes.words import keywords
from ratings.models import CategoryRating, Dish, DishRating, Restaurant
from ratings.queries.aspects import FIGURES, MIDDLE
from ratings.queries.marks import tone_of
from ratings.scoring.dishes import QUALITIES, WHOLE
from ratings.scoring.votes import Rating
from ratings.taxonomy import Slug, Taxonomy

MENU_ORDERS = {
    "menu": ("retired", "-on_menu", "position", F("whole__popularity").desc(nulls_last=True), "pk"),
    "best": ("retired", F("whole__low").desc(nulls_last=True), F("whole__popularity").desc(nulls_last=True), "pk"),
    "mentioned": (F("whole__popularity").desc(nulls_last=True), "position", "pk"),
}


@dataclass(frozen=True, slots=True)
class RatedDish:
    """With no `id` it is a category's bare mentions, "Ramen (any)". `popularity` counts the reviews that name it."""

    id: int | None
    name: str
    restaurant_slug: str
    category: str | None
    popularity: int
    rating: Rating
    description: str = ""
    section: str = ""
    on_menu: bool = False
    retired: bool = False
    lowest_price: Decimal | None = None
    highest_price: Decimal | None = None
    currency: str = ""

    @property
    def named_by_diners(self) -> bool:
        return self.id is not None and not self.on_menu and not self.retired

    @property
    def drink(self) -> bool:
        kind = load_lexicon().categories.get(self.category or "")
        return bool(kind and kind.drink)

    @property
    def vague(self) -> bool:
        """The likes of "Chicken (any)" or "Soda (any)", which unlike "Ramen (any)" is no advice on what to order."""
        kind = None if self.id or not self.category else load_lexicon().categories.get(self.category)
        return bool(kind and (kind.ingredient or kind.drink or (kind.side and kind.broad)))


@dataclass(frozen=True, slots=True)
class Picks:
    loved: list[RatedDish]
    mentioned: list[RatedDish]
    disappointing: list[RatedDish]


@dataclass(frozen=True, slots=True)
class MenuSize:
    on_menu: int
    total: int


@dataclass(frozen=True, slots=True)
class Quality:
    slug: Slug
    name: str
    rating: Rating


DETAILS = ("description", "section", "on_menu", "retired", "lowest_price", "highest_price", "currency")


def with_ratings(dishes: QuerySet[Dish]) -> QuerySet[Dish]:
    """Let `whole` stand for each dish's overall rating, where it has one."""
    return dishes.alias(whole=FilteredRelation("ratings", condition=Q(ratings__aspect=WHOLE)))


def rated(dishes: QuerySet[Dish]) -> list[RatedDish]:
    """Load dishes that have been through `with_ratings`."""
    figures = [f"whole__{name}" for name in FIGURES]
    columns = ("pk", "name", "restaurant__slug", "category", "whole__popularity", *DETAILS, *figures)
    return [rated_dish(row) for row in dishes.values_list(*columns)]


def rated_dish(row: tuple[Any, ...]) -> RatedDish:
    pk, name, restaurant, category, popularity, *rest = row
    rating = Rating() if popularity is None else Rating(*rest[len(DETAILS) :])
    return RatedDish(pk, name, restaurant, category, popularity or 0, rating, *rest[: len(DETAILS)])


def named(place: Restaurant, category: str | None = None) -> list[RatedDish]:
    """Whatever the restaurant's reviews name and can still be ordered, most mentioned first."""
    of_kind = Q(category=category) if category else Q()
    dishes = with_ratings(Dish.objects.filter(of_kind, restaurant=place, retired=False)).filter(
        Q(whole__popularity__gt=0)
    )
    bare = CategoryRating.objects.filter(of_kind, restaurant=place, pooled=False)
    found = rated(dishes)
    # Beside "Croissants", "Croissant (any)" would read as the same dish twice.
    taken = {keywords(dish.name) for dish in found}
    kinds = [
        RatedDish(None, f"{name} (any)", place.slug, slug, popularity, Rating(*figures))
        for slug, name, popularity, *figures in bare.values_list("category", "category__name", "popularity", *FIGURES)
        if keywords(name) not in taken
    ]
    return sorted([*found, *kinds], key=lambda dish: (-dish.popularity, dish.name))


def picks(dishes: Iterable[RatedDish], most: int = 5) -> Picks:
    """From `named`. Each list ranks by the more cautious bound, so a long record beats a few raves."""
    dishes = list(dishes)
    clear = [dish for dish in dishes if not dish.vague]
    loved = [dish for dish in clear if dish.rating.score and tone_of(round(dish.rating.score, 1)) == "good"]
    disappointing = [dish for dish in clear if disappoints(dish.rating)]
    # A cola is mostly faulted for its price, which should not crowd out a warning about the food.
    disappointing = [dish for dish in disappointing if not dish.drink] or disappointing
    return Picks(
        loved=sorted(loved, key=lambda dish: -(dish.rating.low or 0))[:most],
        mentioned=dishes[:most],
        disappointing=sorted(disappointing, key=lambda dish: dish.rating.high or 0)[:most],
    )


def disappoints(rating: Rating) -> bool:
    """A dish that as many diners praise as fault divides them, and is not one to warn against."""
    return rating.score is not None and round(rating.score, 1) < MIDDLE and rating.negative > rating.positive


def matching(words: str) -> Q:
    """Dishes whose names have a word that starts with each of these, whatever the accents and plurals."""
    if not (wanted := keywords(words)):
        return Q(name__icontains=words)
    # A key joins its words by spaces, or by plus signs if diners named the dish.
    return Q(*(Q(key__regex=f"(^|[ +]){re.escape(word)}") for word in dict.fromkeys(wanted)))


def menu(place: Restaurant, words: str = "", order: str = "menu") -> QuerySet[Dish]:
    """Every dish, for `rated` to load a page of: the menu's own, then those named by diners, then the retired."""
    dishes = with_ratings(Dish.objects.filter(restaurant=place)).filter(Q(on_menu=True) | Q(whole__popularity__gt=0))
    return (dishes.filter(matching(words)) if words else dishes).order_by(*MENU_ORDERS[order])


def menu_size(place: Restaurant) -> MenuSize:
    counts = menu(place).aggregate(listed=Count("pk", filter=Q(on_menu=True)), total=Count("pk"))
    return MenuSize(counts["listed"], counts["total"])


def qualities(dish: int, tree: Taxonomy) -> list[Quality]:
    """The dish's own taste, portion, price and cooking, where reviews speak of them."""
    rows = DishRating.objects.filter(dish=dish).values_list("aspect", *FIGURES)
    ratings = {slug: Rating(*figures) for slug, *figures in rows}
    spoken_of = (slug for slug in QUALITIES if slug in ratings and slug in tree.nodes)
    return [Quality(slug, tree.nodes[slug].name, ratings[slug]) for slug in spoken_of]
