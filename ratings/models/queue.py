"""Derived: the work that is waiting. The database is the queue; a Celery message only wakes a worker."""

from typing import Self, TypeVar

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Now

from ratings.models.restaurants import Restaurant
from ratings.models.reviews import Review

# One in a batch, then three on its own.
MOST_ATTEMPTS = 4

W = TypeVar("W", bound="Work")


class WorkQuerySet(models.QuerySet[W]):
    """Leases go by the database's clock, on which all machines agree."""

    def unleased(self) -> Self:
        return self.filter(Q(leased_until__isnull=True) | Q(leased_until__lt=Now()))

    def claimable(self) -> Self:
        return self.unleased().filter(attempts__lt=MOST_ATTEMPTS)

    def in_line(self) -> Self:
        """In the order of an index, so that the first are found at once however many wait."""
        return self.claimable().order_by("-urgent", "pk")

    def any_in_line(self) -> bool:
        """`exists` would drop the order, and with it the index."""
        return bool(self.in_line().values_list("pk")[:1])

    def awaited(self) -> Self:
        """What a person is waiting for, unless it has been tried: it may be what brought its worker down."""
        # Django would write `urgent=True` as the bare column, for which SQLite uses no index.
        return self.filter(urgent__in=[True], attempts=0)

    def set_aside(self) -> Self:
        return self.unleased().filter(attempts__gte=MOST_ATTEMPTS)

    def waiting(self) -> Self:
        """Claimable or in a worker's hands: all but what is set aside."""
        return self.filter(Q(attempts__lt=MOST_ATTEMPTS) | Q(leased_until__gte=Now()))


class Work(models.Model):
    urgent = models.BooleanField(default=False, db_default=False, help_text="A person is waiting for it.")
    lease = models.UUIDField(null=True)
    leased_until = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0, db_default=0)
    error = models.TextField(blank=True, default="", db_default="")

    class Meta:
        abstract = True


class Pending(Work):
    """A review that has yet to be read."""

    review = models.OneToOneField(Review, models.CASCADE, primary_key=True)
    restaurant = models.ForeignKey(Restaurant, models.CASCADE, related_name="pending")

    objects = WorkQuerySet["Pending"].as_manager()

    class Meta:
        indexes = [models.Index(fields=["-urgent", "review"])]

    def __str__(self) -> str:
        return f"review {self.review_id}"


class ProgressQuerySet(WorkQuerySet["Progress"]):
    def stale(self) -> Self:
        return self.exclude(rated=F("revision"))

    def to_match(self) -> Self:
        """Those whose reviews are all read, so that an import matches and rates each restaurant once."""
        unread = Pending.objects.waiting().filter(restaurant=OuterRef("pk"))
        ready = ~Exists(unread) | Q(urgent=True) & ~Exists(unread.filter(urgent=True))
        return self.exclude(matched=F("revision")).filter(ready)

    def to_rate(self) -> Self:
        return self.filter(matched__gt=F("rated"))


class Progress(Work):
    """How far a restaurant's results are behind its inputs, each change to which raises `revision`."""

    restaurant = models.OneToOneField(Restaurant, models.CASCADE, primary_key=True)
    revision = models.PositiveBigIntegerField(default=0)
    matched = models.PositiveBigIntegerField(default=0, help_text="The revision that matching last read.")
    rated = models.PositiveBigIntegerField(default=0, help_text="The revision that the ratings reflect.")
    rated_at = models.DateTimeField(null=True, db_index=True)
    only_aspects = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Since it was rated, nothing has changed but the tree or its weights.",
    )

    objects = ProgressQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "progress"
        indexes = [
            models.Index(fields=["-urgent", "restaurant"], condition=~Q(matched=F("revision")), name="to_match"),
            models.Index(fields=["-urgent", "restaurant"], condition=Q(matched__gt=F("rated")), name="to_rate"),
        ]

    def __str__(self) -> str:
        return f"revision {self.revision}, rated at {self.rated}"


class Snapshot(Work):
    """One row: when the figures that compare restaurants were last worked out."""

    taken = models.DateTimeField(null=True)

    objects = WorkQuerySet["Snapshot"].as_manager()

    def __str__(self) -> str:
        return f"taken {self.taken}"
