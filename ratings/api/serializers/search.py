from typing import Any

from django.urls import reverse
from rest_framework import serializers as s

from ratings.api.serializers.common import (
    Figure,
    Link,
    NamedSerializer,
    PageSerializer,
    PlaceNameSerializer,
    PlaceSerializer,
    PointSerializer,
    RatingSerializer,
    Shape,
    strings,
)
from ratings.scoring.votes import Rating
from ratings.search.places import Place
from ratings.search.query import Query
from ratings.search.results import About
from ratings.search.vocabulary import Kind


class SearchLink(Link):
    def to_representation(self, value: Query) -> str:  # type: ignore[override]
        return super().to_representation(f"{reverse('api-restaurants')}?{value.encoded()}".removesuffix("?"))


class ReasonSerializer(Shape):
    """A rating that bears on a place's rank."""

    about = s.ChoiceField([about.value for about in About])
    key = s.CharField(help_text="The aspect's or category's slug, or the dish's id.")
    name = s.CharField()
    rating = RatingSerializer()
    edge = Figure(allow_null=True, help_text="How far above the usual level it is, where that is why it is given.")
    weight = s.IntegerField(help_text="The diner's weight for it.")


class MatchSerializer(Shape):
    restaurant = PlaceSerializer(source="place")
    rank = s.IntegerField(allow_null=True, help_text="Null if it is closed, unsure, or put first for its name.")
    lead = ReasonSerializer(help_text="What the list is ordered by.")
    overall = RatingSerializer(source="overall.rating")
    asked = ReasonSerializer(many=True, help_text="How it does on what was asked for.")
    strengths = ReasonSerializer(many=True)
    weaknesses = ReasonSerializer(many=True)
    favourites = ReasonSerializer(many=True, help_text="Its best dishes.")
    unknown = strings(help_text="What was asked for and has no data here.")
    unsure = s.BooleanField(help_text="It lacks the data for some filter.")
    silent = s.BooleanField(help_text="It has had no review for a long time.")
    km = Figure(allow_null=True)


class QuerySerializer(Shape):
    """The parameters, with the words of `q` turned into more of them."""

    name = s.CharField()
    city = s.CharField()
    cuisines = strings()
    dish = s.CharField()
    needs = strings()
    prices = s.ListField(child=s.IntegerField())
    where = s.CharField()
    at = PointSerializer(allow_null=True)
    within = s.FloatField(allow_null=True)
    occasion = s.CharField()
    weights = s.DictField(child=s.IntegerField(), help_text="Those that differ from the occasion's.")
    sort = s.CharField()


class FilterSerializer(Shape):
    kind = s.CharField()
    name = s.CharField(source="label")
    without = SearchLink(help_text="The same search without it.")


class CorrectionSerializer(Shape):
    typed = s.CharField()
    meant = s.CharField()


class SearchSerializer(PageSerializer):
    query = QuerySerializer(source="search.query")
    filters = FilterSerializer(source="search.filters", many=True)
    order = s.CharField(source="search.order")
    corrections = CorrectionSerializer(many=True)
    ignored = strings(source="search.ignored", help_text="Words of `q` that meant nothing here.")
    left_out = s.IntegerField(source="search.left_out", help_text="Places left out for lack of data.")
    lacking = s.DictField(source="search.lacking", child=s.IntegerField(), help_text="What they lack, with counts.")
    wants_position = s.BooleanField(source="search.wants_position", help_text="It needs `at` or `where` to do so.")
    namesakes = PlaceNameSerializer(source="search.namesakes", many=True, help_text="Unlisted places named like `q`.")
    results = MatchSerializer(source="search.matches", many=True)


class CompletionSerializer(Shape):
    text = s.CharField(help_text="The whole search, with its last words finished.")
    kind = s.ChoiceField([kind.value for kind in Kind])


class SuggestionsSerializer(Shape):
    completions = CompletionSerializer(many=True)
    restaurants = PlaceNameSerializer(source="places", many=True)


class PinSerializer(Shape):
    slug = s.CharField(source="place.slug")
    name = s.CharField(source="place.name")
    position = PointSerializer(source="place.point")
    rank = s.IntegerField(allow_null=True)


class PinsSerializer(Shape):
    centre = PointSerializer(allow_null=True)
    pins = PinSerializer(many=True)
    unshown = s.IntegerField(help_text="Places that have no position, or come too far down the list.")


class OptionsSerializer(Shape):
    cities = NamedSerializer(source="offered.cities", many=True, help_text="The largest.")
    cuisines = NamedSerializer(source="offered.cuisines", many=True, help_text="The commonest.")
    prices = s.ListField(source="offered.prices", child=s.IntegerField())
    aspects = strings()
    addresses = s.BooleanField(source="offered.addresses")
    positions = s.BooleanField(source="offered.positions")


class TopPlaceSerializer(Shape):
    restaurant = PlaceNameSerializer()
    rating = RatingSerializer()

    def to_representation(self, instance: tuple[Place, Rating]) -> dict[str, Any]:
        place, rating = instance
        return super().to_representation({"restaurant": place, "rating": rating})


class FeaturedSerializer(Shape):
    city = NamedSerializer(allow_null=True)
    restaurants = s.IntegerField()
    top = TopPlaceSerializer(many=True)
    specialities = NamedSerializer(many=True, help_text="Categories that are well liked all over town.")


class HighlightsSerializer(Shape):
    restaurants = s.IntegerField()
    reviews = s.IntegerField()
    featured = FeaturedSerializer(many=True)
