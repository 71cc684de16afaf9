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
from ratings.dishes.menu import MenuDish, fold_menu
from ratings.models import Dish, DishPin, LinkPin, Mention, MenuItem, Photo, Progress, Restaurant, Review
from ratings.pipeline import bulk, dishes
from ratings.pipeline.garbage import uncollected
from ratings.pipeline.learning.live import live_matcher

ROWS_A_TURN = 3000
MOST_PASSES = 3

Values = tuple[int | str | None, ...]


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


class Outcome(NamedTuple):
    """What one site now names. `claimant` is the dish that it would name if nothing were pinned to it."""

    dish: Key | None
    claimant: Key | None
    category: str | None


class Superseded(Exception):
    """The restaurant has changed since it was loaded, so it will be matched again."""


def match_restaurant(restaurant_id: int) -> None:
    """Work the links out afresh, outside any transaction, and write those that differ."""
    with suppress(Superseded, Restaurant.DoesNotExist), uncollected():
        for _ in range(MOST_PASSES):
            if _match(restaurant_id):
                break


def _match(restaurant_id: int) -> bool:
    """Say whether the result stands. It does not if the dishes that it started from have since been renamed."""
    revision = _revision(restaurant_id)
    restaurant = Restaurant.objects.get(pk=restaurant_id)
    stored = dishes.keys_by_id(restaurant)
    reviews, hidden = _reviews(restaurant)
    wanted, outcomes = _work_out(restaurant, stored, reviews + _captions(restaurant))

    with _turn(restaurant_id, revision):
        if dishes.keys_by_id(restaurant) != stored:
            return False
        dishes.store_categories({o.category for o in outcomes.values()} | {d.category_id for d in wanted.values()})
        moves = [(site.dish, outcome.claimant) for site, outcome in outcomes.items()]
        rows = dishes.store(restaurant, wanted, moves, in_use={outcome.dish for outcome in outcomes.values()})

    links: dict[Site, tuple[int | None, str | None]] = dict.fromkeys(hidden, (None, None))
    for site, (key, _, category) in outcomes.items():
        links[site] = (rows[key].pk, rows[key].category_id or category) if key else (None, category)
    _relink(restaurant_id, revision, links)
    if unused := stored.keys() - {row.pk for row in rows.values()}:
        with _turn(restaurant_id, revision):
            dishes.forget(unused)
    return all(key == row.key for key, row in rows.items() if key in wanted)


def menu_of(restaurant_id: int) -> tuple[list[MenuItem], list[Item]]:
    """The stored items, and the same as a matcher takes them."""
    items = list(MenuItem.objects.filter(restaurant=restaurant_id).order_by("position", "name", "description", "price"))
    return items, [Item(i.name, i.description, None if i.price is None else float(i.price), i.section) for i in items]


def _work_out(
    restaurant: Restaurant, stored: Mapping[int, Key], sources: Sequence[Source]
) -> tuple[dict[Key, Dish], dict[Site, Outcome]]:
    """The dishes that the restaurant should have, and what each site names."""
    items, lines = menu_of(restaurant.pk)
    menu = fold_menu(lines)
    pinned = list(DishPin.objects.filter(restaurant=restaurant).values_list("spelling", "dish", "merged_key"))
    pins = {spelling: dish for spelling, dish, _ in pinned}
    corrections = _corrections(restaurant, sources)
    kept = dishes.kept(restaurant, has_menu=bool(menu))

    def key_of(dish: int | None) -> Key | None:
        return stored.get(dish) if dish else None

    namings = _namings(sources, lines, menu)
    if merged := {key: key_of(dish) for _, dish, key in pinned if key and key != key_of(dish)}:
        namings = [naming._replace(dish=merged.get(naming.dish or "", naming.dish)) for naming in namings]
        menu = [dish for dish in menu if dishes.key(dish) not in merged]
    listed = {key: dish.name for key, dish in kept.items()} | {dishes.key(dish): dish.name for dish in menu}
    found = discover(namings, listed, {spelling: key_of(dish) for spelling, dish in pins.items()}, restaurant.name)

    categories = dishes.PinnedCategories()
    sites = (site for source in sources for site in source.sites)
    outcomes = {
        site: Outcome(
            dish=key_of(corrections[site]) if site in corrections else link.dish,
            claimant=naming.dish or link.dish,
            category=categories.get(naming.text, link.category),
        )
        for site, naming, link in zip(sites, namings, found.links, strict=True)
    }
    return dishes.plan(restaurant, items, menu, kept, found.names, categories), outcomes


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


def _corrections(restaurant: Restaurant, sources: Sequence[Source]) -> dict[Site, int | None]:
    """A correction holds for any mention that overlaps its words, since a new reader may cut them differently."""
    pins = defaultdict(list)
    for pin in LinkPin.objects.filter(review__restaurant=restaurant).order_by("start"):
        pins[pin.review_id].append(pin)
    return {
        site: pin.dish_id
        for source in sources
        for site in source.sites
        for pin in pins.get(site.review or 0, ())
        if site.start < pin.start + len(pin.words) and pin.start < site.end
        if source.text.startswith(pin.words, pin.start)
    }


def _namings(sources: Sequence[Source], lines: Sequence[Item], menu: Sequence[MenuDish]) -> list[Naming]:
    mentions = [Mentions(source.text, [(site.start, site.end) for site in source.sites]) for source in sources]
    unmatched: list[list[int | None]] = [[None] * len(source.sites) for source in sources]
    items = live_matcher().match(lines, mentions) if lines else unmatched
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


def _update(model: type[models.Model], columns: Sequence[str], rows: Sequence[tuple[Values, int]]) -> None:
    """One statement for each set of values. `bulk_update` takes longer to build its SQL than matching takes."""
    pks = defaultdict(list)
    for values, pk in rows:
        pks[values].append(pk)
    statement = f"UPDATE {model._meta.db_table} SET {', '.join(f'{column} = %s' for column in columns)} WHERE id IN "
    with connection.cursor() as cursor:
        for values, ids in pks.items():
            cursor.execute(f"{statement}({', '.join(['%s'] * len(ids))})", [*values, *ids])
