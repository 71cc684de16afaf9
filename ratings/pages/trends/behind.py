"""From a city's figure to its restaurants' figures, and from each of those to the sentences."""

import datetime
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from ratings.models import Category, Cuisine
from ratings.models.restaurants import PRICE_LEVELS
from ratings.models.trends import Measure
from ratings.pages.parameters import page_of, parsed
from ratings.pages.trends import drawing
from ratings.pages.trends.forms import SelectionForm, selection_from
from ratings.pages.trends.links import period_url
from ratings.queries.trends import behind
from ratings.queries.trends.behind import UNITS, Contribution
from ratings.queries.trends.charts import WORD, Selection
from ratings.queries.trends.stored import Trends
from ratings.queries.trends.within import band_name, span

PAGE = 30


class Line(NamedTuple):
    place: Contribution
    href: str
    value: str
    colour: str


@require_safe
def restaurants(request: HttpRequest) -> HttpResponse:
    trends = Trends()
    asked = parsed(SelectionForm, request, trends=trends)
    selection = selection_from(asked)
    if selection.measure == WORD:
        page = page_of(behind.word_users(trends, selection.city, selection.subject), asked["page"], PAGE)
        found = list(page)
    else:
        page = page_of(behind.tallies(selection), asked["page"], PAGE)
        found = behind.contributions(selection, page)
    context = {
        "title": title(selection, trends),
        "limits": limits(selection),
        "town": trends.towns.get(selection.city),
        "selection": selection,
        "averaged": selection.measure in UNITS,
        "page": page,
        "lines": [line(selection, place) for place in found],
    }
    return render(request, "trends/behind.html", context)


def title(selection: Selection, trends: Trends) -> str:
    subject = selection.subject
    match selection.measure:
        case Measure.ASPECT:
            return trends.tree.label(subject)
        case Measure.CATEGORY | Measure.NAMED:
            return get_object_or_404(Category, pk=subject).name
        case Measure.BAND:
            return f"Dishes by price: {band_name(subject)}"
        case Measure.PRICE:
            return "The price of the dishes named"
        case Measure.STARS:
            return "Stars"
        case Measure.LENGTH:
            return "Words in a review"
    return f"“{subject}”"


def limits(selection: Selection) -> list[str]:
    found = []
    if selection.cuisine:
        found.append(get_object_or_404(Cuisine, slug=selection.cuisine).name)
    if selection.level:
        found.append(PRICE_LEVELS[selection.level])
    if selection.first_year and selection.last_year:
        found.append(span([selection.first_year, selection.last_year]))
    return found


def line(selection: Selection, place: Contribution) -> Line:
    href = sentences_url(selection, place.slug)
    if not (unit := UNITS.get(selection.measure)):
        return Line(place, href, "", "")
    if place.mean is None:
        return Line(place, href, "No score", "unscored")
    return Line(place, href, drawing.written(place.mean, unit, selection.subject), drawing.colour(place.mean, unit))


def sentences_url(selection: Selection, restaurant: str) -> str:
    subject, first, last = selection.subject, selection.first_year, selection.last_year
    match selection.measure:
        case Measure.ASPECT if first and last:
            return period_url(restaurant, subject, datetime.date(first, 1, 1), datetime.date(last, 12, 31))
        case Measure.ASPECT:
            return reverse("aspect", args=[restaurant, subject])
        case Measure.CATEGORY:
            return reverse("restaurant-category", args=[restaurant, subject])
        case Measure.NAMED:
            return reverse("reviews", args=[restaurant], query={"category": subject})
        case Measure.BAND | Measure.PRICE:
            return reverse("menu", args=[restaurant], query={"sort": "mentioned"})
    return reverse("reviews", args=[restaurant], query={"q": subject} if selection.measure == WORD else None)
