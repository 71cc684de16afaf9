"""The directory of restaurants, from the database and back."""

from collections.abc import Collection, Iterable
from dataclasses import asdict, replace
from itertools import count
from typing import Any, TypeVar

from django.utils.text import slugify

from ratings.models import City, Correction, Cuisine, Duplicate, Forward, Restaurant, RestaurantVersion
from ratings.pipeline import queue
from ratings.pipeline.storing.directory import Directory, Listing
from ratings.pipeline.storing.origins import Origin
from ratings.pipeline.storing.places import Description, fold_name, merge
from ratings.sources.options import Options
from ratings.sources.records import Place

Named = TypeVar("Named", City, Cuisine)

BLANK = asdict(Place())
COLUMNS = {"id": "external_id", "site": "source"} | {
    name: name for name in ("name", "address", "postcode", "latitude", "longitude", "price_level")
}
FLAGS = ("closed", "menu_complete")


def load_directory(options: Options) -> Directory:
    directory = Directory(options)
    listings = {}
    for pk, name, city, address in Restaurant.objects.order_by("pk").values_list("pk", "name", "city__name", "address"):
        listings[pk] = Listing(Place(name=name, city=city or "", address=address), pk=pk)
        directory.by_name[fold_name(name)][listings[pk]] = None
    for pk, name, city, address in Duplicate.objects.values_list("restaurant", "name", "city", "address"):
        listings[pk].duplicates.append(Place(name=name, city=city, address=address))
        directory.by_name[fold_name(name)][listings[pk]] = None
    for owner, description in descriptions(RestaurantVersion.objects.all()):
        directory.add(description, listings.get(owner) if owner else None)
    for listing in listings.values():
        listing.saved = merge(listing.descriptions)
        if not listing.saved.name:  # an admin typed it in, or the import that named it was undone
            listing.descriptions.insert(0, Description(Origin(0, "admin"), listing.place))
            listing.saved = merge(listing.descriptions)
        listing.place = replace(listing.place, site=listing.saved.site)
    return directory


def descriptions(versions: Any) -> Iterable[tuple[int | None, Description]]:
    rows = versions.order_by("pk").values_list("restaurant", "file", "file__issuer", "file__name", "content")
    for pk, file, issuer, name, content in rows.iterator():
        place = Place(**{**content, "cuisines": tuple(content.get("cuisines", ()))})
        yield pk, Description(Origin(file, issuer, name), place)


def save_directory(directory: Directory) -> None:
    """Store what the directory has learnt since it was last saved. Call it in a transaction."""
    save_listings(list(dict.fromkeys(listing for _, listing in directory.unsaved if listing)))
    RestaurantVersion.objects.bulk_create(
        RestaurantVersion(
            file_id=description.origin.id,
            restaurant_id=listing.pk if listing else None,
            content={name: value for name, value in _fields_of(description.place).items() if value != BLANK[name]},
        )
        for description, listing in directory.unsaved
    )
    directory.unsaved.clear()


def _fields_of(place: Place) -> dict[str, Any]:
    return {name: getattr(place, name) for name in BLANK}


def save_listings(listings: Collection[Listing]) -> None:
    """Only fields whose imported value has changed are written, and never one that an admin has corrected."""
    changed = [listing for listing in listings if listing.place != listing.saved]
    if not changed:
        return
    cities = _named(City, {listing.place.city for listing in changed})
    cuisines = _named(Cuisine, {name for listing in changed for name in listing.place.cuisines})

    def columns(place: Place) -> dict[str, Any]:
        values = {column: getattr(place, name) for name, column in COLUMNS.items()}
        return values | {name: bool(getattr(place, name)) for name in FLAGS} | {"city_id": cities.get(place.city)}

    new = [listing for listing in changed if listing.pk is None]
    known = [listing.pk for listing in changed if listing.pk]
    corrected = set(Correction.objects.filter(restaurant__in=known).values_list("restaurant", "column"))
    for listing in changed:
        if listing.pk is not None:
            before, after = columns(listing.saved), columns(listing.place)
            news = {c: v for c, v in after.items() if v != before[c] and (listing.pk, c) not in corrected}
            Restaurant.objects.filter(pk=listing.pk).update(**news)
    slugs = _free_slugs([listing.place for listing in new])
    rows = [Restaurant(slug=slug, imported=True, **columns(one.place)) for one, slug in zip(new, slugs, strict=True)]
    for listing, row in zip(new, Restaurant.objects.bulk_create(rows), strict=True):
        listing.pk = row.pk

    link = Restaurant.cuisines.through
    relinked = [listing for listing in changed if listing.place.cuisines != listing.saved.cuisines]
    link.objects.filter(restaurant__in=[listing.pk for listing in relinked]).delete()
    link.objects.bulk_create(
        link(restaurant_id=listing.pk, cuisine_id=cuisine)
        for listing in relinked
        for cuisine in dict.fromkeys(cuisines[name] for name in listing.place.cuisines if name in cuisines)
    )
    queue.touch(listing.pk for listing in changed if listing.pk)
    for listing in changed:
        listing.saved = listing.place


def _slug(text: str) -> str:
    return (slugify(text) if text.isascii() or len(slugify(text)) > len(text) / 2 else slugify(text, True))[:200]


def _named(model: type[Named], names: set[str]) -> dict[str, int]:
    """The ids of cities or cuisines by name. Spellings with one slug ("Montréal", "montreal") are one."""
    slugs = {name: slug for name in sorted(names) if (slug := _slug(name))}
    model.objects.bulk_create([model(slug=slug, name=name) for name, slug in slugs.items()], ignore_conflicts=True)
    ids = dict(model.objects.filter(slug__in=slugs.values()).values_list("slug", "pk"))
    return {name: ids[slug] for name, slug in slugs.items()}


def _free_slugs(places: list[Place]) -> list[str]:
    stems = [_slug(f"{place.name} {place.city}") or "restaurant" for place in places]
    taken = set(Restaurant.objects.filter(slug__in=stems).values_list("slug", flat=True))
    # A merged restaurant's address still leads to the one that it became.
    taken.update(Forward.objects.filter(kind=Forward.Kind.RESTAURANT).values_list("old", flat=True))
    slugs = []
    for stem in stems:
        if stem in taken:
            taken.update(Restaurant.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
        slugs.append(next(slug for n in count(1) if (slug := stem if n == 1 else f"{stem}-{n}") not in taken))
        taken.add(slugs[-1])
    return slugs
