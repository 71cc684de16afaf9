"""The demo as test data: it goes through the real pipeline once, and later tests get a copy of the rows."""

import io
from importlib.resources import files

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection, transaction

# Every test database starts with the taxonomy and the occasions, and users are each test's own.
NOT_THE_DEMOS = ("ratings_aspect", "ratings_occasion", "ratings_occasionweight", "ratings_user")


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
    tables = {model._meta.db_table for model in models}
    rows = {}
    with connection.cursor() as cursor:
        for table in sorted(tables.difference(NOT_THE_DEMOS)):
            cursor.execute(f"SELECT * FROM {table}")
            rows[table] = cursor.fetchall()
    return rows


@transaction.atomic
def restore(rows_by_table):
    with connection.cursor() as cursor:
        for table, rows in rows_by_table.items():
            if rows:
                cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
