from rest_framework.request import Request
from rest_framework.response import Response

from ratings.api.endpoint import Endpoint, PageForm
from ratings.api.serializers import search as shapes
from ratings.pages.parameters import parsed
from ratings.search.find import search
from ratings.search.guide import Guide
from ratings.search.highlights import highlights
from ratings.search.options import options
from ratings.search.parameters import SearchForm
from ratings.search.pins import pins_of
from ratings.search.suggest import suggest


class RestaurantsView(Endpoint):
    """Search and rank restaurants.

    `q` takes a name, dish, cuisine, city or need, with typos: "quiet ramen with parking in san francisco".
    """

    asks = SearchForm
    answers = shapes.SearchSerializer

    def get(self, request: Request) -> Response:
        guide = Guide()
        asked, paging = self.asked(guide=guide), parsed(PageForm, request)
        size = paging["page_size"]
        found = search(guide, asked["query"], asked["q"], offset=(paging["page"] - 1) * size, limit=size)
        corrections = [{"typed": typed, "meant": meant} for typed, meant in found.corrections]
        return self.answer_page(range(found.total), search=found, corrections=corrections)


class PinsView(Endpoint):
    """A search's first places that have a position, for a map."""

    asks = SearchForm
    answers = shapes.PinsSerializer

    def get(self, request: Request) -> Response:
        guide = Guide()
        asked = self.asked(guide=guide)
        return self.answer(pins_of(guide, asked["query"], asked["q"]))


class SuggestionsView(Endpoint):
    """Suggestions for what has been typed so far."""

    asks = SearchForm
    heeds = ("q", "city")
    answers = shapes.SuggestionsSerializer

    def get(self, request: Request) -> Response:
        guide = Guide()
        asked = self.asked(guide=guide)
        return self.answer(suggest(guide, asked["q"], asked["city"]))


class OptionsView(Endpoint):
    """The filters that have data behind them, in one city or everywhere."""

    asks = SearchForm
    heeds = ("city",)
    answers = shapes.OptionsSerializer

    def get(self, request: Request) -> Response:
        guide = Guide()
        offered = options(guide.catalogue, self.asked(guide=guide)["city"])
        return self.answer({"offered": offered, "aspects": [a for a in guide.aspects if a in offered.aspects]})


class HighlightsView(Endpoint):
    """The largest cities, with their best places and what they cook best."""

    answers = shapes.HighlightsSerializer

    def get(self, request: Request) -> Response:
        return self.answer(highlights(Guide().catalogue))
