"""What diners send. Where a page takes the same thing, its form's field does the checking."""

from typing import Any, cast, get_args

from django import forms
from rest_framework import serializers as s

from ratings.api.serializers.common import Shape
from ratings.api.serializers.reviews import ReviewInFullSerializer
from ratings.models import Flag
from ratings.pages.diners.forms import LONGEST_CAPTION, FlagForm, PhotoField, ReviewForm
from ratings.pipeline.diners import LONGEST_REVIEW
from ratings.queries.own_reviews import Status
from ratings.sources.limits import NAME_LENGTH

LONGEST_MENU = 1000
LONGEST_DESCRIPTION = 500
HIGHEST_PRICE = 10**9


class Text(s.CharField):
    """Unlike DRF's, it takes no number for a string."""

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class FormText(Text):
    def __init__(self, form: type[forms.Form], name: str, **options: Any) -> None:
        self.on_page = cast(forms.CharField, form.base_fields[name])
        super().__init__(max_length=self.on_page.max_length, allow_blank=not self.on_page.required, **options)

    def to_internal_value(self, data: Any) -> str:
        return str(self.on_page.clean(super().to_internal_value(data)))


class Price(s.FloatField):
    """Unlike DRF's, it takes no string, since "nan" would pass every bound."""

    def to_internal_value(self, data: Any) -> float:
        if type(data) not in (int, float):
            self.fail("invalid")
        return super().to_internal_value(data)


class NewReviewSerializer(Shape):
    text = FormText(ReviewForm, "text")
    stars = s.IntegerField(min_value=1, max_value=5, allow_null=True, default=None)


class NewPhotoSerializer(Shape):
    photo = s.FileField(help_text="JPEG, PNG or WebP. Only its pixels are kept.")
    caption = Text(max_length=LONGEST_CAPTION, allow_blank=True, default="", help_text="Name the dish in it.")

    def validate_photo(self, upload: Any) -> bytes | None:
        return PhotoField().clean(upload)


class OwnReviewSerializer(ReviewInFullSerializer):
    status = s.ChoiceField(get_args(Status), help_text="A review is `waiting` for a few seconds after each edit.")


class OwnReviewLineSerializer(Shape):
    id = s.IntegerField()
    restaurant = s.CharField(source="restaurant.slug")
    date = s.DateField(allow_null=True)
    stars = s.FloatField(allow_null=True)
    hidden = s.BooleanField()


class NewFlagSerializer(Shape):
    kind = s.ChoiceField(Flag.Kind.values)
    at = s.IntegerField(min_value=0, required=False, help_text="For `misread`: any offset in the sentence.")
    note = FormText(FlagForm, "note", default="")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("at" in attrs) != (attrs["kind"] == Flag.Kind.MISREAD):
            raise s.ValidationError({"at": "Give it for a misread sentence, and not for an abusive review."})
        return attrs


class FlagSerializer(Shape):
    kind = s.ChoiceField(Flag.Kind.values)
    review = s.IntegerField(source="review_id")
    quoted = s.CharField(help_text="The sentence or review that was reported.")
    note = s.CharField()


class MenuLineSerializer(Shape):
    name = Text(max_length=NAME_LENGTH)
    description = Text(max_length=LONGEST_DESCRIPTION, allow_blank=True, allow_null=True, default="")
    section = Text(max_length=NAME_LENGTH, allow_blank=True, allow_null=True, default="")
    price = Price(min_value=0, max_value=HIGHEST_PRICE, allow_null=True, default=None)


class TextToReadSerializer(Shape):
    # Not the page's field, which tidies the text: offsets must count the characters that were sent.
    text = Text(max_length=LONGEST_REVIEW, allow_blank=True, trim_whitespace=False)
    menu = MenuLineSerializer(many=True, max_length=LONGEST_MENU, allow_null=True, default=None)  # type: ignore[call-arg]


class WordsSerializer(Shape):
    text = s.CharField()
    start = s.IntegerField()
    end = s.IntegerField()


class ReadOpinionSerializer(Shape):
    aspect = s.CharField()
    sentiment = s.IntegerField(min_value=1, max_value=5)
    score = s.FloatField(help_text="The expected sentiment.")
    confidence = s.FloatField()
    implicit = s.BooleanField()
    target = WordsSerializer(allow_null=True)
    opinion = WordsSerializer(allow_null=True)


class ReadDishSerializer(WordsSerializer):
    item = s.IntegerField(allow_null=True, help_text="An index into the menu: the first of several sizes.")
    sentiment = s.IntegerField(min_value=1, max_value=5)


class ReadingSerializer(Shape):
    """The form of `eatery analyze --format jsonl`. Text that is not English has no opinions."""

    language = s.CharField()
    opinions = ReadOpinionSerializer(many=True)
    dishes = ReadDishSerializer(many=True)
