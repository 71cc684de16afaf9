"""What the admin's views share."""

from typing import Any, TypeVar, cast

from django import forms
from django.http import HttpRequest

from ratings.models import User
from ratings.taxonomy import Slug, Taxonomy

F = TypeVar("F", bound=forms.BaseForm)


def submitted(form: type[F], request: HttpRequest, button: str | None = None, **options: Any) -> F:
    """Bound on a POST. Where a page has several forms, only the one whose button was pressed is."""
    sent = request.method == "POST" and button in (None, request.POST.get("do"))
    return form(data=request.POST, files=request.FILES, **options) if sent else form(**options)


def editor(request: HttpRequest) -> User:
    return cast(User, request.user)


def aspect_choices(tree: Taxonomy) -> list[tuple[Slug, str]]:
    """Each with its parent, since "Price" may be under both food and drinks."""
    return [
        (slug, f"{node.name} (in {tree.nodes[node.parent].name})" if node.parent else node.name)
        for slug, node in tree.nodes.items()
    ]
