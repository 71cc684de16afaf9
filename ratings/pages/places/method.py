from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ratings.scoring.votes import Recency, rate_votes

EXAMPLES = (
    ("Three raves", "5, 5 and 5", [5] * 3),
    ("A long good record", "200 reviews, mostly 4 or 5", [5] * 110 + [4] * 70 + [2] * 20),
    ("A split room", "six 5s and six 1s", [5, 1] * 6),
)


@require_safe
def method(request: HttpRequest) -> HttpResponse:
    """Its examples go through the real scoring, so the page cannot drift from it."""
    examples = [(label, note, rate_votes(dict(enumerate(votes)), Recency())) for label, note, votes in EXAMPLES]
    return render(request, "places/method.html", {"examples": examples, "half_life": settings.HALF_LIFE_YEARS})
