"""The database's clock. Machines' own may be minutes apart, so a time that another machine will judge comes from it."""

from datetime import datetime

from django.db import connection
from django.utils import timezone


def now() -> datetime:
    if connection.vendor == "sqlite":
        return timezone.now()
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement_timestamp()")
        time: datetime = cursor.fetchone()[0]
    return time
