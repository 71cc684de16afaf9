"""Work on every core, with threads: the model runs outside the interpreter's lock, and they share one copy of it."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Given = TypeVar("Given")
Made = TypeVar("Made")

BATCH = 16
# Enough batches that one slow one does not leave the other cores idle.
AHEAD_PER_CORE = 3


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_every_core(work: Callable[[list[Given]], list[Made]], items: Iterable[Given]) -> Iterator[Made]:
    """Give `work` the items in batches. Results come in order, and so does an error. Few items are taken ahead."""
    threads = cores()
    pool = ThreadPoolExecutor(threads)
    waiting: deque[Future[list[Made]]] = deque()
    try:
        for future in _submit(pool, work, items):
            waiting.append(future)
            while waiting and (waiting[0].done() or len(waiting) > AHEAD_PER_CORE * threads):
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _submit(
    pool: ThreadPoolExecutor, work: Callable[[list[Given]], list[Made]], items: Iterable[Given]
) -> Iterator[Future[list[Made]]]:
    batch: list[Given] = []
    end: Future[list[Made]] = Future()
    try:
        for item in items:
            batch.append(item)
            if len(batch) == BATCH:
                yield pool.submit(work, batch)
                batch = []
        end.set_result([])
    except Exception as error:
        # It waits its turn, so that the results of the good items before it are not lost.
        end.set_exception(error)
    yield pool.submit(work, batch)
    yield end
