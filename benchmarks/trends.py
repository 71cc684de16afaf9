"""Times trends and comparisons: a restaurant's sums, the snapshot, and the pages, through the whole of Django.

python benchmarks/trends.py                on the site's own data
python benchmarks/trends.py --grow 10000   first adds copies of its restaurants' sums: use a copy of the data folder
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Callable
from urllib.parse import urlencode

import eatery_site.wsgi  # noqa: F401 (sets Django up as a server does)

# isort: split

from django.db import connection, transaction
from django.db.models import Sum
from django.test import Client
from django.test.utils import CaptureQueriesContext

from ratings.models import City, History, Restaurant, Summary, Tally
from ratings.pipeline import bulk
from ratings.pipeline.evidence import gather
from ratings.pipeline.trends import snapshot
from ratings.pipeline.trends.sums import restaurant_sums
from ratings.queries.comparison import MOST_COMPARED
from ratings.queries.trends.analyses import ANALYSES
from ratings.queries.trends.stored import Trends

CITIES = 50
REVIEWS_EACH = 100
TIMED_RESTAURANTS = 100
REQUESTS = 20

Clock = Callable[[], float]


def grow(restaurants: int) -> None:
    """A quarter of the copies go to one city. Originals are drawn so that the copies average a hundred reviews."""
    chance = random.Random(0)
    originals = list(Restaurant.objects.filter(history__isnull=False).select_related("summary"))
    small = [place for place in originals if place.summary.reviews <= REVIEWS_EACH]
    large = [place for place in originals if place.summary.reviews > REVIEWS_EACH] or small
    cities = City.objects.bulk_create(City(slug=f"copied-{n}", name=f"Copied {n}") for n in range(CITIES))
    reviews = 0
    with transaction.atomic(), connection.cursor() as cursor:
        for n in range(restaurants - len(originals)):
            original = chance.choice(large if reviews < n * REVIEWS_EACH else small)
            reviews += original.summary.reviews
            city = chance.choice(cities) if n % 4 else cities[0]
            copy = Restaurant.objects.create(
                slug=f"copy-{n}", name=original.name, city=city, price_level=original.price_level, source="copies"
            )
            for model in (Summary, Tally, History, Restaurant.cuisines.through):
                table = model._meta.db_table
                own = (field.column for field in model._meta.concrete_fields if field.name not in ("id", "restaurant"))
                columns = ", ".join(f'"{column}"' for column in own)
                cursor.execute(
                    f"INSERT INTO {table} (restaurant_id, {columns}) SELECT %s, {columns} FROM {table} "
                    "WHERE restaurant_id = %s",
                    [copy.pk, original.pk],
                )


def time_sums(clock: Clock) -> None:
    spent = reviews = 0.0
    originals = Restaurant.objects.exclude(source="copies").order_by("pk").values_list("pk", flat=True)
    for restaurant in random.Random(0).sample(list(originals), min(TIMED_RESTAURANTS, len(originals))):
        evidence = gather(restaurant)
        with transaction.atomic():
            began = clock()
            for model, fields, rows in restaurant_sums(evidence):
                model._default_manager.filter(restaurant=restaurant).delete()
                bulk.insert(model, ["restaurant", *fields], ((restaurant, *row) for row in rows))
            spent += clock() - began
        reviews += len(evidence.reviews)
    print(f"sums: {1000 * spent / reviews:.3f} ms a review, worked out and stored")


def time_snapshot(clock: Clock) -> None:
    began = clock()
    contents = snapshot.work_out()
    worked_out = clock()
    snapshot.store(contents)
    megabytes = sum(map(len, contents.values())) / 1e6
    print(f"snapshot: {worked_out - began:.1f} s, then {clock() - worked_out:.2f} s to store {megabytes:.1f} MB")


def paths() -> dict[str, list[str]]:
    city = next(iter(Trends().towns))
    busiest = list(Restaurant.objects.exclude(source="copies").order_by("-summary__reviews")[:MOST_COMPARED])
    compared = "/compare/?" + urlencode([("r", place.slug) for place in busiest])
    year = max(place.summary.last_date.year for place in busiest if place.summary.last_date) - 1
    return {
        "overview": ["/trends/", "/trends/cities/"],
        "city": [f"/trends/cities/{city}/"],
        "analysis": [f"/trends/{slug}/{query}" for slug in ANALYSES for query in ("", f"?city={city}")],
        "CSV": [f"/trends/{slug}.csv" for slug in ANALYSES],
        "restaurants behind a figure": [
            f"/trends/behind/?{query}" for query in (f"city={city}", f"city={city}&first_year={year}", "level=2")
        ],
        "restaurant over time": [
            f"{p.get_absolute_url()}over-time/restaurant/?start={year}-01-01" for p in busiest[:3]
        ],
        "compare": [compared],
        "what changed": [f"{compared}&since={year}-01-15"],
    }


def time_pages(clock: Clock) -> None:
    client = Client(SERVER_NAME="localhost", headers={"Accept-Encoding": "gzip"})
    print("p50 ms  p95 ms  queries  KB")
    for kind, urls in paths().items():
        times, counts, sizes = [], [], []
        for url in urls:
            with CaptureQueriesContext(connection) as queries:
                if (response := client.get(url, headers={"Accept-Encoding": ""})).status_code != 200:
                    sys.exit(f"{url} answered {response.status_code}")
            counts.append(len(queries))
            sizes.append(len(response.content) / 1000)
            for _ in range(max(2, REQUESTS // len(urls))):
                began = clock()
                client.get(url)
                times.append((clock() - began) * 1000)
        p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(f"{statistics.median(times):6.0f} {p95:7.0f} {max(counts):8} {max(sizes):3.0f}  {kind}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cpu", action="store_true", help="count this process's CPU time, for a busy machine")
    parser.add_argument("--grow", type=int, metavar="RESTAURANTS")
    options = parser.parse_args()
    if options.grow:
        grow(options.grow)
    reviews = Summary.objects.aggregate(all=Sum("reviews"))["all"]
    print(f"{Restaurant.objects.count():,} restaurants, with the sums of {reviews:,} reviews")
    for measure in (time_sums, time_snapshot, time_pages):
        measure(time.process_time if options.cpu else time.perf_counter)


if __name__ == "__main__":
    main()
