"""The learning stage. A request only asks for a job; a worker does it."""

from collections.abc import Callable

from django.db import transaction
from django.utils.module_loading import import_string

from ratings.models import Job, Taught
from ratings.models.learning import TaughtQuerySet
from ratings.pipeline import queue
from ratings.pipeline.learning.live import Part, base_of

Kind = Job.Kind

# Each does the slow part of a job, and returns what stores the result. They are named, since scikit-learn loads slowly.
DOERS = {
    Kind.READER: "retraining.retrain_reader",
    Kind.MATCHER: "retraining.retrain_matcher",
    Kind.ASPECT: "teaching.learn_aspect",
    Kind.SUGGEST: "suggesting.find_suggestions",
    Kind.REREAD: "switching.read_again",
    Kind.REMATCH: "switching.match_again",
}

Store = Callable[[], object]


@transaction.atomic
def ask(kind: str, aspect: str = "") -> None:
    """If the job is already running it starts again, since its inputs may have changed."""
    # Imported here, since the stages import this module.
    from ratings.pipeline import work

    afresh = {"attempts": 0, "error": "", **queue.UNLEASED}
    # What an admin is sitting in front of goes first.
    Job.objects.update_or_create(kind=kind, aspect=aspect, defaults={"urgent": kind == Kind.ASPECT, **afresh})
    work.wake()


def due() -> bool:
    return Job.objects.claimable().exists() or _outdated().exists()


def learn_next() -> bool:
    """Do one job, if any is waiting."""
    _set_outdated_aside()
    claim = queue.claim(Job.objects.all())
    if not claim:
        return False
    with claim.attempt():
        for job in claim.rows:
            store: Store | None = import_string(f"{__package__}.{DOERS[job.kind]}")(job)
            with transaction.atomic():
                if claim.lock():
                    claim.rows.delete()
                    if store:
                        store()
    return True


def _outdated() -> TaughtQuerySet:
    return Taught.objects.live().exclude(base__in=[base_of(Part.READER), base_of(Part.MATCHER)])


def _set_outdated_aside() -> None:
    """After an upgrade, what was fitted on the old shipped model means nothing. The labels are still good."""
    for model in _outdated().newest_first():
        with transaction.atomic():
            if _outdated().filter(pk=model.pk).update(state=Taught.State.OUTDATED):
                ask(model.part, model.aspect)
