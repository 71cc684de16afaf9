"""A query string, checked and read."""

from collections.abc import Container
from typing import Any

from django import forms
from django.http import QueryDict

from ratings.models.occasions import HEAVIEST
from ratings.search.geography import Point
from ratings.search.guide import Guide
from ratings.search.query import NEAREST, WEIGHT_PREFIX, Query
from ratings.taxonomy import Slug

LONGEST_TEXT = 200
MOST_REPEATS = 12
FARTHEST_KM = 500
# What the "add something" list gives an aspect.
MIDDLE_WEIGHT = 3
# About a hundred metres: enough to rank by, and a link that is shared does not point at the diner's door.
POSITION_DIGITS = 3


class Repeated(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> tuple[str, ...]:
        values = tuple(dict.fromkeys(filter(None, value or ())))
        if len(values) > MOST_REPEATS:
            raise forms.ValidationError(f"Give {MOST_REPEATS} at most.")
        return values


class SearchForm(forms.Form):
    """`cleaned_data` holds the diner's words as "q", and every other parameter as one `Query`, "query"."""

    q = forms.CharField(max_length=LONGEST_TEXT)
    name = forms.CharField(max_length=250)
    city = forms.CharField()
    cuisine = Repeated()
    dish = forms.CharField(max_length=LONGEST_TEXT)
    need = Repeated()
    price = forms.TypedMultipleChoiceField(coerce=int, choices=[(level, level) for level in range(1, 5)])
    where = forms.CharField(max_length=LONGEST_TEXT)
    at = forms.CharField(max_length=60)
    within = forms.FloatField(min_value=0.1, max_value=FARTHEST_KM)
    occasion = forms.CharField()
    care = forms.CharField()
    sort = forms.CharField()
    unknown = forms.ChoiceField(choices=[("show", "show")])

    def __init__(self, data: QueryDict, guide: Guide) -> None:
        super().__init__(data)
        self.guide = guide
        for name in data:
            if name.startswith(WEIGHT_PREFIX):
                self.fields[name] = forms.IntegerField(min_value=0, max_value=HEAVIEST)
        for field in self.fields.values():
            field.required = False

    def clean_city(self) -> str:
        return one_of(self.cleaned_data["city"], self.guide.catalogue.cities, "city")

    def clean_cuisine(self) -> tuple[str, ...]:
        return tuple(one_of(slug, self.guide.catalogue.cuisines, "cuisine") for slug in self.cleaned_data["cuisine"])

    def clean_occasion(self) -> str:
        return one_of(self.cleaned_data["occasion"], self.guide.occasions, "occasion")

    def clean_need(self) -> tuple[Slug, ...]:
        return tuple(dict.fromkeys(map(self.aspect, self.cleaned_data["need"])))

    def clean_care(self) -> Slug:
        return self.aspect(self.cleaned_data["care"]) if self.cleaned_data["care"] else ""

    def clean_sort(self) -> str:
        sort: str = self.cleaned_data["sort"]
        return sort if sort in ("", NEAREST) else self.aspect(sort)

    def clean_at(self) -> Point | None:
        if not self.cleaned_data["at"]:
            return None
        latitude, _, longitude = self.cleaned_data["at"].partition(",")
        try:
            return Point(degrees(latitude, 90), degrees(longitude, 180))
        except forms.ValidationError as error:
            raise forms.ValidationError("Give a latitude and a longitude, such as 37.77,-122.42.") from error

    def aspect(self, slug: str) -> Slug:
        if aspect := self.guide.live(slug):
            return aspect
        raise forms.ValidationError(f"Restaurants cannot be ranked by “{slug[:60]}”.")

    def weights(self) -> dict[Slug, int]:
        weights = {}
        for name, weight in list(self.cleaned_data.items()):
            if name.startswith(WEIGHT_PREFIX) and weight is not None:
                try:
                    weights[self.aspect(name.removeprefix(WEIGHT_PREFIX))] = weight
                except forms.ValidationError as error:
                    self.add_error(name, error)
        return weights

    def clean(self) -> dict[str, Any]:
        data, weights = self.cleaned_data, self.weights()
        if self.errors:
            return data
        if data["care"]:
            weights[data["care"]] = weights.get(data["care"]) or MIDDLE_WEIGHT
        preset = self.guide.occasions[data["occasion"]].weights if data["occasion"] else {}
        data["query"] = Query(
            name=data["name"],
            city=data["city"],
            cuisines=data["cuisine"],
            dish=data["dish"],
            needs=data["need"],
            prices=tuple(sorted(set(data["price"]))),
            where=data["where"],
            at=data["at"],
            within=data["within"],
            occasion=data["occasion"],
            # The form sends every slider; only those that were moved belong in a link.
            weights={aspect: weight for aspect, weight in weights.items() if weight != preset.get(aspect, 0)},
            sort=data["sort"],
            unknown=bool(data["unknown"]),
        )
        return data


def one_of(slug: str, known: Container[str], what: str) -> str:
    if slug and slug not in known:
        raise forms.ValidationError(f"This site has no {what} “{slug[:60]}”.")
    return slug


def degrees(text: str, most: int) -> float:
    value: float = forms.FloatField(min_value=-most, max_value=most).clean(text)
    return round(value, POSITION_DIGITS)
