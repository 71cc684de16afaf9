import os
import signal
import sys
from pathlib import Path

import pytest

from tests.servers import query, until

WAKE = "from ratings.pipeline.work import wake; wake(); wake()"
WRITE_A_REVIEW = """
from ratings.pipeline import diners
place = Restaurant.objects.create(slug="{0}", name="{0}")
diners.save_review(User.objects.create(username="{0}"), place, "The staff were lovely.", 5)
"""


def test_a_diners_review_is_rated_while_the_only_worker_is_in_the_middle_of_a_long_job(cluster, tmp_path):
    (tmp_path / "lido.csv").write_text("restaurant,city,text\n" + "Lido,Lisbon,The soup was great.\n" * 3)
    gates = {job: cluster.gate(table) for job, table in [("upload", "reviewversion"), ("snapshot", "typical")]}
    gates["retraining"] = cluster.gate("taught")
    cluster.worker("only")
    cluster.upload(tmp_path / "lido.csv")
    for job, gate in gates.items():
        gate.wait_for("only")
        cluster.python(WRITE_A_REVIEW.format(job))
        rated = f"aspectrating, ratings_restaurant place WHERE restaurant_id = place.id AND slug = '{job}'"
        until(lambda rated=rated: cluster.count(rated))
        assert gate.holding() == {"only"}
        if job == "snapshot":
            cluster.python("from ratings.pipeline.learning import jobs; jobs.ask('reader')")
        gate.open()


def test_workers_with_no_file_in_common_know_a_reviewer_by_the_same_hash(cluster, tmp_path):
    for worker, text in [("one", "The soup was cold."), ("two", "On second thoughts, a fine place.")]:
        (tmp_path / "lido.csv").write_text(
            f'restaurant,city,author,date,text\nLido,Lisbon,Ana Reis,2026-05-01,"{text}"\n'
        )
        cluster.worker(worker)
        cluster.upload(tmp_path / "lido.csv")
        until(lambda: not cluster.count("upload WHERE state <> 'imported'"))
        cluster.stop()
        assert query(cluster.database, "SELECT text FROM ratings_review") == [(text,)]


@pytest.mark.parametrize("fault", ["frozen", "full"])
def test_whoever_wakes_the_workers_neither_hangs_nor_fails_on_redis(site, redis_server, fault):
    site.env["REDIS_URL"] = redis_server.url
    if fault == "frozen":
        redis_server.freeze()
    else:
        redis_server.client.config_set("maxmemory", 1)
    assert site.run("shell", "--command", WAKE).stderr.count("The work waits in the database") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_a_worker_outlasts_a_redis_that_answers_with_errors_and_stays_safe_to_fork(cluster):
    worker = cluster.worker("one")
    until(lambda: "ready." in cluster.log("one"))
    # As after a failover: it becomes a replica, here of itself, and refuses every write.
    cluster.redis.client.replicaof("127.0.0.1", cluster.redis.port)
    until(lambda: "read only replica" in cluster.log("one"))
    cluster.redis.client.replicaof("NO", "ONE")
    assert cluster.takes_messages("one")

    # It forks for as long as it lives, which neither a thread nor a model would survive.
    assert len(list(Path(f"/proc/{worker.pid}/task").iterdir())) == 1
    assert "onnxruntime" not in Path(f"/proc/{worker.pid}/maps").read_text()


def test_a_worker_whose_process_died_before_redis_first_answered_starts_another(cluster):
    cluster.redis.crash()
    cluster.worker("one")
    until(lambda: cluster.count("heartbeat"))
    os.kill(int(cluster.ask("SELECT worker FROM ratings_heartbeat").split()[1]), signal.SIGKILL)
    cluster.redis.start()
    assert cluster.takes_messages("one")


def test_postgresql_is_not_migrated_unasked(site, postgres_url):
    site.env["DATABASE_URL"] = postgres_url
    assert "Run `eatery migrate`" in site.run("export", "ratings", status=1).stderr
