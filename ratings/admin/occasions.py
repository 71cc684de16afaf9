"""The diners' occasions: ready-made weights for search."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify

from ratings.admin.forms import submitted
from ratings.models import Aspect, Occasion, OccasionWeight
from ratings.models.occasions import HEAVIEST
from ratings.taxonomy import FOOD_SAFETY, ROOT, Slug, Taxonomy


def live_weights(occasion: Occasion, tree: Taxonomy) -> dict[Slug, int]:
    """Heaviest first. Of two aspects that have been merged, the heavier counts, as in search."""
    weights: dict[Slug, int] = {}
    for row in sorted(occasion.weights.all(), key=lambda row: -row.weight):
        weights.setdefault(tree.resolve(row.aspect), row.weight)
    return weights


class OccasionForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Occasion
        fields = ["name", "other_names", "position"]
        labels = {"position": "Place in the list"}

    def __init__(self, tree: Taxonomy, **options: Any) -> None:
        super().__init__(**options)
        self.tree = tree
        self.aspects = [slug for slug in tree.nodes if slug != FOOD_SAFETY]
        self.given = live_weights(self.instance, tree) if self.instance.pk else {}
        for slug in self.aspects:
            self.fields[f"weight-{slug}"] = forms.IntegerField(
                label=tree.label(slug),
                min_value=0,
                max_value=HEAVIEST,
                required=False,
                initial=self.given.get(slug),
            )

    def groups(self) -> dict[str, list[forms.BoundField]]:
        """The weights' fields, under the widest aspect that each belongs to. Those that stand alone go together."""
        groups: dict[str, list[forms.BoundField]] = {}
        for slug in self.aspects:
            widest = self.tree.lineage(slug)[-2:][0]
            alone = widest == ROOT or not self.tree.children[widest]
            groups.setdefault("In general" if alone else self.tree.nodes[widest].name, []).append(
                self[f"weight-{slug}"]
            )
        return groups

    def weights(self) -> dict[Slug, int]:
        return {slug: weight for slug in self.aspects if (weight := self.cleaned_data.get(f"weight-{slug}"))}

    def clean(self) -> None:
        if not self.errors and not self.weights():
            raise forms.ValidationError("Give at least one aspect a weight.")
        if not self.instance.pk and "name" in self.cleaned_data:
            self.instance.slug = slugify(self.cleaned_data["name"])[:50]
            if not self.instance.slug:
                self.add_error("name", "It needs a letter from a to z, or a digit, for its link.")
            elif Occasion.objects.filter(slug=self.instance.slug).exists():
                self.add_error("name", "Another occasion has, or had, that name.")


def occasions(request: HttpRequest) -> HttpResponse:
    tree = Aspect.objects.taxonomy()
    rows = [
        (row, [(tree.nodes[slug].name, weight) for slug, weight in live_weights(row, tree).items()])
        for row in Occasion.objects.prefetch_related("weights")
    ]
    return render(request, "admin/weights/occasions.html", {"occasions": rows})


def occasion(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    stored = None if pk is None else get_object_or_404(Occasion, pk=pk)
    if stored and request.POST.get("do") == "delete":
        stored.delete()
        messages.success(request, f"“{stored.name}” is deleted.")
        return redirect("admin:occasions")
    form = submitted(OccasionForm, request, tree=Aspect.objects.taxonomy(), instance=stored)
    if not form.is_valid():
        return render(request, "admin/weights/occasion.html", {"form": form, "occasion": stored})
    with transaction.atomic():
        saved = form.save()
        # Unchanged weights keep their own slugs, so undoing a merge gives each its aspect back.
        if form.weights() != form.given:
            saved.weights.all().delete()
            OccasionWeight.objects.bulk_create(
                OccasionWeight(occasion=saved, aspect=slug, weight=weight) for slug, weight in form.weights().items()
            )
    messages.success(request, f"“{saved.name}” is saved. Diners can search by it now.")
    return redirect("admin:occasions")
