"""Child processes that are replaced when they die."""

import logging
import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from threading import Event, Thread

log = logging.getLogger(__name__)


@contextmanager
def supervised(job: Callable[[], None], count: int, *, grace: float = 0, stop: Event | None = None) -> Iterator[None]:
    """Keep `count` processes at the job until `stop` or the block's end. They then have `grace` seconds to wind up."""
    stop = stop or Event()
    supervisors = [Thread(target=supervise, args=[job, grace, stop], daemon=True) for _ in range(count)]
    for supervisor in supervisors:
        supervisor.start()
    try:
        yield
    finally:
        stop.set()
        for supervisor in supervisors:
            supervisor.join()


def supervise(job: Callable[[], None], grace: float, stop: Event) -> None:
    child = start(job)
    while not stop.wait(2):
        if not child.is_alive():
            log.warning("Process %s ended with status %s. Starting another.", child.pid, child.exitcode)
            child = start(job)
    child.terminate()
    child.join(grace)
    child.kill()
    child.join()


def start(job: Callable[[], None]) -> BaseProcess:
    # Not forked: neither a database connection nor onnxruntime survives a fork.
    child = multiprocessing.get_context("spawn").Process(target=job, daemon=True)
    child.start()
    return child


def parent_lives() -> bool:
    """A parent that is killed has no chance to stop its children, so they ask. True in the first process."""
    parent = multiprocessing.parent_process()
    return parent is None or parent.is_alive()
