"""Keeps a restaurant's Dish rows in step with its menu and its discovered dishes, under permanent ids."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from django.db.models import Exists, OuterRef, Q

from ratings.dishes import lexicon
from ratings.dishes.categories import categorise
from ratings.dishes.discovery import Key
from ratings.dishes.menu import MenuDish, dish_key
from ratings.dishes.phrases import read_phrase
from ratings.models import Category, CategoryPin, Dish, DishPin, LinkPin, MenuItem, Restaurant
from ratings.pipeline import bulk

LONGEST = 250
DERIVED = (
    *("key", "name", "description", "section", "position", "on_menu", "once_on_menu", "retired", "category_id", "tags"),
    *("lowest_price", "highest_price", "currency"),
)
# A person has decided something about the dish.
_DECIDED = (
    Q(withdrawn=True)
    | Q(renamed=True)
    | Exists(DishPin.objects.filter(dish=OuterRef("pk")))
    | Exists(LinkPin.objects.filter(dish=OuterRef("pk")))
)


class PinnedCategories:
    def __init__(self) -> None:
        pins = CategoryPin.objects.order_by("name").values_list("name", "category")
        self._slugs: dict[str, str | None] = {dish_key(name): slug for name, slug in pins}
        self._merged = dict(Category.with_merged.exclude(merged_into=None).values_list("pk", "merged_into"))

    def get(self, name: str, found: lexicon.Category | None) -> str | None:
        """The slug pinned to the name, or else that of the category found for it, as it is after any merges."""
        slug = found.slug if found else None
        slug = self._slugs.get(dish_key(name), slug) if self._slugs else slug
        while slug in self._merged:
            slug = self._merged[slug]
        return slug


def key(dish: MenuDish) -> Key:
    """A normal form can outgrow its name ("&" becomes "and"), and so its column."""
    return dish.key if 0 < len(dish.key) <= LONGEST else hashlib.sha256(dish.key.encode()).hexdigest()


def keys_by_id(restaurant: Restaurant) -> dict[int, Key]:
    return dict(Dish.objects.filter(restaurant=restaurant).values_list("pk", "key"))


def kept(restaurant: Restaurant, *, has_menu: bool) -> dict[Key, Dish]:
    """The dishes that mentions may name however few they are: what people decided on, and what left the menu.

    With no menu at all, as after undoing its import, its dishes are discovered afresh.
    """
    reasons = _DECIDED | Q(once_on_menu=True) if has_menu else _DECIDED
    return {dish.key: dish for dish in Dish.objects.filter(reasons, restaurant=restaurant)}


def plan(
    restaurant: Restaurant,
    items: Sequence[MenuItem],
    menu: Sequence[MenuDish],
    kept: Mapping[Key, Dish],
    discovered: Mapping[Key, str],
    pins: PinnedCategories,
) -> dict[Key, Dish]:
    """Unsaved rows: for the menu's dishes, then the kept ones that are not on it, then the discovered ones."""
    wanted = {key(dish): _menu_row(dish, items, position) for position, dish in enumerate(menu)}
    for its_key, old in kept.items():
        row = Dish(name=old.name, description=old.description, section=old.section, once_on_menu=old.once_on_menu)
        wanted.setdefault(its_key, row)
    for its_key, name in discovered.items():
        wanted.setdefault(its_key, Dish(name=name[:LONGEST]))
    for its_key, row in wanted.items():
        grouping = categorise(row.name, row.section, row.description)
        row.key, row.tags = its_key, list(grouping.tags)
        row.category_id = pins.get(row.name, grouping.category)
        row.retired = restaurant.menu_complete and bool(menu) and not row.on_menu
    return wanted


def _menu_row(dish: MenuDish, items: Sequence[MenuItem], position: int) -> Dish:
    servings = [items[serving.item] for serving in dish.servings]
    priced = [(item.price, item.currency) for item in servings if item.price is not None]
    return Dish(
        name=dish.name[:LONGEST],
        description=dish.description,
        section=dish.section,
        position=position,
        on_menu=True,
        once_on_menu=True,
        lowest_price=min(priced)[0] if priced else None,
        highest_price=max(priced)[0] if priced else None,
        currency=min(priced)[1] if priced else "",
    )


