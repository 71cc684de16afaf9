from rest_framework import serializers as s

from ratings.api.serializers.common import (
    NamedSerializer,
    PageSerializer,
    PhotoSerializer,
    PlaceNameSerializer,
    QuoteSerializer,
    RatingSerializer,
    Shape,
)


class DishSerializer(Shape):
    id = s.IntegerField(allow_null=True, help_text='Null for mentions that name only a category: "Ramen (any)".')
    name = s.CharField()
    category = s.CharField(allow_null=True)
    description = s.CharField()
    section = s.CharField()
    on_menu = s.BooleanField()
    retired = s.BooleanField()
    lowest_price = s.FloatField(allow_null=True)
    highest_price = s.FloatField(allow_null=True)
    currency = s.CharField()
    popularity = s.IntegerField(help_text="The reviews that name it, with a verdict or without.")
    rating = RatingSerializer()


class QualitySerializer(NamedSerializer):
    rating = RatingSerializer()


class ServedDishSerializer(Shape):
    dish = DishSerializer()
    restaurant = PlaceNameSerializer(source="place")


class DishInFullSerializer(ServedDishSerializer):
    qualities = QualitySerializer(many=True, help_text="Its taste, portion, price and cooking.")
    quotes = QuoteSerializer(many=True, help_text="A few that stand for the rest, both sides in proportion.")
    photos = PhotoSerializer(many=True, help_text="The newest.")


class KindSerializer(NamedSerializer):
    drink = s.BooleanField()
    restaurants = s.IntegerField(help_text="Those that have a score for it.")


class DishSearchSerializer(PageSerializer):
    categories = KindSerializer(many=True, help_text="The first few that fit the words.")
    results = ServedDishSerializer(many=True)


class ContenderSerializer(Shape):
    restaurant = s.CharField(source="restaurant_slug")
    name = s.CharField(source="restaurant_name")
    city_name = s.CharField(source="city", allow_null=True)
    popularity = s.IntegerField()
    rating = RatingSerializer(help_text="Pooled over its dishes of this kind.")
    dishes = DishSerializer(many=True, help_text="The best of those.")


class CategoryRankingSerializer(PageSerializer):
    category = NamedSerializer()
    city = NamedSerializer(allow_null=True)
    results = ContenderSerializer(many=True)
