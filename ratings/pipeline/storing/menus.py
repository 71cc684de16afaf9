"""Storing menu items. An item is known by its restaurant and name; several of one name pair off one to one."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.db.models import Max

from ratings.models import MenuItem, MenuItemVersion
from ratings.pipeline import bulk, queue
from ratings.pipeline.storing.origins import Origin, Outcome
from ratings.sources.records import MenuLine

FIELDS = ("name", "section", "description", "price", "currency")
Line = dict[str, Any]  # the fields that a row gives, as JSON holds them


@dataclass(eq=False)
class _Item:
    row: MenuItem
    versions: list[tuple[int, int, Line]] = field(default_factory=list)  # file, position and line

    def restate(self) -> bool:
        """Later files win, field by field, so a list of bare names does not wipe out prices. True if it changed."""
        merged: Line = {}
        for _, _, line in sorted(self.versions, key=lambda version: version[:2]):
            merged |= line
        before = [getattr(self.row, name) for name in FIELDS]
        for name in FIELDS:
            setattr(self.row, name, merged.get(name, ""))
        self.row.price = Decimal(merged["price"]) if "price" in merged else None
        return before != [getattr(self.row, name) for name in FIELDS]


class MenuStore:
    """Stores the menu items of one file."""

    batch_size = 400

    def __init__(self, origin: Origin) -> None:
        self.origin = origin

    def stored_rows(self, first: int, last: int) -> set[int]:
        versions = MenuItemVersion.objects.filter(file=self.origin.id, row__range=(first, last))
        return set(versions.values_list("row", flat=True))

    def store(self, batch: Sequence[tuple[int, int, MenuLine]]) -> list[Outcome]:
        rows = [(position, (restaurant, line.name.casefold()), _line(line)) for position, restaurant, line in batch]
        menus = MenuItem.objects.filter(restaurant__in={restaurant for _, restaurant, _ in batch})
        wanted = {key for _, key, _ in rows}
        ids = [
            pk
            for pk, owner, name in menus.values_list("pk", "restaurant", "name")
            if (owner, name.casefold()) in wanted
        ]
        namesakes = defaultdict(list)
        for item in _load(ids):
            namesakes[item.row.restaurant_id, item.row.name.casefold()].append(item)
        last_places = defaultdict(int, menus.values_list("restaurant").annotate(Max("position")))

        paired: dict[int, _Item] = {}
        rules: tuple[Callable[[_Item, Line], bool], ...] = (_repeats, self._same_section, self._unpaired)
        for rule in rules:
            for position, key, line in rows:
                if position not in paired and (found := next((i for i in namesakes[key] if rule(i, line)), None)):
                    paired[position] = found
                    found.versions.append((self.origin.id, position, line))
        outcomes: list[Outcome] = []
        new, changed = [], []
        for position, key, line in rows:
            if position not in paired:
                item = next((i for i in namesakes[key] if _repeats(i, line)), None)  # type: ignore[assignment]
                if item is None:
                    last_places[key[0]] += 1
                    item = _Item(MenuItem(restaurant_id=key[0], position=last_places[key[0]]))
                    namesakes[key].append(item)
                item.versions.append((self.origin.id, position, line))
                paired[position] = item
            item = paired[position]
            outcomes.append("known" if not item.restate() else "updated" if item.row.pk else "added")
            if outcomes[-1] != "known":
                (changed if item.row.pk else new).append(item.row)

        with bulk.turn():
            MenuItem.objects.bulk_create(new)
            for row in changed:
                row.save(update_fields=FIELDS)
            MenuItemVersion.objects.bulk_create(
                MenuItemVersion(file_id=self.origin.id, row=position, item_id=paired[position].row.pk, content=line)
                for position, _, line in rows
            )
            queue.touch(row.restaurant_id for row in new + changed)
        return outcomes

    def _unpaired(self, item: _Item, line: Line) -> bool:
        return all(file != self.origin.id for file, _, _ in item.versions)

    def _same_section(self, item: _Item, line: Line) -> bool:
        return self._unpaired(item, line) and item.row.section == line.get("section", "")


def _repeats(item: _Item, line: Line) -> bool:
    return any(earlier == line for _, _, earlier in item.versions)


def _line(record: MenuLine) -> Line:
    return {name: str(value) for name in FIELDS if (value := getattr(record, name)) not in (None, "")}


def _load(ids: Collection[int]) -> list[_Item]:
    items = {row.pk: _Item(row) for row in MenuItem.objects.filter(pk__in=ids).order_by("pk")}
    for pk, file, row, line in MenuItemVersion.objects.filter(item__in=ids).values_list(
        "item", "file", "row", "content"
    ):
        items[pk].versions.append((file, row, line))
    return list(items.values())


def restate_items(ids: Collection[int]) -> None:
    """After some of their versions have gone. Call it in a transaction."""
    items = _load(ids)
    for item in items:
        if item.versions and item.restate():
            item.row.save(update_fields=FIELDS)
    MenuItem.objects.filter(pk__in=[item.row.pk for item in items if not item.versions]).delete()
    queue.touch(item.row.restaurant_id for item in items)
