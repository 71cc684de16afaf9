"""The stages of the pipeline. Each finds its own work in the database, so any process may run any of them."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.module_loading import autodiscover_modules

from ratings.models import Pending, Progress, Upload
from ratings.pipeline import queue, snapshots
from ratings.pipeline.learning import jobs
from ratings.pipeline.rate import rate_next
from ratings.pipeline.read import read_next


@dataclass(frozen=True, slots=True)
class Stage:
    """`step` does one piece of work, and says whether it found any. `task` names the Celery task that runs it."""

    task: str
    due: Callable[[], bool]
    step: Callable[[], bool]


def match_next() -> bool:
    """Match one restaurant's mentions to its dishes, if any has changed."""
    claim = queue.claim(Progress.objects.to_match())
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


UPLOAD = Stage("ratings.tasks.run_uploads", upload_due, run_upload)
READ = Stage("ratings.tasks.read_reviews", lambda: Pending.objects.claimable().exists(), read_next)
MATCH = Stage("ratings.tasks.match_dishes", lambda: Progress.objects.to_match().claimable().exists(), match_next)
RATE = Stage("ratings.tasks.rate_restaurants", lambda: Progress.objects.to_rate().claimable().exists(), rate_next)
SNAPSHOT = Stage("ratings.tasks.take_snapshots", snapshots.due, snapshots.refresh_if_due)
LEARN = Stage("ratings.tasks.learn", jobs.due, jobs.learn_next)

STAGES = [UPLOAD, READ, MATCH, RATE, SNAPSHOT, LEARN]
# Another app adds its own in a module named `stages`. Doing so in its `ready` would slow every command down.
autodiscover_modules("stages")


def step() -> bool:
    """Give each stage a turn, so that no backlog holds up a diner's own review. Say whether any found work."""
    found = [stage.step() for stage in STAGES if stage.due()]
    return any(found)
