"""What visitors have flagged, and what a moderator can do with any review."""

from functools import partial

from django import forms
from django.db.models import Count, Min, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ratings.admin.forms import SearchForm, carried_out, done, pressed, submitted
from ratings.models import Flag, Restaurant, Review
from ratings.pages.parameters import Paged, page_of, parsed
from ratings.pipeline.deciding import moderation

PAGE = 15
FLAGS_SHOWN = 5


class QueueForm(Paged):
    kind = forms.ChoiceField(choices=Flag.Kind.choices, required=False)


class ReviewsForm(SearchForm):
    hidden = forms.BooleanField(required=False)


class NameForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="It is blacked out wherever it stands as a whole word.")


def flags(request: HttpRequest) -> HttpResponse:
    """The most flagged review first, and of those the longest waiting."""
    asked = parsed(QueueForm, request)
    kind = asked["kind"] or Flag.Kind.ABUSIVE
    waiting = Flag.objects.open().filter(kind=kind)
    line = waiting.values_list("review").annotate(flags=Count("pk"), first=Min("pk")).order_by("-flags", "first")
    page = page_of(line, asked["page"], PAGE)
    shown = Prefetch("flags", waiting.order_by("pk")[:FLAGS_SHOWN], "shown")
    reviews = Review.objects.select_related("restaurant").prefetch_related(shown).in_bulk([row[0] for row in page])
    context = {
        "page": page,
        "kind": kind,
        "counts": dict(Flag.objects.open().values_list("kind").annotate(Count("review", distinct=True))),
        "rows": [(reviews[pk], count) for pk, count, _ in page if pk in reviews],
    }
    return render(request, "admin/running/flags.html", context)


def reviews(request: HttpRequest, pk: int) -> HttpResponse:
    place, asked = get_object_or_404(Restaurant, pk=pk), parsed(ReviewsForm, request)
    found = place.reviews.filter(text__icontains=asked["q"], **({"hidden": True} if asked["hidden"] else {}))
    context = {
        "place": place,
        "q": asked["q"],
        "hidden": asked["hidden"],
        "page": page_of(found.newest_first(), asked["page"], PAGE),
    }
    return render(request, "admin/places/reviews.html", context)


def review(request: HttpRequest, pk: int) -> HttpResponse:
    review = get_object_or_404(Review.objects.select_related("restaurant"), pk=pk)
    back = ("admin:flags",) if "from-queue" in request.POST else ("admin:review", pk)
    if pressed(request, "hide"):
        moderation.hide(review)
        return done(request, "The review is hidden, and no longer counts.", *back)
    if pressed(request, "show"):
        moderation.hide(review, hidden=False)
        return done(request, "The review is shown, and counts again.", *back)
    if pressed(request, "keep"):
        moderation.settle(review, [kind for kind in Flag.Kind.values if kind in request.POST.getlist("kind")])
        return done(request, "The flags are dismissed, and the review stays as it is.", *back)
    if pressed(request, "show-name"):
        moderation.show_name(review, request.POST.get("name", ""))
        return done(request, "The name is shown again.", *back)
    form = submitted(NameForm, request, "hide-name")
    if carried_out(form, partial(moderation.hide_name, review)):
        return done(request, "The name is hidden, on every page, in the API and in exports.", *back)
    context = {
        "place": review.restaurant,
        "review": review,
        "form": form,
        "names": moderation.hidden_names(review),
        "flags": review.flags.open().order_by("pk")[: 4 * FLAGS_SHOWN],
    }
    return render(request, "admin/running/review.html", context)
