"""A diner's report of a misreading puts its sentence at the head of the queue."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from annotation.crowd.priority import FLAGGED
from annotation.models import Campaign, Task
from annotation.work.filling import new_task
from annotation.work.readings import Readings
from ratings.models import Flag, Label, Review
from ratings.models.labels import hash_of
from ratings.reading.results import Span


def untaken() -> QuerySet[Flag]:
    taken = Task.flags.through.objects.filter(flag=OuterRef("pk"))
    return Flag.objects.open().filter(~Exists(taken), kind=Flag.Kind.MISREAD, review__hidden=False)


@transaction.atomic
def take_next() -> bool:
    flag = untaken().select_for_update(skip_locked=True, no_key=True, of=["self"]).order_by("pk").first()
    if flag is None:
        return False
    review, sentence = flag.review, Span(flag.sentence_start or 0, flag.sentence_end or 0)
    if sentence.of(review.text) != flag.quoted:
        Flag.objects.filter(pk=flag.pk).update(settled=timezone.now())
        return True
    campaign = Campaign.for_(Campaign.Standing.FLAGS)
    proposal = Readings(review=review).of_sentence(review.pk, sentence)
    new = new_task(campaign, Task.Kind.VERIFY, review.pk, review.text, sentence, proposal)
    Task.objects.bulk_create([new], ignore_conflicts=True)
    task = Task.objects.filter(**on_sentence(review, sentence), mention_start=None).select_for_update(no_key=True).get()
    task.flags.add(flag)
    if Label.objects.filter(**on_sentence(review, sentence)).exists():
        # People have spoken already, so only a reviewer may overrule them.
        task.appealed = True
        if task.state in (Task.State.OPEN, Task.State.DROPPED):
            task.state = Task.State.DISPUTED
    elif task.state == Task.State.DROPPED:
        task.state = Task.State.DISPUTED
    if not task.campaign.active:
        task.campaign = campaign
    if task.worth < FLAGGED:
        task.worth, task.priority = task.worth + FLAGGED, task.priority + FLAGGED
    task.save()
    return True


def on_sentence(review: Review, sentence: Span) -> dict[str, object]:
    """A filter for its task or its label."""
    return {"review": review, "text_hash": hash_of(review.text), "sentence_start": sentence.start}
