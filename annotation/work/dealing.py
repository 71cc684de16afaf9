"""Which task an annotator gets next."""

import random
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, Func, IntegerField, OuterRef, QuerySet, Subquery
from django.utils import timezone

from annotation.crowd import questions
from annotation.models import Annotator, Answer, Batch, Campaign, Rules, Task
from annotation.work import people

HOLD = timedelta(minutes=15)
NEWCOMERS_ANSWERS = 10
NEWCOMERS_CHECKS = 8


@transaction.atomic
def start_batch(annotator: Annotator, campaign: Campaign | None = None) -> Batch:
    """The practice round comes first, and is resumed if it was left."""
    people.lock(annotator)
    if not annotator.practised:
        return annotator.batches.get_or_create(practice=True, defaults={"size": len(questions.practice())})[0]
    first = _open_to(annotator, campaign).first()
    size = (campaign or (first.campaign if first else Campaign())).batch_size
    batch = annotator.batches.create(campaign=campaign, size=size)
    annotator.answers.filter(state=Answer.State.OFFERED).exclude(batch__practice=True).update(batch=batch)
    return batch


@transaction.atomic
def current(batch: Batch) -> Answer | None:
    """What to show now: the task that was left unanswered, or a new one. None once the batch or the queue is done."""
    people.lock(batch.annotator)
    hold = {"shown": timezone.now(), "held_until": timezone.now() + HOLD}
    for answer in batch.answers.filter(state=Answer.State.OFFERED).select_related("task__review").order_by("pk"):
        row = Answer.objects.filter(pk=answer.pk)
        if answer.task is None or (answer.task.shown_review() and answer.task.state != Task.State.DROPPED):
            row.update(**hold)
            return answer
        row.update(state=Answer.State.LAPSED)
    if batch.done() >= batch.size:
        return None
    task = None if batch.practice else _next_task(batch)
    question = _next_question(batch, task)
    if not (task or question):
        return None
    return batch.answers.create(annotator=batch.annotator, task=None if question else task, question=question, **hold)


def has_work(annotator: Annotator) -> bool:
    return _open_to(annotator, None).exists()


def _open_to(annotator: Annotator, campaign: Campaign | None) -> QuerySet[Task]:
    """In the order of the queue's index, so the first is found without looking at the rest."""
    active = Campaign.objects.filter(active=True, **({"pk": campaign.pk} if campaign else {}))
    answers = Answer.objects.filter(task=OuterRef("pk"))
    seated = answers.seated().values(count=Func(F("pk"), function="COUNT", output_field=IntegerField()))
    return (
        Task.objects.filter(state=Task.State.OPEN, campaign__in=list(active.values_list("pk", flat=True)))
        .filter(~Exists(answers.filter(annotator=annotator)), seats__gt=Subquery(seated))
        .order_by("-priority")
    )


def _next_task(batch: Batch) -> Task | None:
    queue = _open_to(batch.annotator, batch.campaign)
    newcomer = batch.annotator.answers.given().exclude(task=None)[:NEWCOMERS_ANSWERS].count() < NEWCOMERS_ANSWERS
    for tasks in (queue.filter(kind=Task.Kind.VERIFY), queue) if newcomer else (queue,):
        # A task that someone else is being dealt is passed over, so that twenty people do not queue for one row.
        while task := tasks.select_for_update(skip_locked=True, no_key=True).first():
            if not task.shown_review():
                Task.objects.filter(pk=task.pk).update(state=Task.State.DROPPED)
            # On PostgreSQL the first query may have counted the seats just before the last was taken.
            elif task.answers.seated().count() < task.seats:
                return task
    return None


def _next_question(batch: Batch, task: Task | None) -> str:
    """The next practice question, or by chance a check question of the same kind as the task that it replaces."""
    seen = set(batch.annotator.answers.filter(task=None).values_list("question", flat=True))
    if batch.practice:
        return next((question.slug for question in questions.practice() if question.slug not in seen), "")
    unseen = [question for question in questions.checks() if question.slug not in seen]
    share = Rules.current().check_share * (3 if len(questions.checks()) - len(unseen) < NEWCOMERS_CHECKS else 1)
    alike = [question.slug for question in unseen if task and question.prompt.kind == task.kind]
    return random.choice(alike) if alike and random.random() * 100 < share else ""
