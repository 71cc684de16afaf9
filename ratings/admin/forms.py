"""What the admin's views share."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from ratings.pages.parameters import Paged, WordsField
from ratings.taxonomy import Slug, Taxonomy

F = TypeVar("F", bound=forms.BaseForm)
M = TypeVar("M", bound=Model)


def submitted(form: type[F], request: HttpRequest, button: str | None = None, **options: Any) -> F:
    """Bound on a POST. Where a page has several forms, only the one whose button was pressed is."""
    sent = request.method == "POST" and button in (None, request.POST.get("do"))
    return form(data=request.POST, files=request.FILES, **options) if sent else form(**options)


def aspect_choices(tree: Taxonomy) -> list[tuple[Slug, str]]:
    """Each with its parent, since "Price" may be under both food and drinks."""
    return [
        (slug, f"{node.name} (in {tree.nodes[node.parent].name})" if node.parent else node.name)
        for slug, node in tree.nodes.items()
    ]


def carried_out(form: forms.BaseForm, action: Callable[..., object]) -> bool:
    """Call the action with a valid form's values. If the pipeline refuses, the form shows why."""
    if not form.is_valid():
        return False
    try:
        action(**form.cleaned_data)
    except ValidationError as refusal:
        form.add_error(None, refusal)
        return False
    return True


def done(request: HttpRequest, message: str, page: str, *arguments: object) -> HttpResponse:
    messages.success(request, message)
    return redirect(page, *arguments)


def pressed(request: HttpRequest, button: str) -> bool:
    return request.method == "POST" and request.POST.get("do") == button


def chosen(request: HttpRequest, rows: QuerySet[M], name: str) -> M:
    """The row whose id a button or a link carries."""
    field = forms.ModelChoiceField(rows)
    try:
        return cast(M, field.clean(request.POST.get(name) or request.GET.get(name)))
    except ValidationError as error:
        raise Http404("That is no longer there.") from error


class SearchForm(Paged):
    q = WordsField()
