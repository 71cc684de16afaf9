"""Grows a site tenfold, on either database, by importing copies of its reviews and giving them the originals' readings.

The busiest restaurant gets its own reviews nine times more, and each other one is opened nine times more. So both the
number of restaurants and the size of the largest grow. replicate.py is far quicker, but needs PostgreSQL.
"""

import csv
import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench import Bench, finish
from django.db import connection, transaction
from django.db.models import QuerySet
from figures import Figure

from ratings.models import Mention, MenuItem, Opinion, Pending, Reading, Restaurant, Review
from ratings.pipeline.learning.live import live_version
from ratings.pipeline.read import store_readings
from ratings.reading import results
from ratings.reading.results import Span

COPIES = range(1, 10)
A_TURN = 500
RESTAURANT = ("name", "city", "address", "latitude", "longitude", "price_level", "cuisines")
ITEM = ("name", "description", "section", "price", "currency")


def grow_tenfold(bench: Bench) -> Iterator[Figure]:
    known = {review.text: reading for review, reading in stored_readings(Review.objects.all()).items()}
    write_copies(folder := bench.folder / "copies", bench.places[0])
    yield from bench.timed_command("ingest --dry-run", "ingest", "--dry-run", folder)
    yield from bench.timed_command("ingest --no-wait of the copies", "ingest", "--no-wait", folder)
    pending = list(Pending.objects.order_by("pk").values_list("pk", "review__text"))
    for first in range(0, len(pending), A_TURN):
        readings = {pk: known[text] for pk, text in pending[first : first + A_TURN]}
        with transaction.atomic():
            store_readings(readings, live_version())
            Pending.objects.filter(pk__in=readings).delete()
    analyse_tables()
    finish()
    analyse_tables()


def analyse_tables() -> None:
    """A site that grows at an everyday pace has this done for it."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")


def write_copies(folder: Path, busiest: Restaurant) -> None:
    def id_of(place: Restaurant, copy: int) -> str:
        return place.external_id if place == busiest else f"{place.slug}-copy-{copy}"

    def details(place: Restaurant, copy: int) -> Sequence[object]:
        cuisines = ";".join(cuisine.name for cuisine in place.cuisines.all())
        where = f"{place.city or 'Town'} {copy % 3 + 2}", place.address, place.latitude, place.longitude
        return id_of(place, copy), f"{place.name} {copy}", *where, place.price_level, cuisines

    def review(one: Review, copy: int) -> Sequence[object]:
        # On the same day, the same words would be the same review.
        date = one.date and one.date - datetime.timedelta(days=copy)
        return f"copy-{copy}-{one.pk}", id_of(one.restaurant, copy), one.text, one.stars, date

    others = Restaurant.objects.exclude(pk=busiest.pk)
    items = MenuItem.objects.filter(restaurant__in=others).select_related("restaurant")
    tables = {
        "restaurants": (("id", *RESTAURANT), others, details),
        "menus": (
            ("restaurant_id", *ITEM),
            items,
            lambda item, copy: (id_of(item.restaurant, copy), *(getattr(item, name) for name in ITEM)),
        ),
        "reviews": (("id", "restaurant_id", "text", "stars", "date"), Review.objects.select_related(), review),
    }
    folder.mkdir()
    for name, (columns, originals, row_of) in tables.items():
        if originals:
            with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([columns, *(row_of(one, copy) for copy in COPIES for one in originals)])


def stored_readings(reviews: QuerySet[Review]) -> dict[Review, results.Reading]:
    def span(row: Opinion | Mention, part: str) -> Span | None:
        start, end = getattr(row, f"{part}start"), getattr(row, f"{part}end")
        return None if start is None else Span(start, end)

    opinions, mentions = defaultdict(list), defaultdict(list)
    for one in Opinion.objects.filter(review__in=reviews).order_by("pk"):
        verdict = one.aspect, one.sentiment, one.score, one.confidence, one.implicit
        spans = (span(one, part) for part in ("sentence_", "target_", "words_"))
        opinions[one.review_id].append(results.Opinion(*verdict, *spans))
    for named in Mention.objects.filter(review__in=reviews).order_by("pk"):
        mentions[named.review_id].append(results.Mention(span(named, ""), span(named, "sentence_")))
    return {
        one.review: results.Reading(one.language, tuple(opinions[one.pk]), tuple(mentions[one.pk]))
        for one in Reading.objects.filter(review__in=reviews).select_related("review").order_by("pk")
    }
