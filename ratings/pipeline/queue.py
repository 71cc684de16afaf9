"""Saying what has changed, and claiming the work that follows from it.

Whoever changes a review, a menu or the tree calls `enqueue` or `touch` in the same transaction.
Rows are locked in one order, or PostgreSQL would deadlock: pending reviews, then restaurants' progress, each by id.
"""

import logging
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Generic
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from ratings.models import Mention, Opinion, Pending, Progress, Reading, Review, Snapshot
from ratings.models.queue import W, WorkQuerySet
from ratings.pipeline import bulk, pulse

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=settings.LEASE_SECONDS)
UNLEASED = {"lease": None, "leased_until": None}
# Deleting and inserting would collide with another transaction that does the same.
AFRESH = f"""
    ON CONFLICT (review_id) DO UPDATE SET lease = NULL, leased_until = NULL, attempts = 0, error = '',
        restaurant_id = excluded.restaurant_id, urgent = excluded.urgent OR {Pending._meta.db_table}.urgent
"""


@transaction.atomic(savepoint=False)
def enqueue(reviews: Collection[tuple[int, int]], *, urgent: bool = False, same_text: bool = False) -> None:
    """Have reviews read, each given as its id and its restaurant's; a few thousand at a time at most.

    Any claim on the old text is void, and a review that was urgent stays so. The old reading goes, as its offsets would
    mark the wrong words, unless the text is the same: then it stays up until the new one is ready.
    """
    restaurant_of = dict(reviews)
    rows = ((*ids, urgent) for ids in sorted(restaurant_of.items()))
    bulk.insert(Pending, ["review", "restaurant", "urgent"], rows, AFRESH)
    if not same_text:
        forget_readings(restaurant_of)
    touch(restaurant_of.values(), urgent=urgent)


def forget_readings(reviews: Collection[int]) -> None:
    if read := list(Reading.objects.filter(pk__in=bulk.among(reviews)).values_list("pk", flat=True)):
        for model in (Opinion, Mention, Reading):
            model.objects.filter(review__in=bulk.among(read)).delete()


@transaction.atomic(savepoint=False)
def touch(restaurants: Iterable[int], *, urgent: bool = False) -> None:
    """Have restaurants matched and rated again: once their reviews are read or, if urgent, at once."""
    ids = sorted(set(restaurants))
    progress = Progress.objects.filter(pk__in=bulk.among(ids))
    known = lock(progress)
    Progress.objects.bulk_create([Progress(pk=pk) for pk in ids if pk not in known], ignore_conflicts=True)
    progress.update(revision=F("revision") + 1, attempts=0, only_aspects=False, **({"urgent": True} if urgent else {}))


def lock(rows: QuerySet[W]) -> set[int]:
    """An update or a delete locks rows in whatever order it finds them, so this goes first. Returns their ids."""
    return set(rows.select_for_update().order_by("pk").values_list("pk", flat=True))


def hold(reviews: Iterable[int | None], restaurants: Iterable[int]) -> None:
    """Keep workers off these until the transaction ends. For one that will enqueue or touch twice, or delete them."""
    lock(Pending.objects.filter(pk__in=bulk.among(reviews)))
    lock(Progress.objects.filter(pk__in=bulk.among(restaurants)))


@transaction.atomic(savepoint=False)
def rate_all_again(*, only_aspects: bool = False) -> None:
    """After a change to the tree or its weights. Matching that was up to date stays so.

    With `only_aspects`, so do dishes' ratings and all else that the tree has no bearing on.
    """
    narrow = Q(only_aspects=True) | Q(rated=F("revision")) if only_aspects else False
    lock(Progress.objects.all())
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
        return lock(self.rows)

    def renew(self) -> None:
        with transaction.atomic():
            # A row that is locked cannot be claimed either, and waiting for it could deadlock.
            free = list(self.rows.select_for_update(skip_locked=True).values_list("pk", flat=True))
            self.rows.filter(pk__in=free).update(leased_until=Now() + LEASE)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Keep the lease however long the work takes. If it fails, record why and offer it again.

        A crash records nothing: then the lease runs out.
        """
        try:
            with pulse.regularly(self.renew, LEASE.total_seconds() / 6):
                yield
        except Exception as error:
            log.exception("Work on %s %s failed", self.model.__name__, self.ids)
            self.rows.update(error=repr(error), **UNLEASED)


def claim(work: WorkQuerySet[W], most: int = 1) -> Claim[W] | None:
    """Lease the next rows, urgent ones first. What has been tried before goes alone, so that it fails alone."""
    with transaction.atomic():
        first_in_line = work.in_line().select_for_update(skip_locked=True)
        line = list(first_in_line.values_list("pk", "attempts", "urgent")[:most])
        if not line:
            return None
        first, tried, urgent = line[0]
        ids = [first] if tried else [row[0] for row in line if row[1:] == (0, urgent)]
        claimed = Claim(work.model, ids, uuid4())
        # Attempts are counted now, since a worker that crashes can count nothing.
        work.model._default_manager.filter(pk__in=ids).update(
            lease=claimed.lease, leased_until=Now() + LEASE, attempts=F("attempts") + 1
        )
    return claimed
