"""Rating: of one new review, of everything again, and the snapshot that follows."""

import statistics
from collections.abc import Iterator

from bench import MEMORY_MB, WAIT_SECONDS, Bench, finish
from django.conf import settings
from django.db import connection
from django.db.models import Max
from django.test.utils import CaptureQueriesContext
from figures import Figure

from ratings.models import Progress, Restaurant, Trend
from ratings.pipeline import snapshots, stages, work
from ratings.pipeline.derived import compact

REVIEW = "The fried chicken was crisp and delicious, but we waited ages and the room was far too loud."
REPEATS = 3
MILLION_SECONDS = 300


def one_review(bench: Bench) -> Iterator[Figure]:
    """From the diner's request to the new rating, without the quarter second that a worker may take to notice."""
    places = bench.places
    began = Progress.objects.aggregate(last=Max("rated_at"))["last"]
    chosen = {"a typical": places[len(places) // 2], "the largest": places[0]}
    # This loads the models, as a worker does when it starts.
    review_and_withdraw(bench, places[len(places) // 2 - 1])
    for which, place in chosen.items():
        seconds, queries = zip(*(review_and_withdraw(bench, place) for _ in range(REPEATS)), strict=True)
        # The first finds the restaurant's menu and phrases in no cache, as a real review does.
        yield Figure(f"a new review of {which} restaurant, until rated", seconds[0], "s", WAIT_SECONDS)
        yield Figure(f"a new review of {which} restaurant, until rated", statistics.median_low(queries), "queries")
    others = Progress.objects.filter(rated_at__gt=began).count() - len({*chosen.values(), places[len(places) // 2 - 1]})
    yield Figure("other restaurants rated for those reviews", others, "", 0)


def review_and_withdraw(bench: Bench, place: Restaurant) -> tuple[float, int]:
    def settle() -> None:
        while stages.step_for_people():
            pass

    own, before = f"/restaurants/{place.slug}/my-review/", place.summary.reviews
    sending = bench.post(f"{own}write/", {"text": REVIEW, "stars": 3}) / 1000
    with CaptureQueriesContext(connection) as queries:
        working = bench.seconds(settle)
    count = len(queries)
    if Restaurant.objects.get(pk=place.pk).summary.reviews != before + 1:
        raise SystemExit(f"The new review of {place} was not rated.")
    bench.post(f"{own}delete/", {})
    settle()
    return sending + working, count


def snapshot(bench: Bench) -> Iterator[Figure]:
    if work.backlog():
        finish()
    snapshots.hurry()
    yield Figure("a snapshot", bench.seconds(snapshots.refresh_if_due), "s")
    yield Figure("a snapshot", sum(len(compact(trend.content)) for trend in Trend.objects.all()) / 1e6, "MB")


def everything(bench: Bench) -> Iterator[Figure]:
    """Only rows that differ are written, so it is done under another half-life, and then under the site's again."""
    for what, years in (("a new half-life", 1.5), ("the old half-life", 1)):
        site = {"EATERY_HALF_LIFE_YEARS": str(years * settings.HALF_LIFE_YEARS)}
        seconds, megabytes = bench.command("rebuild", "ratings", site=site)
        yield Figure(f"rebuild ratings, to {what}", seconds, "s", MILLION_SECONDS)
    yield Figure("rebuild ratings", megabytes, "MB", MEMORY_MB)
