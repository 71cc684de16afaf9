"""Django's admin site with pages of our own. No table is offered raw, so every change goes through the pipeline."""

from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth.decorators import login_required, permission_required
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse_lazy
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache
from django.views.generic import RedirectView

from ratings.admin.desk import Task, desk


class EaterySite(AdminSite):
    site_header = site_title = "Eatery"
    login_form = AuthenticationForm
    login_template = "admin/sign_in.html"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) or bool(desk.tasks_of(request.user))

    def get_urls(self) -> list[URLResolver | URLPattern]:
        from ratings.admin import joining

        signed_in = login_required(login_url=reverse_lazy("admin:login"))
        ours: list[URLResolver | URLPattern] = [
            path("first/<str:token>/", joining.first_admin, name="first-admin"),
            path("join/<uidb64>/<token>/", joining.ChoosePassword.as_view(), name="join"),
            path("password_change/", RedirectView.as_view(pattern_name="password"), name="password_change"),
        ]
        for page in desk.pages:
            view = permission_required(page.permission, raise_exception=True)(import_string(page.view))
            ours.append(path(page.route, never_cache(signed_in(view)), name=page.name))
        return ours + super().get_urls()

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        sections: dict[str, list[Task]] = {}
        for task in desk.tasks_of(request.user):
            sections.setdefault(task.section, []).append(task)
        if not sections:
            raise PermissionDenied("Your account has no role here. An admin can give it one.")
        return TemplateResponse(request, "admin/index.html", {"sections": sections.items()})
