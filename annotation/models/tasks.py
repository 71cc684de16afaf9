from typing import Self

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q

from annotation.crowd import prompts
from annotation.crowd.voting import LEAST_VOICES
from ratings.models import City, Flag, Label, LinkPin, MentionLabel, Restaurant, Review
from ratings.models.labels import hash_of
from ratings.reading.results import Span


def between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Campaign(models.Model):
    class Standing(models.TextChoices):
        """Campaigns that the site makes and fills itself."""

        FLAGS = "flags", "Reported by diners"
        FILES = "files", "From tagged files"

    name = models.CharField(max_length=100, help_text="Annotators see this.")
    active = models.BooleanField(default=True, help_text="Untick it to pause the campaign.")
    city = models.ForeignKey(City, models.SET_NULL, null=True, blank=True, related_name="+")
    restaurant = models.ForeignKey(Restaurant, models.SET_NULL, null=True, blank=True, related_name="+")
    aspect = models.CharField(max_length=50, blank=True)
    asks_verify = models.BooleanField("Ask “Is this right?”", default=True)
    asks_mark = models.BooleanField("Ask them to mark the opinions", default=True)
    asks_dish = models.BooleanField("Ask “Which dish?”", default=True)
    batch_size = models.PositiveSmallIntegerField(default=20, validators=between(1, 200))
    answers_per_task = models.PositiveSmallIntegerField(
        default=3, validators=between(LEAST_VOICES, 9), help_text="A change holds for tasks that are added after it."
    )
    tasks_per_restaurant = models.PositiveSmallIntegerField(default=30, validators=between(1, 1000))
    random_share = models.PositiveSmallIntegerField(
        "drawn at random, in percent",
        default=10,
        validators=between(0, 100),
        help_text="These are asked without the model’s answer, and measure it fairly.",
    )
    standing = models.CharField(max_length=10, choices=Standing, blank=True, editable=False)
    filled_to = models.BigIntegerField(
        null=True, default=0, editable=False, help_text="The last restaurant that has its tasks. Empty once all have."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["standing"], condition=~Q(standing=""), name="one_standing")]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if not (self.asks_verify or self.asks_mark or self.asks_dish):
            raise ValidationError("Choose at least one kind of task.")
        if self.restaurant and self.city and self.restaurant.city != self.city:
            raise ValidationError(f"{self.restaurant} is not in {self.city}.")

    @classmethod
    def for_(cls, purpose: Standing) -> "Campaign":
        defaults = {"name": purpose.label, "filled_to": None, "answers_per_task": LEAST_VOICES}
        return cls.objects.get_or_create(standing=purpose, defaults=defaults)[0]

    def restaurants(self) -> models.QuerySet[Restaurant]:
        scope = {"city": self.city_id, "pk": self.restaurant_id}
        return Restaurant.objects.filter(**{field: value for field, value in scope.items() if value}).order_by("pk")


class TaskQuerySet(models.QuerySet["Task"]):
    def for_reviewers(self) -> Self:
        return self.filter(Q(state=Task.State.DISPUTED) | Q(appealed=True)).visible()

    def visible(self) -> Self:
        """Few reviews are hidden, so leaving those out is quicker than looking up each task's."""
        return self.exclude(review=None).exclude(review__in=Review.objects.filter(hidden=True))

    def settled(self) -> Self:
        return self.filter(state__in=[Task.State.ACCEPTED, Task.State.DECIDED])

    def blind(self) -> Self:
        """Those that hide the model's answer."""
        return self.exclude(kind=Task.Kind.VERIFY)


class Task(models.Model):
    """A sentence, or a dish's mention, to be answered by several people. Its state follows from their answers."""

    class Kind(models.TextChoices):
        VERIFY = prompts.VERIFY, "Is this right?"
        MARK = prompts.MARK, "Mark the opinions"
        DISH = prompts.DISH, "Which dish?"

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted", "Accepted by vote"
        DISPUTED = "disputed", "Waiting for a reviewer"
        DECIDED = "decided", "Decided by a reviewer"
        DROPPED = "dropped"

    # With an index of its own, the planner would sort a campaign's tasks instead of walking the queue's index.
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tasks", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    review = models.ForeignKey(Review, models.SET_NULL, null=True, related_name="+")
    text_hash = models.CharField(max_length=64)
    sentence_start = models.PositiveIntegerField()
    sentence_end = models.PositiveIntegerField()
    mention_start = models.PositiveIntegerField(null=True)
    mention_end = models.PositiveIntegerField(null=True)
    proposal = models.JSONField(help_text="The model’s answer when the task was made.")
    likely_dishes = models.JSONField(default=list)
    at_random = models.BooleanField(default=False)
    worth = models.FloatField(default=0)
    priority = models.FloatField(default=0, help_text="Its worth, raised if it is flagged or half answered.")
    quorum = models.PositiveSmallIntegerField(help_text="How many answers with weight it needs.")
    seats = models.PositiveSmallIntegerField(help_text="The quorum, plus the answers that had no weight.")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    flags = models.ManyToManyField(Flag, related_name="tasks")
    appealed = models.BooleanField(default=False, db_index=True, help_text="A diner has flagged what was accepted.")
    result = models.JSONField(null=True)
    settled = models.DateTimeField(null=True)
    changed = models.BooleanField(default=False, help_text="Its result is not what the model said.")
    scores_before = models.JSONField(default=dict, help_text="The scores of the aspects that its result changed.")
    label = models.OneToOneField(Label, models.SET_NULL, null=True, related_name="task")
    mention_label = models.OneToOneField(MentionLabel, models.SET_NULL, null=True, related_name="task")
    pin = models.ForeignKey(LinkPin, models.SET_NULL, null=True, related_name="+")

    objects = TaskQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["state", "-priority", "campaign", "kind"], name="the_queue"),
            models.Index(
                fields=["settled", "state", "review", "at_random"],
                condition=Q(state__in=["accepted", "decided"]),
                name="settled_tasks",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["review", "text_hash", "sentence_start"],
                condition=Q(mention_start=None),
                name="one_task_per_sentence",
            ),
            models.UniqueConstraint(fields=["review", "text_hash", "mention_start"], name="one_task_per_mention"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.pk})"

    @property
    def sentence(self) -> Span:
        return Span(self.sentence_start, self.sentence_end)

    @property
    def mention(self) -> Span | None:
        return None if self.mention_start is None else Span(self.mention_start, self.mention_end or 0)

    def unedited_review(self) -> Review | None:
        """Its review, while the offsets still fit."""
        return self.review if self.review and hash_of(self.review.text) == self.text_hash else None

    def shown_review(self) -> Review | None:
        review = self.unedited_review()
        return review if review and not review.hidden else None
