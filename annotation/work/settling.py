"""From a task's answers to its state and its label. Settling starts afresh each time, so it also undoes."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation.crowd import answers
from annotation.crowd.answers import DishChoice, Said
from annotation.crowd.priority import HALF_ANSWERED
from annotation.models import Answer, Task
from ratings.models import Aspect, AspectRating, Dish, Label, LinkPin, Mention, MentionLabel, Review
from ratings.pipeline import labels, pins
from ratings.reading.labels import LabelledSentence
from ratings.reading.results import Span

State = Task.State
Match = MentionLabel.Match


def lock(task_id: int) -> Task:
    return Task.objects.select_for_update(no_key=True).get(pk=task_id)


@transaction.atomic
def settle(task_id: int) -> Task:
    task = lock(task_id)
    if task.state == State.DROPPED:
        return task
    given = list(task.answers.counting().order_by("given", "pk"))
    weight_of = Answer.objects.weights(answer.annotator_id for answer in given)
    weights = [weight_of[answer.annotator_id] for answer in given]
    voices = sum(weight > 0 for weight in weights)
    state, said = _outcome(task, given, weights, has_quorum=voices >= task.quorum)
    result = None if said is None else answers.as_json(said)
    if (state, result) != (task.state, task.result):
        _retract(task)
        task.state = state
        if said is not None:
            _publish(task, said)
    task.seats = task.quorum + task.answers.given().count() - voices
    task.priority = task.worth + HALF_ANSWERED * bool(voices)
    task.save()
    _grade(task, given)
    return task


def _outcome(
    task: Task, given: Sequence[Answer], weights: Sequence[float], *, has_quorum: bool
) -> tuple[State, Said | None]:
    if rulings := [answer for answer in given if answer.final]:
        return State.DECIDED, _meant(task, rulings[-1])
    if not has_quorum:
        return State.OPEN, None
    said, sure = answers.merge([_meant(task, answer) for answer in given], weights)
    return (State.ACCEPTED, said) if sure else (State.DISPUTED, None)


def _meant(task: Task, answer: Answer) -> Said:
    """Leaving a dish out rejects it only where the annotator was shown it."""
    said, read = answers.from_json(answer.said), answers.from_json(task.proposal)
    return answers.with_named_dishes(said, read, task.sentence) if task.kind == Task.Kind.MARK else said


def _grade(task: Task, given: Sequence[Answer]) -> None:
    """A ruling is a known answer. It says nothing of those who were shown the model's answer first."""
    known = task.state == State.DECIDED and task.kind != Task.Kind.VERIFY
    for answer in given:
        credit = None
        if known and not answer.final:
            credit = answers.credit(answers.from_json(answer.said), answers.from_json(task.result))
        if credit != answer.credit:
            Answer.objects.filter(pk=answer.pk).update(credit=credit)


def _publish(task: Task, said: Said) -> None:
    review = task.unedited_review()
    if review is None:
        task.state = State.DROPPED
        return
    proposal = answers.from_json(task.proposal)
    task.changed = answers.corrects(said, proposal)
    source = Label.Source.REVIEWER if task.state == State.DECIDED else Label.Source.CROWD
    if not isinstance(said, DishChoice):
        task.label = labels.accept(review, LabelledSentence(task.sentence, said), source)
        task.scores_before = _scores(review, answers.changed_aspects(proposal, said))
    elif task.mention:
        task.mention_label = labels.accept_mention(
            review, task.mention, task.sentence, said.match, said.sentiment, source
        )
        task.pin = pin_link(review, task.mention, said)
    task.result, task.settled = answers.as_json(said), timezone.now()
    close_flags(task)


def pin_link(review: Review, span: Span, choice: DishChoice) -> LinkPin | None:
    """The link stays as it is if nobody can tell, or if it rightly leads off the menu, to a dish that diners named."""
    mention = Mention(review=review, restaurant_id=review.restaurant_id, start=span.start, end=span.end)
    if choice.match == Match.ITEM:
        dish = Dish.objects.filter(pk=choice.dish or 0, restaurant=review.restaurant_id).first()
        return pins.correct_link(mention, dish) if dish else None
    off_menu = review.mentions.filter(start__lt=span.end, end__gt=span.start, dish__on_menu=False)
    return pins.correct_link(mention, None) if choice.match == Match.NOT_ON_MENU and not off_menu.exists() else None


def _scores(review: Review, aspects: set[str]) -> dict[str, float | None]:
    slugs = set(map(Aspect.objects.taxonomy().resolve, aspects)) if aspects else set()
    ratings = AspectRating.objects.filter(restaurant=review.restaurant_id, aspect__in=slugs)
    return dict.fromkeys(sorted(slugs)) | dict(ratings.values_list("aspect", "score"))


def _retract(task: Task) -> None:
    if label := task.label or task.mention_label:
        labels.withdraw(label)
    if task.pin:
        task.pin.delete()
    task.label = task.mention_label = task.pin = task.result = task.settled = None
    task.changed, task.scores_before = False, {}


def close_flags(task: Task) -> None:
    task.flags.filter(settled=None).update(settled=timezone.now())
    task.appealed = False
    task.save(update_fields=["appealed"])


@transaction.atomic
def drop(task_id: int) -> None:
    """Ask nobody any more, and withdraw whatever the task decided."""
    task = lock(task_id)
    _retract(task)
    task.state = State.DROPPED
    task.save()
    close_flags(task)


def to_recount() -> QuerySet[Answer]:
    return Answer.objects.filter(recount=True)


def recount_next() -> bool:
    """Settle some of the tasks of annotators who were barred, restored or found unreliable."""
    waiting = list(to_recount().order_by("pk").values_list("pk", "task")[:20])
    for answer, task in waiting:
        with transaction.atomic():
            lock(task)
            if to_recount().filter(pk=answer).update(recount=False):
                settle(task)
    return bool(waiting)
