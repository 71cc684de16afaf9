"""The overview of trends, a page for each city, and a page and a CSV file for each analysis."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from ratings.exports import write_csv
from ratings.models import City
from ratings.pages.downloads import csv_download
from ratings.pages.parameters import Paged, page_of, parsed
from ratings.pages.trends.forms import AnalysisForm
from ratings.pages.trends.panels import drawn
from ratings.queries.trends.analyses import ANALYSES, LARGEST_CITIES, chart
from ratings.queries.trends.charts import Chart
from ratings.queries.trends.stored import Trends
from ratings.scoring.trends.figures import FEWEST_TO_RANK
from ratings.taxonomy import FOOD_SAFETY, Slug, Taxonomy

CITIES_A_PAGE = 60
CITY_CHOICES = 200
ROWS_AT_A_GLANCE = 6
ROWS_A_PAGE = 60
CONTENTS = {
    "What to eat": ("best-dishes", "best-cuisines", "rising-dishes", "distinctive-dishes", "distinctive-words"),
    "City by city": (
        "dishes-by-city",
        "aspects-by-city",
        "over-time",
        "city-aspects",
        "stars-by-city",
        "prices-by-city",
    ),
    "Cuisine and price": ("dishes-by-cuisine", "dishes-by-price", "dishes-by-price-level", "review-length"),
}
OF_A_CITY = {
    "What to eat here": ("best-dishes", "best-cuisines"),
    "What sets it apart": ("distinctive-dishes", "distinctive-words"),
    "What is changing": ("rising-dishes", "over-time"),
    "Eating out here": ("city-aspects", "dishes-by-price-level"),
}
COLUMNS = ("group", "ranked", "name", "value", "low", "high", "unit", "currency", "restaurants", "reviews", "note")


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    trends = Trends()
    context = {
        "towns": list(islice(trends.towns.values(), LARGEST_CITIES)),
        "cities": len(trends.towns),
        "lead": drawn(chart(trends, "dishes-by-city"), ROWS_AT_A_GLANCE),
        "contents": [(group, [(slug, ANALYSES[slug]) for slug in slugs]) for group, slugs in CONTENTS.items()],
    }
    return render(request, "trends/overview.html", context)


@require_safe
def cities(request: HttpRequest) -> HttpResponse:
    towns = sorted(Trends().towns.values(), key=lambda town: town.name.casefold())
    return render(
        request, "trends/cities.html", {"page": page_of(towns, parsed(Paged, request)["page"], CITIES_A_PAGE)}
    )


@require_safe
def city(request: HttpRequest, slug: str) -> HttpResponse:
    trends = Trends()
    if not (town := trends.towns.get(slug)):
        return render(request, "trends/city.html", {"town": get_object_or_404(City, slug=slug)})
    context = {
        "town": town,
        "few": town.restaurants < FEWEST_TO_RANK,
        "sections": [
            (title, [drawn(chart(trends, name, slug), ROWS_AT_A_GLANCE, slug) for name in names])
            for title, names in OF_A_CITY.items()
        ],
        "others": [(name, ANALYSES[name]) for name in CONTENTS["Cuisine and price"]],
    }
    return render(request, "trends/city.html", context)


def asked_chart(request: HttpRequest, trends: Trends, slug: str) -> tuple[Chart, str, Slug]:
    if slug not in ANALYSES:
        raise Http404("There is no such chart.")
    asked = parsed(AnalysisForm, request, trends=trends)
    city = asked["city"] if ANALYSES[slug].within else ""
    return chart(trends, slug, city, asked["aspect"]), city, asked["aspect"]


@require_safe
def analysis(request: HttpRequest, slug: str) -> HttpResponse:
    trends = Trends()
    found, city, aspect = asked_chart(request, trends, slug)
    one_by_one = not city and any(panel.city for panel in found.panels) and bool(ANALYSES[slug].within)
    rows = ROWS_A_PAGE // max(1, min(len(found.panels), LARGEST_CITIES))
    offered = {town.slug: town.name for town in islice(trends.towns.values(), CITY_CHOICES) if ANALYSES[slug].within}
    if city:
        offered[city] = trends.towns[city].name
    context = {
        "analysis": ANALYSES[slug],
        "drawn": drawn(found, rows, city, aspect),
        "town": trends.towns.get(city),
        "aspect": aspect,
        "city_choices": sorted(offered.items(), key=lambda choice: choice[1].casefold()),
        "aspect_choices": aspect_choices(trends.tree),
        "pooled": ANALYSES[slug].pools and trends.all_alike,
        "one_by_one": one_by_one,
        "more_cities": len(trends.towns) > LARGEST_CITIES,
    }
    return render(request, "trends/analysis.html", context)


def aspect_choices(tree: Taxonomy) -> list[tuple[Slug, str]]:
    return [
        (slug, "\u2003" * (len(tree.lineage(slug)) - 2) + tree.label(slug))
        for slug in tree.nodes
        if slug != FOOD_SAFETY
    ]


@require_safe
def analysis_csv(request: HttpRequest, slug: str) -> HttpResponse:
    found, _, _ = asked_chart(request, Trends(), slug)
    return csv_download(slug, partial(write_csv, COLUMNS, lines(found)))


def lines(chart: Chart) -> Iterator[tuple[object, ...]]:
    for panel in chart.panels:
        for row in panel.rows:
            figures = (row.value, row.low, row.high, chart.unit, panel.currency, row.restaurants, row.reviews)
            yield panel.title, panel.ranked, row.name, *figures, row.note
