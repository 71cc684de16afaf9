from typing import Any, get_args

from rest_framework import serializers as s

from ratings.api.serializers.common import (
    Figure,
    NamedSerializer,
    PageSerializer,
    PlaceSerializer,
    QuoteSerializer,
    RatingSerializer,
    Shape,
)
from ratings.api.serializers.dishes import DishSerializer
from ratings.scoring.trends.change import Direction


class UsualSerializer(Shape):
    """The mean among other restaurants: the city's if it has enough, else those everywhere."""

    mean = Figure()
    restaurants = s.IntegerField()
    in_city = s.BooleanField()


class RatedAspectSerializer(NamedSerializer):
    rating = RatingSerializer()
    usual = UsualSerializer(allow_null=True)
    edge = Figure(help_text="How far above the usual level it is, discounted for few reviews.")


class BranchSerializer(RatedAspectSerializer):
    weight = Figure(help_text="Its share in its parent's mean.")

    def get_fields(self) -> dict[str, "s.Field[Any, Any, Any, Any]"]:
        return {**super().get_fields(), "children": BranchSerializer(many=True)}


class AspectTreeSerializer(Shape):
    tree = BranchSerializer(allow_null=True, help_text="Null until a review has an opinion.")


class SummarySerializer(Shape):
    """What the ratings rest on."""

    reviews = s.IntegerField()
    not_english = s.IntegerField()
    starred = s.IntegerField()
    stars = Figure(allow_null=True, help_text="The diners' own mean. It never feeds a score.")
    first_date = s.DateField(allow_null=True)
    last_date = s.DateField(allow_null=True)


class RankSerializer(Shape):
    position = s.IntegerField()
    among = s.IntegerField()


class PickSerializer(Shape):
    dish = DishSerializer()
    quote = QuoteSerializer(allow_null=True)


class OverviewSerializer(Shape):
    restaurant = PlaceSerializer()
    summary = SummarySerializer(source="seen.summary", allow_null=True)
    silent = s.BooleanField(source="seen.silent", help_text="It has had no review for a long time.")
    overall = RatingSerializer()
    rank = RankSerializer(source="seen.rank", allow_null=True, help_text="Among its city's open restaurants.")
    strengths = RatedAspectSerializer(source="seen.standing.strengths", many=True)
    weaknesses = RatedAspectSerializer(source="seen.standing.weaknesses", many=True)
    loved = PickSerializer(many=True, help_text="Dishes to order.")
    disappointing = PickSerializer(many=True, help_text="Dishes to skip.")
    most_mentioned = DishSerializer(source="seen.picks.mentioned", many=True)
    quotes = QuoteSerializer(source="seen.voices", many=True, help_text="Both sides, in proportion.")
    safety_reports = s.IntegerField(help_text="How many recent reviews report illness or a diet's violation.")


class SafetyReportsSerializer(PageSerializer):
    among = s.IntegerField(help_text="The number of reviews in the same time.")
    since = s.DateField(allow_null=True)
    results = QuoteSerializer(many=True)


class MoveSerializer(Shape):
    aspect = s.CharField()
    name = s.CharField()
    direction = s.ChoiceField(get_args(Direction))
    before = RatingSerializer()
    after = RatingSerializer()


class MovesSerializer(Shape):
    """The reviews from `since` on, against those before. Only what the intervals support has moved."""

    since = s.DateField()
    tested = s.IntegerField(help_text="The aspects with enough reviews on both sides.")
    moved = MoveSerializer(many=True)


class PeriodSerializer(Shape):
    name = s.CharField()
    start = s.DateField()
    end = s.DateField()
    rating = RatingSerializer()


class OverTimeSerializer(Shape):
    periods = PeriodSerializer(many=True)
    lately = MovesSerializer(allow_null=True, help_text="Null where no dated review speaks of the aspect.")
