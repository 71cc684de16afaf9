from typing import Any

from django.core.exceptions import ValidationError
from django.shortcuts import get_object_or_404
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from ratings.api.endpoint import Endpoint
from ratings.api.serializers import restaurants as shapes
from ratings.api.serializers.common import PhotoSerializer, SentencesSerializer, paged
from ratings.api.serializers.dishes import DishSerializer
from ratings.models import Aspect, Category, Restaurant, Summary
from ratings.pages.places.forms import CategorySentencesForm, MenuForm, scored_aspect
from ratings.pages.places.restaurant import restaurant_or_404
from ratings.pages.trends.forms import PeriodForm
from ratings.queries import aspects, categories, dishes, photos, safety, sentences
from ratings.queries.overview import overview
from ratings.queries.trends import history
from ratings.scoring.votes import Rating
from ratings.search.geography import Point
from ratings.taxonomy import Slug, Taxonomy


def scored_or_404(tree: Taxonomy, aspect: Slug) -> Slug:
    try:
        return scored_aspect(tree, aspect)
    except ValidationError as error:
        raise NotFound(error.messages[0]) from error


def particulars(place: Restaurant) -> dict[str, Any]:
    """Read afresh, and not from search's catalogue, which may be minutes behind an import."""
    latitude, longitude = place.latitude, place.longitude
    return {
        **{name: getattr(place, name) for name in ("slug", "name", "city", "closed", "price_level")},
        "address": place.address,
        "postcode": place.postcode,
        "cuisines": place.cuisines.order_by("slug"),
        "point": None if latitude is None or longitude is None else Point(latitude, longitude),
    }


class SentencesEndpoint(Endpoint):
    answers = SentencesSerializer

    def answer_sentences(self, witnesses: sentences.Witnesses, rating: Rating, asked: dict[str, Any]) -> Response:
        reviews = witnesses.reviews(asked["sign"] or None)
        return self.answer_page(reviews, witnesses.quotes, rating=rating, sides=witnesses.counts())


class RestaurantView(Endpoint):
    """Should I go, and what do I order?"""

    answers = shapes.OverviewSerializer

    def get(self, request: Request, slug: str) -> Response:
        place = restaurant_or_404(slug)
        seen = overview(place, Aspect.objects.taxonomy())

        def with_quotes(picked: list[dishes.RatedDish]) -> list[dict[str, Any]]:
            return [{"dish": dish, "quote": seen.dish_quotes.get(dish)} for dish in picked]

        return self.answer(
            {
                "restaurant": particulars(place),
                "seen": seen,
                "overall": seen.root.rating if seen.root else Rating(),
                "loved": with_quotes(seen.picks.loved),
                "disappointing": with_quotes(seen.picks.disappointing),
                "safety_reports": len(seen.reports.quotes),
            }
        )


class AspectTreeView(Endpoint):
    """The rated tree of aspects, with weights."""

    answers = shapes.AspectTreeSerializer

    def get(self, request: Request, slug: str) -> Response:
        return self.answer({"tree": aspects.rated_tree(restaurant_or_404(slug), Aspect.objects.taxonomy())})


class AspectSentencesView(SentencesEndpoint):
    """The sentences behind an aspect's rating.

    The overall score is the aspect `restaurant`. With `start` or `end`, undated reviews are left out.
    """

    asks = PeriodForm

    def get(self, request: Request, slug: str, aspect: str) -> Response:
        place, tree, asked = restaurant_or_404(slug), Aspect.objects.taxonomy(), self.asked()
        aspect = scored_or_404(tree, aspect)
        if asked["start"] or asked["end"]:
            witnesses = history.witnesses_between(place, tree, aspect, asked["start"], asked["end"])
        else:
            witnesses = sentences.on_aspect(place, tree, aspect)
        root = aspects.rated_tree(place, tree)
        rated = root.find(aspect) if root else None
        return self.answer_sentences(witnesses, rated.rating if rated else Rating(), asked)


class OverTimeView(Endpoint):
    """An aspect's rating by period, and what has moved at or under it lately."""

    answers = shapes.OverTimeSerializer

    def get(self, request: Request, slug: str, aspect: str) -> Response:
        place, tree = restaurant_or_404(slug), Aspect.objects.taxonomy()
        found = history.over_time(place, tree, scored_or_404(tree, aspect))
        return self.answer(found or {"periods": [], "lately": None})


class CategorySentencesView(SentencesEndpoint):
    """The sentences behind the rating of a kind of dish here."""

    asks = CategorySentencesForm

    def get(self, request: Request, slug: str, category: str) -> Response:
        place, kind, asked = restaurant_or_404(slug), get_object_or_404(Category, pk=category), self.asked()
        pooled = not asked["only"]
        rating, _ = categories.pooled_rating(place.pk, kind.slug, pooled)
        return self.answer_sentences(sentences.on_category(place, kind.slug, pooled), rating, asked)


class MenuView(Endpoint):
    """The rated menu, then dishes that only diners name, then retired ones."""

    asks = MenuForm
    answers = paged(DishSerializer)

    def get(self, request: Request, slug: str) -> Response:
        place, asked = restaurant_or_404(slug), self.asked()
        return self.answer_page(dishes.menu(place, asked["q"], asked["sort"] or "menu"), dishes.rated)


class PhotosView(Endpoint):
    """Its photos, newest first."""

    answers = paged(PhotoSerializer)

    def get(self, request: Request, slug: str) -> Response:
        return self.answer_page(photos.shown(restaurant_or_404(slug).pk))


class SafetyReportsView(Endpoint):
    """Reports of illness, and of allergen or diet violations.

    They are what a program took diners to say, in the two years up to the last review. They have no score.
    """

    answers = shapes.SafetyReportsSerializer

    def get(self, request: Request, slug: str) -> Response:
        place = restaurant_or_404(slug)
        last_date = Summary.objects.filter(restaurant=place).values_list("last_date", flat=True).first()
        found = safety.reports(place, Aspect.objects.taxonomy(), last_date)
        return self.answer_page(found.quotes, among=found.among, since=found.since)
