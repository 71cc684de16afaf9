"""What an annotator's answers have changed on the site."""

from typing import NamedTuple

from django.db.models import Avg, Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotation.crowd import answers
from annotation.models import Annotator, Task
from annotation.models.people import ANNOTATE
from annotation.pages.access import needs
from annotation.pages.sheets import Line, Sheet
from ratings.models import Aspect, Review
from ratings.pages.parameters import Paged, page_of, parsed
from ratings.taxonomy import Taxonomy

# With fewer, the figure would say little, and would give away which questions were checks.
LEAST_GRADED = 8


class Move(NamedTuple):
    aspect: str
    name: str
    before: float | None
    now: float | None


class Change(NamedTuple):
    review: Review
    sentence: str
    was: list[Line]
    now: list[Line]
    agreed: bool
    moves: list[Move]


@require_safe
@needs(ANNOTATE)
def impact(request: HttpRequest, annotator: Annotator) -> HttpResponse:
    given = annotator.answers.given().exclude(batch__practice=True)
    settled = given.filter(task__in=Task.objects.settled())
    changed = settled.filter(task__changed=True, task__review__hidden=False).select_related("task__review__restaurant")
    page = page_of(changed.order_by("-task__settled"), parsed(Paged, request)["page"], 10)
    tree = Aspect.objects.taxonomy()
    record = given.graded().aggregate(questions=Count("pk"), accuracy=Avg("credit"))
    context = {
        "answered": given.count(),
        "settled": settled.count(),
        "accuracy": 100 * record["accuracy"] if record["questions"] >= LEAST_GRADED else None,
        "page": page,
        "changes": [
            _change(answer.task, review, answers.from_json(answer.said), tree)
            for answer in page
            if answer.task and (review := answer.task.shown_review())
        ],
    }
    return render(request, "annotation/impact.html", context)


def _change(task: Task, review: Review, said: answers.Said, tree: Taxonomy) -> Change:
    sheet, result = Sheet.of_task(task, tree), answers.from_json(task.result)
    before = {tree.resolve(aspect): score for aspect, score in task.scores_before.items()}
    now = dict(review.restaurant.ratings.filter(aspect__in=before).values_list("aspect", "score"))
    return Change(
        review,
        task.sentence.of(review.text),
        sheet.lines(answers.from_json(task.proposal)),
        sheet.lines(result),
        answers.credit(said, result) == 1,
        [
            Move(slug, tree.nodes[slug].name, score, now.get(slug))
            for slug, score in before.items()
            if round(score or 0, 2) != round(now.get(slug) or 0, 2)
        ],
    )
