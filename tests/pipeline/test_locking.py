"""Two transactions at once on PostgreSQL, each made to wait for the other at the worst moment."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import ProgrammingError, connection, transaction

from ratings.models import Import, Opinion, Pending, Progress, Review
from ratings.pipeline import outages, queue
from ratings.pipeline.ingest import ingest
from ratings.pipeline.learning import switching
from ratings.pipeline.learning.live import live_reader, live_version
from ratings.pipeline.read import read_next, store_readings
from ratings.pipeline.undo import undo
from tests.known_readings import restaurant
from tests.servers import until

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time"),
]


def ask(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchone()[0]


@contextmanager
def racing():
    """A transaction, and a way to start an action in another and see it wait for this one."""

    def on_its_own(action):
        try:
            action()
        finally:
            connection.close()

    def start(action):
        started.append(pool.submit(on_its_own, action))
        waits = "SELECT count(*) FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        until(lambda: started[0].done() or ask(waits))

    started = []
    with ThreadPoolExecutor() as pool, transaction.atomic():
        yield start
    started[0].result()


@pytest.fixture
def imported(tmp_path):
    (tmp_path / "lido.csv").write_text("restaurant,city,text\nLido,Lisbon,The soup was great.\n")
    ingest([tmp_path / "lido.csv"])
    return Review.objects.get()


def test_rating_all_again_takes_restaurants_in_the_order_that_everyone_else_does():
    first, second = restaurant("First"), restaurant("Second")
    queue.touch([first.pk])  # its row now lies after the other's
    with racing() as start:
        queue.touch([first.pk])
        start(queue.rate_all_again)
        assert Progress.objects.select_for_update(nowait=True).get(pk=second.pk)


def test_two_may_queue_one_review_at_once(imported):
    with racing() as start:
        queue.enqueue([(imported.pk, imported.restaurant_id)], urgent=True)
        start(lambda: queue.read_again(Review.objects.all()))
    assert Pending.objects.get().urgent


def test_an_undo_waits_for_the_worker_that_is_storing_its_reviews(imported, caplog):
    claim = queue.claim(Pending.objects.all())
    [reading] = live_reader().read([imported.text])
    with racing() as start:
        claim.lock()
        start(lambda: undo(Import.objects.get()))
        store_readings({imported.pk: reading}, live_version())
        claim.rows.delete()
        assert Opinion.objects.exists()
    assert (Review.objects.count(), Opinion.objects.count(), caplog.text) == (0, 0, "")


def test_a_reading_that_is_committed_just_after_its_model_was_rolled_back_is_made_again(imported):
    read_next()
    queue.read_again(Review.objects.all())
    claim = queue.claim(Pending.objects.all())
    with racing() as start:
        claim.lock()
        store_readings({imported.pk: live_reader().read([imported.text])[0]}, "rolled back")
        claim.rows.delete()
        start(lambda: switching.read_again(None))
    assert Pending.objects.exists()


def test_an_import_whose_connection_is_ended_carries_on_and_tells_of_each_bad_row_once(tmp_path):
    rows = "".join(f"Lido,Lisbon,Visit {n}.,{stars}\n" for n, stars in enumerate([4, "many", 4, "many"]))
    (tmp_path / "lido.csv").write_text(f"restaurant,city,text,stars\n{rows}")
    skipped = []

    def skip(row):
        skipped.append(row.row)
        if len(skipped) == 1:
            ask("SELECT pg_terminate_backend(pg_backend_pid())")

    report = ingest([tmp_path / "lido.csv"], on_skip=skip)
    assert (skipped, report.count("skipped"), Review.objects.count()) == ([3, 5], 2, 2)


def test_a_deadlock_is_tried_again_and_a_mistake_is_not():
    codes = iter(["deadlock_detected", "undefined_table"])
    with pytest.raises(ProgrammingError, match="undefined_table"):
        outages.carry_on(lambda: ask(f"DO 'BEGIN RAISE {next(codes)}; END'"))


def test_neither_end_waits_long_for_a_peer_that_has_vanished():
    ask("SELECT 1")
    client = connection.connection.get_dsn_parameters()
    assert (client["connect_timeout"], client["keepalives_idle"], ask("SHOW jit")) == ("10", "15", "off")
    assert ask("SHOW tcp_keepalives_idle") == ("15" if ask("SELECT inet_client_addr()") else "0")
