from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import replace_url

from ratings.models import Progress
from ratings.pages.parameters import Paged, page_of, parsed
from ratings.pages.search.controls import controls, examples, link
from ratings.search.find import PAGE_SIZE, search
from ratings.search.guide import Guide
from ratings.search.highlights import highlights
from ratings.search.parameters import SearchForm
from ratings.search.pins import pins_of
from ratings.search.suggest import suggest


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    guide = Guide()
    shown = highlights(guide.catalogue)
    unrated = not any(featured.top for featured in shown.featured)
    context = {
        "highlights": shown,
        "examples": examples(guide, shown),
        "occasions": guide.occasions.values(),
        "reading": unrated and Progress.objects.stale().waiting().exists(),
    }
    return render(request, "search/home.html", context)


@require_safe
def restaurants(request: HttpRequest) -> HttpResponse:
    guide = Guide()
    asked = parsed(SearchForm, request, guide=guide)
    number = parsed(Paged, request)["page"]
    results = search(guide, asked["query"], asked["q"], offset=(number - 1) * PAGE_SIZE)
    context: dict[str, Any] = {
        "text": asked["q"],
        "results": results,
        "page": page_of(range(results.total), number, PAGE_SIZE),
        "controls": controls(guide, results),
        "no_data": not guide.catalogue.places,
        "map": settings.MAP,
    }
    response = render(request, "search/results.html", context)
    # The form sends every field, empty or not. The address bar gets the short link that says the same.
    return replace_url(response, link(results.query)) if request.headers.get("HX-Request") else response


@require_safe
def suggestions(request: HttpRequest) -> HttpResponse:
    guide = Guide()
    asked = parsed(SearchForm, request, guide=guide)
    city = asked["query"].city
    return render(request, "search/suggestions.html", {"found": suggest(guide, asked["q"], city), "city": city})


@require_safe
def pins(request: HttpRequest) -> JsonResponse:
    guide = Guide()
    asked = parsed(SearchForm, request, guide=guide)
    found = pins_of(guide, asked["query"], asked["q"])
    return JsonResponse(
        {
            "centre": found.centre,
            "unshown": found.unshown,
            "pins": [
                {
                    "name": pin.place.name,
                    "url": reverse("restaurant", args=[pin.place.slug]),
                    "at": pin.place.point,
                    "address": pin.place.address,
                    "rank": pin.rank,
                }
                for pin in found.pins
            ],
        }
    )
