from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from annotation.models import Invitation, Rules
from annotation.models.people import ANNOTATE
from annotation.work import people
from ratings.models import User
from ratings.pages.diners.forms import SignUpForm
from ratings.pages.throttles import SignUp, throttled


@never_cache
@throttled(SignUp)
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    found = Invitation.objects.usable().filter(token=token).first()
    if found:
        return _join(request, found)
    if request.user.has_perm(ANNOTATE):
        return redirect("annotate")
    return render(request, "annotation/expired.html", status=404)


@never_cache
@throttled(SignUp)
def open_door(request: HttpRequest) -> HttpResponse:
    if not Rules.current().open_sign_up:
        raise PermissionDenied("Annotating here is by invitation.")
    return _join(request, None)


def _join(request: HttpRequest, invited: Invitation | None) -> HttpResponse:
    """Opening the link uses nothing up, since mail programs open links too."""
    user = request.user if isinstance(request.user, User) else None
    form = None if user else SignUpForm(request.POST if request.method == "POST" else None)
    if request.method == "POST" and user:
        people.join(user, invited)
    elif form and form.is_valid():
        # Hashing the password is slow, so it is done before the transaction.
        user = form.save(commit=False)
        with transaction.atomic():
            user.save()
            people.join(user, invited)
        login(request, user)
    else:
        return render(request, "annotation/join.html", {"form": form, "invitation": invited})
    return redirect("annotate")
