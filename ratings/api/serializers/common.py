"""Shapes that many answers share."""

from functools import cache
from typing import Any, get_args

from rest_framework import serializers as s

from ratings.queries.marks import Tone

Shape = s.Serializer[Any]
TONES = get_args(Tone)


class Figure(s.FloatField):
    def to_representation(self, value: float) -> Any:
        return round(float(value), 3)


class Link(s.URLField):
    """From a path on this site."""

    def to_representation(self, value: str) -> str:
        return str(self.context["request"].build_absolute_uri(value))


def strings(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(), **options)


class RefusalSerializer(Shape):
    detail = s.CharField()
    problems = s.DictField(child=strings(), help_text="By parameter or field, where the fault lies in one.")


class PageSerializer(Shape):
    count = s.IntegerField(help_text="Of the whole list.")
    next = s.URLField(allow_null=True)
    previous = s.URLField(allow_null=True)


@cache
def paged(result: type[Shape]) -> type[PageSerializer]:
    """A page that holds nothing but its results."""
    name = result.__name__.removesuffix("Serializer")
    return type(f"{name}PageSerializer", (PageSerializer,), {"results": result(many=True)})


class NamedSerializer(Shape):
    slug = s.CharField()
    name = s.CharField()


class RatingSerializer(Shape):
    """A score from 1 to 5 with its 95% interval. Under three reviews there is none."""

    score = Figure(allow_null=True)
    low = Figure(allow_null=True, help_text="Best-first lists rank by this.")
    high = Figure(allow_null=True)
    reviews = s.IntegerField(help_text="Those that give a verdict on it.")
    positive = s.IntegerField()
    negative = s.IntegerField()


class MarkSerializer(Shape):
    """Words of the text beside it: an opinion, by its tone; the `target` of one; or what a search `found`."""

    start = s.IntegerField()
    end = s.IntegerField()
    kind = s.ChoiceField([*TONES, "target", "found"])
    note = s.CharField()


class QuoteSerializer(Shape):
    """An excerpt of one review."""

    review = s.IntegerField()
    restaurant = s.CharField(source="restaurant_slug")
    date = s.DateField(allow_null=True)
    text = s.CharField()
    marks = MarkSerializer(many=True)
    tone = s.ChoiceField(TONES)
    aspect = s.CharField()
    checked = s.BooleanField(help_text="A person has confirmed the reading.")
    at = s.IntegerField(source="start", help_text="Where its sentence starts in the review: what a flag needs.")


class SidesSerializer(Shape):
    good = s.IntegerField()
    mixed = s.IntegerField()
    bad = s.IntegerField()


class SentencesSerializer(PageSerializer):
    """A rating, and a quote from each review behind it, newest first."""

    rating = RatingSerializer(help_text="Of all the reviews, whatever the sign and dates asked for.")
    sides = SidesSerializer(help_text="How many reviews take each side, whatever the sign asked for.")
    results = QuoteSerializer(many=True)


class PhotoSerializer(Shape):
    id = s.IntegerField()
    url = Link(source="image.url")
    caption = s.CharField()
    dish = s.IntegerField(source="dish_id", allow_null=True, help_text="The dish that its caption names.")


class PointSerializer(Shape):
    latitude = s.FloatField()
    longitude = s.FloatField()


class PlaceNameSerializer(NamedSerializer):
    city = NamedSerializer(allow_null=True)
    closed = s.BooleanField()


class PlaceSerializer(PlaceNameSerializer):
    cuisines = NamedSerializer(many=True)
    price_level = s.IntegerField(allow_null=True, min_value=1, max_value=4)
    address = s.CharField()
    postcode = s.CharField()
    position = PointSerializer(source="point", allow_null=True)
