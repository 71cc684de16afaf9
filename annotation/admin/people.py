from django.conf import settings
from django.contrib import messages
from django.db.models import Avg, Count, F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from annotation.admin.forms import AnnotatorsForm, InvitationForm, RulesForm
from annotation.models import Annotator, Answer, Invitation, Rules, Task
from annotation.work import people
from ratings.admin.forms import submitted
from ratings.pages.parameters import page_of, parsed
from ratings.pipeline import work

# The least accurate and the fastest come first, since they are the ones to look at.
ORDERS = {
    "answers": F("answered").desc(),
    "accuracy": F("accuracy").asc(nulls_last=True),
    "pace": F("pace").asc(nulls_last=True),
}


def invitations(request: HttpRequest) -> HttpResponse:
    form = submitted(InvitationForm, request, "invite")
    rules = submitted(RulesForm, request, "rules", instance=Rules.current())
    for sent, done in ((form, "The link is ready to send."), (rules, "Saved.")):
        if sent.is_valid():
            sent.save()
            messages.success(request, done)
            return redirect("admin:invitations")
    context = {
        "form": form,
        "rules": rules,
        "invitations": Invitation.objects.usable().order_by("-pk"),
        "site": settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/"),
    }
    return render(request, "annotation/admin/invitations.html", context)


@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    Invitation.objects.filter(pk=get_object_or_404(Invitation, pk=pk).pk).update(expires=timezone.now())
    messages.success(request, "That link no longer works. Those who joined by it stay.")
    return redirect("admin:invitations")


def annotators(request: HttpRequest) -> HttpResponse:
    wanted = parsed(AnnotatorsForm, request)
    real = Q(answers__state=Answer.State.GIVEN) & (Q(answers__task__isnull=False) | Q(answers__credit__isnull=False))
    found = Annotator.objects.filter(Q(user__username__icontains=wanted["q"]) if wanted["q"] else Q())
    records = found.prefetch_related("user").annotate(
        answered=Count("answers", filter=real),
        graded=Count("answers__credit"),
        accuracy=Avg("answers__credit"),
        pace=Avg("answers__seconds", filter=real),
    )
    # As a list, or counting the pages would add every answer up a second time.
    page = page_of(list(records.order_by(ORDERS[wanted["sort"] or "answers"], "pk")), wanted["page"], 50)
    weights = Answer.objects.weights(annotator.pk for annotator in page)
    rows = [(annotator, 0 if annotator.barred else weights[annotator.pk]) for annotator in page]
    return render(request, "annotation/admin/annotators.html", {"page": page, "rows": rows, "q": wanted["q"]})


def bar(request: HttpRequest, pk: int) -> HttpResponse:
    annotator = get_object_or_404(Annotator, pk=pk)
    if (action := request.POST.get("do")) in ("bar", "restore"):
        people.bar(annotator, barred=action == "bar")
        work.wake()
        messages.success(request, f"Every task that {annotator} answered is being counted again.")
        return redirect("admin:annotators")
    given = annotator.answers.given().exclude(task=None)
    context = {
        "annotator": annotator,
        "answers": given.count(),
        "labels": given.filter(task__in=Task.objects.settled()).count(),
    }
    return render(request, "annotation/admin/bar.html", context)
