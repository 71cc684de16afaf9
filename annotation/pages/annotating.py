"""An annotator's own pages. None shows another annotator's answer, or tells a check question from a task."""

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from annotation.crowd import answers
from annotation.crowd.questions import questions
from annotation.models import Annotator, Answer, Batch, Campaign, Rules, Task
from annotation.models.people import ANNOTATE
from annotation.pages.access import annotator_of, needs
from annotation.pages.forms import AnswerForm, CampaignChoice, answer_form
from annotation.pages.sheets import Sheet
from annotation.work import answering, dealing


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm(ANNOTATE):
        return render(request, "annotation/welcome.html", {"rules": Rules.current()})
    annotator = annotator_of(request, ANNOTATE)
    batch = annotator.batches.order_by("pk").last()
    done = batch.done() if batch else 0
    open_tasks = Task.objects.filter(campaign=OuterRef("pk"), state=Task.State.OPEN)
    context = {
        "annotator": annotator,
        "batch": batch if batch and batch.answers.filter(state=Answer.State.OFFERED).exists() else None,
        "done": done,
        "has_work": dealing.has_work(annotator),
        "campaigns": Campaign.objects.filter(Exists(open_tasks), active=True).order_by("name"),
        "answered": annotator.answers.given().exclude(batch__practice=True).count(),
        "disputes": Task.objects.for_reviewers().count() if annotator.is_reviewer else None,
    }
    return render(request, "annotation/home.html", context)


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    return render(request, "annotation/guide.html")


@require_POST
@needs(ANNOTATE)
def start(request: HttpRequest, annotator: Annotator) -> HttpResponse:
    form = CampaignChoice(request.POST)
    dealing.start_batch(annotator, form.cleaned_data["campaign"] if form.is_valid() else None)
    return redirect("annotate-task")


@require_safe
@needs(ANNOTATE)
def task(request: HttpRequest, annotator: Annotator) -> HttpResponse:
    batch = annotator.batches.order_by("pk").last()
    if batch is None:
        return redirect("annotate")
    offered = dealing.current(batch)
    if offered is None:
        return render(request, "annotation/done.html", _progress(batch) | {"has_work": dealing.has_work(annotator)})
    draft = None if offered.said is None else answers.from_json(offered.said)
    return _ask(request, offered, answer_form(Sheet.of_answer(offered), draft=draft))


@require_http_methods(["GET", "POST"])
@needs(ANNOTATE)
def answer(request: HttpRequest, annotator: Annotator, pk: int) -> HttpResponse:
    offered = get_object_or_404(annotator.answers.exclude(batch=None), pk=pk)
    if request.method == "GET":
        return redirect("annotate-task")
    if offered.task and not offered.task.shown_review():
        messages.info(request, "That review has just been edited or taken down, so here is another.")
    elif request.POST.get("do") == "skip" and not _is_practice(offered):
        answering.skip(offered)
    else:
        form = answer_form(Sheet.of_answer(offered), request.POST)
        if not form.is_valid():
            return _ask(request, offered, form)
        answering.give(offered, form.said())
    return redirect("annotate-lesson", pk) if _is_practice(offered) else redirect("annotate-task")


@require_POST
@needs(ANNOTATE)
def undo(request: HttpRequest, annotator: Annotator, pk: int) -> HttpResponse:
    """The form names the answer, so that sending it twice does not take back two."""
    batch = annotator.batches.order_by("pk").last()
    if batch and not batch.practice and (last := batch.last_step()) and last.pk == pk:
        answering.undo(last)
    return redirect("annotate-task")


@require_safe
@needs(ANNOTATE)
def lesson(request: HttpRequest, annotator: Annotator, pk: int) -> HttpResponse:
    given = get_object_or_404(annotator.answers.given(), pk=pk, batch__practice=True)
    question, sheet, said = questions()[given.question], Sheet.of_answer(given), answers.from_json(given.said)
    context = {
        "sheet": sheet,
        "lesson": question.lesson,
        "credit": answers.credit(said, answers.resolved(question.right, sheet.tree)),
        "yours": sheet.lines(said),
        "right": sheet.lines(question.right),
    }
    return render(request, "annotation/lesson.html", context | _progress(given.batch))


def _is_practice(offered: Answer) -> bool:
    return bool(offered.batch and offered.batch.practice)


def _progress(batch: Batch | None) -> dict[str, object]:
    last_step = batch.last_step() if batch and not batch.practice else None
    return {"batch": batch, "done": batch.done() if batch else 0, "last_step": last_step}


def _ask(request: HttpRequest, offered: Answer, form: AnswerForm) -> HttpResponse:
    context = {"answer": offered, "sheet": form.sheet, "form": form}
    return render(request, "annotation/task.html", context | _progress(offered.batch))
