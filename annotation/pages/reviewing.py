"""The reviewers' queue, and the figures of agreement."""

from dataclasses import replace
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from annotation import measures
from annotation.crowd import answers
from annotation.crowd.prompts import REACH
from annotation.models import Annotator, Answer, Task
from annotation.models.people import REVIEW
from annotation.pages.access import needs
from annotation.pages.forms import AgreementForm, QueueForm, answer_form
from annotation.pages.sheets import Line, Sheet
from annotation.work import answering, settling
from ratings.models import Aspect
from ratings.pages.parameters import page_of, parsed

MOST_CONFUSIONS = 10
ORDER = ("-worth", "pk")


class Candidate(NamedTuple):
    """An answer that the reviewer may adopt."""

    key: str
    by: str
    note: str
    said: answers.Said
    lines: list[Line]


@require_safe
@needs(REVIEW)
def queue(request: HttpRequest, reviewer: Annotator) -> HttpResponse:
    wanted = parsed(QueueForm, request)
    settled = Task.objects.settled().visible().order_by("-settled")
    tasks = settled if wanted["settled"] else Task.objects.for_reviewers().order_by(*ORDER)
    page = page_of(tasks.select_related("review__restaurant"), wanted["page"])
    rows = [(task, task.sentence.of(review.text) if (review := task.shown_review()) else "") for task in page]
    return render(request, "annotation/queue.html", {"page": page, "rows": rows, "settled": wanted["settled"]})


@require_http_methods(["GET", "HEAD", "POST"])
@needs(REVIEW)
def decide(request: HttpRequest, reviewer: Annotator, pk: int) -> HttpResponse:
    """An open task is not shown, since the reviewer may yet be dealt it."""
    task = get_object_or_404(Task.objects.exclude(state=Task.State.OPEN, appealed=False), pk=pk)
    if task.state == Task.State.DROPPED:
        return _next(request, "That task has been dropped.")
    if request.POST.get("do") == "drop":
        settling.drop(pk)
        return _next(request, "Dropped.")
    if not task.shown_review():
        return render(request, "annotation/decide.html", {"task": task})
    sheet = replace(Sheet.of_task(task, Aspect.objects.taxonomy()), context=REACH)
    candidates = _candidates(task, sheet)
    said = next((one.said for one in candidates if one.key == request.POST.get("adopt")), None)
    form = answer_form(sheet, request.POST if request.method == "POST" else None)
    if said is None and form.is_valid():
        said = form.said()
    if said is not None:
        answering.decide(task, reviewer, said)
        return _next(request, "Accepted. The ratings will follow in a moment.")
    context = {
        "task": task,
        "sheet": sheet,
        "form": form,
        "candidates": candidates,
        "flags": task.flags.filter(settled=None),
    }
    return render(request, "annotation/decide.html", context)


def _candidates(task: Task, sheet: Sheet) -> list[Candidate]:
    given = list(task.answers.counting().select_related("annotator__user").order_by("pk"))
    weights = Answer.objects.weights(answer.annotator_id for answer in given)
    found = [("result", "Accepted now", "", task.result)] if task.result is not None else []
    found += (
        (
            str(one.pk),
            str(one.annotator),
            "reviewer" if one.final else f"weight {weights[one.annotator_id]:.1f}",
            one.said,
        )
        for one in given
    )
    found.append(("model", "The model", "", task.proposal))
    return [
        Candidate(key, by, note, said := answers.from_json(value), sheet.lines(said)) for key, by, note, value in found
    ]


def _next(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    following = Task.objects.for_reviewers().order_by(*ORDER).first()
    return redirect("annotate-decide", following.pk) if following else redirect("annotate-review")


@require_safe
@needs(REVIEW)
def agreement(request: HttpRequest, reviewer: Annotator) -> HttpResponse:
    asked = parsed(AgreementForm, request)
    campaign, latest = asked["campaign"], asked["latest"] or measures.SAMPLES[0]
    measured, tree = measures.agreement_in(campaign, latest), Aspect.objects.taxonomy()
    context = {
        "form": AgreementForm(request.GET),
        "figures": [figures for figures in measured.figures if figures.units],
        "confusions": [
            (*(tree.nodes[tree.resolve(slug)].name for slug in pair), times)
            for pair, times in measured.confusions.most_common(MOST_CONFUSIONS)
        ],
        "model": measures.model_score(campaign, latest),
        "latest": latest,
    }
    return render(request, "annotation/agreement.html", context)
