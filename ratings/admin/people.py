"""Accounts and their roles."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ratings.admin.desk import desk
from ratings.admin.forms import SearchForm, done, pressed, submitted
from ratings.admin.joining import joining_path
from ratings.admin.roles import ADMIN, DUTIES
from ratings.models import User
from ratings.pages.diners.accounts import signed_in
from ratings.pages.parameters import RowsField, page_of, parsed


class RolesField(RowsField):
    def label_from_instance(self, obj: Group) -> str:
        return f"{obj.name}: {DUTIES[obj.name]}" if obj.name in DUTIES else obj.name


class PersonForm(forms.ModelForm):  # type: ignore[type-arg]
    groups = RolesField(
        Group.objects.order_by("name"),
        label="Roles",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="With no role, a person can read the site and write reviews.",
    )

    class Meta:
        model = User
        fields = ["username", "groups", "is_active"]
        labels = {"is_active": "May sign in"}
        help_texts = {"username": "", "is_active": "Without this, their password and their API token stop working."}

    def __init__(self, by: User, **options: Any) -> None:
        super().__init__(**options)
        self.by = by
        # `createsuperuser` makes an admin who is in no group.
        if self.instance.is_superuser:
            self.initial["groups"] = [*self.initial["groups"], *Group.objects.filter(name=ADMIN)]

    def clean_username(self) -> str:
        name = str(self.cleaned_data["username"])
        if User.objects.filter(username__iexact=name).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError("Someone has that name already.")
        return name

    def is_admin(self) -> bool:
        return any(role.name == ADMIN for role in self.cleaned_data.get("groups", ()))

    def clean(self) -> None:
        super().clean()
        if self.instance == self.by and not (self.is_admin() and self.cleaned_data["is_active"]):
            raise forms.ValidationError("You cannot lock yourself out. Ask another admin to do it.")

    @transaction.atomic
    def store(self) -> User:
        if not self.instance.pk:
            self.instance.set_unusable_password()
        self.instance.is_superuser &= self.is_admin()
        person: User = self.save()
        User.objects.filter(pk=person.pk).update(is_staff=bool(desk.tasks_of(person)))
        return person


def people(request: HttpRequest) -> HttpResponse:
    asked = parsed(SearchForm, request)
    has_role = Q(pk__in=User.groups.through.objects.values("user")) | Q(is_superuser=True)
    found = User.objects.filter(Q(username__icontains=asked["q"]) if asked["q"] else Q()).annotate(has_role=has_role)
    page = page_of(found.order_by("-has_role", "username").prefetch_related("groups"), asked["page"], 30)
    return render(request, "admin/running/people.html", {"q": asked["q"], "page": page})


def person(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    stored = None if pk is None else get_object_or_404(User, pk=pk)
    if stored and pressed(request, "link"):
        return with_link(request, stored)
    form = submitted(PersonForm, request, by=signed_in(request), instance=stored)
    if not form.is_valid():
        return render(request, "admin/running/person.html", {"form": form, "person": stored})
    saved = form.store()
    return done(request, f"{saved.username} is saved.", "admin:people") if stored else with_link(request, saved)


def with_link(request: HttpRequest, person: User) -> HttpResponse:
    link = request.build_absolute_uri(settings.PUBLIC_URL + joining_path(person))
    return render(request, "admin/running/link.html", {"person": person, "link": link})
