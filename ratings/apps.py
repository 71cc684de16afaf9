from typing import Any

from django.apps import AppConfig
from django.db import connections, transaction
from django.db.backends.signals import connection_created
from django.db.models.signals import post_delete, post_migrate

from eatery_site.postgres import set_up_session


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        connection_created.connect(set_up_session)
        post_migrate.connect(plant_defaults, sender=self)
        post_delete.connect(delete_picture, sender="ratings.Photo")


def plant_defaults(using: str, **kwargs: Any) -> None:
    """Only a new site has no tree, as its root cannot be removed. One with no occasions may have chosen that."""
    from ratings.models import Aspect
    from ratings.models.occasions import add_default_occasions
    from ratings.taxonomy import default_taxonomy

    if Aspect._meta.db_table in connections[using].introspection.table_names() and not Aspect.objects.exists():
        with transaction.atomic():
            Aspect.objects.plant(default_taxonomy())
            add_default_occasions()


def delete_picture(instance: Any, **kwargs: Any) -> None:
    """However a photo goes (with its review, its author or its import), its file goes too."""
    instance.image.delete(save=False)
