from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock

ADVISORY_LOCK = int.from_bytes(b"imports")


@contextmanager
def only_importer() -> Iterator[None]:
    """Imports and undos take turns, so each can compare its rows with the stored ones outside any transaction.

    Both kinds of lock end with their process, so a killed import holds up nothing.
    """
    if connection.vendor != "postgresql":
        with FileLock(settings.DATA_DIR / "import.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
