"""Times one single-core Celery worker against two on the same backlog, and a diner's wait behind a long one.

    python benchmarks/workers.py FOLDER [--reviews 6000] [--behind 1000000]

FOLDER is anything that `eatery ingest` takes. It starts a PostgreSQL (with fsync off) and a Redis of its own, as the
tests of faults do. Each worker is pinned to a core, and has loaded its models before the clock starts.
"""

import argparse
import json
import os
import statistics
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg2

from tests.installed.cluster import AT_REST, Cluster
from tests.servers import Postgres, Redis, query, running, until

CORES = sorted(os.sched_getaffinity(0))
UPLOADED = 60_000
# Only the head of the queue is read in the time, so only that needs real text.
LENGTHEN = """
INSERT INTO ratings_review (restaurant_id, text)
    SELECT place.id, coalesce(real.text, 'Good.') FROM generate_series(1, %s) n
    JOIN ratings_restaurant place ON place.slug = 'backlog-' || n %% 10000
    LEFT JOIN ratings_review real ON real.id = n ORDER BY n;
INSERT INTO ratings_pending (review_id, restaurant_id) SELECT review.id, restaurant_id
    FROM ratings_review review JOIN ratings_restaurant place ON place.id = restaurant_id WHERE slug LIKE 'backlog-%%';
"""
MORE_RESTAURANTS = """
from ratings.pipeline import queue
places = Restaurant.objects.bulk_create(Restaurant(slug=f"backlog-{n}", name=f"Backlog {n}") for n in range(10_000))
queue.touch(place.pk for place in places)
"""
DINERS = """
import json, time, uuid
from ratings.pipeline import diners
waits = []
for place in Restaurant.objects.order_by("-summary__reviews").filter(summary__reviews__gt=0)[:10]:
    time.sleep(0.3)
    if not ({while_so}):
        break
    author, began = User.objects.create(username=uuid.uuid4().hex), time.monotonic()
    diners.save_review(author, place, "The soup was lovely, but we waited an hour for it.", 3)
    while Progress.objects.stale().filter(pk=place.pk).exists():
        time.sleep(0.02)
    waits.append(time.monotonic() - began)
print(json.dumps(waits))
"""


@contextmanager
def cluster_on(database, redis):
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(Path(folder), database, redis)
        del cluster.env["EATERY_LEASE_SECONDS"]
        try:
            yield cluster
        finally:
            cluster.stop()
            redis.client.flushall()


def start_workers(cluster, count):
    for number, core in enumerate(CORES[:count]):
        cluster.worker(f"w{number}", preexec_fn=lambda core=core: os.sched_setaffinity(0, {core}))
    until(lambda: all("ready." in cluster.log(f"w{number}") for number in range(count)))
    time.sleep(4)


def seconds_to_clear(cluster, workers):
    query(cluster.database, "UPDATE ratings_pending SET leased_until = 'infinity'")
    start_workers(cluster, workers)
    with closing(psycopg2.connect(cluster.database)) as connection:
        connection.autocommit = True
        cursor, began = connection.cursor(), time.monotonic()
        cursor.execute(f"UPDATE ratings_pending SET leased_until = NULL; {AT_REST}")
        while not cursor.fetchone()[0]:
            time.sleep(0.2)
            cursor.execute(AT_REST)
    return time.monotonic() - began


def show_waits(cluster, when, while_so):
    waits = json.loads(cluster.python(DINERS.format(while_so=while_so)))
    print(f"A diner's review {when}: median {statistics.median(waits):.2f} s, most {max(waits):.2f} s, of {len(waits)}")


def time_diners(cluster, behind):
    """From saving a review to its restaurant's new ratings, at the largest restaurants, with one worker."""
    cluster.python(MORE_RESTAURANTS)
    query(cluster.database, LENGTHEN, behind)
    start_workers(cluster, 1)
    show_waits(cluster, f"behind {cluster.count('pending'):,}", "Pending.objects.exists()")
    rows = (f"Upload {n // 100},Lisbon,Visit number {n} was a good one.\n" for n in range(UPLOADED))
    (cluster.folder / "upload.csv").write_text("restaurant,city,text\n" + "".join(rows))
    cluster.upload(cluster.folder / "upload.csv")
    until(lambda: cluster.count("upload WHERE lease IS NOT NULL"))
    show_waits(cluster, "while the worker imports an upload", "Upload.objects.filter(state='importing').exists()")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--reviews", type=int, default=6000, help="the most that the workers read")
    parser.add_argument("--behind", type=int, default=1_000_000, help="how many wait ahead of the diner")
    given = parser.parse_args()
    if len(CORES) < 2:
        parser.error("it needs two cores")
    with running(Postgres) as postgres, running(Redis) as redis:
        with cluster_on(stored := postgres.new_database(), redis) as cluster:
            cluster.run("migrate")
            cluster.run("ingest", "--no-wait", given.folder.resolve())
            query(stored, "DELETE FROM ratings_pending WHERE review_id > %s; ANALYZE", given.reviews)
            reviews = cluster.count("pending")
        seconds = {}
        for workers in (1, 2):
            with cluster_on(cleared := postgres.new_database(like=stored), redis) as cluster:
                seconds[workers] = taken = seconds_to_clear(cluster, workers)
                assert cluster.count("reading") == reviews
            print(f"Workers: {workers}. {reviews:,} reviews read, matched and rated in {taken:.1f} s", flush=True)
        print(f"Two workers are {seconds[1] / seconds[2]:.2f} times as fast as one.", flush=True)
        with cluster_on(cleared, redis) as cluster:
            time_diners(cluster, given.behind)


if __name__ == "__main__":
    main()
