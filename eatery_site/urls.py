from django.contrib import admin
from django.urls import include, path

from eatery_site.health import healthz
from ratings.pages.throttles import SIGNING_IN, throttled

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("admin/login/", throttled(*SIGNING_IN)(admin.site.login)),
    path("admin/", admin.site.urls),
    path("api/v1/", include("ratings.api.urls")),
    path("annotate/", include("annotation.pages.urls")),
    path("", include("ratings.pages.urls")),
]

handler400 = "ratings.pages.errors.bad_request"
