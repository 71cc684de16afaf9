"""The stages of the pipeline. Each finds its own work in the database, so any process may run any of them."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from django.utils.module_loading import autodiscover_modules

from ratings.models import Pending, Progress, Upload
from ratings.models.queue import ProgressQuerySet
from ratings.pipeline import queue, snapshots
from ratings.pipeline.learning import jobs
from ratings.pipeline.rate import rate_next
from ratings.pipeline.read import read_next


@dataclass(frozen=True, slots=True)
class Stage:
    """`step` does one piece of work, and says whether it found any."""

    due: Callable[[], bool]
    step: Callable[[], bool]


def match_next(restaurants: ProgressQuerySet | None = None) -> bool:
    """Match one restaurant's mentions to its dishes, if any has changed."""
    claim = queue.claim((Progress.objects if restaurants is None else restaurants).to_match())
    if not claim:
        return False
    with claim.attempt():
        from ratings.pipeline.match import match_restaurant

        revision = claim.rows.values_list("revision", flat=True).first()
        if revision is not None:
            match_restaurant(*claim.ids)
            claim.rows.update(matched=revision, attempts=0, error="", **queue.UNLEASED)
    return True


def run_upload() -> bool:
    """Imported here, since what reads files is slow to load, and most processes never need it."""
    from ratings.pipeline.uploads.running import run_next

    return run_next()


def upload_due() -> bool:
    return Upload.objects.filter(state__in=Upload.FOR_A_WORKER).claimable().exists()


UPLOAD = Stage(upload_due, run_upload)
READ = Stage(lambda: Pending.objects.any_in_line(), read_next)
MATCH = Stage(lambda: Progress.objects.to_match().any_in_line(), match_next)
RATE = Stage(lambda: Progress.objects.to_rate().any_in_line(), rate_next)
SNAPSHOT = Stage(snapshots.due, snapshots.refresh_if_due)
LEARN = Stage(jobs.due, jobs.learn_next)

STAGES = [UPLOAD, READ, MATCH, RATE, SNAPSHOT, LEARN]
# Another app adds its own in a module named `stages`. Doing so in its `ready` would slow every command down.
autodiscover_modules("stages")


def step(seconds: float = 0) -> bool:
    """Give each stage a turn of one piece of work, and more while `seconds` last. Say whether any found work."""
    found = False
    for stage in STAGES:
        over = time.monotonic() + seconds
        if stage.due() and stage.step():
            found = True
            while time.monotonic() < over and stage.step():
                pass
    return found


def step_for_people() -> bool:
    """Read, match and rate only what a person is waiting for."""
    reviews, restaurants = Pending.objects.awaited(), Progress.objects.awaited()
    read = reviews.any_in_line() and read_next(reviews)
    matched = restaurants.to_match().any_in_line() and match_next(restaurants)
    rated = restaurants.to_rate().any_in_line() and rate_next(restaurants)
    return read or matched or rated
