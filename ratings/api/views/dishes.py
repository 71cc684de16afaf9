from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from ratings.api.endpoint import Endpoint
from ratings.api.serializers import dishes as shapes
from ratings.api.serializers.common import paged
from ratings.api.serializers.lists import CountedSerializer
from ratings.api.views.restaurants import SentencesEndpoint
from ratings.models import Aspect, Category, Dish, Opinion
from ratings.pages.places.forms import CityForm, DishSearchForm, DishSentencesForm
from ratings.queries import categories, dish_search, dishes, photos, sentences
from ratings.queries.quotes import representative
from ratings.scoring.votes import Rating
from ratings.search.shelf import shelf

MOST_KINDS = 10
QUOTES = 4
PHOTOS = 12


def rated_or_404(pk: int) -> tuple[Dish, dishes.RatedDish]:
    stored = get_object_or_404(Dish.objects.select_related("restaurant__city"), pk=pk)
    [rated] = dishes.rated(dishes.with_ratings(Dish.objects.filter(pk=pk)))
    return stored, rated


class DishesView(Endpoint):
    """Search dishes at open restaurants, best first.

    `q` forgives typos and may end in a city: "ramen in San Francisco". Without it, every dish that has a score.
    """

    asks = DishSearchForm
    answers = shapes.DishSearchSerializer

    def get(self, request: Request) -> Response:
        asked, catalogue = self.asked(), shelf.current()
        words, city = dish_search.without_city(catalogue, asked["q"])
        city = city or (asked["city"].slug if asked["city"] else "")
        return self.answer_page(
            dish_search.dish_ids(catalogue, words, city),
            lambda page: dish_search.found(catalogue, page),
            categories=dish_search.kinds(catalogue, words, city)[:MOST_KINDS],
        )


class DishView(Endpoint):
    """A dish's ratings, price, quotes and photos."""

    answers = shapes.DishInFullSerializer

    def get(self, request: Request, id: int) -> Response:
        stored, rated = rated_or_404(id)
        return self.answer(
            {
                "dish": rated,
                "place": stored.restaurant,
                "qualities": dishes.qualities(id, Aspect.objects.taxonomy()),
                "quotes": representative(Opinion.objects.filter(mention__dish=id), QUOTES),
                "photos": photos.shown(stored.restaurant_id, dish=id)[:PHOTOS],
            }
        )


class DishSentencesView(SentencesEndpoint):
    """The sentences behind a dish's rating, or behind one of its qualities."""

    asks = DishSentencesForm

    def get(self, request: Request, id: int) -> Response:
        (_, rated), tree, asked = rated_or_404(id), Aspect.objects.taxonomy(), self.asked()
        rating = rated.rating
        if quality := asked["aspect"]:
            rating = next((found.rating for found in dishes.qualities(id, tree) if found.slug == quality), Rating())
        return self.answer_sentences(sentences.on_dish(id, tree, quality or None), rating, asked)


class CategoryRankingView(Endpoint):
    """Open restaurants ranked on one kind of dish: the best ramen in a city.

    Those with no score for it come last, most mentioned first.
    """

    asks = CityForm
    answers = shapes.CategoryRankingSerializer

    def get(self, request: Request, slug: str) -> Response:
        kind, city = get_object_or_404(Category, pk=slug), self.asked()["city"]
        ranking = categories.ranking(shelf.current(), slug, city.slug if city else "")
        return self.answer_page(ranking, lambda page: categories.contenders(page, slug), category=kind, city=city)


class CategoryCitiesView(Endpoint):
    """The cities whose reviews name a kind of dish, the one with the most restaurants first."""

    answers = paged(CountedSerializer)

    def get(self, request: Request, slug: str) -> Response:
        return self.answer_page(categories.cities_with(shelf.current(), get_object_or_404(Category, pk=slug).slug))
