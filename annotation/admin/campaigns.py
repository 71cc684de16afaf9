from collections import Counter, defaultdict

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.admin.forms import CampaignForm
from annotation.models import Campaign, Task
from annotation.work import filling
from ratings.admin.forms import submitted
from ratings.models import Aspect
from ratings.pipeline import work


def campaigns(request: HttpRequest) -> HttpResponse:
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for state, pk, count in Task.objects.values_list("state", "campaign").annotate(count=Count("*")):
        counts[pk]["accepted" if state == Task.State.DECIDED else state] += count
    tree = Aspect.objects.taxonomy()
    rows = [
        {
            "campaign": one,
            "aspect": one.aspect and tree.nodes[tree.resolve(one.aspect)].name,
            "count": counts[one.pk],
            "total": counts[one.pk].total() - counts[one.pk][Task.State.DROPPED],
        }
        for one in Campaign.objects.select_related("city", "restaurant").order_by("-active", "-pk")
    ]
    return render(request, "annotation/admin/campaigns.html", {"rows": rows})


def campaign(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """None is ever deleted: its answers are the record without which nobody's labels could be withdrawn."""
    stored = None if pk is None else get_object_or_404(Campaign, pk=pk)
    form = submitted(CampaignForm, request, "save", instance=stored)
    if stored and not stored.standing and request.POST.get("do") == "more":
        Campaign.objects.filter(pk=stored.pk).update(filled_to=0, active=True)
        messages.success(request, "Each restaurant’s next most useful tasks are being added.")
    elif stored and request.POST.get("do") == "clear":
        messages.success(request, f"Tasks removed: {filling.clear(stored):,}.")
    elif form.is_valid():
        # A worker may be filling it, and must not lose its place.
        form.save(commit=False).save(update_fields=list(form.fields) if stored else None)
        messages.success(request, "Saved." if stored else "The campaign’s tasks are being chosen.")
    else:
        return render(request, "annotation/admin/campaign.html", {"form": form, "campaign": stored})
    work.wake()
    return redirect("admin:campaigns")
