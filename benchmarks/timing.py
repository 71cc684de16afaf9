"""Clocks, and timing a request through the whole of Django. Importing it sets Django up as a server does."""

import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import eatery_site.wsgi  # noqa: F401

# isort: split

from django.core.cache import cache
from django.db import connection
from django.test import Client

from annotation.models import Annotator
from annotation.work import dealing
from ratings.models import Allowance, User

Clock = Callable[[], float]
PAGE_MS = 100


def cpu_clock() -> Clock:
    """The CPU time of this process, its ended children and its PostgreSQL process, which must be on this machine."""

    def own() -> float:
        return time.process_time() + sum(os.times()[2:4])

    if connection.vendor != "postgresql":
        return own
    with connection.cursor() as cursor:
        # Helper processes would go uncounted.
        cursor.execute("SET max_parallel_workers_per_gather = 0; SELECT pg_backend_pid()")
        backend = Path(f"/proc/{cursor.fetchone()[0]}/schedstat")
    return lambda: own() + int(backend.read_text().split()[0]) / 1e9


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else times[0]


def visitor(*, signed_in: bool) -> Client:
    """The one who is signed in is an admin and an annotator, and has a token for the API."""
    client = Client(SERVER_NAME="localhost", headers={"Accept-Encoding": "gzip"})
    if signed_in:
        user, _ = User.objects.get_or_create(username="benchmark", is_superuser=True, is_staff=True)
        annotator, _ = Annotator.objects.get_or_create(user=user, defaults={"practised": True})
        dealing.start_batch(annotator)
        client.force_login(user)
        client.defaults["HTTP_AUTHORIZATION"] = f"Token {user.replace_token()}"
    return client


def forget_limits() -> None:
    """Or they would count a whole run as one visitor's."""
    cache.clear()
    Allowance.objects.all().delete()


def request_ms(clock: Clock, send: Callable[..., Any], address: str, *data: Any, status: int, **options: Any) -> float:
    """`send` is a client's method. A form that is refused answers 200, so the status must be the very one expected."""
    began = clock()
    response = send(address, *data, **options)
    took = 1000 * (clock() - began)
    if response.status_code != status:
        sys.exit(f"{address} answered {response.status_code}, not {status}")
    return took
