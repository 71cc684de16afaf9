"""Derived: what admins' pages show of the site's state, kept so that no request has to count it."""

from datetime import timedelta

from django.db import models

BEAT_SECONDS = 5
SILENT_FOR = timedelta(seconds=4 * BEAT_SECONDS)
RECENT = timedelta(minutes=1)


class Heartbeat(models.Model):
    worker = models.CharField(max_length=300, primary_key=True, help_text="Its process id and machine.")
    seen = models.DateTimeField()

    def __str__(self) -> str:
        return self.worker


class ReadBatch(models.Model):
    """The recent batches, which give the rate of reading."""

    finished = models.DateTimeField(db_index=True)
    reviews = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.reviews} reviews at {self.finished}"


class AspectCount(models.Model):
    """A snapshot of how much is said at or under an aspect, anywhere."""

    aspect = models.CharField(max_length=50, primary_key=True)
    reviews = models.PositiveIntegerField()
    restaurants = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.aspect}: {self.reviews} reviews"
