from collections.abc import Iterable
from typing import Self

from django.db import models
from django.db.models import Count, Q, Sum
from django.utils import timezone

from annotation.crowd.voting import weight_of
from annotation.models.people import Annotator
from annotation.models.tasks import Campaign, Task


class Batch(models.Model):
    """An annotator works on their latest one."""

    annotator = models.ForeignKey(Annotator, models.CASCADE, related_name="batches")
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, help_text="Empty for whatever is most needed.")
    size = models.PositiveSmallIntegerField()
    practice = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return f"batch {self.pk}"

    def done(self) -> int:
        return self.answers.given().count()

    def last_step(self) -> "Answer | None":
        """What undo would take back."""
        return self.answers.filter(state__in=[Answer.State.GIVEN, Answer.State.SKIPPED]).order_by("pk").last()


class AnswerQuerySet(models.QuerySet["Answer"]):
    def given(self) -> Self:
        return self.filter(state=Answer.State.GIVEN)

    def counting(self) -> Self:
        return self.given().filter(annotator__barred=False)

    def seated(self) -> Self:
        """Given, or still expected. An abandoned one gives up its seat."""
        expected = Q(state=Answer.State.OFFERED, held_until__gt=timezone.now())
        return self.filter(Q(state=Answer.State.GIVEN) | expected)

    def graded(self) -> Self:
        return self.filter(credit__isnull=False)

    def weights(self, annotators: Iterable[int]) -> dict[int, float]:
        newcomers = dict.fromkeys(annotators, weight_of(0, 0))
        records = self.graded().filter(annotator__in=newcomers).values_list("annotator")
        return newcomers | {
            who: weight_of(*record) for who, *record in records.annotate(Sum("credit"), Count("credit"))
        }


class Answer(models.Model):
    """To a task or to a shipped question. The row is made when it is offered, so nobody is offered one twice."""

    class State(models.TextChoices):
        OFFERED = "offered"
        GIVEN = "given"
        SKIPPED = "skipped"
        LAPSED = "lapsed", "Its review was edited, hidden or deleted"

    annotator = models.ForeignKey(Annotator, models.PROTECT, related_name="answers")
    task = models.ForeignKey(Task, models.PROTECT, null=True, related_name="answers", db_index=False)
    question = models.CharField(max_length=50, blank=True)
    batch = models.ForeignKey(
        Batch, models.PROTECT, null=True, related_name="answers", help_text="Empty if given in the reviewers’ queue."
    )
    state = models.CharField(max_length=10, choices=State, default=State.OFFERED)
    shown = models.DateTimeField(default=timezone.now)
    held_until = models.DateTimeField(null=True)
    given = models.DateTimeField(null=True)
    seconds = models.FloatField(null=True)
    said = models.JSONField(null=True)
    final = models.BooleanField(default=False, help_text="A reviewer gave it.")
    credit = models.FloatField(null=True, help_text="From 0 to 1, where the right answer is known.")
    recount = models.BooleanField(default=False, help_text="Its annotator’s standing has changed since it was counted.")

    objects = AnswerQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["annotator", "credit"], condition=Q(credit__isnull=False), name="graded_answers"),
            models.Index(fields=["id"], condition=Q(recount=True), name="answers_to_recount"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["task", "annotator"], name="one_answer_per_task"),
            models.UniqueConstraint(
                fields=["annotator", "question"], condition=Q(task=None), name="one_answer_per_question"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.annotator} on {self.question or self.task_id}"
