from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from ratings.api.endpoint import Endpoint
from ratings.api.serializers import trends as shapes
from ratings.api.serializers.common import paged
from ratings.pages.trends.analyses import asked_chart
from ratings.pages.trends.forms import AnalysisForm, SelectionForm, selection_from
from ratings.queries.trends import behind
from ratings.queries.trends.analyses import ANALYSES, chart
from ratings.queries.trends.charts import WORD
from ratings.queries.trends.stored import Trends


class AnalysesView(Endpoint):
    """The analyses that there are."""

    answers = paged(shapes.AnalysisSerializer)

    def get(self, request: Request) -> Response:
        return self.answer_page(
            [{"slug": slug, "analysis": one, "takes_city": bool(one.within)} for slug, one in ANALYSES.items()]
        )


class ChartView(Endpoint):
    """One analysis, with intervals and counts.

    One that takes a city and is given none covers the largest, or all together where they are alike.
    """

    asks = AnalysisForm
    answers = shapes.ChartSerializer

    def get(self, request: Request, slug: str) -> Response:
        return self.answer(asked_chart(request, Trends(), slug)[0])


class TownsView(Endpoint):
    """The cities that have trends, largest first."""

    answers = paged(shapes.TownSerializer)

    def get(self, request: Request) -> Response:
        return self.answer_page(list(Trends().towns.values()))


class WhatToEatView(Endpoint):
    """What to eat here: a city's best-rated dishes and cuisines."""

    answers = shapes.WhatToEatSerializer

    def get(self, request: Request, slug: str) -> Response:
        trends = Trends()
        if not (town := trends.towns.get(slug)):
            raise NotFound("We have no reviewed restaurants in such a city.")
        best = {kind: chart(trends, f"best-{kind}", slug) for kind in ("dishes", "cuisines")}
        return self.answer({"city": town, **best})


class BehindView(Endpoint):
    """The restaurants behind one row of a chart, most reviewed first."""

    asks = SelectionForm
    answers = paged(shapes.ContributionSerializer)

    def get(self, request: Request) -> Response:
        trends = Trends()
        selection = selection_from(self.asked(trends=trends))
        if selection.measure == WORD:
            return self.answer_page(behind.word_users(trends, selection.city, selection.subject))
        return self.answer_page(behind.tallies(selection), lambda page: behind.contributions(selection, page))
