"""What visitors report: a sentence that was misread, or a review that should not be shown."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q

from ratings.models.reviews import Review


class FlagQuerySet(models.QuerySet["Flag"]):
    def open(self) -> Self:
        return self.filter(settled=None)


class Flag(models.Model):
    """A flag only asks for a person's attention. It never changes a rating or hides a review by itself."""

    class Kind(models.TextChoices):
        MISREAD = "misread"
        ABUSIVE = "abusive"

    kind = models.CharField(max_length=10, choices=Kind)
    review = models.ForeignKey(Review, models.CASCADE, related_name="flags")
    sentence_start = models.PositiveIntegerField(null=True, blank=True)
    sentence_end = models.PositiveIntegerField(null=True, blank=True)
    quoted = models.TextField(help_text="The sentence or review as it stood, since its author may edit it.")
    note = models.CharField(max_length=500, blank=True)
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="flags")
    created = models.DateTimeField(auto_now_add=True)
    settled = models.DateTimeField(null=True, blank=True)

    objects = FlagQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(kind="abusive") | Q(sentence_start__isnull=False, sentence_end__isnull=False),
                name="a_misreading_names_its_sentence",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind}: {self.quoted[:60]}"
