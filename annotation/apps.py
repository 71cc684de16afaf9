from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.models.signals import post_migrate, pre_delete


class AnnotationConfig(AppConfig):
    name = "annotation"

    def ready(self) -> None:
        post_migrate.connect(plant_groups, sender=self)
        for place in ("ratings.City", "ratings.Restaurant"):
            pre_delete.connect(pause_campaigns, sender=place)


def pause_campaigns(instance: Any, **kwargs: Any) -> None:
    """A campaign that has lost its city or restaurant would go on over the whole site."""
    from annotation.models import Campaign

    Campaign.objects.filter(**{instance._meta.model_name: instance}).update(active=False)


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
