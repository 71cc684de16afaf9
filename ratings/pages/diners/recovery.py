"""A forgotten password: a link to the account's confirmed email address."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import base36_to_int, urlsafe_base64_encode

from ratings.models import User
from ratings.pages.diners import mail
from ratings.pages.diners.forms import ForgottenForm
from ratings.pages.throttles import MAILING, throttled

RESET_LASTS = timedelta(hours=1)


class ResetTokens(PasswordResetTokenGenerator):
    """Django's one time-out is that of the links which admins hand out. One that lies in a mailbox lapses sooner."""

    key_salt = "password reset by mail"

    def check_token(self, user: Any, token: str | None) -> bool:
        if not token or not super().check_token(user, token) or not user.is_active:
            return False
        return self._num_seconds(self._now()) - base36_to_int(token.partition("-")[0]) <= RESET_LASTS.total_seconds()


reset_tokens = ResetTokens()


@throttled(*MAILING)
def forgotten(request: HttpRequest) -> HttpResponse:
    """The answer is the same whether or not an account has the address."""
    form = ForgottenForm(request.POST if request.method == "POST" and settings.MAIL else None)
    if not form.is_valid():
        return render(request, "diners/forgotten.html", {"form": form, "can_mail": bool(settings.MAIL)})
    # Stored addresses are written to, since one that only compares equal may be another mailbox.
    links: dict[str, list[tuple[str, str]]] = {}
    for user in User.objects.filter(email__iexact=form.cleaned_data["email"], is_active=True).order_by("pk"):
        path = reverse("reset", args=[urlsafe_base64_encode(str(user.pk).encode()), reset_tokens.make_token(user)])
        links.setdefault(user.email, []).append((user.username, path))
    for address, its_links in links.items():
        mail.send(address, "Choose a new Eatery password", "diners/mail/reset.txt", links=its_links)
    messages.success(request, "If an account has that address, a link is on its way. It works for an hour.")
    return redirect("login")


class ResetView(PasswordResetConfirmView):
    template_name = "diners/reset.html"
    token_generator = reset_tokens
    post_reset_login = True
    success_url = reverse_lazy("account")