def store_categories(slugs: Collection[str | None]) -> None:
    """Give a row to each of the lexicon's categories among these."""
    known = lexicon.load_lexicon().categories
    missing = (known.keys() & slugs) - set(Category.objects.values_list("pk", flat=True))
    # In one order, so that two restaurants' workers cannot deadlock on PostgreSQL.
    rows = [Category(slug, known[slug].name, known[slug].drink) for slug in sorted(missing)]
    Category.objects.bulk_create(rows, ignore_conflicts=True)


def store(
    restaurant: Restaurant,
    wanted: Mapping[Key, Dish],
    moves: Iterable[tuple[int | None, Key | None]],
    in_use: Collection[Key | None],
) -> dict[Key, Dish]:
    """Save the wanted dishes, each in the row that it had under any name, and give the row for each key.

    `moves` holds, for each mention, the row that it is linked to and the dish that it now names.
    """
    stored = {dish.key: dish for dish in Dish.objects.filter(restaurant=restaurant)}
    heirs = _heirs(stored, wanted, moves)
    inherited = {heir: stored[old] for old, heir in heirs.items()}
    decided = set(Dish.objects.filter(_DECIDED, restaurant=restaurant).values_list("pk", flat=True))
    rows = {}
    for its_key, dish in wanted.items():
        if its_key in heirs:
            continue
        old = inherited.get(its_key) or stored.get(its_key)
        if old:
            dish.pk, dish.withdrawn = old.pk, old.withdrawn
            dish.retired |= old.withdrawn
            dish.name = old.name if old.renamed else dish.name
            if changed := {name: getattr(dish, name) for name in DERIVED if getattr(dish, name) != getattr(old, name)}:
                Dish.objects.filter(pk=old.pk).update(**changed)
        if dish.on_menu or its_key in in_use or dish.pk in decided:
            rows[its_key] = dish
    if new := [dish for dish in rows.values() if dish.pk is None]:
        _insert(restaurant, new)
    return rows | {old: rows[heir] for old, heir in heirs.items() if heir in rows}


def _insert(restaurant: Restaurant, new: Sequence[Dish]) -> None:
    plain = [name for name in DERIVED if name != "tags"]
    rows = ((restaurant.pk, json.dumps(dish.tags), *(getattr(dish, name) for name in plain)) for dish in new)
    bulk.insert(Dish, ["restaurant", "tags", *(name.removesuffix("_id") for name in plain)], rows)
    ids = {its_key: pk for pk, its_key in keys_by_id(restaurant).items()}
    for dish in new:
        dish.pk = ids[dish.key]


def _heirs(
    stored: Mapping[Key, Dish], wanted: Mapping[Key, Dish], moves: Iterable[tuple[int | None, Key | None]]
) -> dict[Key, Key]:
    """For a row that is not on the menu, the new dish that takes most of its mentions, or else has its name."""
    new = {its_key: dish for its_key, dish in wanted.items() if its_key not in stored}
    leaving = [dish for dish in stored.values() if dish.key not in wanted or not wanted[dish.key].on_menu]
    if not new or not leaving:
        return {}
    taken: dict[int | None, Counter[Key | None]] = defaultdict(Counter)
    for row, its_key in moves:
        taken[row][its_key] += 1
    namesakes = {read_phrase(dish.name, {}).form: its_key for its_key, dish in reversed(new.items())}
    heirs = {}
    for old in sorted(leaving, key=lambda dish: (-taken[dish.pk].total(), dish.key)):
        takers = taken[old.pk]
        heir = next((taker for taker in takers if 2 * takers[taker] > takers.total() and taker in new), None)
        heir = heir or namesakes.get(read_phrase(old.name, {}).form)
        if heir and heir in new and (new[heir].on_menu or old.key not in wanted):
            heirs[old.key] = heir
            del new[heir]
    return heirs


def forget(dishes: Collection[int]) -> None:
    """Delete rows that nothing names any longer, unless a person has meanwhile decided something about them."""
    Dish.objects.filter(pk__in=dishes).exclude(_DECIDED).delete()
