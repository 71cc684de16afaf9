"""Work on every core, with threads: the model runs outside the interpreter's lock, and they share one copy of it."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Given = TypeVar("Given")
Made = TypeVar("Made")

# Enough that one long review does not leave the other cores idle.
AHEAD_PER_CORE = 16


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_every_core(work: Callable[[Given], Made], items: Iterable[Given]) -> Iterator[Made]:
    """Like `map`: results come in order, and so does an error. Only a few items are taken ahead."""
    threads = cores()
    pool = ThreadPoolExecutor(threads)
    waiting: deque[Future[Made]] = deque()
    try:
        for future in _submit(pool, work, items):
            waiting.append(future)
            while waiting and (waiting[0].done() or len(waiting) > AHEAD_PER_CORE * threads):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _submit(pool: ThreadPoolExecutor, work: Callable[[Given], Made], items: Iterable[Given]) -> Iterator[Future[Made]]:
    try:
        for item in items:
            yield pool.submit(work, item)
    except Exception as error:
        # It waits its turn, so that the results of the good items before it are not lost.
        failed: Future[Made] = Future()
        failed.set_exception(error)
        yield failed
