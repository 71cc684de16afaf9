"""Saying what has changed, and claiming the work that follows from it.

Whoever changes a review, a menu or the tree calls `enqueue` or `touch` in the same transaction.
"""

import logging
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Generic
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from ratings.models import Mention, Opinion, Pending, Progress, Reading, Review, Snapshot
from ratings.models.queue import W, WorkQuerySet
from ratings.pipeline import bulk

log = logging.getLogger(__name__)

LEASE = timedelta(minutes=2)
UNLEASED = {"lease": None, "leased_until": None}


@transaction.atomic(savepoint=False)
def enqueue(reviews: Collection[tuple[int, int]], *, urgent: bool = False, same_text: bool = False) -> None:
    """Have reviews read, each given as its id and its restaurant's; a few thousand at a time at most.

    Replacing the pending row voids any claim on the old text. The old reading goes too, as its offsets would mark the
    wrong words, unless the text is the same: then it stays up until the new one is ready.
    """
    restaurant_of = dict(reviews)
    Pending.objects.filter(pk__in=bulk.among(restaurant_of)).delete()
    if not same_text:
        forget_readings(restaurant_of)
    bulk.insert(Pending, ["review", "restaurant", "urgent"], ((*ids, urgent) for ids in restaurant_of.items()))
    touch(restaurant_of.values(), urgent=urgent)


def forget_readings(reviews: Collection[int]) -> None:
    if read := list(Reading.objects.filter(pk__in=bulk.among(reviews)).values_list("pk", flat=True)):
        for model in (Opinion, Mention, Reading):
            model.objects.filter(review__in=read).delete()


@transaction.atomic(savepoint=False)
def touch(restaurants: Iterable[int], *, urgent: bool = False) -> None:
    """Have restaurants matched and rated again: once their reviews are read or, if urgent, at once."""
    ids = sorted(set(restaurants))
    progress = Progress.objects.filter(pk__in=ids)
    # Locking in one order keeps two writers on PostgreSQL from deadlocking.
    known = set(progress.select_for_update().order_by("pk").values_list("pk", flat=True))
    Progress.objects.bulk_create([Progress(pk=pk) for pk in ids if pk not in known], ignore_conflicts=True)
    progress.update(revision=F("revision") + 1, attempts=0, only_aspects=False, **({"urgent": True} if urgent else {}))


def rate_all_again(*, only_aspects: bool = False) -> None:
    """After a change to the tree or its weights. Matching that was up to date stays so.

    With `only_aspects`, so do dishes' ratings and all else that the tree has no bearing on.
    """
    narrow = Q(only_aspects=True) | Q(rated=F("revision")) if only_aspects else False
    Progress.objects.update(revision=F("revision") + 1, matched=F("matched") + 1, attempts=0, only_aspects=narrow)


def read_again(reviews: QuerySet[Review]) -> None:
    """Have reviews read again, as by a new model. Their old readings stay up meanwhile."""
    last = 0
    while batch := list(reviews.filter(pk__gt=last).order_by("pk").values_list("pk", "restaurant")[:2000]):
        with bulk.turn():
            enqueue(batch, same_text=True)
        last = batch[-1][0]


def retry_failures() -> None:
    Pending.objects.set_aside().update(attempts=0)
    Progress.objects.set_aside().update(attempts=0)
    Snapshot.objects.set_aside().update(attempts=0)


def release_leases() -> None:
    """Offer claimed work again now. That is safe if its worker is alive after all: it finds its claim void."""
    Pending.objects.filter(lease__isnull=False).update(**UNLEASED)
    Progress.objects.filter(lease__isnull=False).update(**UNLEASED)


@dataclass(frozen=True)
class Claim(Generic[W]):
    model: type[W]
    ids: list[int]
    lease: UUID

    @property
    def rows(self) -> Any:
        """The rows that are still this claim's."""
        return self.model._default_manager.filter(pk__in=self.ids, lease=self.lease)

    def lock(self) -> set[int]:
        """In a transaction: the ids that are still this claim's, and stay so until it ends."""
        return set(self.rows.select_for_update().order_by("pk").values_list("pk", flat=True))

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Record why the work failed, and offer it again. A crash records nothing: then the lease runs out."""
        try:
            yield
        except Exception as error:
            log.exception("Work on %s %s failed", self.model.__name__, self.ids)
            self.rows.update(error=repr(error), **UNLEASED)


def claim(work: WorkQuerySet[W], most: int = 1) -> Claim[W] | None:
    """Lease the next rows, urgent ones first. What has been tried before goes alone, so that it fails alone."""
    with transaction.atomic():
        first_in_line = work.claimable().order_by("-urgent", "pk").select_for_update(skip_locked=True)
        line = list(first_in_line.values_list("pk", "attempts", "urgent")[:most])
        if not line:
            return None
        first, tried, urgent = line[0]
        ids = [first] if tried else [row[0] for row in line if row[1:] == (0, urgent)]
        claimed = Claim(work.model, ids, uuid4())
        # Attempts are counted now, since a worker that crashes can count nothing.
        work.model._default_manager.filter(pk__in=ids).update(
            lease=claimed.lease, leased_until=timezone.now() + LEASE, attempts=F("attempts") + 1
        )
    return claimed
