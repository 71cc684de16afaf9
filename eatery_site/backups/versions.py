"""Which Eatery wrote a database, by the migrations that it records."""

import sqlite3

from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader

Migrations = set[tuple[str, str]]  # the app and the name of each


def migrations_in(source: sqlite3.Connection) -> Migrations:
    is_djangos = source.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchone()
    return set(source.execute("SELECT app, name FROM django_migrations")) if is_djangos else set()


def check_version(applied: Migrations, *, may_be_older: bool) -> None:
    if not any(app == "ratings" for app, _ in applied):
        raise CommandError("That database is empty, or is not Eatery's. Was it copied in full?")
    loader = MigrationLoader(None)
    if applied - set(loader.disk_migrations) - {old for new in loader.replacements.values() for old in new.replaces}:
        raise CommandError("A newer Eatery wrote that database. Upgrade this one first.")
    if set(loader.graph.nodes) - applied and not may_be_older:
        raise CommandError(
            "An older Eatery wrote that database. First run `eatery migrate` with EATERY_DATA_DIR set to its folder "
            "and no DATABASE_URL."
        )
