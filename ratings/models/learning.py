"""What the site is taught on top of the shipped models. Write it through `pipeline.learning`."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from ratings.models.queue import Work, WorkQuerySet
from ratings.models.reviews import Review


class Job(Work):
    """Derived: learning that is waiting to be done."""

    class Kind(models.TextChoices):
        READER = "reader", "Retraining the reader"
        MATCHER = "matcher", "Retraining the matcher"
        ASPECT = "aspect", "Learning a new aspect"
        SUGGEST = "suggest", "Looking for new aspects"
        REREAD = "reread", "Queueing the reviews to be read again"
        REMATCH = "rematch", "Queueing the dishes to be matched again"

    kind = models.CharField(max_length=10, choices=Kind)
    aspect = models.CharField(max_length=50, blank=True)

    objects = WorkQuerySet["Job"].as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "aspect"], name="one_job_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.aspect}".strip()


class TaughtQuerySet(models.QuerySet["Taught"]):
    def live(self) -> Self:
        return self.filter(state=Taught.State.LIVE)

    def newest_first(self) -> Self:
        """Without the arrays, which may be megabytes."""
        return self.defer("arrays").order_by("-pk")


class Taught(models.Model):
    """A retrained model, with how it fared. It is in the database, so that every worker has it."""

    class Part(models.TextChoices):
        READER = "reader", "reader"
        MATCHER = "matcher", "matcher"
        ASPECT = "aspect", "new aspect"

    class State(models.TextChoices):
        DRAFT = "draft", "not switched on"
        LIVE = "live", "live"
        TURNED_DOWN = "turned down", "turned down"
        REPLACED = "replaced", "replaced"
        ROLLED_BACK = "rolled back", "rolled back"
        OUTDATED = "outdated", "set aside"

    part = models.CharField(max_length=10, choices=Part)
    aspect = models.CharField(max_length=50, blank=True)
    state = models.CharField(max_length=20, choices=State)
    base = models.CharField(max_length=100, help_text="The shipped model that it was fitted on, and is valid for.")
    arrays = models.BinaryField(help_text="An .npz file, with no pickles.")
    digest = models.CharField(max_length=64)
    labels = models.PositiveIntegerField()
    report = models.JSONField(default=dict)
    created = models.DateTimeField(auto_now_add=True)

    objects = TaughtQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["part", "aspect"], condition=Q(state="live"), name="one_live_model")
        ]

    def __str__(self) -> str:
        return f"{self.aspect or self.part} {self.pk}, {self.get_state_display()}"


class NewAspect(models.Model):
    """Decided: how an admin has described an aspect that the shipped reader does not know."""

    slug = models.SlugField(primary_key=True)
    cues = models.JSONField(default=list, help_text="Words and phrases, in lower case.")
    examples = models.JSONField(default=list, help_text="Sentences.")
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.slug


class Proposal(models.Model):
    """A sentence that may speak of a new aspect. Once marked it is decided, and holds while the text is the same."""

    class Mark(models.IntegerChoices):
        """But for NO, each is a sentiment."""

        PRAISE = 4, "Yes, praise"
        NEUTRAL = 3, "Yes, neutral"
        COMPLAINT = 2, "Yes, complaint"
        NO = 0, "No"

    aspect = models.ForeignKey(NewAspect, models.CASCADE, related_name="proposals")
    review = models.ForeignKey(Review, models.CASCADE, related_name="+")
    text_hash = models.CharField(max_length=64)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    mark = models.PositiveSmallIntegerField(null=True, choices=Mark)

    def __str__(self) -> str:
        return self.review.text[self.start : self.end]


class Suggestion(models.Model):
    """A cluster of opinions that fit no aspect well. It is derived until an admin accepts or dismisses it."""

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DISMISSED = "dismissed"

    name = models.CharField(max_length=100)
    parent = models.CharField(max_length=50)
    words = models.JSONField()
    reviews = models.PositiveIntegerField()
    examples = models.JSONField(help_text="Each is a review's id, and a sentence's start and end.")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)

    def __str__(self) -> str:
        return self.name
