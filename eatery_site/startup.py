"""What each process makes sure of before it uses the database: the tables that it expects, and the site's key."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import OperationalError, connection

from eatery_site.environment import data_dir_lock
from eatery_site.secret_key import site_key

log = logging.getLogger(__name__)

ADVISORY_LOCK = int.from_bytes(b"migrate")
RETRY_SECONDS = 2


def prepare_database() -> None:
    prepare_tables()
    site_key()


def prepare_tables() -> None:
    """Create or migrate SQLite. Others may be using a PostgreSQL server, so its admin chooses when that migrates."""
    if connection.vendor == "sqlite":
        with only_migrator():
            if needs_migrating():
                call_command("migrate", verbosity=0, skip_checks=True)
    elif needs_migrating():
        raise CommandError("its tables are missing or out of date. Run `eatery migrate`.")


def wait_for_database() -> None:
    """For a worker, which may well start before the database does."""
    while True:
        try:
            return prepare_database()
        except OperationalError as error:
            log.warning("Waiting for the database: %s", str(error).strip())
        except CommandError as error:
            raise SystemExit(f"Cannot open the database: {error}") from error
        finally:
            connection.close()
        time.sleep(RETRY_SECONDS)


@contextmanager
def only_migrator() -> Iterator[None]:
    """Django takes no lock, and several commands or machines may migrate as they start."""
    if connection.vendor == "sqlite":
        with data_dir_lock():
            yield
        return
    # On a connection of its own, as a command closes Django's when it ends.
    holder = connection.copy()
    try:
        holder.cursor().execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        yield
    finally:
        holder.close()


def needs_migrating() -> bool:
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
