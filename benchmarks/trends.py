"""Times what lies behind trends: a restaurant's sums, and the snapshot. benchmarks/pages.py times their pages."""

import argparse
import random
import time
from collections.abc import Callable

import eatery_site.wsgi  # noqa: F401 (sets Django up as a server does)

# isort: split

from django.db import transaction
from django.db.models import Sum

from ratings.models import Restaurant, Summary
from ratings.pipeline import bulk
from ratings.pipeline.evidence import gather
from ratings.pipeline.trends import snapshot
from ratings.pipeline.trends.sums import restaurant_sums

TIMED_RESTAURANTS = 100

Clock = Callable[[], float]


def time_sums(clock: Clock) -> None:
    spent = reviews = 0.0
    originals = Restaurant.objects.order_by("pk").values_list("pk", flat=True)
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cpu", action="store_true", help="count this process's CPU time, for a busy machine")
    options = parser.parse_args()
    reviews = Summary.objects.aggregate(all=Sum("reviews"))["all"]
    print(f"{Restaurant.objects.count():,} restaurants, with the sums of {reviews:,} reviews")
    for measure in (time_sums, time_snapshot):
        measure(time.process_time if options.cpu else time.perf_counter)


if __name__ == "__main__":
    main()
