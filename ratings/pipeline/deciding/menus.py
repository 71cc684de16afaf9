"""Editing a menu. What an admin sets overrides what any file says, field by field."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Max

from ratings.models import MenuEdit, MenuItem, Restaurant
from ratings.pipeline import queue, work


@transaction.atomic
def add_item(place: Restaurant, fields: Mapping[str, Any]) -> MenuItem:
    last = place.menu_items.aggregate(last=Max("position"))["last"] or 0
    item = MenuItem.objects.create(restaurant=place, position=last + 1, name=fields["name"])
    change_item(item, {name: value for name, value in fields.items() if value not in (None, "")})
    return item


@transaction.atomic
def change_item(item: MenuItem, fields: Mapping[str, Any]) -> None:
    edit = _edit_of(item)
    edit.changes |= {name: "" if value is None else str(value) for name, value in fields.items()}
    edit.save()
    MenuItem.with_removed.filter(pk=item.pk).update(**fields)


@transaction.atomic
def remove_item(item: MenuItem, *, removed: bool = True) -> None:
    """Take the line off the menu, or put it back. Its dish keeps its ratings."""
    edit = _edit_of(item)
    edit.removed = removed
    edit.save()


def _edit_of(item: MenuItem) -> MenuEdit:
    queue.touch([item.restaurant_id], urgent=True)
    work.wake()
    stored = MenuItem.with_removed.get(pk=item.pk)
    return MenuEdit.objects.get_or_create(item=stored, defaults={"given_name": stored.name})[0]
