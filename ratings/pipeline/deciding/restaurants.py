"""Correcting a restaurant, and merging two that are one."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Max
from filelock import Timeout

from ratings.models import (
    Correction,
    Dish,
    DishPin,
    Duplicate,
    Forward,
    Mention,
    MenuItem,
    Opinion,
    Pending,
    Photo,
    Restaurant,
    RestaurantVersion,
    Review,
    ReviewVersion,
)
from ratings.pipeline import queue, snapshots, work
from ratings.pipeline.deciding import moderation, redaction
from ratings.pipeline.deciding.dishes import absorb
from ratings.pipeline.deciding.forwards import forward, hand_over
from ratings.pipeline.storing.identity import LONG_ENOUGH_TO_BE_UNIQUE
from ratings.pipeline.storing.reviews import rekey
from ratings.pipeline.storing.turns import only_importer
from ratings.sources.records import split_title

# What the restaurant that stays takes from the other, where it has none.
GAPS = ("city_id", "address", "postcode", "latitude", "longitude", "price_level")


@transaction.atomic
def correct(place: Restaurant, changes: Mapping[str, Any]) -> None:
    """Set these fields, such as `closed`, and keep files from changing them again."""
    Restaurant.objects.filter(pk=place.pk).update(**changes)
    columns = [field.attname for field in Restaurant._meta.fields if field.name in changes]
    Correction.objects.bulk_create([Correction(restaurant=place, column=c) for c in columns], ignore_conflicts=True)
    queue.touch([place.pk], urgent=True)
    snapshots.hurry()
    work.wake()


def merge(duplicate: Restaurant, into: Restaurant) -> None:
    """Everything of the duplicate's becomes the other's, and so does whatever later files say of it."""
    if duplicate.pk == into.pk:
        raise ValidationError("A restaurant cannot be merged into itself.")
    try:
        # An import holds the restaurants in memory while it runs.
        with only_importer(wait=False), transaction.atomic():
            if Restaurant.objects.filter(pk__in=[duplicate.pk, into.pk]).count() < 2:
                raise ValidationError("One of the two has just been merged or removed.")
            queue.touch([duplicate.pk, into.pk], urgent=True)
            _move_reviews(duplicate, into)
            _move_menu(duplicate, into)
            _take_its_place(duplicate, into)
            snapshots.hurry()
    except Timeout as error:
        raise ValidationError("An import is running. Merge them when it has finished.") from error
    work.wake()


def _move_reviews(duplicate: Restaurant, into: Restaurant) -> None:
    _keep_each_diners_newer_review(duplicate, into)
    rekey(list(duplicate.reviews.filter(author=None).values_list("pk", flat=True)), into.pk)
    for copy, original in _twins(duplicate, into):
        _fold(copy, original)
    for model in (Review, Opinion, Mention, Pending, Photo):
        model._base_manager.filter(restaurant=duplicate).update(restaurant=into)


def _keep_each_diners_newer_review(duplicate: Restaurant, into: Restaurant) -> None:
    """A diner has one review of a restaurant, as when they write a second one on the site."""
    for author in into.reviews.filter(author__in=duplicate.reviews.values("author")).values_list("author", flat=True):
        newer, older = Review.objects.filter(author=author, restaurant__in=[duplicate, into]).newest_first()
        older.photos.update(review=newer)
        older.delete()


def _twins(duplicate: Restaurant, into: Restaurant) -> list[tuple[Review, Review]]:
    """Imported reviews that both have, paired one to one: the same words, on the same day."""

    def by_words(place: Restaurant) -> dict[tuple[object, str], list[int]]:
        found = defaultdict(list)
        for pk, date, *given in place.reviews.filter(author=None).values_list("pk", "date", *redaction.AS_GIVEN):
            words = " ".join((split_title(*given) or given[0]).split())
            if len(words) >= (1 if date else LONG_ENOUGH_TO_BE_UNIQUE):
                found[date, words].append(pk)
        return found

    originals = by_words(into)
    pairs = [pair for key, pks in by_words(duplicate).items() for pair in zip(pks, originals[key], strict=False)]
    reviews = Review.objects.select_related("redaction").in_bulk([pk for pair in pairs for pk in pair])
    return [(reviews[copy], reviews[original]) for copy, original in pairs]


def _fold(copy: Review, original: Review) -> None:
    """The copy's files now supply the original, and what people decided of either holds."""
    given = copy.redaction if hasattr(copy, "redaction") else copy
    versions = ReviewVersion.objects.filter(review=copy)
    versions.filter(body=None).update(body=split_title(given.title, given.text))
    versions.update(review=original)
    copy.flags.update(review=original)
    if copy.hidden:
        moderation.hide(original)
    if hasattr(copy, "redaction"):
        redaction.set_names(original.pk, [*moderation.hidden_names(original), *copy.redaction.names])
    # Reading the original again has it adopt the labels that the copy leaves behind.
    if hasattr(copy, "redaction") or copy.label_set.exists() or copy.mentionlabel_set.exists():
        queue.enqueue([(original.pk, original.restaurant_id)], same_text=True)
    copy.link_pins.exclude(start__in=original.link_pins.values("start")).update(review=original)
    copy.delete()


def _move_menu(duplicate: Restaurant, into: Restaurant) -> None:
    last = into.menu_items.aggregate(last=Max("position"))["last"] or 0
    MenuItem.with_removed.filter(restaurant=duplicate).update(restaurant=into, position=F("position") + last + 1)
    namesakes = {dish.key: dish for dish in into.dishes.all()}
    for dish in duplicate.dishes.filter(key__in=into.dishes.values("key")):
        absorb(dish, namesakes[dish.key])
    Dish.objects.filter(restaurant=duplicate).update(restaurant=into)
    pins = DishPin.objects.filter(restaurant=duplicate)
    pins.exclude(spelling__in=into.dish_pins.values("spelling")).update(restaurant=into)


def _take_its_place(duplicate: Restaurant, into: Restaurant) -> None:
    RestaurantVersion.objects.filter(restaurant=duplicate).update(restaurant=into)
    Duplicate.objects.filter(restaurant=duplicate).update(restaurant=into)
    city = duplicate.city.name if duplicate.city else ""
    Duplicate.objects.create(restaurant=into, name=duplicate.name, city=city, address=duplicate.address)
    gaps = {name: getattr(duplicate, name) for name in GAPS if getattr(into, name) in (None, "")}
    Restaurant.objects.filter(pk=into.pk).update(**gaps)
    into.cuisines.add(*duplicate.cuisines.all())
    forward(Forward.Kind.RESTAURANT, duplicate.slug, into.slug)
    hand_over(duplicate, into)
    duplicate.delete()
