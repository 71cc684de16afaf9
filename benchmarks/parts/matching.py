"""The matching stage, from loading to the writes: for the whole site, and as a share of reading."""

import csv
import random
import time
from collections.abc import Iterator, Sequence

from bench import Bench
from django.db import transaction
from figures import Figure

from ratings.models import MenuItem, Restaurant, Review
from ratings.pipeline.learning.live import live_reader
from ratings.pipeline.match import match_restaurant

RESTAURANTS = 12
READ = 150
LONG_MENU = 1000
SHARE = 10

Line = tuple[str, str]


def matching(bench: Bench) -> Iterator[Figure]:
    """The shares are always of CPU time."""
    places = random.Random(0).sample(bench.places, min(RESTAURANTS, len(bench.places)))
    reading = reading_seconds(places)
    menus = {"its own menus": []} | ({f"{LONG_MENU:,}-item menus": real_lines(bench)} if bench.data else {})
    for what, fillers in menus.items():
        # A process loads the matcher and the lexicon once.
        matching_seconds(bench.places[-1], fillers)
        seconds = sum(matching_seconds(place, fillers) for place in places)
        yield Figure(f"matching with {what}, against reading", 100 * seconds / reading, "%", SHARE)
    yield from bench.timed_command("rebuild dishes", "rebuild", "dishes")


def reading_seconds(places: Sequence[Restaurant]) -> float:
    """For all of their reviews, going by a sample."""
    texts = list(Review.objects.filter(restaurant__in=places).order_by("pk").values_list("text", flat=True))
    sample, reader = random.Random(0).sample(texts, min(READ, len(texts))), live_reader()
    began = time.process_time()
    reader.read(sample)
    return (time.process_time() - began) * len(texts) / len(sample)


def real_lines(bench: Bench) -> list[Line]:
    lines = []
    for path in sorted(bench.data.glob("places/*/menus.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            lines += [(row["name"], row["description"]) for row in csv.DictReader(file)]
    return lines


@transaction.atomic
def matching_seconds(place: Restaurant, fillers: Sequence[Line]) -> float:
    """As if for the first time, with its menu filled up from these lines. The restaurant is left as it was."""
    place.mentions.update(dish=None, category=None)
    place.dishes.filter(pins=None, link_pins=None).delete()
    wanted = min(len(fillers), max(0, LONG_MENU - place.menu_items.count()))
    MenuItem.objects.bulk_create(
        MenuItem(restaurant=place, name=name, description=description)
        for name, description in random.Random(place.pk).sample(fillers, wanted)
    )
    began = time.process_time()
    match_restaurant(place.pk)
    spent = time.process_time() - began
    transaction.set_rollback(True)
    return spent
