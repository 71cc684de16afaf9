"""How a parent's branches are weighed: by counts, or by an admin's pairwise judgements."""

from fractions import Fraction
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ratings.admin.forms import submitted
from ratings.models import AspectCount
from ratings.pages.diners.accounts import signed_in
from ratings.pipeline.taxonomy import changes, edits
from ratings.pipeline.taxonomy.shapes import Refused, Shape
from ratings.queries import reweighing
from ratings.scoring import judging
from ratings.scoring.tree import Comparisons
from ratings.taxonomy import Slug

SHOWN = 10
SAATYS_WORDS = {3: "moderately", 5: "strongly", 7: "very strongly", 9: "extremely"}


def written(ratio: float) -> str:
    return str(Fraction(ratio).limit_denominator(judging.STRONGEST))


def in_words(first: str, second: str, ratio: float) -> str:
    if ratio == 1:
        return "They matter equally"
    greater, times = (first, round(ratio)) if ratio > 1 else (second, round(1 / ratio))
    return f"{greater} × {times}" + (f": {SAATYS_WORDS[times]} more" if times in SAATYS_WORDS else "")


class WeightsForm(forms.Form):
    method = forms.ChoiceField(
        label="Weigh them",
        widget=forms.RadioSelect,
        choices=[
            ("counts", "By counts: what each restaurant’s diners speak of most counts most"),
            ("judgements", "By my judgements, the same for every restaurant"),
        ],
    )

    def __init__(self, shape: Shape, parent: Slug, **options: Any) -> None:
        super().__init__(**options)
        self.branches = shape.branches(parent)
        self.names = {slug: shape.tree.nodes[slug].name for slug in self.branches}
        self.names[parent] += " in general"
        self.initial["method"] = "judgements" if parent in shape.judgements else "counts"
        too_many = len(self.branches) > judging.MOST_BRANCHES
        self.judged = {} if too_many else judging.by_pair(self.branches, shape.judgements.get(parent, {}))
        for (first, second), ratio in self.judged.items():
            one, other = self.names[first], self.names[second]
            self.fields[f"{first}_{second}"] = forms.ChoiceField(
                label=f"{one} or {other}?",
                choices=[(written(step), in_words(one, other, step)) for step in judging.SCALE],
                initial=written(judging.on_the_scale(ratio)),
            )

    def pairs(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "method"]

    def comparisons(self) -> Comparisons | None:
        if self.cleaned_data["method"] == "counts":
            return None
        return {pair: float(Fraction(self.cleaned_data["_".join(pair)])) for pair in self.judged}


def parents(request: HttpRequest) -> HttpResponse:
    shape = edits.current()
    nodes = shape.tree.nodes
    rows = [
        (nodes[slug], [nodes[child].name for child in children], slug in shape.judgements)
        for slug, children in shape.tree.children.items()
        if children
    ]
    return render(request, "admin/weights/parents.html", {"parents": rows})


def weigh(request: HttpRequest, slug: Slug) -> HttpResponse:
    shape = edits.current()
    if not shape.tree.children.get(slug):
        raise Http404("No aspect with others under it has that slug.")
    form = submitted(WeightsForm, request, shape=shape, parent=slug)
    comparisons = form.comparisons() if form.is_valid() else shape.judgements.get(slug)
    if form.is_valid() and "save" in request.POST:
        try:
            made = edits.make(partial(changes.weigh, parent=slug, comparisons=comparisons), signed_in(request))
        except Refused as reason:
            messages.error(request, f"Not saved. {reason}")
        else:
            messages.success(request, f"Done: {made.summary}. The ratings follow in the background.")
            return redirect("admin:weights")
    context = {"node": shape.tree.nodes[slug], "form": form} | outcome(shape, slug, form, comparisons)
    return render(
        request,
        "admin/weights/outcome.html" if request.headers.get("HX-Request") else "admin/weights/weigh.html",
        context,
    )


def outcome(shape: Shape, parent: Slug, form: WeightsForm, comparisons: Comparisons | None) -> dict[str, Any]:
    def weights_of(pairs: Comparisons | None) -> dict[Slug, float] | None:
        return dict(zip(form.branches, judging.weigh(form.branches, pairs).weights, strict=True)) if pairs else None

    now, then = weights_of(shape.judgements.get(parent)), weights_of(comparisons)
    shown: dict[str, Any] = {"differs": now != then}
    if comparisons and then:
        shown["priorities"] = priorities = judging.weigh(form.branches, comparisons)
        shown["shares"] = [(form.names[slug], 100 * weight) for slug, weight in then.items()]
        if not priorities.acceptable:
            first, second, ratio, consistency = judging.advise(form.branches, comparisons)
            suggestion = in_words(form.names[first], form.names[second], ratio)
            return shown | {"culprit": form[f"{first}_{second}"], "suggestion": suggestion, "mended": consistency}
    else:
        counts = AspectCount.objects.in_bulk(form.branches)
        shown["counts"] = [(form.names[slug], counts.get(slug)) for slug in shape.tree.children[parent]]
    ranking = reweighing.moves(parent, shape.tree.children[parent], now, then)
    return shown | {"ranking": ranking[:SHOWN], "leaving": [move for move in ranking[SHOWN:] if move.rank <= SHOWN]}
