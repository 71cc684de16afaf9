"""How fast reviews are parsed and stored, without the reading, at one size and at ten times that.

    python benchmarks/importing.py [--reviews 20000] [--format jsonl csv json yelp]

The reviews are made up, 600 characters long on average, 500 to a restaurant, and in no order. Each import runs in a
process of its own, into a new SQLite database. "again" is a second, overlapping file: all of it is already known.
"""

import argparse
import csv
import datetime
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WORDS = "the a was and we our very not food service table waiter pasta crème brûlée noodles slow lovely cold it’s"
REVIEWS_A_RESTAURANT = 500


def made_up(count):
    chance = random.Random(0)
    every = WORDS.split()
    plain = [word for word in every if word.isascii()]
    for number in range(count):
        # As in real files, most reviews are plain ASCII.
        words = chance.choices(every if number % 5 == 0 else plain, k=chance.randint(10, 220))
        yield {
            "review_id": f"{chance.getrandbits(64):016x}",
            "business_id": f"place-{chance.randrange(max(1, count // REVIEWS_A_RESTAURANT))}-x",
            "text": " ".join(words),
            "stars": chance.randint(1, 5),
            "date": str(datetime.date(2012, 1, 1) + datetime.timedelta(days=chance.randrange(4000))),
        }


def write(folder, form, count):
    folder.mkdir()
    with (folder / "restaurants.csv").open("w") as stream:
        stream.write("id,name,city\n")
        stream.writelines(f"place-{n}-x,Place {n},Town\n" for n in range(count // REVIEWS_A_RESTAURANT + 1))
    with (folder / f"reviews.{form.replace('yelp', 'json')}").open("w", encoding="utf-8", newline="") as stream:
        if form == "csv":
            writer = csv.DictWriter(stream, list(next(made_up(1))))
            writer.writeheader()
            writer.writerows(made_up(count))
        elif form == "json":
            stream.writelines(f"{',' if n else '['}{json.dumps(row, indent=1)}" for n, row in enumerate(made_up(count)))
            stream.write("]")
        else:
            for number, row in enumerate(made_up(count)):
                if form == "yelp":
                    row |= {"user_id": f"u{number}", "date": f"{row['date']} {number % 24}:{number % 60:02}:00"}
                stream.write(json.dumps(row) + "\n")


def import_once(folder, label):
    os.environ["DJANGO_SETTINGS_MODULE"] = "eatery_site.settings"
    import django

    django.setup()
    from eatery_site.cli import prepare_database
    from ratings.pipeline.ingest import ingest
    from ratings.sources.options import Options

    prepare_database()
    wall, cpu = time.perf_counter(), time.process_time()
    # Other options make it another import, whose rows are all compared with the first's.
    report = ingest([Path(folder)], Options(city="Town" if label == "again" else ""))
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    reviews = report.files[-1].counts["known" if label == "again" else "added"]
    if not report.is_clean or reviews != report.files[-1].counts.total():
        sys.exit(f"The import went wrong: {report.refused} {report.files[-1].counts}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{label:6} {reviews:9,} {reviews / wall:10,.0f} {reviews / cpu:14,.0f} {peak:8.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--reviews", type=int, default=20_000)
    parser.add_argument("--format", nargs="+", choices=["jsonl", "csv", "json", "yelp"], default=["jsonl", "csv"])
    parser.add_argument("--child", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        return import_once(*options.child)
    print("format run      reviews   a second   a CPU second  peak MB")
    for form in options.format:
        for count in (options.reviews, 10 * options.reviews):
            with tempfile.TemporaryDirectory() as scratch:
                write(Path(scratch, "files"), form, count)
                environment = os.environ | {"EATERY_DATA_DIR": f"{scratch}/data", "DATABASE_URL": "", "REDIS_URL": ""}
                for label in ("new", "again"):
                    print(f"{form:6} ", end="", flush=True)
                    command = [sys.executable, __file__, "--child", f"{scratch}/files", label]
                    subprocess.run(command, env=environment, check=True)
    return None


if __name__ == "__main__":
    main()
