from typing import cast

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import RedirectURLMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.generic import FormView

from ratings.models import Review, User
from ratings.pages.diners.forms import PasswordForm, SignUpForm
from ratings.pages.parameters import Paged, page_of, parsed
from ratings.pages.throttles import SignIn, throttled
from ratings.pipeline import diners


def signed_in(request: HttpRequest) -> User:
    """For views behind `login_required`."""
    return cast(User, request.user)


class SignUpView(RedirectURLMixin, FormView):  # type: ignore[type-arg]
    form_class = SignUpForm
    template_name = "diners/sign_up.html"
    next_page = "account"

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        login(self.request, form.save())
        return super().form_valid(form)


@require_safe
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
@throttled(SignIn)
def delete_account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = PasswordForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        diners.delete_account(user)
        logout(request)
        messages.success(request, "Your account, reviews and photos are deleted.")
        return redirect("home")
    return render(request, "diners/delete_account.html", {"form": form})
