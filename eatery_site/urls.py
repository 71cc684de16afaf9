from django.contrib import admin
from django.urls import include, path

from eatery_site.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("ratings.pages.urls")),
]

handler400 = "ratings.pages.errors.bad_request"
