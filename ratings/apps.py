from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.models.signals import post_migrate


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        post_migrate.connect(plant_default_taxonomy, sender=self)


def plant_default_taxonomy(using: str, **kwargs: Any) -> None:
    from ratings.models import Aspect
    from ratings.taxonomy import default_taxonomy

    if Aspect._meta.db_table in connections[using].introspection.table_names() and not Aspect.objects.exists():
        Aspect.objects.plant(default_taxonomy())
