"""Times search's catalogue, and searches while it is being kept up to date. It marks restaurants as rated: use a copy.

python benchmarks/search.py               on the site's own data
python benchmarks/search.py --synthetic   first fills an empty database with 10,000 restaurants and 300,000 dishes
"""

import argparse
import random
import statistics
import sys
import time
from itertools import accumulate, cycle

from timing import request_ms, visitor

# isort: split

from django.core.management import call_command
from django.db import transaction
from django.db.models.functions import Now

from eatery_site.environment import data_dir_lock
from ratings import models
from ratings.dishes.lexicon import load_lexicon
from ratings.dishes.menu import dish_key
from ratings.pipeline import bulk, snapshots
from ratings.search.shelf import shelf
from ratings.taxonomy import FOOD_SAFETY, ROOT, default_taxonomy

RESTAURANTS, DISHES_EACH, CITIES = 10_000, 30, 20
FIGURES = ["score", "low", "high", "mean", "effective", "reviews", "positive", "negative"]
PATHS = [
    "/",
    "/restaurants/",
    "/restaurants/?q=quiet+ramen+with+parking+in+san+francisco",
    "/restaurants/?q=piza",
    "/restaurants/?q=spicy+chicken",
    "/restaurants/?q=cheap+italian+with+a+patio",
    "/restaurants/?q=golden+hous",
    "/restaurants/?occasion=date&w.parking=3",
    "/restaurants/?q=pizza&occasion=children",
    "/restaurants/?at=37.77,-122.42&sort=nearest",
    "/restaurants/?q=quiet+ramen&where=nowhere",
    "/search/suggestions/?q=ch",
    "/search/pins/?occasion=date",
    "/dishes/?q=chicken",
    "/categories/pizza/",
]


def fill() -> None:
    """Half of the restaurants are in one city. Each has scores for half of the aspects and a third of its dishes."""
    chance = random.Random(0)
    kinds = list(load_lexicon().categories.values())
    common = [kind for kind in kinds if kind.slug in ("pizza", "ramen", "chicken")]
    words = ["golden", "house", "spicy", *("".join(chance.choices("aeioubdklmnprst", k=6)) for _ in range(20_000))]
    weights = list(accumulate(1 / rank for rank in range(10, len(words) + 10)))
    aspects = [slug for slug in default_taxonomy().nodes if slug not in (ROOT, FOOD_SAFETY)]

    def name() -> str:
        return " ".join(chance.choices(words, cum_weights=weights, k=2))

    def rating() -> tuple[float, ...]:
        score, reviews = chance.uniform(2, 4.6), chance.randint(3, 200)
        return score, score - 0.3, score + 0.3, score, reviews, reviews, reviews // 2, reviews // 4

    towns = ["San Francisco", *(name() for _ in range(CITIES - 1))]
    cities = [models.City.objects.create(slug=town.lower().replace(" ", "-"), name=town) for town in towns]
    cuisines = [models.Cuisine.objects.create(slug=word, name=word.title()) for word in {"italian", *words[900:930]}]
    models.Category.objects.bulk_create(models.Category(kind.slug, kind.name, kind.drink) for kind in kinds)
    for number in range(RESTAURANTS):
        place = models.Restaurant.objects.create(
            slug=f"place-{number}",
            name=name().title(),
            city=chance.choice(cities) if number % 2 else cities[0],
            price_level=chance.randint(1, 4),
            address=f"{number} {chance.choice(words)} St",
            latitude=chance.gauss(37.77, 0.1),
            longitude=chance.gauss(-122.42, 0.1),
        )
        models.Progress.objects.create(restaurant=place)
        place.cuisines.set(chance.sample(cuisines, 2))
        served = [chance.choice(common), *chance.choices(kinds, k=DISHES_EACH - 1)]
        named = {dish_key(title := f"{name()} {kind.name}"): (title, kind.slug) for kind in served}
        dishes = models.Dish.objects.bulk_create(
            models.Dish(restaurant=place, key=key, name=title, category_id=kind) for key, (title, kind) in named.items()
        )[: DISHES_EACH // 3]
        for model, fields, keys in (
            (
                models.AspectRating,
                ["aspect", "weight", "consistency"],
                [(a, 1, 0) for a in (ROOT, *chance.sample(aspects, 22))],
            ),
            (models.DishRating, ["dish", "aspect", "popularity"], [(dish.pk, "", 9) for dish in dishes]),
            (models.CategoryRating, ["category", "pooled", "popularity"], {(d.category_id, True, 9) for d in dishes}),
        ):
            bulk.insert(model, ["restaurant", *fields, *FIGURES], [(place.pk, *key, *rating()) for key in keys])
    snapshots.refresh_if_due()


def change(restaurant: int) -> None:
    """What a new review looks like to the catalogue."""
    models.Progress.objects.filter(pk=restaurant).update(rated_at=Now())


def time_loading() -> None:
    began = time.process_time()
    places = list(shelf.refresh().places)
    print(f"loading the catalogue: {time.process_time() - began:.2f} s of CPU")
    for count in (1, 100):
        for restaurant in random.Random(0).sample(places, min(count, len(places))):
            change(restaurant)
        began = time.process_time()
        shelf.refresh()
        print(f"after {count} changed: {time.process_time() - began:.2f} s")


def time_searching(seconds: float) -> None:
    """By the wall clock, with a change each second, so that waiting on the catalogue counts."""
    client, places = visitor(signed_in=False), list(shelf.current().places)
    times, loads, catalogue = [], 0, shelf.current()
    end, changed = time.perf_counter() + seconds, 0.0
    for path in cycle(PATHS):
        if time.perf_counter() > changed + 1:
            change(random.choice(places))
            changed = time.perf_counter()
        if time.perf_counter() > end:
            break
        times.append(request_ms(time.perf_counter, client.get, path, status=200))
        loads, catalogue = loads + (shelf.current() is not catalogue), shelf.current()
    cuts = statistics.quantiles(times, n=100, method="inclusive")
    print(f"{len(times):,} searches and {loads} new catalogues in {seconds:.0f} s: ", end="")
    print(f"p50 {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms, p99 {cuts[98]:.0f} ms, slowest {max(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--synthetic", action="store_true")
    parser.add_argument("--seconds", type=float, default=40, help="how long to search for")
    options = parser.parse_args()
    if options.synthetic:
        data_dir_lock()
        call_command("migrate", verbosity=0)
        if models.Restaurant.objects.exists():
            sys.exit("The database has restaurants. Set EATERY_DATA_DIR to a new folder.")
        with transaction.atomic():
            fill()

    print(f"{models.Restaurant.objects.count():,} restaurants, {models.Dish.objects.count():,} dishes")
    time_loading()
    time_searching(options.seconds)


if __name__ == "__main__":
    main()
