"""Signs of life from the workers, for their leases and for the page that shows what they are doing."""

import logging
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from django.db import Error, connection

from ratings.models import Heartbeat, ReadBatch
from ratings.models.operations import RECENT, SILENT_FOR
from ratings.pipeline import clock, outages

log = logging.getLogger(__name__)


@contextmanager
def regularly(action: Callable[[], object], seconds: float) -> Iterator[None]:
    """On a thread of its own, so that it goes on however long the block takes."""
    stop = Event()

    def repeat() -> None:
        while not stop.wait(seconds):
            try:
                action()
            except Error as error:
                log.warning("The database does not answer: %s", outages.cause(error))
            connection.close()

    # Another thread has another connection, which would see nothing of an open transaction.
    if not connection.in_atomic_block:
        Thread(target=repeat, daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def beat() -> None:
    worker, now = f"process {os.getpid()} on {socket.gethostname()}", clock.now()
    if Heartbeat.objects.update_or_create(worker=worker, defaults={"seen": now})[1]:
        Heartbeat.objects.filter(seen__lt=now - SILENT_FOR).delete()


def count_read(reviews: int) -> None:
    now = clock.now()
    # Now and then, and rows that another worker is deleting are left to it: neither waits for the other.
    if ReadBatch.objects.create(finished=now, reviews=reviews).pk % 100 == 0:
        old = ReadBatch.objects.filter(finished__lt=now - RECENT).select_for_update(skip_locked=True)
        ReadBatch.objects.filter(pk__in=list(old.values_list("pk", flat=True))).delete()
