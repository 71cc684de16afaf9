"""The Celery app: `celery -A eatery_site worker`."""

import logging
import os
import time
from typing import Any

from celery import Celery, concurrency, signals
from kombu.exceptions import KombuError
from redis import RedisError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eatery_site.settings")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

log = logging.getLogger(__name__)

IMPATIENT = {"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0}
LEAVE_ALONE_SECONDS = 10

app = Celery("eatery", broker=os.environ.get("REDIS_URL"))
# Messages are acknowledged as their task starts. Leases do the recovery: a late acknowledgement would loop on a crash.
app.conf.update(
    task_ignore_result=True,
    # Else it starts a process for each of the machine's cores, even in a container that may use two.
    worker_concurrency="auto",
    worker_pool="eatery_site.prefork:Pool",
    worker_prefetch_multiplier=1,
    # Celery kills a child that takes 4 s to start, which on a busy machine may be every one.
    worker_proc_alive_timeout=60,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # Else a worker exits when Redis answers with an error, as it does when it is full or has become a replica.
    broker_channel_error_retry=True,
    # Else it waits for ever on a Redis that has gone without closing the connection.
    broker_transport_options={"socket_timeout": 30, "socket_connect_timeout": 5},
)
app.autodiscover_tasks()


class Bell:
    """Wakes a worker. It gives up after a second, where `delay` would hang a request on a frozen Redis."""

    quiet_until = 0.0

    def ring(self) -> None:
        if time.monotonic() < self.quiet_until:
            return
        try:
            with app.connection_for_write(connect_timeout=1, transport_options=IMPATIENT) as connection:
                app.send_task("ratings.tasks.take_turns", connection=connection, retry=False, ignore_result=True)
        except (KombuError, RedisError, OSError) as error:
            log.warning("Redis did not take a message (%s). The work waits in the database.", error)
            self.quiet_until = time.monotonic() + LEAVE_ALONE_SECONDS


bell = Bell()


@signals.celeryd_init.connect
def refuse_to_start_without_redis(**kwargs: Any) -> None:
    if not os.environ.get("REDIS_URL"):
        raise SystemExit("Set REDIS_URL to run Celery workers. Without it, `eatery serve` runs a worker of its own.")


@signals.worker_init.connect
def prepare(sender: Any, **kwargs: Any) -> None:
    from eatery_site.startup import wait_for_database

    wait_for_database()
    if concurrency.get_implementation(sender.pool_cls) is concurrency.get_implementation("threads"):
        start_working()


@signals.worker_process_init.connect
def start_working(**kwargs: Any) -> None:
    """In each child, whether or not Redis answers. The parent has no thread of ours, since it forks."""
    from ratings.pipeline import worker

    worker.start()
