"""Each fault lands in the middle of the work, and then every export must equal that of an undisturbed run."""

import json
import os
import signal

from tests.installed.installation import Installation, call
from tests.servers import query, until

HALFWAY = "NEW.review_id > 100"
REVIEWS = 229


def halfway_through_reading(cluster, paths, *workers):
    """Some batches are stored, and each worker is in the transaction that stores another."""
    gate = cluster.gate("reading", HALFWAY)
    importer, started = cluster.ingest(*paths), [cluster.worker(name) for name in workers]
    gate.wait_for(*workers)
    assert 0 < cluster.count("reading") <= 100
    assert cluster.count("pending WHERE lease IS NOT NULL")
    return gate, importer, *started


def test_a_worker_is_killed_and_another_freezes_each_in_the_middle_of_a_batch(cluster, demo_folder, undisturbed):
    gate, importer, killed, frozen = halfway_through_reading(cluster, [demo_folder], "killed", "frozen")
    os.killpg(killed.pid, signal.SIGKILL)
    os.killpg(frozen.pid, signal.SIGSTOP)
    gate.open()
    cluster.worker("sound")
    assert importer.wait(240) == 0
    os.killpg(frozen.pid, signal.SIGCONT)
    until(lambda: "Work on Pending" in cluster.log("frozen"))
    assert cluster.settled() == undisturbed


def test_the_importer_is_killed(cluster, demo_folder, undisturbed):
    gate = cluster.gate("reviewversion", HALFWAY)
    importer = cluster.ingest(demo_folder)
    cluster.worker("one")
    gate.wait_for("importer")
    importer.kill()
    gate.open()
    stored = cluster.count("review")
    assert 0 < stored <= 100
    until(lambda: cluster.count("reading") == stored)

    assert cluster.ingest(demo_folder, name="again").wait(240) == 0
    assert cluster.count("import") == 1
    assert cluster.results() == undisturbed


def test_the_worker_that_imports_an_upload_is_killed_and_another_carries_on(cluster, demo_folder, undisturbed):
    gate = cluster.gate("reviewversion", HALFWAY)
    worker = cluster.worker("killed")
    cluster.upload(*sorted(demo_folder.iterdir()))
    gate.wait_for("killed")
    assert 0 < cluster.count("review") <= 100
    os.killpg(worker.pid, signal.SIGKILL)
    gate.open()
    cluster.worker("sound")
    assert cluster.settled() == undisturbed
    assert cluster.count("upload WHERE state = 'imported'") == 1


def test_redis_is_emptied_and_then_restarted(cluster, demo_folder, undisturbed):
    later = cluster.gate("reading", "NEW.review_id > 200")
    gate, importer, worker = halfway_through_reading(cluster, [demo_folder], "one")
    cluster.python("from ratings.pipeline.work import wake; wake(); wake(); wake()")
    assert cluster.redis.client.llen("celery")
    cluster.redis.client.flushall()
    gate.open()

    later.wait_for("one")
    cluster.redis.crash()
    until(lambda: "Connection to broker lost" in cluster.log("one"))
    cluster.redis.start()
    later.open()
    assert importer.wait(240) == 0
    assert cluster.takes_messages("one")
    assert worker.poll() is None
    assert cluster.results() == undisturbed


def test_postgresql_crashes_under_an_importer_a_worker_and_the_site(
    cluster, postgres_server, demo_folder, undisturbed, port
):
    storing, reading = cluster.gate("reviewversion", HALFWAY), cluster.gate("reading")
    importer = cluster.ingest(demo_folder)
    cluster.worker("one")
    cluster.start("eatery", "serve", f"--port={port}", "--processes=1")
    storing.wait_for("importer")
    reading.wait_for("one")
    until(lambda: call(port, "/healthz"))
    postgres_server.crash()
    try:
        assert not call(port, "/healthz")
        until(lambda: "The database does not answer" in cluster.log("one"))
    finally:
        postgres_server.start()
    assert call(port, "/healthz") == "ok\n"
    assert importer.wait(240) == 0
    assert cluster.results() == undisturbed


def test_a_task_is_delivered_twice(cluster, demo_folder, undisturbed):
    cluster.run("ingest", "--no-wait", demo_folder)
    assert not cluster.count("reading"), "with Redis, only workers read"
    [message] = cluster.redis.client.lrange("celery", 0, -1)
    cluster.redis.client.lpush("celery", message)
    gate = cluster.gate("reading")
    cluster.worker("one")
    cluster.worker("two")
    gate.wait_for("one", "two")
    received = f"[{json.loads(message)['headers']['id']}] received"
    until(lambda: (cluster.log("one") + cluster.log("two")).count(received) == 2)
    gate.open()
    assert cluster.settled() == undisturbed
    assert cluster.ask("SELECT sum(reviews) FROM ratings_readbatch") == REVIEWS


