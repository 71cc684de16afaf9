from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from ratings.models import Aspect, Restaurant
from ratings.pages.parameters import page_of, parsed, sliced
from ratings.pages.places.forms import MENU_ORDERS, MenuForm
from ratings.queries import dishes, reviews
from ratings.queries.overview import overview
from ratings.queries.photos import pictures

MENU_PREVIEW = 12
MENU_PAGE = 60
LATEST_REVIEWS = 3
LONGEST_PREVIEW = 450


def restaurant_or_404(slug: str) -> Restaurant:
    return get_object_or_404(Restaurant.objects.select_related("city"), slug=slug)


@require_safe
def restaurant(request: HttpRequest, slug: str) -> HttpResponse:
    place = restaurant_or_404(slug)
    tree = Aspect.objects.taxonomy()
    seen = overview(place, tree)
    everything = reviews.Wanted()
    latest = reviews.filtered(place, tree, everything).exclude(text="")[:LATEST_REVIEWS]
    context = {
        "place": place,
        "seen": seen,
        "cuisines": list(place.cuisines.all()),
        "photos": pictures(place.pk),
        "menu": dishes.rated(dishes.menu(place, order="best")[:MENU_PREVIEW]),
        "menu_size": dishes.menu_size(place),
        "reviews": reviews.marked(latest, tree, everything, LONGEST_PREVIEW),
    }
    return render(request, "places/restaurant.html", context)


@require_safe
def menu(request: HttpRequest, slug: str) -> HttpResponse:
    place = restaurant_or_404(slug)
    asked = parsed(MenuForm, request)
    order = asked["sort"] or "menu"
    listed = dishes.menu(place, asked["q"], order)
    page = page_of(listed, asked["page"], MENU_PAGE)
    context = {
        "place": place,
        "page": page,
        "menu": dishes.rated(sliced(listed, page)),
        "menu_size": dishes.menu_size(place),
        "q": asked["q"],
        "order": order,
        "orders": MENU_ORDERS.items(),
    }
    return render(request, "places/menu.html", context)
