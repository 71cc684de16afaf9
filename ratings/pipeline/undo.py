"""Taking an import back. What other imports also supply stays, as they have it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from typing import Any

from django.db.models import Exists, OuterRef

from ratings.models import (
    City,
    Cuisine,
    Import,
    MenuItem,
    MenuItemVersion,
    Photo,
    PhotoVersion,
    Restaurant,
    RestaurantVersion,
    Review,
    ReviewVersion,
)
from ratings.pipeline import bulk, outages, queue, work
from ratings.pipeline.deciding import redaction
from ratings.pipeline.storing.directory import Listing
from ratings.pipeline.storing.identity import current
from ratings.pipeline.storing.menus import restate_items
from ratings.pipeline.storing.photos import restate_photos
from ratings.pipeline.storing.places import merge
from ratings.pipeline.storing.restaurants import descriptions, save_listings
from ratings.pipeline.storing.reviews import load_histories, save_contents
from ratings.pipeline.storing.turns import only_importer

A_TURN = 100
RESTAURANTS_A_TURN = 5


def undo(imported: Import, on_progress: Callable[[int], None] = lambda rows: None) -> Counter[str]:
    """Returns how many reviews, menu items, photos and restaurants were removed. If killed, it can be run again."""
    removed: Counter[str] = Counter()
    outages.carry_on(lambda: _undo(imported, on_progress, removed))
    work.wake()
    return removed


def _undo(imported: Import, on_progress: Callable[[int], None], removed: Counter[str]) -> None:
    with only_importer():
        Import.objects.filter(pk=imported.pk).update(finished=None)
        files = list(imported.files.values_list("pk", flat=True))
        kinds: list[tuple[Any, Any, str, Callable[[Collection[int]], None]]] = [
            (Review, ReviewVersion, "review", _restate_reviews),
            (MenuItem, MenuItemVersion, "item", restate_items),
            (Photo, PhotoVersion, "photo", restate_photos),
        ]
        for model, version_model, link, restate in kinds:
            versions = version_model.objects.filter(file__in=bulk.among(files))
            while owners := dict(versions.values_list("pk", link)[:A_TURN]):
                ids = set(owners.values())
                with bulk.turn():
                    version_model.objects.filter(pk__in=owners).delete()
                    restate(ids)
                removed[model._meta.verbose_name_plural] += len(ids) - model.objects.filter(pk__in=ids).count()
                on_progress(len(owners))
        described = RestaurantVersion.objects.filter(file__in=bulk.among(files))
        while left_out := list(described.filter(restaurant=None).values_list("pk", flat=True)[: 20 * A_TURN]):
            with bulk.turn():
                described.filter(pk__in=left_out).delete()
        while ids := set(described.values_list("restaurant", flat=True)[:RESTAURANTS_A_TURN]):
            with bulk.turn():
                removed["restaurants"] += _restate_restaurants(ids, files)
        with bulk.turn():
            Import.objects.filter(pk=imported.pk).delete()
            City.objects.filter(restaurants=None).delete()
            Cuisine.objects.filter(restaurants=None).delete()


def _restate_reviews(ids: Collection[int]) -> None:
    # A worker that is storing one's reading must finish first, or its rows would be left without their review.
    queue.hold(ids, Review.objects.filter(pk__in=ids).values_list("restaurant", flat=True))
    histories = load_histories(ids)
    save_contents({history: current(history.versions) for history in histories if history.versions})
    gone = Review.objects.filter(pk__in=[history.pk for history in histories if history.pk and not history.versions])
    queue.touch(gone.values_list("restaurant", flat=True))
    redaction.remember_rulings(gone)
    gone.delete()


def _restate_restaurants(ids: set[int], files: list[int]) -> int:
    queue.hold([], ids)
    described = defaultdict(list)
    for pk, description in descriptions(RestaurantVersion.objects.filter(restaurant__in=ids)):
        described[pk].append(description)
    RestaurantVersion.objects.filter(restaurant__in=ids, file__in=bulk.among(files)).delete()
    listings = []
    for pk, before in described.items():
        after = [description for description in before if description.origin.id not in files]
        # Files that gave only its id still need it to have a name.
        if after and merge(after).name:
            listings.append(Listing(merge(after), after, pk, merge(before)))
    save_listings(listings)
    # One that diners have reviewed here, or that an admin has given a menu, is no longer the import's alone.
    unused = Restaurant.objects.filter(pk__in=ids, imported=True, versions=None)
    for model in (Review, MenuItem, Photo):
        unused = unused.exclude(Exists(model.objects.filter(restaurant=OuterRef("pk"))))
    gone = list(unused.values_list("pk", flat=True))
    Restaurant.objects.filter(pk__in=gone).delete()
    return len(gone)
