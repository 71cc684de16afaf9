"""What every merge does, so that nothing is left pointing at the thing that goes."""

from django.db import models

from ratings.models import Forward


def forward(kind: Forward.Kind, old: object, new: object) -> None:
    Forward.objects.filter(kind=kind, new=str(old)).update(new=str(new))
    Forward.objects.update_or_create(kind=kind, old=str(old), defaults={"new": str(new)})


def hand_over(gone: models.Model, heir: models.Model) -> None:
    """Other apps' rows would be deleted with it, and this app cannot know them by name."""
    for relation in gone._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.field.model._meta.app_label != gone._meta.app_label:
            relation.field.model._base_manager.filter(**{relation.field.name: gone}).update(
                **{relation.field.name: heir}
            )
