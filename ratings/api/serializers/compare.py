from rest_framework import serializers as s

from ratings.api.serializers.common import PlaceNameSerializer, QuoteSerializer, RatingSerializer, Shape
from ratings.api.serializers.restaurants import MovesSerializer


class ComparedSerializer(Shape):
    aspect = s.CharField()
    name = s.CharField()
    depth = s.IntegerField(help_text="In the tree of aspects, whose root is at 0.")
    ratings = RatingSerializer(many=True, help_text="In the order of `restaurants`.")
    leader = s.IntegerField(allow_null=True, help_text="The index of the one whose interval is above all others.")


class ComparisonSerializer(Shape):
    restaurants = PlaceNameSerializer(many=True)
    aspects = ComparedSerializer(many=True)


class NewsSerializer(Shape):
    restaurant = PlaceNameSerializer(source="place")
    reviews = s.IntegerField(help_text="Written on the date or after it.")
    moves = MovesSerializer()
    complaints = QuoteSerializer(many=True)
    praise = QuoteSerializer(many=True)


class ChangesSerializer(Shape):
    since = s.DateField()
    restaurants = NewsSerializer(many=True)
