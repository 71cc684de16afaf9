"""The `eatery` command: manage.py, with the database made ready first."""

import os
import sys

import django
from django.core.management import CommandError, call_command, execute_from_command_line, get_commands
from django.db import OperationalError, connection

from eatery_site.environment import data_dir, data_dir_lock

WITHOUT_DATABASE = {"analyze", "check", "collectstatic", "evaluate", "train"}
MANAGES_MIGRATIONS = {"makemigrations", "migrate", "showmigrations", "sqlmigrate", "squashmigrations"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eatery_site.settings")
    # There is a process for each core, so threads in numerical libraries would only get in each other's way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    command = sys.argv[1] if sys.argv[1:] else "help"
    if command == "demo":
        keep_the_demo_apart()
    django.setup()
    try:
        if command in MANAGES_MIGRATIONS:
            data_dir_lock()
        elif needs_database(command, set(sys.argv)):
            prepare_database()
    except (CommandError, OperationalError, OSError) as error:
        sys.exit(f"Cannot open the database: {error}")
    try:
        execute_from_command_line()
    except KeyboardInterrupt:
        sys.exit(130)


def needs_database(command: str, arguments: set[str]) -> bool:
    if command not in get_commands() or {"-h", "--help"} & arguments:
        return False
    return command not in WITHOUT_DATABASE or (command == "evaluate" and "--live" in arguments)


def keep_the_demo_apart() -> None:
    """Fictional restaurants must never land among real ones, whatever the environment points at."""
    os.environ.update(EATERY_DATA_DIR=str(data_dir() / "demo"), DATABASE_URL="", REDIS_URL="", EATERY_DEMO="1")


def prepare_database() -> None:
    """Create or migrate SQLite. Others may be using a PostgreSQL server, so its admin chooses when that migrates."""
    if connection.vendor == "sqlite":
        with data_dir_lock():
            if needs_migrating():
                call_command("migrate", verbosity=0, skip_checks=True)
    elif needs_migrating():
        raise CommandError("its tables are missing or out of date. Run `eatery migrate`.")


def needs_migrating() -> bool:
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
