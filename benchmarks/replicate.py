"""Grows a site on PostgreSQL by copying its analysed reviews to made-up restaurants, for the other benchmarks.

Each new restaurant takes a sample of one real restaurant's reviews, with their readings, its menu and its dishes.
Sizes are log-normal and cities follow Zipf's law. Reviews are stored by date, as a live site's are, so that one
restaurant's rows lie scattered. It drops and rebuilds indexes, so use a scratch database that nothing else is using.
"""

import argparse
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import StringIO
from typing import Any
from uuid import uuid4

import eatery_site.wsgi  # noqa: F401 (sets Django up as a server does)

# isort: split

from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.text import slugify

from ratings import models
from ratings.pipeline import snapshots
from ratings.pipeline.storing.identity import Content
from ratings.pipeline.storing.reviews import _body_key, _id_key
from ratings.sources.records import split_title

SIZE_SIGMA = 1.2
SYLLABLES = [first + second for first in "bcdfghklmnprstvz" for second in ("a", "e", "i", "o", "u", "an", "el", "or")]
LARGE_TABLES: list[type[Model]] = [models.Review, models.ReviewVersion, models.Reading, models.Mention, models.Opinion]

chance = random.Random(0)


def run(statement: str, *values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.description else []


def load(table: str, columns: str, rows: Iterable[Sequence[Any]]) -> None:
    run(f"CREATE TEMPORARY TABLE {table} ({columns})")
    with connection.cursor() as cursor:
        cursor.copy_from(StringIO("".join("\t".join(map(str, row)) + "\n" for row in rows)), table)
    run(f"ANALYZE {table}")


def number(table: str, model: type[Model], query: str) -> None:
    """Keep the query's rows, each with a new `id` for the model."""
    next_id = f"nextval('{model._meta.db_table}_id_seq')"
    run(f"CREATE TEMPORARY TABLE {table} AS SELECT {next_id} AS id, * FROM ({query}) AS found")
    run(f"ANALYZE {table}")


def copy_rows(model: type[Model], joins: str, **changed: str) -> None:
    """Insert a copy of each row `old` that the joins give, with these columns changed."""
    fields = [field for field in model._meta.concrete_fields if field.column != "id" or "id" in changed]
    values: Mapping[str, str] = {f'"{f.column}"': changed.get(str(f.column), f'old."{f.column}"') for f in fields}
    table = model._meta.db_table
    run(f"INSERT INTO {table} ({', '.join(values)}) SELECT {', '.join(values.values())} FROM {table} old {joins}")
    print(f"Copied {model._meta.verbose_name_plural}", flush=True)


@contextmanager
def unindexed(tables: Sequence[str]) -> Iterator[None]:
    """Building an index or checking a foreign key once is many times faster than doing so row by row."""
    keys = run(
        "SELECT conrelid::regclass, conname, pg_get_constraintdef(oid) FROM pg_constraint "
        "WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])",
        tables,
    )
    indexes = run(
        "SELECT indexrelid::regclass, pg_get_indexdef(indexrelid) FROM pg_index "
        "WHERE NOT indisunique AND indrelid = ANY(%s::regclass[])",
        tables,
    )
    for table, name, _ in keys:
        run(f'ALTER TABLE {table} DROP CONSTRAINT "{name}"')
    for name, _ in indexes:
        run(f"DROP INDEX {name}")
    yield
    for _, definition in indexes:
        run(definition)
    for table, name, definition in keys:
        run(f'ALTER TABLE {table} ADD CONSTRAINT "{name}" {definition}')


def made_up_name() -> str:
    return "".join(chance.choices(SYLLABLES, k=3)).title()


def sizes(restaurants: int, reviews: int, largest: int) -> list[int]:
    shares = [chance.lognormvariate(0, SIZE_SIGMA) for _ in range(restaurants)]
    scale = reviews / sum(shares)
    found = [min(int(share * scale), largest) for share in shares]
    while missing := reviews - sum(found):
        for place in [place for place, size in enumerate(found) if size < largest][:missing]:
            found[place] += 1
    return found


def cities(wanted: int) -> list[tuple[models.City, float, float]]:
    """The site's own, the largest first, and then made-up ones. Each has a centre."""
    found = sorted(models.City.objects.all(), key=lambda city: -city.restaurants.count())
    while len(found) < wanted:
        name = made_up_name()
        found.append(models.City.objects.get_or_create(slug=name.lower(), name=name)[0])
    centres = models.Restaurant.objects.exclude(latitude=None).values_list("city", "latitude", "longitude")
    known = {city: centre for city, *centre in centres}
    return [(city, *known.get(city.pk, (chance.uniform(28, 48), chance.uniform(-120, -75)))) for city in found]


def add_restaurants(restaurants: int, reviews: int, towns: int) -> None:
    """Fills `places` with each new restaurant and its original, and `chosen` with the reviews that it takes."""
    read = defaultdict(list)
    for review, place in models.Review.objects.exclude(reading=None).order_by("pk").values_list("pk", "restaurant"):
        read[place].append(review)
    originals = list(models.Restaurant.objects.filter(pk__in=list(read)).order_by("pk"))
    largest = max(map(len, read.values()), default=0)
    if reviews > restaurants * largest:
        sys.exit(f"The largest restaurant has {largest} analysed reviews, which is too few to copy from.")
    centres = cities(towns)
    weights = [1 / rank for rank in range(1, len(centres) + 1)]
    plan = []
    for serial, size in enumerate(sizes(restaurants, reviews, largest), models.Restaurant.objects.count()):
        original = chance.choice([place for place in originals if len(read[place.pk]) >= size])
        [(city, latitude, longitude)] = chance.choices(centres, weights)
        name = f"{made_up_name()} {original.name.split()[-1]}" if serial % 5 else original.name
        place = models.Restaurant(
            slug=f"{slugify(name)}-{city.slug}-{serial}",
            name=name,
            city=city,
            price_level=original.price_level or chance.choice([1, 2, 2, 3, 4, None]),
            address=f"{chance.randrange(1, 3000)} {''.join(chance.choices(SYLLABLES[:20], k=2)).title()} St",
            postcode=f"{city.pk + 10:03}{chance.randrange(40):02}",
            latitude=chance.gauss(latitude, 0.04),
            longitude=chance.gauss(longitude, 0.04),
            closed=chance.random() < 0.05,
            menu_complete=original.menu_complete,
        )
        plan.append((place, original.pk, chance.sample(read[original.pk], size)))
    models.Restaurant.objects.bulk_create([place for place, _, _ in plan], batch_size=1000)
    models.Progress.objects.bulk_create(models.Progress(restaurant=place, revision=1, matched=1) for place, *_ in plan)
    load("places", "place bigint, original bigint", ((place.pk, original) for place, original, _ in plan))
    load("chosen", "place bigint, original bigint", ((place.pk, pk) for place, _, some in plan for pk in some))
    copy_rows(
        models.Restaurant.cuisines.through, "JOIN places ON original = old.restaurant_id", restaurant_id="places.place"
    )


def add_reviews() -> None:
    by_date = "SELECT chosen.* FROM chosen JOIN ratings_review old ON old.id = original ORDER BY date, old.id, place"
    number("reviews", models.Review, by_date)
    copy_rows(
        models.Review,
        "JOIN reviews ON original = old.id ORDER BY reviews.id",
        id="reviews.id",
        restaurant_id="place",
        author_id="NULL",
    )
    copy_rows(models.Reading, "JOIN reviews ON original = old.review_id ORDER BY reviews.id", review_id="reviews.id")


def add_dishes() -> None:
    """A new restaurant has the original's menu, and the other dishes that its own reviews name."""
    number(
        "dishes",
        models.Dish,
        "SELECT place, dish_id AS original FROM chosen JOIN ratings_mention ON review_id = original "
        "WHERE dish_id IS NOT NULL "
        "UNION SELECT place, id FROM places JOIN ratings_dish ON restaurant_id = original WHERE on_menu ORDER BY 1, 2",
    )
    copy_rows(models.Dish, "JOIN dishes ON original = old.id ORDER BY dishes.id", id="dishes.id", restaurant_id="place")
    lines = "SELECT place, id AS original FROM places JOIN ratings_menuitem ON restaurant_id = original ORDER BY 1, 2"
    number("items", models.MenuItem, lines)
    copy_rows(models.MenuItem, "JOIN items ON original = old.id", id="items.id", restaurant_id="place")


def add_readings() -> None:
    number(
        "mentions",
        models.Mention,
        "SELECT reviews.id AS review, place, old.id AS original FROM reviews "
        "JOIN ratings_mention old ON review_id = original ORDER BY reviews.id, old.id",
    )
    copy_rows(
        models.Mention,
        "JOIN mentions ON mentions.original = old.id "
        "LEFT JOIN dishes ON (dishes.place, dishes.original) = (mentions.place, old.dish_id) ORDER BY mentions.id",
        id="mentions.id",
        review_id="review",
        restaurant_id="mentions.place",
        dish_id="dishes.id",
    )
    copy_rows(
        models.Opinion,
        "JOIN reviews ON reviews.original = old.review_id "
        "LEFT JOIN mentions ON (mentions.review, mentions.original) = (reviews.id, old.mention_id) "
        "ORDER BY reviews.id, old.id",
        review_id="reviews.id",
        restaurant_id="reviews.place",
        mention_id="mentions.id",
    )


def add_versions() -> None:
    """Record the new reviews and menus as one import's, with the keys by which a later file finds each review."""
    imported = models.Import.objects.create(digest=uuid4().hex, label="Replicated reviews", finished=timezone.now())
    reviews, menus = (
        imported.files.create(digest=kind, name=kind, kind=kind, format="copy", stored=stored)
        for kind, table in (("reviews", "reviews"), ("menus", "items"))
        for (stored,) in run(f"SELECT count(*) FROM {table}")
    )
    copy_rows(
        models.MenuItemVersion,
        "JOIN items ON original = old.item_id "
        "WHERE old.id IN (SELECT max(id) FROM ratings_menuitemversion GROUP BY item_id)",
        file_id=str(menus.pk),
        row="items.id",
        item_id="items.id",
    )
    originals = models.Review.objects.extra(where=["id IN (SELECT original FROM chosen)"])
    contents = {
        pk: Content(title, split_title(title, text), stars, date)
        for pk, title, text, stars, date in originals.values_list("pk", "title", "text", "stars", "date")
    }
    rows = run("SELECT id, place, original FROM reviews")
    keys = ((pk, _id_key(place, f"copy-{pk}"), _body_key(place, contents[original])) for pk, place, original in rows)
    load("keys", "id bigint, id_key bigint, body_key bigint", keys)
    run(
        "INSERT INTO ratings_reviewversion "
        '(file_id, "row", review_id, external_id, site, title, stars, date, id_key, body_key) '
        "SELECT %s, id, id, 'copy-' || id, '', title, stars, date, id_key, body_key "
        "FROM keys JOIN ratings_review USING (id) ORDER BY id",
        reviews.pk,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--reviews", type=int, default=1_000_000, help="in all, afterwards")
    parser.add_argument("--restaurants", type=int, default=10_000, help="in all, afterwards")
    parser.add_argument("--cities", type=int, default=48)
    parser.add_argument("--no-rating", action="store_true", help="leave the new restaurants for the workers to rate")
    options = parser.parse_args()
    if connection.vendor != "postgresql":
        sys.exit("Set DATABASE_URL to a PostgreSQL database that holds analysed reviews.")
    restaurants = options.restaurants - models.Restaurant.objects.count()
    reviews = options.reviews - models.Review.objects.count()
    if restaurants <= 0 or reviews <= 0:
        sys.exit("The site already has that many restaurants or reviews.")
    began = time.perf_counter()
    run("ANALYZE")
    with transaction.atomic():
        run("SET LOCAL work_mem = '512MB'")
        run("SET CONSTRAINTS ALL IMMEDIATE")
        add_restaurants(restaurants, reviews, options.cities)
        with unindexed([model._meta.db_table for model in LARGE_TABLES]):
            add_reviews()
            add_dishes()
            add_readings()
            add_versions()
    run("VACUUM ANALYZE")
    snapshots.hurry()
    print(f"{models.Opinion.objects.count():,} opinions after {time.perf_counter() - began:.0f} s", flush=True)
    if not options.no_rating:
        call_command("rebuild", "failures")
        run("VACUUM ANALYZE")


if __name__ == "__main__":
    main()
