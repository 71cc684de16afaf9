"""The tree of aspects. Every change is first shown with what it touches, and made only when it is confirmed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from ratings.admin.forms import submitted
from ratings.admin.taxonomy_forms import ACTIONS, TreeFileForm, forms_for
from ratings.models import Aspect, AspectCount, AspectRating, Opinion, Progress, TreeEdit
from ratings.pages.diners.accounts import signed_in
from ratings.pages.downloads import csv_download
from ratings.pages.parameters import Paged, page_of, parsed
from ratings.pages.throttles import Uploading, throttled
from ratings.pipeline.taxonomy import edits, effects, files
from ratings.pipeline.taxonomy.changes import Change
from ratings.pipeline.taxonomy.shapes import Refused
from ratings.queries import quotes
from ratings.taxonomy import ROOT, Slug, Taxonomy, default_taxonomy

SAMPLES = 5
SAMPLED_RESTAURANTS = 8
SAMPLED_OPINIONS = 25


def tree(request: HttpRequest) -> HttpResponse:
    shape, counts = edits.current(), AspectCount.objects.in_bulk()

    def branch(slug: Slug) -> dict[str, Any]:
        children = [branch(child) for child in shape.tree.children[slug]]
        judged = slug in shape.judgements
        return {"node": shape.tree.nodes[slug], "count": counts.get(slug), "judged": judged, "children": children}

    context = {
        "root": branch(ROOT),
        "aliases": [(slug, shape.tree.nodes[at]) for slug, at in sorted(shape.tree.aliases.items())],
        "stale": Progress.objects.stale().waiting().count(),
        "latest": TreeEdit.objects.defer("before", "after").order_by("pk").last(),
    }
    return render(request, "admin/taxonomy/tree.html", context)


def aspect(request: HttpRequest, slug: Slug) -> HttpResponse:
    tree = Aspect.objects.taxonomy()
    if slug in tree.aliases:
        return redirect("admin:aspect", tree.resolve(slug))
    if slug not in tree.nodes:
        raise Http404("No aspect has that slug.")
    context = {
        "node": tree.nodes[slug],
        "ancestors": [tree.nodes[above] for above in reversed(tree.lineage(slug)[1:])],
        "children": [tree.nodes[child] for child in tree.children[slug]],
        "count": AspectCount.objects.filter(pk=slug).first(),
        "samples": samples(tree, slug),
        "forms": forms_for(tree, slug).items(),
        "teach": teaching_page(slug),
    }
    return render(request, "admin/taxonomy/aspect.html", context)


def teaching_page(slug: Slug) -> str | None:
    """For an aspect that the shipped reader does not know."""
    return None if slug in default_taxonomy().nodes else reverse("admin:teach", args=[slug])


def samples(tree: Taxonomy, slug: Slug) -> list[quotes.Quote]:
    """From a few opinions at a few restaurants, so that it takes as long on any site."""
    places = AspectRating.objects.filter(aspect=slug).values_list("restaurant", flat=True)
    half = SAMPLED_RESTAURANTS // 2
    chosen = {*places.filter(low__gte=1).order_by("low")[:half], *places.filter(low__gte=1).order_by("-low")[:half]}
    said = Opinion.objects.under(tree, slug).values_list("pk", flat=True)
    ids = [pk for place in chosen or places[:half] for pk in said.filter(restaurant=place)[:SAMPLED_OPINIONS]]
    opinions = Opinion.objects.filter(pk__in=ids)
    return quotes.representative(opinions, SAMPLES) or quotes.one_each(quotes.load(opinions, SAMPLES))


def edit(request: HttpRequest, slug: Slug, action: str) -> HttpResponse:
    """What to change is in the query string, so that a drag leads here as a form does."""
    if action not in ACTIONS:
        raise Http404("That cannot be done to an aspect.")
    form = ACTIONS[action](Aspect.objects.taxonomy(), slug, request.GET)
    if form.is_valid():
        try:
            return confirm(request, form.change())
        except Refused as reason:
            form.add_error(None, str(reason))
    return render(request, "admin/taxonomy/refused.html", {"form": form})


def confirm(
    request: HttpRequest, change: Change, make: Callable[[], TreeEdit] | None = None, **carried: str
) -> HttpResponse:
    if "confirm" in request.POST:
        made = make() if make else edits.make(change, signed_in(request))
        messages.success(request, f"Done: {made.summary}.")
        new = {row[0] for row in made.after["nodes"]} - {row[0] for row in made.before["nodes"]}
        return redirect((len(new) == 1 and teaching_page(*new)) or "admin:taxonomy")
    before = edits.current()
    summary, after = edits.propose(change, before)
    counts = AspectCount.objects.in_bulk()
    displaced = effects.displaced(before, after)
    context = {
        "summary": summary,
        "differences": list(effects.differences(before, after)),
        "displaced": [(before.tree.nodes[slug], counts.get(slug)) for slug in displaced],
        "rescored": [(after.tree.nodes[slug], counts.get(slug)) for slug in effects.rescored(before, after)],
        "samples": samples(before.tree, displaced[0]) if displaced else [],
        "carried": carried.items(),
    }
    return render(request, "admin/taxonomy/confirm.html", context)


def changes(request: HttpRequest) -> HttpResponse:
    log = TreeEdit.objects.select_related("editor").defer("before", "after").order_by("-pk")
    return render(request, "admin/taxonomy/changes.html", {"page": page_of(log, parsed(Paged, request)["page"], 30)})


def undo(request: HttpRequest, pk: int) -> HttpResponse:
    made = get_object_or_404(TreeEdit, pk=pk)
    try:
        return confirm(request, edits.undoing(made), partial(edits.undo, made, signed_in(request)))
    except Refused as reason:
        messages.error(request, f"That cannot be undone now. {reason}")
        return redirect("admin:taxonomy-changes")


def export(request: HttpRequest) -> HttpResponse:
    return csv_download("taxonomy", partial(files.write, edits.current()))


@throttled(Uploading)
def import_file(request: HttpRequest) -> HttpResponse:
    form = TreeFileForm() if "confirm" in request.POST else submitted(TreeFileForm, request)
    text = form.cleaned_data["file"] if form.is_valid() else request.POST.get("text")
    if text is not None:
        try:
            return confirm(request, partial(files.read, text=text), text=text)
        except Refused as reason:
            messages.error(request, str(reason))
    return render(request, "admin/taxonomy/import.html", {"form": form})
