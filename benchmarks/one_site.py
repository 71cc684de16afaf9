"""For run.py: fills the site that the environment names, runs the parts on it, and prints JSON Lines of figures."""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import cpu_clock

# isort: split

from bench import Bench
from django.db import connection
from django.utils.module_loading import import_string
from figures import Figure
from growing import grow_tenfold
from parts import ONCE, PARTS, importing
from scratch import eatery

from ratings.models import Restaurant


def database_bytes() -> int:
    size = {
        "postgresql": "SELECT pg_database_size(current_database())",
        "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    }
    with connection.cursor() as cursor:
        cursor.execute(size[connection.vendor])
        return cursor.fetchone()[0]


def figures(bench: Bench, options: argparse.Namespace) -> Iterator[Figure]:
    filling = [*importing.ingest(bench)] if options.ingest else [*grow_tenfold(bench)] if options.grow else []
    if options.back_up:
        eatery("backup", options.back_up)
    if not bench.places:
        sys.exit("The site has no rated restaurant. Set EATERY_DATA_DIR or DATABASE_URL to a copy of one that has.")
    yield Figure("restaurants", Restaurant.objects.count(), "")
    yield Figure("reviews", bench.reviews, "")
    yield Figure("reviews of the largest restaurant", bench.places[0].summary.reviews, "")
    yield Figure("the database, for each review", database_bytes() / 1000 / bench.reviews, "kB")
    yield from filling
    for name, function in PARTS.items():
        if name in options.parts and (options.first or name not in ONCE):
            began, reviews = time.perf_counter(), bench.reviews
            yield from import_string(f"parts.{function}")(bench)
            print(f"{reviews:>9,} reviews: {name} took {time.perf_counter() - began:.0f} s", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    for folder in ("--data", "--ingest", "--back-up"):
        parser.add_argument(folder, type=Path)
    for flag in ("--cpu", "--first", "--grow"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    clock = cpu_clock() if options.cpu else time.perf_counter
    with TemporaryDirectory(prefix="eatery-benchmark-") as folder:
        bench = Bench(clock, options.cpu, Path(folder), options.ingest, options.data)
        for figure in figures(bench, options):
            print(json.dumps(asdict(figure)), flush=True)


if __name__ == "__main__":
    main()
