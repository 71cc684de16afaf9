from dataclasses import replace

from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from ratings.api.endpoint import Endpoint
from ratings.api.serializers.compare import ChangesSerializer, ComparisonSerializer
from ratings.models import Aspect, Restaurant
from ratings.pages.trends.forms import CompareForm
from ratings.queries import comparison
from ratings.queries.news import news, offered_dates
from ratings.scoring.votes import Rating


def restaurants_or_404(slugs: list[str]) -> list[Restaurant]:
    places = comparison.restaurants(slugs)
    if unknown := sorted(set(slugs) - {place.slug for place in places}):
        raise NotFound(f"There is no such restaurant: {', '.join(slug[:250] for slug in unknown)}.")
    return places


class ComparisonView(Endpoint):
    """Restaurants side by side, on each aspect for which any has a score."""

    asks = CompareForm
    heeds = ("r",)
    answers = ComparisonSerializer

    def get(self, request: Request) -> Response:
        places = restaurants_or_404(self.asked()["r"])
        rows = comparison.compare(places, Aspect.objects.taxonomy())
        filled = [replace(row, ratings=[rating or Rating() for rating in row.ratings]) for row in rows]
        return self.answer({"restaurants": places, "aspects": filled})


class ChangesView(Endpoint):
    """What has changed since a date: ratings that moved, and new complaints and praise."""

    asks = CompareForm
    heeds = ("r", "since")
    answers = ChangesSerializer

    def get(self, request: Request) -> Response:
        asked = self.asked()
        places = restaurants_or_404(asked["r"])
        since = asked["since"] or offered_dates(places)[0]
        return self.answer({"since": since, "restaurants": news(places, Aspect.objects.taxonomy(), since)})
