import secrets
from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

ANNOTATE, REVIEW = "annotation.annotate", "annotation.review"
ANNOTATORS, REVIEWERS = "Annotator", "Reviewer"
GROUPS = {ANNOTATORS: ["annotate"], REVIEWERS: ["annotate", "review"]}


class Rules(models.Model):
    """There is at most one row."""

    open_sign_up = models.BooleanField(
        "open sign-up", default=False, help_text="Anyone may join at /annotate/, with no invitation."
    )
    check_share = models.PositiveSmallIntegerField(
        "check questions, in percent",
        default=10,
        validators=[MaxValueValidator(30)],
        help_text="Hidden questions with a known answer. Newcomers get three times as many.",
    )

    class Meta:
        verbose_name_plural = "rules"

    def __str__(self) -> str:
        return "Sign-up and checks"

    @classmethod
    def current(cls) -> "Rules":
        return cls.objects.first() or cls(pk=1)


def new_token() -> str:
    return secrets.token_urlsafe(18)


def in_a_fortnight() -> datetime:
    return timezone.now() + timedelta(days=14)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> Self:
        return self.filter(used__lt=F("places"), expires__gt=timezone.now())


class Invitation(models.Model):
    token = models.CharField(max_length=40, unique=True, default=new_token, editable=False)
    note = models.CharField("for whom", max_length=200, help_text="Only admins see this.")
    reviewer = models.BooleanField(
        "as a reviewer", default=False, help_text="A reviewer settles disagreements, and can change a rating alone."
    )
    places = models.PositiveIntegerField(
        default=1, validators=[MinValueValidator(1)], help_text="How many people may join by this link."
    )
    used = models.PositiveIntegerField(default=0, editable=False)
    expires = models.DateTimeField(default=in_a_fortnight)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.note

    def get_absolute_url(self) -> str:
        return reverse("annotate-invitation", args=[self.token])


class Annotator(models.Model):
    """If the account is deleted, the answers stay, without a name."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False)
    invitation = models.ForeignKey(Invitation, models.SET_NULL, null=True, editable=False)
    joined = models.DateTimeField(auto_now_add=True)
    practised = models.BooleanField(default=False, editable=False)
    barred = models.BooleanField(default=False, editable=False)
    heeded = models.BooleanField(
        default=True, editable=False, help_text="Whether their votes had weight when their tasks were last counted."
    )

    class Meta:
        permissions = [("annotate", "Can answer tasks"), ("review", "Can settle tasks alone")]

    def __str__(self) -> str:
        return self.user.get_username() if self.user else f"Former annotator {self.pk}"

    @property
    def is_reviewer(self) -> bool:
        return self.user is not None and self.user.has_perm(REVIEW)
