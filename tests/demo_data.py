"""The demo as test data: it goes through the real pipeline once, and later tests get a copy of the rows."""

import io
from importlib.resources import files

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection, transaction

from ratings.models import Aspect


@pytest.fixture(scope="session")
def demo_rows():
    return {}


@pytest.fixture
def demo(db, demo_rows):
    """The whole demo, read and rated. A test may change it freely."""
    if demo_rows:
        restore(demo_rows)
    else:
        call_command("ingest", str(files("ratings") / "demo"), stdout=io.StringIO())
        demo_rows.update(stored_rows())


def stored_rows():
    models = apps.get_app_config("ratings").get_models(include_auto_created=True)
    # Every test database starts with the taxonomy, and users are each test's own.
    tables = {model._meta.db_table for model in models if model is not Aspect}
    rows = {}
    with connection.cursor() as cursor:
        for table in sorted(table for table in tables if not table.startswith("ratings_user")):
            cursor.execute(f"SELECT * FROM {table}")
            rows[table] = cursor.fetchall()
    return rows


@transaction.atomic
def restore(rows_by_table):
    with connection.cursor() as cursor:
        for table, rows in rows_by_table.items():
            if rows:
                cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
