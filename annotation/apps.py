from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.models.signals import post_migrate


class AnnotationConfig(AppConfig):
    name = "annotation"

    def ready(self) -> None:
        post_migrate.connect(plant_groups, sender=self)


def plant_groups(app_config: AppConfig, using: str, **kwargs: Any) -> None:
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission

    from annotation.models import Annotator
    from annotation.models.people import GROUPS

    if {Annotator._meta.db_table, Group._meta.db_table} <= set(connections[using].introspection.table_names()):
        # Django's own handler may not have run yet.
        create_permissions(app_config, verbosity=0, using=using)
        for name, codenames in GROUPS.items():
            permissions = Permission.objects.filter(content_type__app_label=app_config.label, codename__in=codenames)
            Group.objects.get_or_create(name=name)[0].permissions.add(*permissions)
