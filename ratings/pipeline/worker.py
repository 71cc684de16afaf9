"""What each worker process does, under Celery or not. It has two lanes, so that no long job holds up a diner.

The main lane gives every stage a turn. The fast lane reads, matches and rates only what a person is waiting for.
"""

import logging
import sys
import time
from collections.abc import Callable
from functools import cache
from importlib import import_module
from threading import Lock, Thread
from typing import Any

from django.conf import settings
from django.db import Error, close_old_connections, connection
from django.db.backends.signals import connection_created

from ratings.models.operations import BEAT_SECONDS
from ratings.pipeline import outages, pulse, stages, work
from ratings.pipeline.learning.live import live_matcher, live_reader

log = logging.getLogger(__name__)

TURN_SECONDS = 2
SWEEP_SECONDS = 1
FAST_LANE_SECONDS = 0.25
AFTER_A_FAULT_SECONDS = 2

main_lane = Lock()


@cache
def start() -> None:
    """Returns at once. Call it after any fork, which no thread, connection or onnxruntime session survives."""
    # After each query the fast lane waits this long for the interpreter, if the main lane is computing. 5 ms is usual.
    sys.setswitchinterval(0.001)
    connection_created.connect(limit_idle_transactions)
    main_lane.acquire()
    in_background(open_the_lanes)
    in_background(keep_at, beat, BEAT_SECONDS)


def take_turns() -> bool:
    """Give every stage a turn, and say whether any found work. If so, a message asks for the next round."""
    with main_lane:
        found = stages.step(TURN_SECONDS)
    if found:
        work.wake()
    return found


def sweep() -> bool:
    """Find work that no message tells of: Redis lost it, is down or is not used, or the work's lease has run out."""
    if not main_lane.locked():
        return take_turns()
    connection.close()
    return False


def beat() -> None:
    pulse.beat()
    connection.close()


def open_the_lanes() -> None:
    survive(load_models)
    main_lane.release()
    in_background(keep_at, sweep, SWEEP_SECONDS)
    keep_at(stages.step_for_people, FAST_LANE_SECONDS)


def load_models() -> None:
    """Before the lanes open: no diner should wait for this, and two threads importing one package can break it."""
    import_module("ratings.pipeline.match")
    live_reader()
    live_matcher()


def keep_at(action: Callable[[], bool | None], idle_seconds: float) -> None:
    while True:
        # Even a busy thread pauses, since a lock is not handed to whoever has waited longest.
        time.sleep(0.005 if survive(action) else idle_seconds)


def survive(action: Callable[[], bool | None]) -> bool:
    try:
        close_old_connections()
        return bool(action())
    except Error as error:
        log.warning("The database does not answer: %s", outages.cause(error))
    except Exception:
        log.exception("A worker's step failed")
    time.sleep(AFTER_A_FAULT_SECONDS)
    return False


def in_background(action: Callable[..., None], *arguments: Any) -> None:
    Thread(target=action, args=arguments, daemon=True).start()


def limit_idle_transactions(connection: Any, **kwargs: Any) -> None:
    """A worker that freezes in a transaction would keep its rows locked, lease or no lease, and diners waiting."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET idle_in_transaction_session_timeout = %s", [round(2000 * settings.LEASE_SECONDS)])
