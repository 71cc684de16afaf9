from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

ADVISORY_LOCK = int.from_bytes(b"imports")


@contextmanager
def only_importer(*, wait: bool = True) -> Iterator[None]:
    """Imports and undos take turns, so each can compare its rows with the stored ones outside any transaction.

    Both kinds of lock end with their process, so a killed import holds up nothing. Without `wait`, a lock
    that is taken raises Timeout.
    """
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "import.lock", blocking=wait):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {'pg_advisory_lock' if wait else 'pg_try_advisory_lock'}(%s)", [ADVISORY_LOCK])
        if cursor.fetchone() == (False,):
            raise Timeout("imports")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
