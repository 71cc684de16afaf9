from django.contrib.admin.apps import AdminConfig
from django.db.models.signals import post_migrate


class DeskConfig(AdminConfig):
    """Takes the place of django.contrib.admin among the installed apps."""

    default_site = "ratings.admin.site.EaterySite"

    def ready(self) -> None:
        from django.contrib import admin
        from django.contrib.auth.models import Group

        from ratings.admin import contents, roles

        contents.lay_out()
        super().ready()
        # The roles are fixed, and the page for people hands them out.
        admin.site.unregister(Group)
        post_migrate.connect(roles.make_roles)
