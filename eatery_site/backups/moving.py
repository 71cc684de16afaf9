"""Copying a site from SQLite to PostgreSQL, as one stream of rows for each table."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace

from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, models
from django.db.backends.utils import CursorWrapper

from eatery_site.backups.versions import check_version, migrations_in

# Each row drops one thing, and makes it again. Indexes that serve a constraint stay.
KEYS_AND_INDEXES = """
    SELECT format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid)
    FROM pg_index
    WHERE indrelid = ANY(%(tables)s::regclass[]) AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)
    UNION ALL
    SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname),
        format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname, pg_get_constraintdef(oid))
    FROM pg_constraint WHERE conrelid = ANY(%(tables)s::regclass[]) AND contype = 'f'
"""

quote = connection.ops.quote_name


def move(source: sqlite3.Connection) -> None:
    """Call it in a transaction, on a database with no tables."""
    source.execute("BEGIN")  # every table as it was at one moment
    check_version(migrations_in(source), may_be_older=False)
    stored = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    tables = [quote(model._meta.db_table) for model in stored]
    call_command("migrate", verbosity=0, skip_checks=True)
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        # Migrating plants the default taxonomy and the roles, and the source has its own.
        cursor.execute(f"TRUNCATE {', '.join(tables)}")
        with checked_at_the_end(cursor, tables):
            for model in stored:
                copy_rows(source, cursor, model)
                carry_on_numbering(source, cursor, model)
        cursor.execute(f"ANALYZE {', '.join(tables)}")


@contextmanager
def checked_at_the_end(cursor: CursorWrapper, tables: list[str]) -> Iterator[None]:
    """Indexes and foreign keys are quicker made at once, and a pending check of each row would take up memory."""
    cursor.execute(KEYS_AND_INDEXES, {"tables": tables})
    statements = cursor.fetchall()
    for drop, _ in statements:
        cursor.execute(drop)
    yield
    for _, make in statements:
        cursor.execute(make)


def copy_rows(source: sqlite3.Connection, cursor: CursorWrapper, model: type[models.Model]) -> None:
    table = quote(model._meta.db_table)
    columns = ", ".join(quote(field.column or "") for field in model._meta.concrete_fields if not field.generated)
    lines = (",".join(map(cell, row)) + "\n" for row in source.execute(f"SELECT {columns} FROM {table} ORDER BY rowid"))
    try:
        with connection.wrap_database_errors:
            cursor.copy_expert(
                f"COPY {table} ({columns}) FROM STDIN (FORMAT csv, FREEZE)",
                SimpleNamespace(read=lambda size: next(lines, ""), readline=None),
            )
    except DatabaseError as error:
        raise CommandError(f"Nothing was moved, as a row of {table} could not be: {str(error).strip()}") from error


def cell(value: object) -> str:
    """PostgreSQL reads Django's SQLite forms of dates, times, booleans, UUIDs and JSON as they are."""
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    if isinstance(value, bytes):
        return "\\x" + value.hex()
    return "" if value is None else str(value)


def carry_on_numbering(source: sqlite3.Connection, cursor: CursorWrapper, model: type[models.Model]) -> None:
    """From the last id ever given, not the largest left: an old link must not lead to a new review or dish."""
    table = model._meta.db_table
    for (last,) in source.execute("SELECT seq FROM sqlite_sequence WHERE name = ? AND seq > 0", [table]):
        cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [quote(table), model._meta.pk.column, last])
