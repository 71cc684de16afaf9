"""The slugs that other endpoints take."""

from dataclasses import asdict
from typing import Any, ClassVar

from django import forms
from django.db.models import Count, QuerySet
from django_filters import CharFilter, FilterSet
from rest_framework.request import Request
from rest_framework.response import Response

from ratings.api.endpoint import Endpoint
from ratings.api.serializers import lists as shapes
from ratings.api.serializers.common import paged
from ratings.models import Aspect, Restaurant
from ratings.pages.parameters import LONGEST_QUERY, WordsField, WrongParameters
from ratings.queries import categories
from ratings.search.guide import Guide
from ratings.search.shelf import shelf
from ratings.taxonomy import FOOD_SAFETY


class AspectsView(Endpoint):
    """The taxonomy: every aspect, each parent before its children."""

    answers = paged(shapes.AspectSerializer)

    def get(self, request: Request) -> Response:
        tree = Aspect.objects.taxonomy()
        return self.answer_page(
            [
                {
                    **asdict(node),
                    "aliases": sorted(alias for alias, live in tree.aliases.items() if live == slug),
                    "scored": slug != FOOD_SAFETY,
                }
                for slug, node in tree.nodes.items()
            ]
        )


class OccasionsView(Endpoint):
    """Ready-made weights for a search."""

    answers = paged(shapes.OccasionSerializer)

    def get(self, request: Request) -> Response:
        return self.answer_page(list(Guide().occasions.values()))


def words(path: str, lookup: str = "exact") -> Any:
    return CharFilter(path, lookup, max_length=LONGEST_QUERY)


# These filter rows that each stand for one restaurant, before they are counted, so the counts narrow with them.
class CityFilter(FilterSet):  # type: ignore[misc]
    name = words("city__name", "icontains")
    cuisine = words("cuisines__slug")


class CuisineFilter(FilterSet):  # type: ignore[misc]
    name = words("cuisine__name", "icontains")
    city = words("restaurant__city__slug")


class CategoriesForm(forms.Form):
    name = WordsField()
    city = WordsField()
    drink = forms.ChoiceField(
        required=False, choices=[("true", "true"), ("false", "false")], help_text="Only drinks, or none."
    )


class CountedEndpoint(Endpoint):
    filters: ClassVar[Any]

    @classmethod
    def query_fields(cls) -> dict[str, forms.Field]:
        return {name: one.field for name, one in cls.filters.base_filters.items()} | super().query_fields()

    def answer_counts(self, rows: QuerySet[Any], **columns: str) -> Response:
        chosen = self.filters(self.request.query_params, rows)
        if not chosen.is_valid():
            raise WrongParameters({name: list(errors) for name, errors in chosen.errors.items()})
        counted = chosen.qs.values_list(*columns.values()).annotate(places=Count("pk"))
        return self.answer_page(
            counted.order_by("-places", columns["slug"]),
            lambda page: [dict(zip([*columns, "restaurants"], row, strict=True)) for row in page],
        )


class CitiesView(CountedEndpoint):
    """Cities, the one with the most open restaurants first."""

    filters = CityFilter
    answers = paged(shapes.CountedSerializer)

    def get(self, request: Request) -> Response:
        return self.answer_counts(Restaurant.objects.open().exclude(city=None), slug="city__slug", name="city__name")


class CuisinesView(CountedEndpoint):
    """Cuisines, the one with the most open restaurants first."""

    filters = CuisineFilter
    answers = paged(shapes.CountedSerializer)

    def get(self, request: Request) -> Response:
        served = Restaurant.cuisines.through.objects.filter(restaurant__closed=False)
        return self.answer_counts(served, slug="cuisine__slug", name="cuisine__name")


class CategoriesView(Endpoint):
    """Kinds of dish, the one that is named at the most open restaurants first."""

    asks = CategoriesForm
    answers = paged(shapes.CategorySerializer)

    def get(self, request: Request) -> Response:
        asked = self.asked()
        return self.answer_page(
            [
                {"slug": kind.slug, "name": kind.name, "drink": kind.drink, "restaurants": restaurants}
                for kind, restaurants in categories.named_in(shelf.current(), asked["city"])
                if asked["name"].casefold() in kind.name.casefold() and asked["drink"] in ("", str(kind.drink).lower())
            ]
        )
