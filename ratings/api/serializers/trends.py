from typing import get_args

from rest_framework import serializers as s

from ratings.api.serializers.common import Figure, Link, NamedSerializer, Shape
from ratings.pages.trends.links import behind_url
from ratings.queries.trends.charts import Selection, Unit
from ratings.scoring.trends.change import Direction


class BehindLink(Link):
    def to_representation(self, value: Selection) -> str:  # type: ignore[override]
        return super().to_representation(behind_url(value, "api-behind"))


class AnalysisSerializer(Shape):
    slug = s.CharField()
    title = s.CharField(source="analysis.title")
    about = s.CharField(source="analysis.about")
    unit = s.ChoiceField(get_args(Unit), source="analysis.unit")
    takes_city = s.BooleanField()
    takes_aspect = s.BooleanField(source="analysis.of_aspect")


class RowSerializer(Shape):
    """A value with its 95% interval, which a single restaurant does not have."""

    key = s.CharField()
    name = s.CharField()
    value = Figure()
    low = Figure(allow_null=True)
    high = Figure(allow_null=True)
    restaurants = s.IntegerField()
    reviews = s.IntegerField()
    note = s.CharField()
    behind = BehindLink(help_text="The restaurants that it was made from.")


class ShiftSerializer(Shape):
    """How far the restaurants that were reviewed in both spans of years moved."""

    earlier = s.CharField()
    recent = s.CharField()
    size = Figure()
    low = Figure(allow_null=True)
    high = Figure(allow_null=True)
    restaurants = s.IntegerField()
    direction = s.ChoiceField(get_args(Direction), allow_null=True, help_text="Null unless the interval supports one.")


class PanelSerializer(Shape):
    """Rows that belong on one axis. Those of different panels are not alike."""

    title = s.CharField()
    note = s.CharField()
    city = s.CharField()
    currency = s.CharField()
    ranked = s.BooleanField(help_text="If false, the order of the rows is no ranking.")
    shift = ShiftSerializer(allow_null=True)
    rows = RowSerializer(many=True)


class ChartSerializer(Shape):
    slug = s.CharField()
    title = s.CharField()
    about = s.CharField()
    unit = s.ChoiceField(get_args(Unit))
    over_time = s.BooleanField()
    needs = s.CharField(source="wanting", help_text="The data that it takes, for when there are no panels.")
    panels = PanelSerializer(many=True)


class TownSerializer(NamedSerializer):
    restaurants = s.IntegerField(help_text="Open and reviewed.")
    reviews = s.IntegerField()
    site = s.CharField(help_text="The review site that they are from, if known.")


class WhatToEatSerializer(Shape):
    city = TownSerializer()
    dishes = ChartSerializer()
    cuisines = ChartSerializer()


class ContributionSerializer(Shape):
    restaurant = s.CharField(source="slug")
    name = s.CharField()
    city_name = s.CharField(source="city", allow_null=True)
    closed = s.BooleanField()
    reviews = s.IntegerField()
    mean = Figure(allow_null=True, help_text="Null for a mere count, and for a score from under three reviews.")
