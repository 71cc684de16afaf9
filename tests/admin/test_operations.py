from datetime import timedelta

from django.utils import timezone

from ratings.models import Heartbeat, Pending, ReadBatch
from ratings.models.queue import MOST_ATTEMPTS
from ratings.pipeline import clock, pulse, queue
from ratings.queries import operations


def test_it_tells_waiting_from_being_read_and_failed_and_gives_the_time_left(desk, lido):
    queue.enqueue(list(lido.reviews.values_list("pk", "restaurant")))
    queue.claim(Pending.objects.all(), 3)
    Pending.objects.filter(pk=lido.reviews.latest("pk").pk).update(attempts=MOST_ATTEMPTS, error="MemoryError('<b>')")
    ReadBatch.objects.create(finished=timezone.now() - timedelta(seconds=40), reviews=2)
    ReadBatch.objects.create(finished=timezone.now() - timedelta(hours=1), reviews=64)
    line = operations.reading()
    assert (line.waiting, line.in_hand, line.failed, line.a_minute, line.time_left) == (6, 3, 1, 3, "3 min")
    assert "MemoryError(&#x27;&lt;b&gt;&#x27;)" in desk.get("/admin/operations/").text
    desk.post("/admin/operations/", {"do": "retry"})
    assert (operations.reading().waiting, operations.reading().failed) == (7, 0)


def test_a_worker_is_alive_only_while_it_beats(desk):
    pulse.beat()
    assert "1 worker is alive" in desk.get("/admin/operations/").text
    Heartbeat.objects.update(seen=timezone.now() - timedelta(minutes=1))
    assert "No worker is alive" in desk.get("/admin/operations/").text


def test_it_goes_by_the_databases_clock_where_the_sites_is_ahead(lido, monkeypatch):
    queue.enqueue(list(lido.reviews.values_list("pk", "restaurant")))
    queue.claim(Pending.objects.all(), 3)
    pulse.beat()
    now = clock.now()
    monkeypatch.setattr(clock, "now", lambda: now)
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(minutes=10))
    assert (len(operations.living_workers()), operations.reading().in_hand) == (1, 3)
