"""Restaurants side by side, and what has changed at them. All of the page's state is in its address."""

import heapq
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ratings.models import Aspect, Restaurant
from ratings.pages.parameters import parsed
from ratings.pages.trends.forms import CompareForm
from ratings.pages.trends.links import compare_url
from ratings.queries import comparison
from ratings.queries.comparison import MOST_COMPARED, Compared
from ratings.queries.news import EARLIEST, news, offered_dates
from ratings.search.places import Place
from ratings.search.shelf import shelf

MOST_OFFERED = 6


class Column(NamedTuple):
    """On a phone a letter heads the column, since five names would not fit, and branches share theirs anyway."""

    letter: str
    place: Restaurant
    without: str


class Table(NamedTuple):
    title: str
    rows: list[Compared]


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    asked = parsed(CompareForm, request)
    places, since = comparison.restaurants(asked["r"]), asked["since"]
    slugs = [place.slug for place in places]
    tree = Aspect.objects.taxonomy()
    dates = offered_dates(places)
    full = len(places) >= MOST_COMPARED
    offers = [] if full else offered(places, asked["add"])
    context = {
        "columns": [
            Column(letter, place, compare_url([slug for slug in slugs if slug != place.slug], since))
            for letter, place in zip(ascii_uppercase, places, strict=False)
        ],
        "unknown": [slug for slug in asked["r"] if slug not in slugs],
        "full": full,
        "most": MOST_COMPARED,
        "add": asked["add"],
        "offers": [(place, compare_url([*slugs, place.slug], since)) for place in offers],
        "since": since,
        "earliest": EARLIEST,
        "table_url": compare_url(slugs),
        "news_url": compare_url(slugs, since or dates[0]),
        "dates": [(date, compare_url(slugs, date)) for date in dates],
        "tables": [] if since else tables(comparison.compare(places, tree)),
        "news": news(places, tree, since) if since else [],
    }
    # A kept address goes on showing the other branches after one is deleted.
    return render(request, "trends/compare.html", context, status=404 if context["unknown"] else 200)


def tables(rows: list[Compared]) -> list[Table]:
    """The broad aspects first, then a table for each, so that the columns' headings are never far away."""
    broad = [row for row in rows if row.depth <= 1]
    found = [Table("At a glance", broad)] if broad else []
    branch = None
    for row in rows:
        if row.depth == 1:
            found.append(branch := Table(row.name, []))
        elif branch:
            branch.rows.append(row)
    return [table for table in found if table.rows]


def offered(chosen: Sequence[Restaurant], typed: str) -> list[Place]:
    """Those whose names resemble what was typed. To start with, the most reviewed, or those most like the first."""
    if not typed and len(chosen) > 1:
        return []
    catalogue = shelf.current()
    first = catalogue.places.get(chosen[0].pk) if chosen else None
    city, cuisines = (first.city, set(first.cuisines)) if first else (None, set())
    if typed:
        candidates = [catalogue.places[pk] for pk in catalogue.named(typed)]
    else:
        candidates = catalogue.by_city[city.slug if city else ""]
    taken = {place.pk for place in chosen}
    return heapq.nsmallest(
        MOST_OFFERED * (3 if typed else 1),
        (place for place in candidates if place.id not in taken),
        key=lambda p: (p.closed, bool(city) and p.city != city, cuisines.isdisjoint(p.cuisines), -p.reviews, p.slug),
    )
