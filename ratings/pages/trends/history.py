"""A restaurant over time, and the sentences of one period."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ratings.models import Aspect, Restaurant
from ratings.pages.parameters import parsed
from ratings.pages.places.restaurant import restaurant_or_404
from ratings.pages.places.sentences import listing
from ratings.pages.trends import drawing
from ratings.pages.trends.forms import PeriodForm
from ratings.pages.trends.links import period_url
from ratings.queries.trends import history
from ratings.taxonomy import FOOD_SAFETY, ROOT, Slug, Taxonomy


def change_over_time(place: Restaurant, tree: Taxonomy, aspect: Slug) -> dict[str, Any]:
    """What trends/timeline.html and trends/moves.html show."""
    if not (found := history.over_time(place, tree, aspect)):
        return {"place": place}
    points = [
        drawing.Point(
            period.name,
            period_url(place.slug, aspect, period.start, period.end) if period.rating.reviews else "",
            *(period.rating.reviews, period.rating.score, period.rating.low, period.rating.high),
        )
        for period in found.periods
    ]
    return {"place": place, "timeline": drawing.timeline(points), "moves": found.lately}


@require_safe
def over_time(request: HttpRequest, slug: str, aspect: str) -> HttpResponse:
    place = restaurant_or_404(slug)
    tree = Aspect.objects.taxonomy()
    if aspect not in {*tree.nodes, *tree.aliases} or (aspect := tree.resolve(aspect)) == FOOD_SAFETY:
        raise Http404("Nothing that we score has that name.")
    asked = parsed(PeriodForm, request)
    witnesses = history.witnesses_between(place, tree, aspect, asked["start"], asked["end"])
    nearby = dict.fromkeys([ROOT, *tree.children[ROOT], aspect, *tree.children[aspect]])
    context = {
        "aspect": aspect,
        "name": tree.label(aspect),
        "start": asked["start"],
        "end": asked["end"],
        "choices": [(other, tree.label(other)) for other in nearby if other != FOOD_SAFETY],
    }
    context |= change_over_time(place, tree, aspect) | listing(witnesses, asked)
    return render(request, "trends/over_time.html", context)
