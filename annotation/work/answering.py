"""Giving, skipping and taking back answers. Each is safe to repeat: a form that is sent twice counts once."""

from django.db import transaction
from django.utils import timezone

from annotation.crowd import answers
from annotation.crowd.questions import questions
from annotation.models import Annotator, Answer, Task
from annotation.work import people, settling
from ratings.models import Aspect

# Someone who takes longer has gone to make tea.
LONGEST_SECONDS = 300


def give(answer: Answer, said: answers.Said) -> None:
    """An answer that comes after its seat was given away still counts."""
    now = timezone.now()
    with transaction.atomic():
        moved = _move(
            answer,
            [Answer.State.OFFERED],
            state=Answer.State.GIVEN,
            said=answers.as_json(said),
            given=now,
            seconds=min((now - answer.shown).total_seconds(), LONGEST_SECONDS),
            final=answer.annotator.is_reviewer,
            credit=_credit(answer, said),
        )
        if moved and answer.batch and answer.batch.practice and answer.batch.done() >= answer.batch.size:
            Annotator.objects.filter(pk=answer.annotator_id).update(practised=True)
    _reconsider_all(answer)


@transaction.atomic
def skip(answer: Answer) -> None:
    _move(answer, [Answer.State.OFFERED], state=Answer.State.SKIPPED)


def undo(answer: Answer) -> None:
    """Offer it again. What was said stays on it as a draft, and no longer counts."""
    with transaction.atomic():
        _move(answer, [Answer.State.GIVEN, Answer.State.SKIPPED], state=Answer.State.OFFERED, credit=None)
    _reconsider_all(answer)


def decide(task: Task, reviewer: Annotator, said: answers.Said) -> None:
    """A reviewer's ruling, made with the other answers in view. It replaces any answer of their own."""
    with transaction.atomic():
        people.lock(reviewer)
        settling.lock(task.pk)
        ruling = {"state": Answer.State.GIVEN, "said": answers.as_json(said), "given": timezone.now(), "final": True}
        answer, _ = Answer.objects.update_or_create(
            task=task, annotator=reviewer, defaults=ruling | {"batch": None, "credit": None, "seconds": None}
        )
        settling.close_flags(settling.settle(task.pk))
    _reconsider_all(answer)


def _credit(answer: Answer, said: answers.Said) -> float | None:
    """Only check questions are graded at once. Practice is for making mistakes."""
    question = questions().get(answer.question)
    if question is None or question.lesson:
        return None
    return answers.credit(said, answers.resolved(question.right, Aspect.objects.taxonomy()))


def _move(answer: Answer, states: list[str], **changes: object) -> bool:
    people.lock(answer.annotator)
    if answer.task_id:
        settling.lock(answer.task_id)
    moved = bool(Answer.objects.filter(pk=answer.pk, state__in=states).update(**changes))
    if moved and answer.task_id:
        settling.settle(answer.task_id)
    return moved


def _reconsider_all(answer: Answer) -> None:
    """Those whose accuracy it may have changed. Each has a transaction of their own, to keep the order of locks."""
    if answer.task_id is None:
        people.reconsider(answer.annotator)
    elif answer.annotator.is_reviewer:
        for annotator in Annotator.objects.filter(answers__task=answer.task_id):
            people.reconsider(annotator)
