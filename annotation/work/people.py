"""Joining, and losing or regaining a say."""

from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F

from annotation.models import Annotator, Answer, Invitation, Rules
from annotation.models.people import ANNOTATORS, REVIEWERS
from ratings.models import User

BARRED = "An admin has stopped this account from annotating."


@transaction.atomic
def join(user: User, invitation: Invitation | None = None) -> Annotator:
    """Someone who already has the role uses up no place."""
    annotator, _ = Annotator.objects.get_or_create(user=user, defaults={"invitation": invitation})
    lock(annotator)
    role = Group.objects.get(name=REVIEWERS if invitation and invitation.reviewer else ANNOTATORS)
    if user.groups.filter(name__in=[role.name, REVIEWERS]).exists():
        return annotator
    if invitation is None and not Rules.current().open_sign_up:
        raise PermissionDenied("Annotating here is by invitation.")
    # Two people may take the last place at once; only one update will still find it free.
    if invitation and not Invitation.objects.usable().filter(pk=invitation.pk).update(used=F("used") + 1):
        raise PermissionDenied("This invitation has expired or been used up. Ask for a new one.")
    user.groups.add(role)
    return annotator


def lock(annotator: Annotator) -> None:
    """In a transaction: have one person's requests take turns. Locks go in the order annotator, task, review."""
    if Annotator.objects.select_for_update(no_key=True).get(pk=annotator.pk).barred:
        raise PermissionDenied(BARRED)


@transaction.atomic
def bar(annotator: Annotator, *, barred: bool = True) -> None:
    """Withdraw their answers, or restore them. A worker then counts each of their tasks again."""
    Annotator.objects.filter(pk=annotator.pk).update(barred=barred)
    annotator.answers.filter(state=Answer.State.OFFERED).update(held_until=None)
    _have_recounted(annotator)


@transaction.atomic
def reconsider(annotator: Annotator) -> None:
    """If their votes have just lost all weight, or regained some, what they decided earlier must be counted again."""
    heeded = Answer.objects.weights([annotator.pk])[annotator.pk] > 0
    if Annotator.objects.filter(pk=annotator.pk).exclude(heeded=heeded).update(heeded=heeded):
        _have_recounted(annotator)


def _have_recounted(annotator: Annotator) -> None:
    annotator.answers.given().exclude(task=None).update(recount=True)
