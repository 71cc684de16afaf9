"""How well the crowd agrees, and how well the model does by it."""

from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from django.db.models import Exists, OuterRef

from annotation.crowd import agreement, answers
from annotation.models import Answer, Campaign, Task
from annotation.models.tasks import TaskQuerySet
from ratings.pipeline.garbage import uncollected

# How many of the latest tasks may be measured. The page opens on the first, since the second takes a while.
SAMPLES = (500, 3000)


@dataclass(frozen=True, slots=True)
class ModelScore:
    tasks: int
    credit: float | None


@uncollected()
def agreement_in(campaign: Campaign | None, most: int) -> agreement.Agreement:
    """Only from answers that were given with neither the model's answer nor anyone else's in view."""
    counting = Answer.objects.counting().filter(batch__isnull=False)
    # Starting from the answers, SQLite would first list every task of the queue.
    answered = _tasks(campaign).blind().filter(Exists(counting.filter(task=OuterRef("pk"))))
    latest = answered.order_by("-pk")[:most]
    rows = counting.filter(task__in=latest).order_by("task", "annotator").values_list("task", "said")
    by_task = groupby(rows, key=lambda row: row[0])
    return agreement.measure([answers.from_json(said) for _, said in its_rows] for _, its_rows in by_task)


@uncollected()
def model_score(campaign: Campaign | None, most: int) -> ModelScore:
    """On the tasks drawn at random. The others were chosen for being doubtful, and would do it an injustice."""
    settled = _tasks(campaign).settled().filter(at_random=True).order_by("-settled")[:most]
    credits = [answers.credit(*map(answers.from_json, pair)) for pair in settled.values_list("proposal", "result")]
    return ModelScore(len(credits), fmean(credits) if credits else None)


def _tasks(campaign: Campaign | None) -> TaskQuerySet:
    return Task.objects.filter(campaign=campaign) if campaign else Task.objects.all()
