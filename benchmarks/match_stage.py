"""What the whole matching stage adds to reading, in CPU time: loading, matching, discovery and the writes.

    EATERY_DATA_DIR=FOLDER python benchmarks/match_stage.py [--restaurants N] [--menu ITEMS]

FOLDER holds an ingested site, which is left as it was. `--menu` fills each menu up from the other restaurants'.
"""

import argparse
import os
import random
import time

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eatery_site.settings")
django.setup()

from django.db import transaction  # noqa: E402

from ratings.dishes.matchers import load_matcher  # noqa: E402
from ratings.models import MenuItem, Restaurant, Review  # noqa: E402
from ratings.pipeline.match import match_restaurant  # noqa: E402
from ratings.reading.neural import load_reader  # noqa: E402

READ = 300


def reading_time(places: list[Restaurant]) -> float:
    """Seconds a review."""
    texts = list(Review.objects.filter(restaurant__in=places).order_by("pk").values_list("text", flat=True))
    texts = random.Random(0).sample(texts, min(READ, len(texts)))
    reader = load_reader()
    began = time.process_time()
    reader.read(texts)
    return (time.process_time() - began) / len(texts)


def matching_time(place: Restaurant, items: int) -> float:
    """Seconds to match the restaurant as if for the first time."""
    with transaction.atomic():
        place.mentions.update(dish=None, category=None)
        place.dishes.filter(pins=None, link_pins=None).delete()
        others = list(MenuItem.objects.exclude(restaurant=place).values_list("name", "description"))
        wanted = max(0, items - place.menu_items.count())
        if wanted > len(others):
            raise SystemExit(f"the site has too few menu items to make a menu of {items}")
        MenuItem.objects.bulk_create(
            MenuItem(restaurant=place, name=name, description=description)
            for name, description in random.Random(place.pk).sample(others, wanted)
        )
        began = time.process_time()
        match_restaurant(place.pk)
        spent = time.process_time() - began
        transaction.set_rollback(True)
    return spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--restaurants", type=int, default=20)
    parser.add_argument("--menu", type=int, default=0)
    arguments = parser.parse_args()
    places = list(Restaurant.objects.filter(reviews__isnull=False).distinct().order_by("pk"))
    places = random.Random(0).sample(places, min(arguments.restaurants, len(places)))
    reviews = Review.objects.filter(restaurant__in=places).count()
    reading = reading_time(places)
    load_matcher()
    matching = sum(matching_time(place, arguments.menu) for place in places) / reviews
    print(f"{reviews:,} reviews of {len(places)} restaurants")
    print(f"reading {reading * 1000:.2f} ms a review, matching {matching * 1000:.2f} ms: {matching / reading:.1%}")


if __name__ == "__main__":
    main()
