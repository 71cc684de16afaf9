from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from annotation.models import Annotator
from annotation.models.people import ANNOTATE, REVIEW
from annotation.work.people import BARRED
from ratings.pages.diners.accounts import signed_in

View = Callable[..., HttpResponse]
REFUSALS = {
    ANNOTATE: "This page is for annotators. To join them, see /annotate/.",
    REVIEW: "This page is for reviewers.",
}


def annotator_of(request: HttpRequest, permission: str) -> Annotator:
    """A superuser, or someone whom an admin put in the group, needs no invitation."""
    if not request.user.has_perm(permission):
        raise PermissionDenied(REFUSALS[permission])
    user = signed_in(request)
    annotator, _ = Annotator.objects.get_or_create(user=user)
    if annotator.barred:
        raise PermissionDenied(BARRED)
    annotator.user = user  # It has its permissions loaded.
    return annotator


def needs(permission: str) -> Callable[[View], View]:
    """The view gets the Annotator as its second argument."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
            return view(request, annotator_of(request, permission), **arguments)

        return never_cache(login_required(guarded))

    return decorate
