from datetime import timedelta
from typing import cast

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import RedirectURLMixin
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.generic import FormView

from ratings.models import Review, User
from ratings.pages.diners import mail
from ratings.pages.diners.forms import DinerSignUpForm, EmailForm, PasswordForm
from ratings.pages.parameters import Paged, page_of, parsed
from ratings.pages.throttles import MAILING, GivingPassword, throttled
from ratings.pipeline import diners

CONFIRMATION_LASTS = timedelta(days=3)


def signed_in(request: HttpRequest) -> User:
    """For views behind `login_required`."""
    return cast(User, request.user)


class SignUpView(RedirectURLMixin, FormView):  # type: ignore[type-arg]
    form_class = DinerSignUpForm
    template_name = "diners/sign_up.html"
    next_page = "account"

    def form_valid(self, form: DinerSignUpForm) -> HttpResponse:
        login(self.request, user := form.save())
        if address := form.cleaned_data.get("email"):
            ask_to_confirm(self.request, user, address)
        return super().form_valid(form)


@require_safe
@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    reviews = Review.objects.filter(author=user).select_related("restaurant").newest_first()
    context = {"page": page_of(reviews, parsed(Paged, request)["page"]), "has_token": bool(user.token_digest)}
    return render(request, "diners/account.html", context)


@require_POST
@login_required
@never_cache
def new_token(request: HttpRequest) -> HttpResponse:
    return render(request, "diners/token.html", {"token": signed_in(request).replace_token()})


@login_required
@throttled(GivingPassword)
def delete_account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = PasswordForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        diners.delete_account(user)
        logout(request)
        messages.success(request, "Your account, reviews and photos are deleted.")
        return redirect("home")
    return render(request, "diners/delete_account.html", {"form": form})


def confirmations(user: User) -> signing.TimestampSigner:
    """A link is good for one account, and only until its password or its address changes."""
    return signing.TimestampSigner(salt=f"email {user.pk} {user.password} {user.email}")


def ask_to_confirm(request: HttpRequest, user: User, address: str) -> None:
    """Until then the address is kept nowhere, so a slip of the finger gives no stranger a way in."""
    path = reverse("confirm-email", args=[confirmations(user).sign_object(address)])
    mail.send(address, "Confirm your address for Eatery", "diners/mail/confirm.txt", path=path)
    messages.success(request, f"To confirm {address}, open the link that is on its way there.")


@login_required
@throttled(GivingPassword, *MAILING)
def email(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = EmailForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "diners/email.html", {"form": form})
    if address := form.cleaned_data.get("email"):
        ask_to_confirm(request, user, address)
    else:
        User.objects.filter(pk=user.pk).update(email="")
        messages.success(request, "Your account has no email address now.")
    return redirect("account")


@never_cache
@login_required
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, since mail programs open links too."""
    user = signed_in(request)
    try:
        address = confirmations(user).unsign_object(token, max_age=CONFIRMATION_LASTS)
    except signing.BadSignature as error:
        raise PermissionDenied("This link is used, too old, or for another account. Ask for a new one.") from error
    if request.method != "POST":
        return render(request, "diners/confirm_email.html", {"address": address})
    User.objects.filter(pk=user.pk).update(email=address)
    messages.success(request, f"If you forget your password, a link can now be sent to {address}.")
    return redirect("account")
