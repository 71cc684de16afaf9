"""Aspects that the reviews suggest: accept one, and go on to teach it, or dismiss it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from ratings.admin.forms import aspect_choices, submitted
from ratings.admin.learning.progress import Doing
from ratings.learning.cues import Cues
from ratings.models import Aspect, Job, Review, Suggestion
from ratings.pages.diners.accounts import signed_in
from ratings.pipeline.learning import jobs, new_aspects
from ratings.pipeline.taxonomy.shapes import LONGEST_NAME, Refused
from ratings.queries.marks import Mark
from ratings.taxonomy import Taxonomy


class AcceptForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME, help_text="As diners will see it.")

    def __init__(self, tree: Taxonomy, **options: Any) -> None:
        super().__init__(**options)
        self.fields["parent"] = forms.ChoiceField(label="Under", choices=aspect_choices(tree))


def suggestions(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        jobs.ask(Job.Kind.SUGGEST)
        return redirect(reverse("admin:suggestions", query={"looked": 1}))
    tree = Aspect.objects.taxonomy()
    found = Suggestion.objects.filter(state=Suggestion.State.OPEN).order_by("-reviews", "pk")
    context = {
        "doing": Doing.now(Job.Kind.SUGGEST),
        "suggestions": [(one, tree.nodes[tree.resolve(one.parent)], _examples(one)) for one in found],
        "looked": "looked" in request.GET,
    }
    return render(request, "admin/learning/suggestions.html", context)


def accept(request: HttpRequest, pk: int) -> HttpResponse:
    suggestion = get_object_or_404(Suggestion, pk=pk)
    if request.POST.get("do") == "dismiss":
        new_aspects.dismiss(suggestion)
        messages.success(request, f"“{suggestion.name}” will not be suggested again.")
        return redirect("admin:suggestions")
    tree = Aspect.objects.taxonomy()
    initial = {"name": suggestion.name, "parent": tree.resolve(suggestion.parent)}
    form = submitted(AcceptForm, request, tree=tree, initial=initial)
    if form.is_valid():
        try:
            return redirect(
                "admin:teach", new_aspects.accept(suggestion, **form.cleaned_data, editor=signed_in(request))
            )
        except Refused as reason:
            form.add_error(None, str(reason))
    return render(request, "admin/learning/accept.html", {"form": form, "suggestion": suggestion})


def _examples(suggestion: Suggestion) -> list[tuple[str, list[Mark]]]:
    """But for those of reviews that have since been hidden or rewritten."""
    cues, reviews = Cues(suggestion.words), Review.objects.visible().in_bulk([pk for pk, _, _ in suggestion.examples])
    sentences = [reviews[pk].text[start:end] for pk, start, end in suggestion.examples if pk in reviews]
    marked = [(text, [Mark(*span, "target") for _, span in cues.find(text)]) for text in sentences]
    return [(text, marks) for text, marks in marked if marks]
