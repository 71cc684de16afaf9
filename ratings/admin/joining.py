"""Getting in with no default password: one link for the first admin, and one for each person whom an admin adds."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import Group
from django.contrib.auth.tokens import default_token_generator
from django.contrib.auth.views import PasswordResetConfirmView
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode
from django.views.decorators.cache import never_cache

from ratings.admin.roles import ADMIN, admins
from ratings.models import User

SALT = "first admin"
LASTS = timedelta(days=1)


class FirstAdminForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]


def first_admin_path() -> str | None:
    """It works for a day, and only while the site has no admin."""
    return None if admins().exists() else reverse("admin:first-admin", args=[signing.dumps(SALT, salt=SALT)])


@never_cache
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    try:
        signing.loads(token, salt=SALT, max_age=LASTS)
    except signing.BadSignature as error:
        raise PermissionDenied("This link is wrong or too old. Restart the site, and it prints a new one.") from error
    form = FirstAdminForm(request.POST if request.method == "POST" else None)
    with transaction.atomic():
        # The lock keeps two people who hold the link from both becoming the first.
        role = Group.objects.select_for_update().get(name=ADMIN)
        if admins().exists():
            raise PermissionDenied("This link has been used: the site has an admin. Sign in, or ask them for a role.")
        if not form.is_valid():
            return render(request, "admin/first_admin.html", {"form": form})
        form.instance.is_staff = True
        user = form.save()
        user.groups.add(role)
    login(request, user)
    messages.success(request, "You are this site’s admin. The link that brought you here no longer works.")
    return redirect("admin:index")


def joining_path(user: User) -> str:
    """It works for three days, until the person has chosen a password or signed in."""
    return reverse(
        "admin:join", args=[urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    )


class ChoosePassword(PasswordResetConfirmView):
    template_name = "admin/choose_password.html"
    post_reset_login = True
    success_url = reverse_lazy("account")
