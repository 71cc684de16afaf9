"""Worker processes for a site without Redis. A child imports this module before it has set up Django."""

import logging
import multiprocessing
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from threading import Event, Thread

import django
from django.db import DatabaseError, close_old_connections

log = logging.getLogger(__name__)

IDLE_SECONDS = 0.5


@contextmanager
def workers(count: int) -> Iterator[None]:
    """Keep `count` workers running, and replace any that dies."""
    stop = Event()
    supervisors = [Thread(target=supervise, args=[stop], daemon=True) for _ in range(count)]
    for supervisor in supervisors:
        supervisor.start()
    try:
        yield
    finally:
        stop.set()
        for supervisor in supervisors:
            supervisor.join()


def supervise(stop: Event) -> None:
    worker = start_worker()
    while not stop.wait(2):
        if not worker.is_alive():
            log.warning("A worker ended with status %s. Starting another.", worker.exitcode)
            worker = start_worker()
    worker.kill()
    worker.join()


def start_worker() -> BaseProcess:
    # Not forked: neither a database connection nor onnxruntime survives a fork.
    worker = multiprocessing.get_context("spawn").Process(target=work, daemon=True)
    worker.start()
    return worker


def work() -> None:
    """Run the pipeline for as long as the parent lives, even if it is killed without a chance to say so."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    django.setup()
    from ratings.pipeline import pulse

    with pulse.regularly(pulse.beat):
        work_for_the_parent()


def work_for_the_parent() -> None:
    from ratings.pipeline.stages import step

    while (parent := multiprocessing.parent_process()) and parent.is_alive():
        try:
            if step():
                continue
        except DatabaseError:
            log.exception("The database does not answer")
        close_old_connections()
        time.sleep(IDLE_SECONDS)
