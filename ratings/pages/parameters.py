"""Query strings and paths: a wrong parameter gets a 400 that says what is wrong with it."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django import forms
from django.core.exceptions import BadRequest
from django.core.paginator import EmptyPage, Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.urls.converters import StringConverter, register_converter

T = TypeVar("T")
S = TypeVar("S", bound="QuerySet[Any]")

LONGEST_QUERY = 200
LAST_PAGE = 100_000
LARGEST_ID = 2**63 - 1


class WrongParameters(BadRequest):
    def __init__(self, problems: dict[str, list[str]]) -> None:
        super().__init__(problems)
        self.problems = problems


class Paged(forms.Form):
    page = forms.IntegerField(required=False, min_value=1, max_value=LAST_PAGE)

    def clean_page(self) -> int:
        return self.cleaned_data["page"] or 1


class WordsField(forms.CharField):
    """What a diner types into a search box. Like every CharField it refuses NUL, which PostgreSQL cannot hold."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": False, "max_length": LONGEST_QUERY, "widget": forms.SearchInput, **options})


class RowsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    """Django looks several ids up with IN, which overflows on SQLite where the look-up of one finds nothing."""

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except OverflowError as error:
            raise forms.ValidationError("That is not one of the choices.") from error


class UnicodeSlug(StringConverter):
    regex = r"[-\w]+"


register_converter(UnicodeSlug, "uslug")


def parsed(form: type[forms.Form], request: HttpRequest, **options: Any) -> dict[str, Any]:
    """The query string's cleaned values. Parameters that the form does not know are ignored."""
    bound = form(request.GET, **options)
    if not bound.is_valid():
        raise WrongParameters({name: [str(error) for error in errors] for name, errors in bound.errors.items()})
    return bound.cleaned_data


def sliced(items: S, page: "Page[Any]") -> S:
    """The page's part of a QuerySet, not yet loaded, for a query that chooses its own columns."""
    return items[max(0, page.start_index() - 1) : page.end_index()]


def page_of(items: "Sequence[T] | QuerySet[Any, T]", number: int, size: int = 20) -> "Page[T]":
    try:
        return Paginator(items, size).page(number)
    except EmptyPage as error:
        raise Http404("The list does not have that many pages.") from error
