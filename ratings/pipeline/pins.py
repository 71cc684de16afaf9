"""People's decisions about dishes. Each outlives every import and model, and has its restaurant matched again."""

from django.db import transaction

from ratings.dishes.lexicon import load_lexicon
from ratings.dishes.menu import dish_key
from ratings.models import Category, CategoryPin, Dish, DishPin, LinkPin, Mention, Restaurant
from ratings.pipeline import dishes, queue


@transaction.atomic
def pin_spelling(restaurant: Restaurant, spelling: str, dish: Dish | None) -> DishPin:
    """Have the spelling, in any case, order or number, mean the dish. Pin a discovered dish's name to merge it."""
    _check_restaurant(dish, restaurant.pk)
    pin, _ = DishPin.objects.update_or_create(restaurant=restaurant, spelling=spelling, defaults={"dish": dish})
    queue.touch([restaurant.pk], urgent=True)
    return pin


@transaction.atomic
def correct_link(mention: Mention, dish: Dish | None) -> LinkPin:
    _check_restaurant(dish, mention.restaurant_id)
    decision = {"words": mention.review.text[mention.start : mention.end], "dish": dish}
    pin, _ = LinkPin.objects.update_or_create(review=mention.review, start=mention.start, defaults=decision)
    queue.touch([mention.restaurant_id], urgent=True)
    return pin


@transaction.atomic
def withdraw(dish: Dish, *, withdrawn: bool = True) -> None:
    """Retire a dish, or take that decision back."""
    Dish.objects.filter(pk=dish.pk).update(withdrawn=withdrawn)
    queue.touch([dish.restaurant_id], urgent=True)


@transaction.atomic
def pin_category(name: str, slug: str | None, *, match: bool = True) -> CategoryPin:
    """Put every dish of this name in a category of the lexicon's or of an admin's own making, or in none.

    To pin several, pass `match=False` and call `match_all_again` once.
    """
    if slug and slug not in load_lexicon().categories and not Category.objects.filter(pk=slug).exists():
        raise ValueError(f'"{slug}" is not a category')
    dishes.store_categories([slug])
    CategoryPin.objects.filter(pk__in=[p.pk for p in CategoryPin.objects.all() if _same(p.name, name)]).delete()
    pin = CategoryPin.objects.create(name=name, category_id=slug)
    if match:
        match_all_again()
    return pin


def match_all_again() -> None:
    """After a category's pin is made or deleted: a mention anywhere may bear its name."""
    restaurants = list(Restaurant.objects.values_list("pk", flat=True))
    for first in range(0, len(restaurants), 5000):
        queue.touch(restaurants[first : first + 5000])


def _same(name: str, other: str) -> bool:
    return dish_key(name) == dish_key(other)


def _check_restaurant(dish: Dish | None, restaurant_id: int) -> None:
    if dish and dish.restaurant_id != restaurant_id:
        raise ValueError(f'"{dish.name}" is a dish of another restaurant')