def test_two_overlapping_imports_run_at_once_on_two_machines(cluster, demo_folder, undisturbed):
    tables, reviews = sorted(demo_folder.glob("*.csv")), sorted(demo_folder.glob("*.jsonl"))
    gate = cluster.gate("reviewversion", HALFWAY)
    first = cluster.ingest(*tables, *reviews[:4], name="first")
    cluster.worker("one")
    gate.wait_for("first")
    second = cluster.ingest(*tables, *reviews[1:], name="second")
    until(lambda: "second" in cluster.waiting_for_a_lock() - gate.holding())
    gate.open()
    assert (first.wait(240), second.wait(240)) == (0, 0)
    assert cluster.results() == undisturbed


EDIT_THE_TREE = """
from ratings.pipeline.taxonomy import changes, edits
edits.make(lambda shape: changes.merge(shape, "staff-behaviour", "ambience"))
"""
RETRAIN = """
from pathlib import Path
from django.db import transaction
from ratings.pipeline.learning import jobs
from tests.teaching import label_aquariums
with transaction.atomic():
    label_aquariums()
    jobs.ask("reader")
    jobs.learn_next()
    Path("model").write_bytes(Taught.objects.live().get().arrays)
    transaction.set_rollback(True)
"""
SWITCH = """
from pathlib import Path
from ratings.pipeline.learning import switching
switching.switch_on(switching.record("reader", "draft", Path("model").read_bytes(), 0, {}))
"""


def test_the_tree_is_edited_and_the_model_switched_during_an_import(cluster, demo_folder, undisturbed):
    aquarium = cluster.folder / "aquarium.csv"
    aquarium.write_text("restaurant,city,text\n" + "The Deep End,Leeds,We found the aquarium lovely.\n" * 100)
    beforehand = Installation(cluster.folder)
    beforehand.python(RETRAIN + SWITCH + EDIT_THE_TREE)
    beforehand.run("ingest", demo_folder, aquarium)
    expected = beforehand.results()
    assert any("The Deep End" in line and ",families," in line for line in expected["opinions"])
    merged = [any(",staff-behaviour," in line for line in results["ratings"]) for results in (undisturbed, expected)]
    assert merged == [True, False]

    retrained = cluster.gate("reading", "NEW.model LIKE '%+%'")
    gate, importer, *_ = halfway_through_reading(cluster, [demo_folder, aquarium], "one", "two")
    cluster.python(EDIT_THE_TREE + SWITCH)
    # The job that queues the old readings is put off, or one worker would wait in it for the rows that the other holds.
    query(cluster.database, "UPDATE ratings_job SET leased_until = 'infinity'")
    gate.open()
    retrained.wait_for("one", "two")
    query(cluster.database, "UPDATE ratings_job SET leased_until = NULL")
    retrained.open()
    assert importer.wait(240) == 0
    assert cluster.settled() == expected
    assert cluster.count("reading WHERE model NOT LIKE '%+%'") == 0


def test_a_review_that_makes_the_reader_raise_and_one_that_kills_it_are_set_aside(cluster, demo_folder, undisturbed):
    # They come last in the exports, which number their reviews.
    texts = ["The crust tasted of hemlock.", "The crust tasted of strychnine."]
    poison = cluster.folder / "poison.csv"
    poison.write_text("restaurant_id,date,text\n" + "".join(f"forno-brumoso,2026-12-31,{text}\n" for text in texts))
    importer = cluster.ingest(demo_folder, poison)
    cluster.worker("one", "--include=tests.installed.poison")
    assert importer.wait(240) == 1
    assert cluster.log("one").count("MemoryError: hemlock") >= 3
    until(lambda: cluster.log("one").count("exited with 'signal 9") >= 3)
    left = "SELECT text, attempts FROM ratings_pending, ratings_review WHERE review_id = id ORDER BY id"
    assert query(cluster.database, left) == [(text, 4) for text in texts]
    results = cluster.results()
    results["reviews"] = [line for line in results["reviews"] if not any(text in line for text in texts)]
    assert results == undisturbed


def test_without_redis_from_the_start_the_site_takes_reviews_and_they_are_rated(
    cluster, demo_folder, undisturbed, port
):
    cluster.redis.crash()
    cluster.worker("one")
    cluster.start("eatery", "serve", f"--port={port}", "--processes=1")
    token = cluster.python("print(User.objects.create(username='ines').replace_token())")
    assert cluster.ingest(demo_folder).wait(240) == 0
    assert "Brannock" in until(lambda: call(port, "/restaurants/brannocks-deep-dish-chicago/"))

    place = "/api/v1/restaurants/little-osks-tavern-chicago/"
    assert call(port, f"{place}my-review/", "PUT", {"text": "Parking was a nightmare.", "stars": 2}, token)
    until(lambda: cluster.count("aspectrating JOIN ratings_review USING (restaurant_id) WHERE author_id IS NOT NULL"))
    assert json.loads(call(port, f"{place}my-review/", token=token))["status"] == "read"
    assert call(port, f"{place}my-review/", "DELETE", token=token)
    assert "Cannot connect to redis" in cluster.log("one")
    assert "Connected to redis" not in cluster.log("one")
    assert cluster.settled() == undisturbed
