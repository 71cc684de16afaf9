"""Signs of life from the workers, for the page that shows what they are doing."""

import logging
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from django.db import DatabaseError, connection
from django.utils import timezone

from ratings.models import Heartbeat, ReadBatch
from ratings.models.operations import BEAT_SECONDS, RECENT, SILENT_FOR

log = logging.getLogger(__name__)


@contextmanager
def regularly(action: Callable[[], object], first_after: float = 0) -> Iterator[None]:
    """Every few seconds, on a thread of its own, so that it goes on however long a piece of work takes."""
    stop = Event()

    def repeat() -> None:
        pause = first_after
        while not stop.wait(pause):
            pause = BEAT_SECONDS
            try:
                action()
            except DatabaseError:
                log.exception("The database does not answer")
            connection.close()

    Thread(target=repeat, daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def beat() -> None:
    worker, now = f"process {os.getpid()} on {socket.gethostname()}", timezone.now()
    if Heartbeat.objects.update_or_create(worker=worker, defaults={"seen": now})[1]:
        Heartbeat.objects.filter(seen__lt=now - SILENT_FOR).delete()


def count_read(reviews: int) -> None:
    now = timezone.now()
    # Now and then, and rows that another worker is deleting are left to it: neither waits for the other.
    if ReadBatch.objects.create(finished=now, reviews=reviews).pk % 100 == 0:
        old = ReadBatch.objects.filter(finished__lt=now - RECENT).select_for_update(skip_locked=True)
        ReadBatch.objects.filter(pk__in=list(old.values_list("pk", flat=True))).delete()
