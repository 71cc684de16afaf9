"""Writing many rows quickly, without starving the site's own writes."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from django.db import connection, models, transaction
from django.db.models.expressions import RawSQL

# Under SQLite's limit of 32,766 for a statement, and PostgreSQL's of 65,535.
MOST_PARAMETERS = 10_000


def insert(model: type[models.Model], fields: Sequence[str], rows: Iterable[Sequence[Any]], ending: str = "") -> None:
    """Like `bulk_create`, ten times as fast, for values that the database driver takes as they are."""
    quote = connection.ops.quote_name
    column_of = {field.name: field.column or "" for field in model._meta.concrete_fields}
    statement = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(quote(column_of[f]) for f in fields)}) VALUES "
    placeholders = f"({', '.join(['%s'] * len(fields))})"
    rows = iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(rows, MOST_PARAMETERS // len(fields))):
            values = ", ".join([placeholders] * len(batch))
            cursor.execute(f"{statement}{values} {ending}", list(chain.from_iterable(batch)))


def among(numbers: Iterable[int | None]) -> RawSQL | list[int]:
    """A list for `__in`, of any length, as it takes no parameters. Django is also slow to prepare a plain one."""
    written = ", ".join(f"{number:d}" for number in numbers if number is not None)
    return RawSQL(written, []) if written else []


@contextmanager
def turn() -> Iterator[None]:
    """One of a long run of transactions. Keep it under 100 ms.

    SQLite has one writer and no queue for it: others poll for the lock, so it must stand free some of the time.
    """
    with transaction.atomic():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(time.monotonic() - began, 0.1) / 4)
