"""Dishes across restaurants."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from ratings.models import Category, Opinion
from ratings.pages.parameters import page_of, parsed
from ratings.pages.places.forms import CityForm, DishSearchForm
from ratings.queries import categories, dish_search
from ratings.queries.quotes import representative
from ratings.search.shelf import shelf

TILES = 10
MORE_KINDS = 30
PAGE = 20
LEADER_QUOTES = 2
MOST_CITIES = 200


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    asked = parsed(DishSearchForm, request)
    catalogue = shelf.current()
    words, city = dish_search.without_city(catalogue, asked["q"])
    city = city or (asked["city"].slug if asked["city"] else "")
    page = page_of(dish_search.dish_ids(catalogue, words, city), asked["page"], PAGE)
    kinds = dish_search.kinds(catalogue, words, city)
    tiles = [kind for kind in kinds if words or kind.worth_a_trip][:TILES] if page.number == 1 else []
    chosen = catalogue.cities.get(city) or asked["city"]
    cities = {label.slug: label for label in (*list(catalogue.cities.values())[:MOST_CITIES], chosen) if label}
    context = {
        "q": words,
        "city": chosen,
        "cities": sorted(cities.values(), key=lambda label: label.name),
        "leaders": dish_search.leaders(catalogue, tiles, city),
        "more_kinds": [kind for kind in kinds[: TILES + MORE_KINDS] if kind not in tiles],
        "page": page,
        "found": dish_search.found(catalogue, list(page)),
    }
    return render(request, "places/dishes.html", context)


@require_safe
def category(request: HttpRequest, slug: str) -> HttpResponse:
    kind = get_object_or_404(Category, pk=slug)
    asked = parsed(CityForm, request)
    city = asked["city"]
    catalogue = shelf.current()
    page = page_of(categories.ranking(catalogue, slug, city.slug if city else ""), asked["page"], PAGE)
    ranked = categories.contenders(list(page), slug)
    leader = ranked[0] if ranked and page.number == 1 and ranked[0].rating.score else None
    quotes = []
    if leader:
        opinions = Opinion.objects.filter(mention__restaurant=leader.restaurant, mention__category=slug)
        quotes = representative(opinions, LEADER_QUOTES)
    context = {
        "category": kind,
        "city": city,
        "cities": categories.cities_with(catalogue, slug)[:MOST_CITIES],
        "page": page,
        "scored": [contender for contender in ranked if contender.rating.score],
        "unscored": [contender for contender in ranked if not contender.rating.score],
        "quotes": quotes,
    }
    return render(request, "places/category.html", context)
