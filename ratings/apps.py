from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.backends.signals import connection_created
from django.db.models.signals import post_delete, post_migrate

from eatery_site.postgres import set_up_session


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        connection_created.connect(set_up_session)
        post_migrate.connect(plant_default_taxonomy, sender=self)
        post_delete.connect(delete_picture, sender="ratings.Photo")


def plant_default_taxonomy(using: str, **kwargs: Any) -> None:
    from ratings.models import Aspect
    from ratings.taxonomy import default_taxonomy

    if Aspect._meta.db_table in connections[using].introspection.table_names() and not Aspect.objects.exists():
        Aspect.objects.plant(default_taxonomy())


def delete_picture(instance: Any, **kwargs: Any) -> None:
    """However a photo goes (with its review, its author or its import), its file goes too."""
    instance.image.delete(save=False)
