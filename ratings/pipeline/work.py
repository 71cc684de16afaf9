"""Getting the waiting work done: by Celery's workers where there is Redis, else by processes of our own."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.conf import settings
from django.db import transaction

from ratings.models import Pending, Progress
from ratings.pipeline import clock, outages, processes, queue, snapshots, stages
from ratings.reading.stream import cores

# A worker takes about as long to start as to read this many reviews.
WORTH_A_WORKER = 300
# Rating a restaurant takes about as long as reading this many.
REVIEWS_A_RATING = 3
REPORT_EVERY_SECONDS = 0.25


@dataclass(frozen=True, slots=True)
class Backlog:
    """Reviews still to be read, and restaurants still to be rated."""

    reviews: int
    restaurants: int

    @property
    def size(self) -> int:
        """In reviews' worth of work."""
        return self.reviews + REVIEWS_A_RATING * self.restaurants

    def __bool__(self) -> bool:
        return bool(self.reviews or self.restaurants)


def backlog() -> Backlog:
    return Backlog(Pending.objects.waiting().count(), Progress.objects.stale().waiting().count())


def failures() -> Backlog:
    """What has been set aside after failing again and again. Each row's `error` says why."""
    return Backlog(Pending.objects.set_aside().count(), Progress.objects.set_aside().count())


def wake() -> None:
    """Tell Celery's workers, once the transaction commits. If the message is lost, their sweep finds the work."""
    if settings.REDIS_URL:
        from eatery_site.celery import bell

        transaction.on_commit(bell.ring)


def finish(on_progress: Callable[[Backlog], None] = lambda left: None) -> Backlog:
    """Return once all that is waiting has been read, matched and rated, with what had to be set aside."""
    return outages.carry_on(partial(_finish, on_progress))


def _finish(on_progress: Callable[[Backlog], None]) -> Backlog:
    began = clock.now()
    if settings.REDIS_URL:
        wake()
        follow(lambda: False, on_progress)
    else:
        # A killed run leaves leases behind, which are not worth waiting for.
        queue.release_leases()
        most = min(cores(), settings.MOST_PROCESSES)
        with processes.workers(min(most - 1, backlog().size // WORTH_A_WORKER)):
            follow(partial(stages.step, REPORT_EVERY_SECONDS), on_progress)
    snapshots.catch_up(began)
    return failures()


def follow(step: Callable[[], bool], on_progress: Callable[[Backlog], None]) -> None:
    while left := backlog():
        on_progress(left)
        # Counting a long queue takes time that is better spent reading it.
        report_at = time.monotonic() + REPORT_EVERY_SECONDS * (1 + left.reviews / 20_000)
        while time.monotonic() < report_at:
            if not step():
                time.sleep(0.05 + left.reviews / 100_000)
                break
    on_progress(left)
