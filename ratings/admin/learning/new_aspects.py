"""Teaching the site an aspect that the shipped reader does not know."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ratings.admin.forms import submitted
from ratings.admin.learning.progress import Doing
from ratings.learning.cues import Cues
from ratings.learning.estimates import Estimate
from ratings.models import Aspect, Job, NewAspect, Proposal, Taught
from ratings.models.labels import hash_of
from ratings.pipeline.learning import new_aspects, switching
from ratings.queries.marks import Mark
from ratings.taxonomy import Slug, default_taxonomy

MOST_CUES = 20
MOST_EXAMPLES = 20
SHOWN_MARKED = 100
GOOD_PRECISION = 0.7


class DescribeForm(forms.Form):
    cues = forms.CharField(
        label="Words",
        max_length=500,
        required=False,
        help_text="As diners would write them, with commas between: dog, puppy, water bowl. Plurals are found too.",
    )
    examples = forms.CharField(
        label="Sentences",
        max_length=4000,
        required=False,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text="One a line, in English, as a review might put it.",
    )

    def clean_cues(self) -> list[str]:
        cues = (" ".join(cue.split()) for cue in re.split(r"[,;]", self.cleaned_data["cues"].lower()))
        return _at_most(MOST_CUES, "words", [cue for cue in cues if re.search(r"\w", cue)])

    def clean_examples(self) -> list[str]:
        lines = map(str.strip, self.cleaned_data["examples"].splitlines())
        return _at_most(MOST_EXAMPLES, "sentences", [line for line in lines if line])

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError("Give a few words, or a few sentences, or both.")


def _at_most(most: int, what: str, given: list[str]) -> list[str]:
    if len(distinct := list(dict.fromkeys(given))) > most:
        raise forms.ValidationError(f"Give {most} {what} at most; these are {len(distinct)}.")
    return distinct


class MarkForm(forms.Form):
    def __init__(self, proposals: list[Proposal], cues: Cues, **options: Any) -> None:
        super().__init__(**options)
        self._proposals, self._cues = proposals, cues
        for proposal in proposals:
            self.fields[f"mark-{proposal.pk}"] = forms.TypedChoiceField(
                choices=Proposal.Mark.choices,
                coerce=int,
                empty_value=None,
                required=False,
                initial=proposal.mark,
                widget=forms.RadioSelect,
            )

    def rows(self) -> list[tuple[str, list[Mark], forms.BoundField]]:
        texts = map(str, self._proposals)
        return [
            (text, [Mark(*span, "target") for _, span in self._cues.find(text)], field)
            for text, field in zip(texts, self, strict=True)
        ]

    def marks(self) -> dict[int, int]:
        answers = zip(self._proposals, self.cleaned_data.values(), strict=True)
        return {proposal.pk: mark for proposal, mark in answers if mark is not None}


def teach(request: HttpRequest, slug: Slug) -> HttpResponse:
    tree = Aspect.objects.taxonomy()
    if slug in tree.aliases:
        return redirect("admin:aspect", tree.resolve(slug))
    if slug not in tree.nodes or slug in default_taxonomy().nodes:
        raise Http404("Only an aspect that was added on this site can be taught.")
    aspect = NewAspect.objects.filter(pk=slug).first() or NewAspect(slug, [tree.nodes[slug].name.lower()])
    model, live = new_aspects.latest(slug), Taught.objects.live().filter(aspect=slug).newest_first().first()
    cues = Cues(model.report["cues"] if model else [])
    initial = {"cues": ", ".join(aspect.cues or cues.words), "examples": "\n".join(aspect.examples)}
    describe = submitted(DescribeForm, request, "describe", initial=initial)
    proposed = submitted(MarkForm, request, "mark", proposals=_proposals(slug, marked=False), cues=cues)
    marked = submitted(MarkForm, request, "mend", proposals=_proposals(slug, marked=True), cues=cues)

    if describe.is_valid():
        new_aspects.describe(slug, **describe.cleaned_data)
    elif form := next((form for form in (proposed, marked) if form.is_valid()), None):
        if marks := form.marks():
            new_aspects.mark(slug, marks)
        else:
            messages.warning(request, "Nothing was saved. Mark at least one of the sentences below.")
    elif request.POST.get("do") in ("on", "off"):
        _switch(request, model, live)
    else:
        estimate = Estimate(*model.report["estimate"]) if model and "estimate" in model.report else None
        context = {
            "node": tree.nodes[slug],
            "doing": Doing.now(Job.Kind.ASPECT, aspect=slug),
            "describe": describe,
            "proposed": proposed.rows(),
            "marked": marked.rows(),
            "model": model,
            "live": live,
            "estimate": estimate,
            "poor": estimate and estimate.precision < GOOD_PRECISION,
            "ready": model and new_aspects.is_ready(model),
            "fewest_marked": new_aspects.FEWEST_MARKED,
            "fewest_yeses": new_aspects.FEWEST_YESES,
        }
        return render(request, "admin/learning/teach.html", context)
    return redirect("admin:teach", slug)


def _proposals(slug: Slug, *, marked: bool) -> list[Proposal]:
    proposals = Proposal.objects.filter(aspect=slug, mark__isnull=not marked, review__hidden=False)
    newest = proposals.select_related("review").order_by("-pk")[:SHOWN_MARKED]
    return [proposal for proposal in list(newest)[::-1] if proposal.text_hash == hash_of(proposal.review.text)]


def _switch(request: HttpRequest, model: Taught | None, live: Taught | None) -> None:
    if request.POST["do"] == "off":
        if live and switching.roll_back(live):
            messages.success(
                request, "Switched off. Its ratings go as the reviews are read again; your marks are kept."
            )
    elif model and new_aspects.is_ready(model):
        switching.switch_on(model)
        messages.success(request, "Switched on. Each restaurant is rated on it once its reviews have been read again.")
    else:
        messages.warning(request, "It needs more marked sentences before it can be switched on.")
