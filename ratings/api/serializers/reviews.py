from rest_framework import serializers as s

from ratings.api.serializers.common import MarkSerializer, PhotoSerializer, Shape, strings


class ReviewSerializer(Shape):
    id = s.IntegerField()
    restaurant = s.CharField(source="restaurant_slug")
    date = s.DateField(allow_null=True)
    stars = s.FloatField(allow_null=True)
    author = s.CharField(allow_null=True, help_text="Only of reviews written on this site.")
    language = s.CharField(allow_null=True, help_text="Null until it has been read.")
    text = s.CharField()
    marks = MarkSerializer(many=True)
    praises = strings(help_text="The names of aspects.")
    faults = strings()
    checked = s.BooleanField(help_text="A person has confirmed some of the reading.")


class SpanSerializer(Shape):
    start = s.IntegerField()
    end = s.IntegerField()


class StoredOpinionSerializer(Shape):
    aspect = s.CharField()
    sentiment = s.IntegerField(min_value=1, max_value=5)
    checked = s.BooleanField()
    sentence = SpanSerializer()
    target = SpanSerializer(allow_null=True)
    words = SpanSerializer(allow_null=True)
    dish = s.IntegerField(allow_null=True)
    category = s.CharField(allow_null=True)


class ReviewInFullSerializer(Shape):
    review = ReviewSerializer()
    opinions = StoredOpinionSerializer(many=True)
    photos = PhotoSerializer(many=True)
