"""Retraining the reader and the matcher: ask for it, see before and after, and roll back."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ratings.admin.forms import submitted
from ratings.admin.learning.progress import Doing
from ratings.models import Aspect, Job, Label, LinkPin, Taught
from ratings.pipeline.learning import jobs, switching
from ratings.pipeline.learning.live import Part, base_of, live_version

SHOWN = 5
RETRAINED = [Part.READER, Part.MATCHER]


class RetrainForm(forms.Form):
    part = forms.ChoiceField(choices=[(part.value, part.label) for part in RETRAINED])


class RollBackForm(forms.Form):
    model = forms.ModelChoiceField(Taught.objects.filter(part__in=RETRAINED).defer("arrays"))


def retraining(request: HttpRequest) -> HttpResponse:
    if (retrain := submitted(RetrainForm, request, "retrain")).is_valid():
        jobs.ask(retrain.cleaned_data["part"])
    elif (back := submitted(RollBackForm, request, "roll-back")).is_valid():
        if switching.roll_back(back.cleaned_data["model"]):
            messages.success(request, "Rolled back. The ratings stay up while they are worked out again.")
        else:
            messages.warning(request, "That model is no longer live, so nothing was changed.")
    if request.method == "POST":
        return redirect("admin:retraining")
    context = {
        "doing": Doing.now(Job.Kind.READER, Job.Kind.MATCHER, Job.Kind.REREAD, Job.Kind.REMATCH),
        "version": live_version(),
        "parts": [
            _part(
                Part.READER, "Aspects and sentiment", Label.objects.exclude(review=None).count(), "labelled sentence"
            ),
            _part(Part.MATCHER, "Which dish a review means", LinkPin.objects.count(), "checked link"),
        ],
        "aspects": Aspect.objects.filter(slug__in=Taught.objects.live().values("aspect")),
    }
    return render(request, "admin/learning/retraining.html", context)


def _part(part: str, title: str, labels: int, noun: str) -> dict[str, Any]:
    models = Taught.objects.filter(part=part).newest_first()
    live, recent = models.live().filter(base=base_of(part)).first(), list(models[:SHOWN])
    return {
        "name": part,
        "title": title,
        "labels": labels,
        "noun": noun,
        "live": live,
        "upgraded": not live and any(model.state == Taught.State.OUTDATED for model in recent),
        "models": recent + [live] * bool(live and live not in recent),
    }
