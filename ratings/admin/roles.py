"""Who may do what. A role is a group; the annotation app makes its own two."""

from typing import Any

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connections
from django.db.models import Q, QuerySet

from ratings.models import User

ADMIN = "Admin"
TAXONOMY_EDITOR = "Taxonomy editor"
DUTIES = {
    "Annotator": "labels sentences",
    "Reviewer": "settles what annotators disagree on",
    TAXONOMY_EDITOR: "shapes the aspects, their weights and the occasions",
    ADMIN: "does everything, and hands out roles",
}

SHAPE_TAXONOMY = "ratings.change_aspect"
EDIT_PLACES = "ratings.change_restaurant"
IMPORT = "ratings.add_import"
OPERATE = "ratings.change_pending"
MODERATE = "ratings.change_flag"
MANAGE_PEOPLE = "ratings.change_user"


def make_roles(app_config: AppConfig, using: str, **kwargs: Any) -> None:
    """After each app is migrated, so that admins hold its permissions too."""
    if Group._meta.db_table not in connections[using].introspection.table_names():
        return
    create_permissions(app_config, verbosity=0, using=using)
    its_own = Permission.objects.filter(content_type__app_label=app_config.label)
    Group.objects.get_or_create(name=ADMIN)[0].permissions.add(*its_own)
    app, codename = SHAPE_TAXONOMY.split(".")
    if app_config.label == app:
        Group.objects.get_or_create(name=TAXONOMY_EDITOR)[0].permissions.add(its_own.get(codename=codename))


def admins() -> QuerySet[User]:
    return User.objects.filter(Q(is_superuser=True) | Q(groups__name=ADMIN), is_active=True)
