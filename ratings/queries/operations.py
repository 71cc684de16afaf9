"""What the workers have before them, and how fast they are getting through it."""

import datetime
from dataclasses import dataclass

from django.db.models import Count, Min, Q, Sum

from ratings.models import Heartbeat, Pending, Progress, ReadBatch
from ratings.models.operations import RECENT, SILENT_FOR
from ratings.models.queue import MOST_ATTEMPTS, W, WorkQuerySet
from ratings.pipeline import clock

# A rate over less than this says more about one batch than about the work.
SHORTEST_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Line:
    """One queue. `rate` is in rows a second, over the last minute."""

    waiting: int
    in_hand: int
    failed: int
    rate: float

    @property
    def left(self) -> int:
        return self.waiting + self.in_hand

    @property
    def a_minute(self) -> int:
        return round(60 * self.rate)

    @property
    def time_left(self) -> str:
        if not (self.left and self.rate):
            return ""
        minutes = round(self.left / self.rate / 60)
        return "Under a minute" if minutes < 1 else f"{minutes} min" if minutes < 100 else f"{minutes / 60:,.0f} hours"


def reading() -> Line:
    recent = ReadBatch.objects.filter(finished__gte=clock.now() - RECENT)
    return _line(Pending.objects.all(), _rate(**recent.aggregate(rows=Sum("reviews"), since=Min("finished"))))


def rating() -> Line:
    recent = Progress.objects.filter(rated_at__gte=clock.now() - RECENT)
    return _line(Progress.objects.stale(), _rate(**recent.aggregate(rows=Count("pk"), since=Min("rated_at"))))


def living_workers() -> list[Heartbeat]:
    return list(Heartbeat.objects.filter(seen__gte=clock.now() - SILENT_FOR).order_by("worker"))


def _line(work: WorkQuerySet[W], rate: float) -> Line:
    held = Q(leased_until__gte=clock.now())
    # Nearly all of a long queue is untried, and is passed over at once.
    tried = work.filter(attempts__gt=0).aggregate(
        in_hand=Count("pk", filter=held), failed=Count("pk", filter=Q(attempts__gte=MOST_ATTEMPTS) & ~held)
    )
    return Line(max(0, work.count() - tried["in_hand"] - tried["failed"]), rate=rate, **tried)


def _rate(rows: int | None, since: datetime.datetime | None) -> float:
    return rows / max(SHORTEST_SECONDS, (clock.now() - since).total_seconds()) if rows and since else 0.0
