"""The query strings of trends and comparisons."""

import datetime
from typing import Any

from django import forms
from django.core.validators import MinValueValidator, ProhibitNullCharactersValidator

from ratings.models.trends import Measure
from ratings.pages.parameters import Paged, WordsField
from ratings.pages.places.forms import SentencesForm, one_of, scored_aspect
from ratings.queries.comparison import MOST_COMPARED
from ratings.queries.news import EARLIEST
from ratings.queries.trends.charts import WORD, Selection
from ratings.queries.trends.stored import Trends
from ratings.queries.trends.within import band_name
from ratings.taxonomy import ROOT, Slug

MOST_YEARS = 100


def date_field() -> forms.DateField:
    return forms.DateField(
        required=False,
        input_formats=["%Y-%m-%d"],
        validators=[MinValueValidator(EARLIEST, "Give a date from 1900 on.")],
        error_messages={"invalid": "Give a date as year, month and day: 2024-03-01."},
    )


def year_field() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=datetime.MINYEAR, max_value=datetime.MAXYEAR)


class TrendsForm(Paged):
    city = forms.CharField(required=False, max_length=200)

    def __init__(self, data: Any, trends: Trends) -> None:
        super().__init__(data)
        self.trends = trends

    def clean_city(self) -> str:
        city: str = self.cleaned_data["city"]
        if city and city not in self.trends.towns:
            raise forms.ValidationError(f"We have no reviewed restaurants in a city called “{city}”.")
        return city


class AnalysisForm(TrendsForm):
    aspect = forms.CharField(required=False, max_length=50)

    def clean_aspect(self) -> Slug:
        return scored_aspect(self.trends.tree, self.cleaned_data["aspect"] or ROOT)


class SelectionForm(TrendsForm):
    measure = one_of([*Measure.values, WORD])
    subject = forms.CharField(required=False, max_length=100)
    cuisine = forms.CharField(required=False, max_length=200)
    level = forms.IntegerField(required=False, min_value=1, max_value=4)
    first_year = year_field()
    last_year = year_field()

    def clean_measure(self) -> str:
        return self.cleaned_data["measure"] or Measure.ASPECT.value

    def clean_subject(self) -> str:
        measure, subject = self.cleaned_data.get("measure"), str(self.cleaned_data["subject"])
        if measure == Measure.ASPECT:
            return scored_aspect(self.trends.tree, subject or ROOT)
        if measure == Measure.BAND:
            try:
                band_name(subject)
            except (ValueError, IndexError) as error:
                raise forms.ValidationError("A price band is a currency and its lower edge: USD:10.") from error
        return subject

    def clean_last_year(self) -> int | None:
        first: int | None = self.cleaned_data.get("first_year")
        last = self.cleaned_data["last_year"] or first
        if last and not (first and first <= last < first + MOST_YEARS):
            raise forms.ValidationError(f"It needs a first_year, at most {MOST_YEARS} years before it.")
        return last


def selection_from(asked: dict[str, Any]) -> Selection:
    """From a `SelectionForm`'s cleaned values."""
    return Selection(**{name: value for name, value in asked.items() if name != "page"})


class PeriodForm(SentencesForm):
    start = date_field()
    end = date_field()

    def clean_end(self) -> datetime.date | None:
        start = self.cleaned_data.get("start")
        end: datetime.date | None = self.cleaned_data["end"]
        if start and end and end < start:
            raise forms.ValidationError("The end is before the start.")
        return end


class SlugsField(forms.Field):
    """A parameter that may be repeated. Its values come each once, in their order."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[str]:
        return [slug for slug in dict.fromkeys(value or []) if slug]

    def validate(self, value: list[str]) -> None:
        if len(value) > MOST_COMPARED:
            raise forms.ValidationError(f"Compare up to {MOST_COMPARED} restaurants at a time.")
        for slug in value:
            ProhibitNullCharactersValidator()(slug)


class CompareForm(forms.Form):
    r = SlugsField(required=False)
    since = date_field()
    add = WordsField()
