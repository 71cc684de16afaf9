"""The pages behind the numbers: one rating, and every sentence that it was made from."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from ratings.models import Aspect, Category, Dish, Restaurant, Summary
from ratings.pages.parameters import page_of, parsed
from ratings.pages.places.forms import SIGNS, CategorySentencesForm, DishSentencesForm, SentencesForm
from ratings.pages.places.restaurant import restaurant_or_404
from ratings.queries import aspects, categories, dishes, safety, sentences
from ratings.queries.photos import pictures
from ratings.taxonomy import FOOD_SAFETY, Taxonomy

PAGE = 15
# A shorter list is read as quickly as a summary of it.
WORTH_SUMMING_UP = 25
IN_SHORT = 4


def listing(witnesses: sentences.Witnesses, asked: dict[str, Any]) -> dict[str, Any]:
    """What places/behind.html shows."""
    page = page_of(witnesses.reviews(asked["sign"] or None), asked["page"], PAGE)
    counts = witnesses.counts()
    sum_up = page.number == 1 and len(witnesses.votes) >= WORTH_SUMMING_UP
    return {
        "page": page,
        "quotes": witnesses.quotes(list(page)),
        "sign": asked["sign"],
        "voters": len(witnesses.votes),
        "sides": [(sign, label, counts[sign]) for sign, label in SIGNS.items()],
        "in_short": witnesses.in_short(IN_SHORT) if sum_up else [],
    }


@require_safe
def aspect(request: HttpRequest, slug: str, aspect: str) -> HttpResponse:
    place = restaurant_or_404(slug)
    tree = Aspect.objects.taxonomy()
    if aspect not in tree.nodes:
        if aspect not in tree.aliases:
            raise Http404("Nothing that we rate has that name.")
        # Not permanent, since a merge can be undone.
        return redirect(reverse("aspect", args=[slug, tree.resolve(aspect)], query=request.GET))
    asked = parsed(SentencesForm, request)
    if aspect == FOOD_SAFETY:
        return food_safety(request, place, tree, asked["page"])
    root = aspects.rated_tree(place, tree)
    context = {
        "place": place,
        "node": tree.nodes[aspect],
        "ancestors": [tree.nodes[above] for above in reversed(tree.lineage(aspect)[1:-1])],
        "aspect": root.find(aspect) if root else None,
    }
    return render(request, "places/aspect.html", context | listing(sentences.on_aspect(place, tree, aspect), asked))


def food_safety(request: HttpRequest, place: Restaurant, tree: Taxonomy, number: int) -> HttpResponse:
    last_date = Summary.objects.filter(restaurant=place).values_list("last_date", flat=True).first()
    reports = safety.reports(place, tree, last_date)
    context = {"place": place, "reports": reports, "page": page_of(reports.quotes, number, PAGE)}
    return render(request, "places/food_safety.html", context)


@require_safe
def dish(request: HttpRequest, pk: int) -> HttpResponse:
    stored = get_object_or_404(Dish.objects.select_related("restaurant__city", "category"), pk=pk)
    asked = parsed(DishSentencesForm, request)
    tree = Aspect.objects.taxonomy()
    [rated] = dishes.rated(dishes.with_ratings(Dish.objects.filter(pk=pk)))
    qualities = dishes.qualities(pk, tree)
    context = {
        "place": stored.restaurant,
        "category": stored.category,
        "dish": rated,
        "qualities": qualities,
        "quality": tree.nodes.get(asked["aspect"]),
        "photos": pictures(stored.restaurant_id, pk),
    }
    witnesses = sentences.on_dish(pk, tree, asked["aspect"] or None)
    return render(request, "places/dish.html", context | listing(witnesses, asked))


@require_safe
def category(request: HttpRequest, slug: str, category: str) -> HttpResponse:
    place = restaurant_or_404(slug)
    kind = get_object_or_404(Category, pk=category)
    asked = parsed(CategorySentencesForm, request)
    pooled = not asked["only"]
    rating, popularity = categories.pooled_rating(place.pk, category, pooled)
    context = {
        "place": place,
        "category": kind,
        "pooled": pooled,
        "rating": rating,
        "popularity": popularity,
        "dishes": dishes.named(place, category)[:PAGE] if pooled else [],
    }
    witnesses = sentences.on_category(place, category, pooled)
    return render(request, "places/restaurant_category.html", context | listing(witnesses, asked))
