"""The Celery app: `celery -A eatery_site worker`."""

import logging
import os
import time
from threading import Thread
from typing import Any

from celery import Celery, signals
from celery.worker import state
from django.db import DatabaseError, close_old_connections
from kombu.exceptions import OperationalError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eatery_site.settings")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

log = logging.getLogger(__name__)

SWEEP_SECONDS = 1
# One task running and one in hand, so that no process stands idle between two sweeps.
TASKS_PER_PROCESS = 2
IMPATIENT = {"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0}

app = Celery("eatery", broker=os.environ.get("REDIS_URL"))
app.conf.update(
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
)
app.autodiscover_tasks()


def offer(task: str) -> bool:
    """Send a task, giving up after a second: `delay` would hang a request on a frozen Redis."""
    try:
        with app.connection_for_write(connect_timeout=1, transport_options=IMPATIENT) as connection:
            app.send_task(task, connection=connection, retry=False)
    except (OperationalError, OSError) as error:
        log.warning("Redis did not take a message (%s). The work waits in the database.", error)
        return False
    return True


@signals.celeryd_init.connect
def refuse_to_start_without_redis(**kwargs: Any) -> None:
    if not os.environ.get("REDIS_URL"):
        raise SystemExit("Set REDIS_URL to run Celery workers. Without it, `eatery serve` runs a worker of its own.")


@signals.worker_ready.connect
def start_sweeping(sender: Any, **kwargs: Any) -> None:
    from ratings.pipeline import pulse

    beating = pulse.regularly(pulse.beat)
    Thread(target=beating(sweep), args=[sender.controller.concurrency], daemon=True).start()


def sweep(processes: int) -> None:
    """Keep this worker's processes busy while anything is due, be it new, lost or left by a worker that died."""
    from ratings.pipeline.stages import STAGES

    while True:
        try:
            room = processes * TASKS_PER_PROCESS - len(state.reserved_requests)
            due = [stage.task for stage in STAGES if room > 0 and stage.due()]
            for task in (due * room)[:room]:
                if not offer(task):
                    break
        except DatabaseError:
            log.exception("The database does not answer")
        close_old_connections()
        time.sleep(SWEEP_SECONDS)
