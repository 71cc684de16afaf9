"""Carrying a long command on when PostgreSQL restarts under it, or picks it as the loser of a deadlock."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.db import DatabaseError, InterfaceError, OperationalError, connection

log = logging.getLogger(__name__)

T = TypeVar("T")

# The starts of PostgreSQL's codes for a broken connection, a shutdown, an idle transaction ended, and a deadlock.
PASSING = ("08", "57P", "25P03", "40P01")
MOST_RESTARTS = 10
PATIENCE_SECONDS = 600


def carry_on(action: Callable[[], T]) -> T:
    """For an action that is safe to start again from the top."""
    for _ in range(MOST_RESTARTS):
        try:
            return action()
        except (DatabaseError, InterfaceError) as error:
            if connection.in_atomic_block or not is_passing(error):
                raise
            log.warning("The database broke off (%s). Carrying on when it answers.", cause(error))
            reconnect()
    return action()


def cause(error: Exception) -> str:
    return str(error).partition("\n")[0]


def is_passing(error: Exception) -> bool:
    if code := getattr(error.__cause__, "pgcode", None):
        return bool(code.startswith(PASSING))
    # With no word from the server, psycopg2 reports a lost connection as any of these.
    return connection.vendor == "postgresql" and type(error) in (OperationalError, InterfaceError, DatabaseError)


def reconnect() -> None:
    give_up = time.monotonic() + PATIENCE_SECONDS
    connection.close()
    while time.monotonic() < give_up:
        with suppress(OperationalError):
            return connection.ensure_connection()
        time.sleep(0.5)
    return connection.ensure_connection()
