"""Renaming, merging and splitting the kinds of dish that restaurants share."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.text import slugify

from ratings.dishes.lexicon import load_lexicon
from ratings.models import Category, CategoryPin, Forward, Progress
from ratings.pipeline import dishes, pins, queue, snapshots, work
from ratings.pipeline.deciding.forwards import forward


@transaction.atomic
def rename(category: Category, name: str) -> None:
    Category.objects.filter(pk=category.pk).update(name=name)
    snapshots.hurry()


@transaction.atomic
def merge(category: Category, into: Category) -> None:
    """Its row stays, so that its slug is never used for anything else."""
    if category == into:
        raise ValidationError("A category cannot be merged into itself.")
    Category.with_merged.filter(pk=category.pk).update(merged_into=into)
    forward(Forward.Kind.CATEGORY, category.pk, into.pk)
    _group_again(within=category)


@transaction.atomic
def unmerge(category: Category) -> None:
    counted_as = _standing_for(category)
    Category.with_merged.filter(pk=category.pk).update(merged_into=None)
    Forward.objects.filter(kind=Forward.Kind.CATEGORY, old=category.pk).delete()
    for part in Category.with_merged.filter(merged_into=category):
        forward(Forward.Kind.CATEGORY, part.pk, category.pk)
    _group_again(within=counted_as)


@transaction.atomic
def regroup(names: Collection[str], category_name: str) -> Category | None:
    """Put every dish with one of these names in the category, which is made if there is none. No name means none."""
    category = named(category_name) if category_name else None
    for name in names:
        pins.pin_category(name, category.pk if category else None, match=False)
    _group_again()
    return category


@transaction.atomic
def unpin(pin: CategoryPin) -> None:
    counted_as = pin.category and _standing_for(pin.category)
    pin.delete()
    _group_again(within=counted_as)


def named(name: str) -> Category:
    if category := Category.objects.filter(name__iexact=name).first():
        return category
    known = load_lexicon().categories
    slug = next((slug for slug in known if known[slug].name.casefold() == name.casefold()), slugify(name)[:100])
    if not slug:
        raise ValidationError("A category’s name needs a letter from a to z, or a digit, for its link.")
    dishes.store_categories([slug])
    return _standing_for(Category.with_merged.get_or_create(slug=slug, defaults={"name": name})[0])


def _standing_for(category: Category) -> Category:
    while category.merged_into:
        category = category.merged_into
    return category


def _group_again(within: Category | None = None) -> None:
    """`within` is the category that all of the affected dishes and mentions are in now, if there is one."""
    if within:
        queue.touch(_serving(within))
    else:
        pins.match_all_again()
    snapshots.hurry()
    work.wake()


def _serving(category: Category) -> set[int]:
    """The restaurants that have the category, and the stale ones, which may be about to."""
    # So that no other becomes stale, and is matched under the old decisions, before the new one is committed.
    queue.lock(Progress.objects.all())
    # In this order: one that is rated meanwhile has its rows by the time that it is no longer stale.
    tables = Progress.objects.stale(), category.dishes, category.ratings
    return {restaurant for rows in tables for restaurant in rows.values_list("restaurant", flat=True)}
