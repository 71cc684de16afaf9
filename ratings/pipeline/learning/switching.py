"""Putting a model live and taking it back. The old ratings stay up until the reviews have been read again."""

from hashlib import sha256
from typing import Any

from django.db import transaction

from ratings.models import Aspect, Job, Review, Taught
from ratings.pipeline import pins, queue, work
from ratings.pipeline.learning import jobs
from ratings.pipeline.learning.live import Part, base_of, live_version
from ratings.taxonomy import ROOT

State = Taught.State


def record(part: str, state: str, packed: bytes, labels: int, report: dict[str, Any], aspect: str = "") -> Taught:
    digest = sha256(packed).hexdigest()
    return Taught.objects.create(
        part=part,
        aspect=aspect,
        state=state,
        base=base_of(part),
        arrays=packed,
        digest=digest,
        labels=labels,
        report=report,
    )


@transaction.atomic
def switch_on(model: Taught) -> None:
    _take_turns()
    Taught.objects.live().filter(part=model.part, aspect=model.aspect).update(state=State.REPLACED)
    Taught.objects.filter(pk=model.pk).update(state=State.LIVE)
    _follow(model)


@transaction.atomic
def roll_back(model: Taught) -> bool:
    """To the model that it replaced, else to the shipped one; a new aspect is switched off. False if it is not live."""
    _take_turns()
    if not Taught.objects.live().filter(pk=model.pk).update(state=State.ROLLED_BACK):
        return False
    earlier = Taught.objects.filter(part=model.part, base=model.base, state=State.REPLACED).newest_first().first()
    if earlier and model.part != Part.ASPECT:
        switch_on(earlier)
    else:
        _follow(model)
    return True


def read_again(job: Job) -> None:
    # A pending one too: a worker may be about to commit its reading by the model that has just gone.
    queue.read_again(Review.objects.exclude(reading__model=live_version(), pending=None))
    work.wake()


def match_again(job: Job) -> None:
    pins.match_all_again()
    work.wake()


def _take_turns() -> None:
    """There may be no live model to lock, but the tree's root is always there."""
    list(Aspect.objects.filter(slug=ROOT).select_for_update(no_key=True))


def _follow(model: Taught) -> None:
    jobs.ask(Job.Kind.REMATCH if model.part == Part.MATCHER else Job.Kind.REREAD)
