import socket

import pytest
from redis import Redis

WORKER = "celery", "-A", "eatery_site", "worker", "--concurrency=2"


@pytest.fixture
def cluster(site, postgres_url, redis_url):
    site.env |= {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url}
    Redis.from_url(redis_url).flushdb()
    site.run("migrate")
    yield site
    site.stop()


def test_workers_on_postgresql_give_the_same_ratings_though_redis_loses_its_messages(cluster, demo_folder, undisturbed):
    redis = Redis.from_url(cluster.env["REDIS_URL"])
    ingest = cluster.start("eatery", "ingest", demo_folder)
    cluster.until(lambda: redis.llen("celery"))
    assert cluster.python("print(Reading.objects.count())") == "0", "with Redis, only workers read"
    redis.flushdb()

    cluster.start(*WORKER)
    assert ingest.wait(240) == 0
    assert cluster.results() == undisturbed


def test_a_frozen_redis_does_not_hang_whoever_wakes_the_workers(site):
    with socket.create_server(("127.0.0.1", 0)) as accepts_and_never_answers:
        site.env["REDIS_URL"] = f"redis://127.0.0.1:{accepts_and_never_answers.getsockname()[1]}/0"
        done = site.run("shell", "--command", "from ratings.pipeline.work import wake; wake()")
    assert "The work waits in the database" in done.stderr


def test_postgresql_is_not_migrated_unasked(site, postgres_url):
    site.env["DATABASE_URL"] = postgres_url
    assert "Run `eatery migrate`" in site.run("export", "ratings", status=1).stderr
