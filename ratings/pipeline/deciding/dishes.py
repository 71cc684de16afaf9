"""Renaming, merging and splitting dishes. They are kept as pins, which every later matching follows."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction

from ratings.dishes.menu import dish_key
from ratings.models import Dish, DishPin, Forward, LinkPin, Mention, MenuItem, Photo
from ratings.pipeline import pins, queue, work
from ratings.pipeline.deciding import menus
from ratings.pipeline.deciding.forwards import forward, hand_over
from ratings.pipeline.dishes import LONGEST


@transaction.atomic
def add_name(dish: Dish, name: str) -> None:
    if (other := _called(dish, name)) and other != dish:
        raise ValidationError(f"“{other.name}” is another dish here. If the two are one, merge them.")
    pins.pin_spelling(dish.restaurant, name, dish)
    work.wake()


@transaction.atomic
def forget_name(pin: DishPin) -> None:
    """If the name was a dish that was merged, that dish comes back."""
    pin.delete()
    queue.touch([pin.restaurant_id], urgent=True)
    work.wake()


@transaction.atomic
def rename(dish: Dish, name: str) -> None:
    """Diners who use the old name still mean this dish."""
    add_name(dish, name)
    pins.pin_spelling(dish.restaurant, dish.name, dish)
    Dish.objects.filter(pk=dish.pk).update(name=name, renamed=True)


@transaction.atomic
def merge(dish: Dish, into: Dish) -> None:
    if dish == into:
        raise ValidationError("A dish cannot be merged into itself.")
    if dish.on_menu and not into.on_menu:
        raise ValidationError(f"“{dish.name}” is on the menu and “{into.name}” is not. Merge them the other way.")
    pin = pins.pin_spelling(dish.restaurant, dish.name, into)
    DishPin.objects.filter(pk=pin.pk).update(merged_key=dish.key if dish.on_menu else "")
    absorb(dish, into)
    work.wake()


def absorb(dish: Dish, into: Dish) -> None:
    for model in (DishPin, LinkPin, Mention, Photo):
        model._base_manager.filter(dish=dish).update(dish=into)
    forward(Forward.Kind.DISH, dish.pk, into.pk)
    hand_over(dish, into)
    dish.delete()


@transaction.atomic
def split(dish: Dish, spellings: Collection[str], name: str) -> Dish:
    """Give these spellings to the restaurant's dish of this name, which is made if there is none."""
    other = _called(dish, name) or Dish.objects.create(restaurant=dish.restaurant, key=_key(name), name=name)
    if other == dish:
        raise ValidationError("That is this dish’s own name. Give the other dish a different one.")
    for spelling in spellings:
        pins.pin_spelling(dish.restaurant, spelling, other)
    work.wake()
    return other


@transaction.atomic
def promote(dish: Dish) -> MenuItem:
    """Put a dish that diners named on the menu. It keeps its id, and so its page."""
    if dish.on_menu or any(dish_key(item.name) == _key(dish.name) for item in dish.restaurant.menu_items.all()):
        raise ValidationError(f"“{dish.name}” is on the menu already.")
    pins.pin_spelling(dish.restaurant, dish.name, dish)
    if _called(dish, dish.name) in (None, dish):
        Dish.objects.filter(pk=dish.pk).update(key=_key(dish.name))
    return menus.add_item(
        dish.restaurant, {"name": dish.name, "section": dish.section, "description": dish.description}
    )


def _key(name: str) -> str:
    if not 0 < len(key := dish_key(name)) <= LONGEST:
        raise ValidationError(f"“{name}” will not do as the name of a dish.")
    return key


def _called(dish: Dish, name: str) -> Dish | None:
    return Dish.objects.filter(restaurant=dish.restaurant_id, key=_key(name)).first()
