"""Storing menu items. An item is known by its restaurant and name; several of one name pair off one to one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import Max, QuerySet
from django.db.models.functions import Coalesce

from ratings.models import MenuEdit, MenuItem, MenuItemVersion
from ratings.pipeline import bulk, queue
from ratings.pipeline.storing.origins import Origin, Outcome
from ratings.sources.records import MenuLine

FIELDS = ("name", "section", "description", "price", "currency")
Line = dict[str, Any]  # the fields that a row gives, as JSON holds them
Key = tuple[int, str]  # a restaurant, and a name in any letter case


class _Row(NamedTuple):
    position: int
    key: Key
    line: Line


@dataclass(eq=False)
class _Item:
    row: MenuItem
    versions: list[tuple[int, int, Line]] = field(default_factory=list)  # file, position and line
    edits: Line = field(default_factory=dict)  # an admin's, which have the last word

    def restate(self) -> bool:
        """Later files win, field by field, so a list of bare names does not wipe out prices. True if it changed."""
        merged: Line = {}
        for _, _, line in sorted(self.versions, key=lambda version: version[:2]):
            merged |= line
        merged |= self.edits
        before = [getattr(self.row, name) for name in FIELDS]
        for name in FIELDS:
            setattr(self.row, name, merged.get(name, ""))
        self.row.price = Decimal(merged["price"]) if merged.get("price") else None
        return before != [getattr(self.row, name) for name in FIELDS]


class MenuStore:
    """Stores the menu items of one file."""

    batch_size = 400

    def __init__(self, origin: Origin) -> None:
        self.origin = origin

    def stored_rows(self, first: int, last: int) -> set[int]:
        versions = MenuItemVersion.objects.filter(file=self.origin.id, row__range=(first, last))
        return set(versions.values_list("row", flat=True))

    def store(self, batch: Sequence[tuple[int, int, MenuLine]], *, dry_run: bool) -> list[Outcome]:
        rows = [_Row(position, (owner, line.name.casefold()), _line(line)) for position, owner, line in batch]
        menus = MenuItem.with_removed.filter(restaurant__in={restaurant for _, restaurant, _ in batch})
        items = self._pair(rows, _namesakes(menus, {row.key for row in rows}))
        last_places = Counter(dict(menus.values_list("restaurant").annotate(Max("position"))))
        outcomes: list[Outcome] = []
        new: list[MenuItem] = []
        changed: list[MenuItem] = []
        for item in items:
            if not item.restate():
                outcomes.append("known")
            elif item.row.pk:
                outcomes.append("updated")
                changed.append(item.row)
            else:
                outcomes.append("added")
                last_places[item.row.restaurant_id] += 1
                item.row.position = last_places[item.row.restaurant_id]
                new.append(item.row)
        if dry_run:
            return outcomes
        with bulk.turn():
            MenuItem.objects.bulk_create(new)
            for stored in changed:
                stored.save(update_fields=FIELDS)
            MenuItemVersion.objects.bulk_create(
                MenuItemVersion(file_id=self.origin.id, row=row.position, item_id=item.row.pk, content=row.line)
                for row, item in zip(rows, items, strict=True)
            )
            queue.touch(stored.restaurant_id for stored in new + changed)
        return outcomes

    def _pair(self, rows: list[_Row], namesakes: defaultdict[Key, list[_Item]]) -> list[_Item]:
        """The item of each row, with the row now among its versions. The surest matches are made first."""
        paired: dict[int, _Item] = {}

        def pair_by(rule: Callable[[_Item, Line], bool], *, or_new: bool = False) -> None:
            for position, key, line in (row for row in rows if row.position not in paired):
                item = next((item for item in namesakes[key] if rule(item, line)), None)
                if item is None and or_new:
                    namesakes[key].append(item := _Item(MenuItem(restaurant_id=key[0])))
                if item:
                    item.versions.append((self.origin.id, position, line))
                    paired[position] = item

        pair_by(_repeats)
        pair_by(self._same_section)
        pair_by(self._unpaired)
        pair_by(_repeats, or_new=True)
        return [paired[row.position] for row in rows]

    def _unpaired(self, item: _Item, line: Line) -> bool:
        return all(file != self.origin.id for file, _, _ in item.versions)

    def _same_section(self, item: _Item, line: Line) -> bool:
        return self._unpaired(item, line) and item.row.section == line.get("section", "")


def _repeats(item: _Item, line: Line) -> bool:
    return any(earlier == line for _, _, earlier in item.versions)


def _line(record: MenuLine) -> Line:
    return {name: str(value) for name in FIELDS if (value := getattr(record, name)) not in (None, "")}


def _namesakes(menus: QuerySet[MenuItem], wanted: set[Key]) -> defaultdict[Key, list[_Item]]:
    # The databases disagree on the letter case of anything but ASCII, so names are compared here.
    lines = menus.values_list("pk", "restaurant", Coalesce("edit__given_name", "name"))
    keys = {pk: (owner, name.casefold()) for pk, owner, name in lines}
    namesakes = defaultdict(list)
    for item in _load([pk for pk, key in keys.items() if key in wanted]):
        namesakes[keys[item.row.pk]].append(item)
    return namesakes


def _load(ids: Collection[int]) -> list[_Item]:
    items = {row.pk: _Item(row) for row in MenuItem.with_removed.filter(pk__in=ids).order_by("pk")}
    for pk, edits in MenuEdit.objects.filter(item__in=ids).values_list("item", "changes"):
        items[pk].edits = edits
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
    MenuItem.objects.filter(pk__in=[item.row.pk for item in items if not item.versions], edit=None).delete()
    queue.touch(item.row.restaurant_id for item in items)
