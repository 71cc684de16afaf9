"""The matching stage: one restaurant's mentions and photo captions to its dishes and their categories."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from django.db import connection, models

from ratings.dishes.discovery import Key, Naming, discover
from ratings.dishes.inputs import Item, Mentions
from ratings.dishes.matchers import load_matcher
from ratings.dishes.menu import MenuDish, fold_menu
from ratings.models import Dish, DishPin, LinkPin, Mention, MenuItem, Photo, Progress, Restaurant, Review
from ratings.pipeline import bulk, dishes

ROWS_A_TURN = 3000


class Site(NamedTuple):
    """A mention or a caption, with the links that it has now."""

    pk: int
    review: int | None
    start: int
    end: int
    dish: int | None
    category: str | None


@dataclass(frozen=True, slots=True)
class Source:
    """A review or a caption, and the places in it that name a dish."""

    text: str
    sites: list[Site]


class Superseded(Exception):
    """The restaurant has changed since it was loaded, so it will be matched again."""


def match_restaurant(restaurant_id: int) -> None:
    """Work the links out afresh, outside any transaction, and write those that differ."""
    revision = _revision(restaurant_id)
    restaurant = Restaurant.objects.filter(pk=restaurant_id).first()
    if restaurant is None:
        return
    items = list(MenuItem.objects.filter(restaurant=restaurant).order_by("position", "name", "description", "price"))
    lines = [Item(i.name, i.description, None if i.price is None else float(i.price), i.section) for i in items]
    menu = fold_menu(lines)
    reviews, hidden = _reviews(restaurant)
    sources = reviews + _captions(restaurant)
    sites = [site for source in sources for site in source.sites]

    stored = {dish.pk: dish for dish in Dish.objects.filter(restaurant=restaurant)}
    pins = dict(DishPin.objects.filter(restaurant=restaurant).values_list("spelling", "dish"))
    corrections = _corrections(restaurant, reviews)
    decided = {*pins.values(), *corrections.values()}
    kept = {d.key: d for d in stored.values() if d.pk in decided or d.withdrawn or (d.once_on_menu and menu)}

    def key_of(dish: int | None) -> Key | None:
        return stored[dish].key if dish in stored else None

    namings = _namings(sources, lines, menu)
    listed = {key: dish.name for key, dish in kept.items()} | {dishes.key(dish): dish.name for dish in menu}
    found = discover(namings, listed, {spelling: key_of(dish) for spelling, dish in pins.items()}, restaurant.name)
    keys = [
        key_of(corrections[site]) if site in corrections else link.dish
        for site, link in zip(sites, found.links, strict=True)
    ]

    pinned_categories = dishes.PinnedCategories()
    wanted = dishes.plan(restaurant, items, menu, kept, found.names, pinned_categories)
    moves = [(site.dish, n.dish or key) for site, n, key in zip(sites, namings, keys, strict=True)]
    own = [pinned_categories.get(n.text, link.category) for n, link in zip(namings, found.links, strict=True)]
    with suppress(Superseded):
        with _turn(restaurant_id, revision):
            dishes.store_categories({*own, *(dish.category_id for dish in wanted.values())})
            rows = dishes.store(restaurant, wanted, moves, in_use=set(keys))
        links = {
            site: (rows[key].pk, rows[key].category_id or category) if key else (None, category)
            for site, key, category in zip(sites, keys, own, strict=True)
        }
        _relink(restaurant_id, revision, links | dict.fromkeys(hidden, (None, None)))
        if unused := stored.keys() - {row.pk for row in rows.values()}:
            with _turn(restaurant_id, revision):
                dishes.forget(unused)


def _revision(restaurant_id: int) -> int | None:
    return Progress.objects.filter(pk=restaurant_id).values_list("revision", flat=True).first()


@contextmanager
def _turn(restaurant_id: int, revision: int | None) -> Iterator[None]:
    """A worker whose lease ran out may still be here. Two take turns, and one with old inputs writes nothing."""
    with bulk.turn():
        list(Progress.objects.filter(pk=restaurant_id).select_for_update().values_list("pk"))
        if _revision(restaurant_id) != revision:
            raise Superseded
        yield


def _reviews(restaurant: Restaurant) -> tuple[list[Source], list[Site]]:
    """The visible reviews that name a dish, and the mentions of the others, which count for nothing."""
    mentions = Mention.objects.filter(restaurant=restaurant)
    sites = defaultdict(list)
    for site in map(Site._make, mentions.values_list("pk", "review", "start", "end", "dish", "category")):
        sites[site.review].append(site)
    texts = Review.objects.visible().filter(restaurant=restaurant).values_list("pk", "text")
    sources = [Source(text, sorted(sites.pop(pk), key=lambda site: site[2:4])) for pk, text in texts if pk in sites]
    return sources, list(chain.from_iterable(sites.values()))


def _captions(restaurant: Restaurant) -> list[Source]:
    photos = Photo.objects.filter(restaurant=restaurant).values_list("pk", "caption", "dish")
    return [Source(caption, [Site(pk, None, 0, len(caption), dish, None)]) for pk, caption, dish in photos]


def _corrections(restaurant: Restaurant, reviews: Sequence[Source]) -> dict[Site, int | None]:
    """A correction holds for any mention that overlaps its words, since a new reader may cut them differently."""
    pins = defaultdict(list)
    for pin in LinkPin.objects.filter(review__restaurant=restaurant).order_by("start"):
        pins[pin.review_id].append(pin)
    return {
        site: pin.dish_id
        for source in reviews
        for site in source.sites
        for pin in pins.get(site.review or 0, ())
        if site.start < pin.start + len(pin.words) and pin.start < site.end
        if source.text.startswith(pin.words, pin.start)
    }


def _namings(sources: Sequence[Source], lines: Sequence[Item], menu: Sequence[MenuDish]) -> list[Naming]:
    mentions = [Mentions(source.text, [(site.start, site.end) for site in source.sites]) for source in sources]
    items = load_matcher().match(lines, mentions) if lines else [[None] * len(source.sites) for source in sources]
    keys = {serving.item: dishes.key(dish) for dish in menu for serving in dish.servings}
    return [
        Naming(source.text[site.start : site.end], site.review, None if item is None else keys[item])
        for source, matched in zip(sources, items, strict=True)
        for site, item in zip(source.sites, matched, strict=True)
    ]


def _relink(restaurant_id: int, revision: int | None, links: Mapping[Site, tuple[int | None, str | None]]) -> None:
    mentions = [(link, site.pk) for site, link in links.items() if site.review and link != (site.dish, site.category)]
    photos = [((dish,), site.pk) for site, (dish, _) in links.items() if not site.review and dish != site.dish]
    for model, columns, changes in ((Mention, ("dish_id", "category_id"), mentions), (Photo, ("dish_id",), photos)):
        for first in range(0, len(changes), ROWS_A_TURN):
            with _turn(restaurant_id, revision):
                _update(model, columns, changes[first : first + ROWS_A_TURN])


def _update(model: type[models.Model], columns: Sequence[str], rows: Sequence[tuple[tuple[object, ...], int]]) -> None:
    """One statement for each set of values. `bulk_update` takes longer to build its SQL than matching takes."""
    pks = defaultdict(list)
    for values, pk in rows:
        pks[values].append(pk)
    statement = f"UPDATE {model._meta.db_table} SET {', '.join(f'{column} = %s' for column in columns)} WHERE id IN "
    with connection.cursor() as cursor:
        for values, ids in pks.items():
            cursor.execute(f"{statement}({', '.join(['%s'] * len(ids))})", [*values, *ids])
